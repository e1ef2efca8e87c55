import uiautomation as auto


def test_wait():
    main = auto.WindowControl(searchDepth=1, AutomationId="wndOrders")
    main.ButtonControl(AutomationId="btnReport").GetInvokePattern().Invoke(0)
    assert main.ButtonControl(AutomationId="btnPrint").Exists(20, 0.05)
    assert main.ListControl(AutomationId="lstTotals").GetChildren()[1].Name == "Milk"


def test_raw_view():
    main = auto.WindowControl(searchDepth=1, AutomationId="wndOrders")
    assert main.PaneControl(AutomationId="pnlBorder").EditControl(foundIndex=2).IsPassword


def test_exit():
    main = auto.WindowControl(searchDepth=1, AutomationId="wndOrders")
    main.ButtonControl(AutomationId="btnExit").GetInvokePattern().Invoke(0)
    assert main.Disappears()
