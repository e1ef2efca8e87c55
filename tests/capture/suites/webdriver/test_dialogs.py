import pytest
from appium.webdriver import Remote


class TestSettings:
    @pytest.mark.parametrize("customer", ["canary-data-1", "canary-data-2"])
    def test_dialog(self, driver: Remote, customer):
        driver.find_element("accessibility id", "btnSettings").click()
        dialog = driver.find_element("accessibility id", "dlgSettings")
        dialog.find_element("accessibility id", "chkBackup").click()
        dialog.find_element("name", "Ok").click()


class TestAbout:
    def test_dialog(self, driver: Remote):
        driver.find_element("accessibility id", "btnAbout").click()
        driver.switch_to.window(driver.window_handles[-1])
        assert driver.find_element("xpath", "//Text[@AutomationId='lblVersion']")
        driver.find_element("accessibility id", "btnOk").click()
