"""Pytest fixtures for tests that need a browser or a Foundry world."""

import pytest
from playwright.sync_api import sync_playwright

from tests.foundry.browser import launch
from tests.foundry.world import World

RUNNING = pytest.StashKey()


# Playwright can run only once in a thread, so every conftest shares this one's browser.
@pytest.fixture(scope="session")
def browser(request):
    if RUNNING not in request.config.stash:
        playwright = sync_playwright().start()
        request.config.add_cleanup(playwright.stop)
        request.config.stash[RUNNING] = launch(playwright)
    return request.config.stash[RUNNING]


@pytest.fixture
def foundry(browser, request):
    """Makes worlds, and fails the test on any page error that it did not take."""
    worlds = []

    def make(*args, **options):
        worlds.append(World(browser, *args, **options))
        unfit = "imitation_only" if worlds[-1].is_real else "real_only"
        if mark := request.node.get_closest_marker(unfit):
            pytest.skip(f"{unfit.replace('_', ' ')}: {mark.args[0]}")
        return worlds[-1]

    yield make
    errors = [error for world in worlds for error in world.take_errors()]
    for world in worlds:
        world.close()
    assert not errors, "\n".join(errors)
