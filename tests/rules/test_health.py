import pytest

from heft.rules.health import Health


@pytest.mark.parametrize(
    ("before", "lethal", "nonlethal", "after", "down"),
    [
        (Health(10), 10, 0, Health(0), False),
        (Health(10), 11, 0, Health(-1), True),
        (Health(10, temp=5), 3, 0, Health(10, temp=2), False),
        (Health(10, temp=5), 8, 0, Health(7), False),
        (Health(10), 0, 10, Health(10, nonlethal=10), False),
        (Health(10), 1, 10, Health(9, nonlethal=10), True),
    ],
)
def test_damage_and_dropping(before, lethal, nonlethal, after, down):
    assert before.after(lethal, nonlethal) == after
    assert after.down is down
