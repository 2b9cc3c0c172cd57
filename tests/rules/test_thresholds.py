import pytest

from heft.rules.defences import Defences, Regeneration
from heft.rules.health import Health
from heft.rules.thresholds import thresholds

GOBLIN = Defences(con=12)
SKELETON = Defences(types=("undead",))
ORC = Defences(con=12, fights_on=True)
TROLL = Defences(con=23, regeneration=Regeneration(5))
VAMPIRE = Defences(types=("undead", "vampire"), con=None)


@pytest.mark.parametrize(
    ("edition", "defences", "hp", "status", "defeated", "down"),
    [
        ("pathfinder", GOBLIN, 1, "up", False, False),
        ("pathfinder", GOBLIN, 0, "disabled", False, False),
        ("pathfinder", GOBLIN, -1, "dying", False, True),
        ("pathfinder", GOBLIN, -11, "dying", False, True),
        ("pathfinder", GOBLIN, -12, "dead", True, True),
        ("3.5", GOBLIN, -9, "dying", False, True),
        ("3.5", GOBLIN, -10, "dead", True, True),
        ("pathfinder", SKELETON, 1, "up", False, False),
        ("3.5", SKELETON, 0, "dead", True, True),
        ("pathfinder", Defences(types=("construct",)), 0, "dead", True, True),
        ("pathfinder", Defences(types=("swarm",)), 0, "dead", True, True),
        ("pathfinder", Defences(con=None), 0, "dead", True, True),
        ("pathfinder", ORC, -11, "disabled", False, False),
        ("pathfinder", ORC, -12, "dead", True, True),
        ("3.5", ORC, -10, "dead", True, True),
        ("pathfinder", TROLL, -200, "dying", False, True),
        ("3.5", TROLL, -10, "dead", True, True),
        ("pathfinder", VAMPIRE, 1, "up", False, False),
        ("pathfinder", VAMPIRE, 0, "up", True, True),
        ("3.5", VAMPIRE, -30, "up", True, True),
    ],
)
def test_status_by_hit_points(edition, defences, hp, status, defeated, down):
    found = thresholds(edition, defences)
    assert (found.status(hp), found.is_defeated(hp)) == (status, defeated)
    assert found.is_down(Health(hp)) == down


@pytest.mark.parametrize(
    ("defences", "health", "down"),
    [
        (GOBLIN, Health(6, nonlethal=6), False),
        (GOBLIN, Health(6, nonlethal=7), True),
        (GOBLIN, Health(6, temp=2, nonlethal=8), False),
        (ORC, Health(-3, nonlethal=1), True),
    ],
)
def test_more_nonlethal_damage_than_hit_points_knocks_out(defences, health, down):
    assert thresholds("pathfinder", defences).is_down(health) == down
