import pytest

from tests.rigged import RiggedServer


@pytest.fixture
def server(tmp_path):
    """A running Heft with an empty ledger. A traceback in its output fails the test."""
    running = RiggedServer(tmp_path / "heft").start()
    yield running
    running.stop()
    assert "Traceback" not in running.output, running.output


def pytest_addoption(parser):
    parser.addoption("--attacks", type=int, default=0, help="make the bad-nights run this long")
    parser.addoption("--seed", type=int, default=1, help="the seed of the bad-nights run")


def pytest_configure(config):
    for line in (
        "imitation_only(why): cannot run on a real game system",
        "real_only(why): needs a real game system, under $HEFT_SYSTEMS",
    ):
        config.addinivalue_line("markers", line)
