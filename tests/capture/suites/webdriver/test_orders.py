from appium.webdriver import Remote
from selenium.webdriver.support.wait import WebDriverWait


def test_explicit_wait(driver: Remote):
    driver.find_element("accessibility id", "btnReport").click()
    WebDriverWait(driver, 20, 0.05).until(lambda d: d.find_element("accessibility id", "btnPrint"))


def test_implicit_wait(driver: Remote):
    driver.implicitly_wait(20)
    driver.find_element("accessibility id", "btnReport").click()
    assert len(driver.find_elements("xpath", "//List/ListItem")) == 2


def test_exit(driver: Remote):
    driver.find_element("accessibility id", "btnExit").click()
    assert driver.window_handles == []
