import pytest

from heft.rules.health import Health


@pytest.mark.parametrize(
    ("before", "lethal", "nonlethal", "after"),
    [
        (Health(10), 10, 0, Health(0)),
        (Health(10), 11, 0, Health(-1)),
        (Health(10, temp=5), 3, 0, Health(10, temp=2)),
        (Health(10, temp=5), 8, 0, Health(7)),
        (Health(10), 0, 10, Health(10, nonlethal=10)),
        (Health(10), 1, 10, Health(9, nonlethal=10)),
    ],
)
def test_damage_and_temporary_hit_points(before, lethal, nonlethal, after):
    assert before.after(lethal, nonlethal) == after
