import pytest

from heft.odds.charts import impact_by_strength
from heft.odds.impact import impact_odds
from heft.rules.settings import HarnRules
from heft.rules.strength import Strike, Striker


@pytest.mark.parametrize(
    ("strengths", "means"),
    [
        ([1, 2, 3], [3.5, 0, 0, 0]),
        ([4, 5, 6], [7, 3.5, 0, 0]),
        ([7, 8, 9], [10.5, 7, 3.5, 0]),
        pytest.param([10, 11], [14, 10.5, 7, 3.5], id="where the source prints 0.5 too much"),
        ([12, 13, 14], [15.5, 12, 8.5, 5]),
        ([15, 16, 17], [16.5, 13, 9.5, 6]),
        ([18, 19, 20], [17.5, 14, 10.5, 7]),
        ([21, 22, 23], [18.5, 15, 11.5, 8]),
        ([24, 25, 26], [19.5, 16, 12.5, 9]),
    ],
)
def test_the_probability_tables_means_on_4d6_down_to_1d6(strengths, means):
    chart = {s.name: dict(s.points) for s in impact_by_strength(HarnRules("probability"))}
    for strength in strengths:
        assert [chart[dice][strength] for dice in ("4d6", "3d6", "2d6", "1d6")] == means


@pytest.mark.parametrize(
    ("striker", "strike", "ways"),
    [
        (Striker(13), Strike(1, 4), {6: 1, 7: 2, 8: 2, 9: 2, 10: 2, 11: 2, 12: 1}),
        pytest.param(Striker(6), Strike(2, 4), {4: 1}, id="the weapon counts with no dice left"),
        pytest.param(Striker(20), Strike(0, 4), {0: 1}, id="a miss deals nothing"),
    ],
)
def test_distribution(striker, strike, ways):
    expected = {impact: count / sum(ways.values()) for impact, count in ways.items()}
    assert dict(impact_odds(HarnRules(), striker, strike).distribution) == expected
