import pytest

from tests.server import LoadedServer


@pytest.fixture
def server(tmp_path):
    """A running Heft with an empty ledger. A traceback in its output fails the test."""
    running = LoadedServer(tmp_path / "heft").start()
    yield running
    running.stop()
    assert "Traceback" not in running.output, running.output
