from appium.webdriver.common.appiumby import AppiumBy

CAPABILITIES = {"platformName": "Windows"}


class Page:
    BALANCE = (AppiumBy.ACCESSIBILITY_ID, "balance")
    SPINNER = AppiumBy.CLASS_NAME, "ProgressRing"

    def find(self, locator):
        return self.driver.find_element(*locator)

    def read(self):
        self.find(self.BALANCE).text.find("Zqcanary")
        self.driver.find_elements(by=AppiumBy.XPATH, value="//Text[@Name='{}']".format("Zqcanary due"))
        self.driver.find_element_by_accessibility_id(u'close')
