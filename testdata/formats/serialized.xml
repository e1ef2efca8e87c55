<Capture>
  <Element><ControlType>ControlType.Window</ControlType><AutomationId>OrderDesk</AutomationId><Name>Zqcanary orders</Name>
    <Children>
      <Element><ControlType>ControlType.ToolBar</ControlType><AutomationId>barMain</AutomationId><Name></Name>
        <Children>
          <Element><ControlType>ControlType.Button</ControlType><AutomationId>btnSave</AutomationId><Name>Zqcanary "café" &amp; &lt;more></Name></Element>
          <Element><ControlType>ControlType.Edit</ControlType><AutomationId>txtFind</AutomationId><Name>Zqcanary 查找</Name></Element>
        </Children>
      </Element>
      <Element><ControlType>ControlType.List</ControlType><AutomationId>lstOrders</AutomationId><Name></Name>
        <Children>
          <Element><ControlType>ControlType.ListItem</ControlType><AutomationId></AutomationId><Name>Zqcanary's first</Name></Element>
        </Children>
      </Element>
    </Children>
  </Element>
</Capture>
