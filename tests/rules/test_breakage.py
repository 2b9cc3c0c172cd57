import pytest

from heft.rules.breakage import BreakageCheck, broken


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        pytest.param((11, 11), (11, 11), None, id="a total equal to the quality holds"),
        pytest.param((11, 12), (11, 11), "attacker", id="one more breaks"),
        pytest.param((11, 9, 3), (11, 9), "attacker", id="the penalty is added to the roll"),
        pytest.param((11, 9), (11, 9, 3), "defender", id="each weapon has its own penalty"),
        pytest.param((11, 18), (11, 18), "attacker", id="the attacker's goes first on a tie"),
        pytest.param((12, 18), (9, 18), "defender", id="the poorer weapon spares the better"),
        pytest.param((9, 8, 2), (12, 13), "attacker", id="a penalty can move the break"),
        pytest.param((12, 13), (9, 9), "attacker", id="the better one breaks if the poorer holds"),
        pytest.param((0, 18, 5), (11, 3), None, id="quality 0 never breaks"),
        pytest.param((0, 18), (11, 12), "defender", id="quality 0 spares nothing"),
    ],
)
def test_which_weapon_breaks(attacker, defender, expected):
    assert broken(BreakageCheck(*attacker), BreakageCheck(*defender)) == expected
