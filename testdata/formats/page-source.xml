<?xml version="1.0" encoding="utf-16"?>
<Window AutomationId="OrderDesk" ClassName="Window" FrameworkId="WPF" HelpText="" IsEnabled="True" IsOffscreen="False" IsPassword="False" LocalizedControlType="window" Name="Zqcanary orders" ProcessId="4242" RuntimeId="7.4242.0" x="100" y="80" width="640" height="400">
  <ToolBar AutomationId="barMain" ClassName="ToolBar" FrameworkId="WPF" HelpText="" IsEnabled="True" IsOffscreen="False" IsPassword="False" LocalizedControlType="toolbar" Name="" ProcessId="4242" RuntimeId="7.4242.1" x="108" y="112" width="624" height="32">
    <Button AutomationId="btnSave" ClassName="Button" FrameworkId="WPF" HelpText="" IsEnabled="False" IsOffscreen="False" IsPassword="False" LocalizedControlType="button" Name="Zqcanary &quot;café&quot; &amp; &lt;more&gt;" ProcessId="4242" RuntimeId="7.4242.2" x="112" y="114" width="80" height="28" />
    <Edit AutomationId="txtFind" ClassName="TextBox" FrameworkId="WPF" HelpText="" IsEnabled="True" IsOffscreen="False" IsPassword="False" LocalizedControlType="edit" Name="Zqcanary 查找" ProcessId="4242" RuntimeId="7.4242.3" x="500" y="114" width="200" height="28" />
  </ToolBar>
  <List AutomationId="lstOrders" ClassName="ListBox" FrameworkId="WPF" HelpText="" IsEnabled="True" IsOffscreen="False" IsPassword="False" LocalizedControlType="list" Name="" ProcessId="4242" RuntimeId="7.4242.4" x="108" y="150" width="624" height="300">
    <ListItem AutomationId="" ClassName="ListBoxItem" FrameworkId="WPF" HelpText="" IsEnabled="True" IsOffscreen="False" IsPassword="False" LocalizedControlType="listitem" Name="Zqcanary's first" ProcessId="4242" RuntimeId="7.4242.5" x="110" y="152" width="620" height="24" IsSelected="True" SelectionContainer="{Zqcanary, ListBox, 7.4242.4}" />
  </List>
</Window>
