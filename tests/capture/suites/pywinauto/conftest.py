import fake_windows  # noqa: F401
import pytest
import uia_capture_pywinauto  # noqa: F401
from python_clients import start_application


@pytest.fixture
def app():
    return start_application()
