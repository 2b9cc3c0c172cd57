from tests.browser.pf1.conftest import duel

__all__ = ["duel"]
