import pytest

from tests.browser.panel.conftest import open_panel
from tests.browser.practice.table import Table

__all__ = ["open_panel"]


@pytest.fixture
def open_table(open_panel):
    return lambda system: Table(open_panel(f"/w/practice-{system}.table/table"))


@pytest.fixture(params=["pf1", "d35e"])
def d20(request, open_table):
    return open_table(request.param)


@pytest.fixture
def harn(open_table):
    return open_table("hm3")


@pytest.fixture(params=["pf1", "d35e", "hm3"])
def table(request, open_table):
    return open_table(request.param)
