import shutil

import pytest

from tests.ledger.play import gm_at
from tests.server import Server


@pytest.fixture(scope="session")
def _played(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("played")).start()
    try:
        with gm_at(server) as gm:
            gm.play(*(f"old{number}" for number in range(20)))
    finally:
        server.stop()
    return server.data_dir / "ledger.sqlite"


@pytest.fixture
def ledger(_played, tmp_path):
    """The file of a ledger with the attacks old0 to old19, alone in an awkwardly named folder."""
    folder = tmp_path / "Hârn #2, 100% (GM's)"
    folder.mkdir()
    return shutil.copyfile(_played, folder / "ledger.sqlite")


@pytest.fixture
def heft(ledger):
    """A Heft on that ledger, not yet started."""
    server = Server(ledger.parent)
    yield server
    server.stop()
    assert "Traceback" not in server.output, server.output
