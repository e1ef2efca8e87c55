import fake_windows
import pytest
import uia_capture_uiautomation  # noqa: F401
import uiautomation


@pytest.fixture(autouse=True)
def app(tmp_path):
    uiautomation.Logger.SetLogFile(str(tmp_path / "log.txt"))
    fake_windows.start_app()
