import pytest
import uia_capture_webdriver  # noqa: F401
from python_clients import start_driver


@pytest.fixture
def driver():
    driver = start_driver()
    yield driver
    driver.quit()
