import pytest

from tests.referee.night import Night
from tests.referee.table import Actor


@pytest.fixture
def ogre():
    return Actor("Ogre")


@pytest.fixture
def fighter():
    return Actor("Fighter", player=True, x=1)


@pytest.fixture
def night(tmp_path, ogre, fighter):
    """It is the ogre's turn, then the fighter's."""
    evening = Night(tmp_path / "heft", ogre, fighter)
    yield evening
    evening.ledger.close()


@pytest.fixture
def table(night):
    return night.table
