import pytest

from tests.browser.panel.panel import Panel
from tests.browser.pf1.conftest import duel

__all__ = ["duel"]


@pytest.fixture
def open_panel(browser, server):
    """Opens a page of the panel. A script error or a foreign request fails the test."""
    panels = []

    def open_at(path="/", **options):
        panels.append(Panel(browser, server, **options))
        return panels[-1].open(path)

    yield open_at
    for panel in panels:
        panel.close()
