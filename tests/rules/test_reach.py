import pytest

from heft.rules.reach import Space, feet_apart, natural_reach, path, takes_opportunities, threatens
from tests.rules.table import having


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


@pytest.mark.parametrize(
    ("enemy", "reach", "too_near", "expected"),
    [
        (Space(1, 0, z=1), 5, 0, True),
        (Space(1, 0, z=2), 5, 0, False),
        (Space(0, 0, z=12), 30, 0, False),
        pytest.param(
            Space(1, 0, 3, 3, z=-3), 5, 0, True, id="a Huge creature is three squares tall"
        ),
        pytest.param(Space(1, 0), 10, 5, False, id="too near for a reach weapon"),
        (Space(2, 2), 10, 5, True),
    ],
)
def test_height_and_reach_weapons(enemy, reach, too_near, expected):
    assert threatens(enemy, reach, Space(0, 0), too_near) is expected


def test_every_second_diagonal_counts_double():
    assert [feet_apart(Space(0, 0), Space(n, n)) for n in (1, 2, 3, 4)] == [5, 15, 20, 30]


@pytest.mark.parametrize(
    ("edition", "enemy", "provoker", "expected"),
    [
        ("pathfinder", having(under=["shaken"]), having(), True),
        ("pathfinder", having(under=["dazed"]), having(), False),
        ("3.5", having(under=["grappled"]), having(), False),
        ("pathfinder", having(under=["flatFooted"]), having(), False),
        ("3.5", having("Combat Reflexes", under=["flatFooted"]), having(), True),
        ("pathfinder", having("Uncanny Dodge", under=["flatFooted"]), having(), True),
        ("3.5", having("Uncanny Dodge", under=["flatFooted"]), having(), False),
        ("pathfinder", having(under=["blind"]), having(), False),
        ("pathfinder", having(), having(under=["invisible"]), False),
        ("pathfinder", having("See Invisibility"), having(under=["invisible"]), True),
    ],
)
def test_who_can_take_an_attack_of_opportunity(edition, enemy, provoker, expected):
    assert takes_opportunities(edition, enemy, provoker, 5) is expected
