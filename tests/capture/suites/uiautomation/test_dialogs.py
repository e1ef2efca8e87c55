import pytest
import uiautomation as auto


class TestSettings:
    @pytest.mark.parametrize("customer", ["canary-data-1", "canary-data-2"])
    def test_dialog(self, customer):
        main = auto.WindowControl(searchDepth=1, AutomationId="wndOrders")
        main.ButtonControl(AutomationId="btnSettings").GetInvokePattern().Invoke(0)
        dialog = main.WindowControl(AutomationId="dlgSettings")
        dialog.CheckBoxControl(AutomationId="chkBackup").Refind(0)
        dialog.ButtonControl(Name="Ok").GetInvokePattern().Invoke(0)


class TestAbout:
    def test_dialog(self):
        main = auto.WindowControl(searchDepth=1, AutomationId="wndOrders")
        main.ButtonControl(AutomationId="btnAbout").GetInvokePattern().Invoke(0)
        about = auto.WindowControl(searchDepth=1, Name="About")
        assert about.TextControl(AutomationId="lblVersion").Exists()
        about.ButtonControl(Name="Ok").GetInvokePattern().Invoke(0)
