"""A misfire misses, even where the shot would otherwise have hit."""

from dataclasses import replace

import pytest

from heft.rules.d20 import D20Roll, Target, Verdict
from tests.rules.table import blow, resolve


def shot(natural, total, **fields):
    return replace(blow(natural, total, **fields), roll=D20Roll(natural, total, misfire=True))


@pytest.mark.parametrize(("natural", "total"), [(2, 14), (20, 32)])
def test_a_misfire_misses_whatever_its_total(natural, total):
    outcome = resolve(shot(natural, total), Target(10))
    assert (outcome.result, outcome.damage) == ("miss", 0)


def test_a_misfire_destroys_no_mirror_image():
    assert not resolve(shot(2, 14), Target(15, images=3)).image_lost


def test_the_gm_can_rule_that_it_hits():
    assert resolve(shot(2, 12, verdict=Verdict(result="hit")), Target(10)).damage == 4 + 2
