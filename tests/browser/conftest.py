from tests.foundry.fixtures import browser, foundry

__all__ = ["browser", "foundry"]
