<WindowControl Name="Zqcanary orders" AutomationId="OrderDesk" ClassName="Window" x="100" y="80" width="640" height="400">
  <ToolBarControl Name="" AutomationId="barMain" ClassName="ToolBar" x="108" y="112" width="624" height="32">
    <ButtonControl Name="Zqcanary &quot;café&quot; &amp; &lt;more&gt;" AutomationId="btnSave" ClassName="Button" x="112" y="114" width="80" height="28" />
    <EditControl Name="Zqcanary 查找" AutomationId="txtFind" ClassName="TextBox" x="500" y="114" width="200" height="28" />
  </ToolBarControl>
  <ListControl Name="" AutomationId="lstOrders" ClassName="ListBox" x="108" y="150" width="624" height="300">
    <ListItemControl Name="Zqcanary's first" AutomationId="" ClassName="ListBoxItem" x="110" y="152" width="620" height="24" />
  </ListControl>
</WindowControl>
