"""Run these through scripts/test-capture.py, which installs and builds what they need."""

import pytest
from clients import CLIENTS

# The mock suites are run by test_suites.py, each in its own environment.
collect_ignore = ["suites"]


def pytest_configure(config):
    config.addinivalue_line("markers", "dialects: the test applies only to these")


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if applies(item)]


def applies(item):
    marker = item.get_closest_marker("dialects")
    return not marker or item.callspec.params["client"].dialect in marker.args[0]


# A group stays on one worker, which then starts its player only once.
GROUPED = [pytest.param(c, id=c.name, marks=pytest.mark.xdist_group(c.name)) for c in CLIENTS]


@pytest.fixture(scope="module", params=GROUPED)
def client(request):
    return request.param
