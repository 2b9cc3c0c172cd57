import pytest

from heft.odds.wording import percent, plan_in_words


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ((0, 0), "commit nothing"),
        ((50,), "commit 50%"),
        ((100, 100), "commit 100% on every attack"),
        ((0, 0, 100), "commit 100% on the last attack only"),
        ((0, 50, 50, 100), "commit 50% on attacks 2–3, then 100% on attack 4"),
        ((100, 0), "commit 100% on attack 1"),
    ],
)
def test_a_plan_in_words(plan, words):
    assert plan_in_words(plan) == words


def test_only_the_certain_and_the_impossible_are_round():
    chances = (0, 0.0001, 0.005, 0.25, 0.9999, 1)
    assert " ".join(percent(c) for c in chances) == "0% <1% <1% 25% >99% 100%"
    assert " ".join(percent(c, 1) for c in chances) == "0.0% <0.1% 0.5% 25.0% >99.9% 100.0%"
