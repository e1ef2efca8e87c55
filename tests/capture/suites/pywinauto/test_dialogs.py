import pytest


class TestSettings:
    @pytest.mark.parametrize("customer", ["canary-data-1", "canary-data-2"])
    def test_dialog(self, app, customer):
        main = app.window(auto_id="wndOrders")
        # Nothing is searched for until the specification is used.
        dialog = main.child_window(auto_id="dlgSettings")
        main.child_window(title="Settings", control_type="Button").invoke()
        dialog.child_window(auto_id="chkBackup").wait("exists", timeout=1)
        dialog.child_window(title="Ok").invoke()


class TestAbout:
    def test_dialog(self, app):
        main = app.window(auto_id="wndOrders")
        main.AboutButton.invoke()
        about = app.window(title="About")
        assert about.child_window(auto_id="lblVersion").exists()
        about.child_window(title="Ok").invoke()
