import pytest

from heft.rules.reach import Space, natural_reach, path, threatens


@pytest.mark.parametrize(
    ("reach", "space", "expected"),
    [
        (0, Space(0, 0), True),
        (0, Space(1, 0), False),
        (5, Space(-1, 1), True),
        (5, Space(2, 0), False),
        pytest.param(10, Space(2, 2), True, id="10 ft covers two diagonals"),
        (10, Space(3, 0), False),
        (15, Space(3, 1), True),
        pytest.param(15, Space(3, 2), False, id="the second diagonal counts double"),
        pytest.param(5, Space(-2, -2, 2, 2), True, id="any square of a Large space"),
        (5, Space(-3, -2, 2, 2), False),
    ],
)
def test_threatens(reach, space, expected):
    assert threatens(Space(0, 0), reach, space) is expected
    assert threatens(space, reach, Space(0, 0)) is expected


@pytest.mark.parametrize(
    ("size", "tall", "long"), [("tiny", 0, 0), ("med", 5, 5), ("lg", 10, 5), ("col", 30, 20)]
)
def test_natural_reach(size, tall, long):
    assert (natural_reach(size, False), natural_reach(size, True)) == (tall, long)


def test_a_stumble_passes_each_square():
    assert path(Space(1, 1, 2, 2), 3, -1) == tuple(Space(1 + n, 1 - n, 2, 2) for n in range(3))
