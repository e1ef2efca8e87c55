"""Starts the mock app with each Python client, as a suite's own fixtures would."""

import os


def start_driver():
    import selenium
    from appium import webdriver

    url = os.environ["MOCK_URL"]
    if selenium.__version__.startswith("3."):
        return webdriver.Remote(url + "/legacy", {"app": "OrderDesk.exe"})
    from appium.options.windows import WindowsOptions

    return webdriver.Remote(url, options=WindowsOptions())


def start_application():
    import fake_windows
    from pywinauto import Application

    app = Application(backend="uia")
    app.process = fake_windows.start_app()
    return app
