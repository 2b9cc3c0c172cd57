"""A spell's printed lines, as the two games' books and compendiums have them."""

import pytest

from heft.rules.d20 import Damage
from heft.rules.dice import Dice
from heft.rules.spells import Save
from heft.sheets.spells import LeftAlone, check_damage, is_resistible, read_save


@pytest.mark.parametrize(
    ("line", "kind", "text", "save"),
    [
        ("", "", "", None),
        ("None", "", "It will save you a walk.", None),
        (" none. ", "", "", None),
        ("—", "", "", None),
        ("Will half; see text", "", "", Save("will", 14, "Will half; see text")),
        ("None or Reflex half", "", "", Save("reflex", 14, "None or Reflex half")),
        ("none (see text)", "", "", Save(None, 14, "none (see text)")),
        ("Zähigkeit, teilweise", "fort", "", Save("fortitude", 14, "Zähigkeit, teilweise")),
        ("", "reflexhalf", "", Save("reflex", 14)),
        ("None", "", "It must make a Fortitude save or go blind.", Save("fortitude", 14)),
    ],
)
def test_a_save_is_found_wherever_it_is_stated(line, kind, text, save):
    assert read_save(line, kind, 14, text) == save


@pytest.mark.parametrize(
    ("line", "resistible"),
    [("No", False), ("none", False), ("Yes", True), ("No; see text", True), ("", True)],
)
def test_only_a_plain_no_rules_out_spell_resistance(line, resistible):
    assert is_resistible(line) is resistible


@pytest.mark.parametrize(
    "types",
    [("strength",), ("energy_drain",), ("healing",), ("fire", "cold"), ("fire", "piercing")],
)
def test_other_harm_and_mixed_damage_are_left_alone(types):
    with pytest.raises(LeftAlone) as raised:
        check_damage(Damage((Dice(1, 6),), types=types))
    assert raised.value.expected
