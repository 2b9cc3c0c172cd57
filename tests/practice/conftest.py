import pytest

from tests.practice.sitting import Sitting


@pytest.fixture
def sit(tmp_path):
    sittings = []

    def at(system):
        sittings.append(Sitting(tmp_path, system))
        return sittings[-1]

    yield at
    for sitting in sittings:
        sitting.ledger.close()


@pytest.fixture(params=["pf1", "d35e"])
def d20(request, sit):
    return sit(request.param)


@pytest.fixture
def harn(sit):
    return sit("hm3")
