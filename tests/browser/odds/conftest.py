from tests.browser.panel.conftest import open_panel
from tests.browser.pf1.conftest import duel

__all__ = ["duel", "open_panel"]
