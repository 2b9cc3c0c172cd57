from fractions import Fraction

import pytest

from heft.rules.body import DENSITY, formula_weight, size_multiplier


@pytest.mark.parametrize(
    ("inches", "material", "factor", "pounds"),
    [
        pytest.param(72, "flesh", 1, 187.7064192, id="a six-foot human"),
        pytest.param(100, "flesh", 1, 502.9, id="no rounding error"),
        pytest.param(100, "ice", 1, 612.04, id="a decimal density"),
        pytest.param(100, "iron", 1, 4761.5, id="iron"),
        pytest.param(100, "flesh", 1.77, 890.133, id="a dwarf's factor"),
        pytest.param(200, "flesh", 1, 4023.2, id="twice as tall is eight times as heavy"),
    ],
)
def test_formula(inches, material, factor, pounds):
    assert formula_weight(inches, DENSITY[material], factor) == pounds


@pytest.mark.parametrize(
    ("stated_for", "now", "times"),
    [
        ("med", "med", 1),
        ("med", "lg", 8),
        ("lg", "grg", 64),
        ("med", "sm", Fraction(1, 8)),
        ("fine", "col", 8**8),
    ],
)
def test_each_size_step_is_a_factor_of_eight(stated_for, now, times):
    assert size_multiplier(stated_for, now) == times
