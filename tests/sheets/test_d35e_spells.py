"""Reading a D&D 3.5 spell's card. The stock spells are swept in tests/browser/d35e."""

import pytest

from heft.rules.spells import Save
from heft.sheets.raw import HandBack
from tests.sheets.d35e import dice, part, sheet, use

FIRE = {"type": "energy-fire"}
RAY = part("1 * ((4d6))", 10, dice(6, 1, 2, 3, 4), **FIRE)
SNEAK = part("1.5 * ((1d6))", 6, dice(6, 4), type="damage-precision")


def cast(*damage, critical=None, touch=True, name="Orb", **spell):
    spell = {"item": {"name": name}, "resistible": True} | spell
    return use(*damage or [RAY], row={"critical": critical}, touch=touch, ranged=True, spell=spell)


def damage_of(*parts, **facts):
    return cast(*parts, **facts).swings[0].attack.damage


@pytest.mark.parametrize(
    ("damage", "facts"),
    [
        pytest.param([RAY], {"area": "10-ft. burst"}, id="an area"),
        pytest.param([RAY], {"template": "cone"}, id="a cone"),
        pytest.param([RAY], {"touch": False}, id="no touch attack"),
        pytest.param([RAY], {"duration": "roundPerLevel"}, id="it lasts"),
        pytest.param([RAY], {"text": "It burns for 4d6 more each round."}, id="its text lasts"),
        pytest.param([RAY], {"text": "Undead take twice as much."}, id="it depends on the target"),
        pytest.param([RAY], {"alternative": True}, id="other damage, with no save to choose it"),
        pytest.param([RAY], {"augmented": 2}, id="power points that its formula ignores"),
        pytest.param([RAY], {"name": "Scroll of Harm (CL 11)"}, id="a stock spell on a scroll"),
        pytest.param([RAY], {"item": {"name": "Leid", "original": "Harm"}}, id="translated"),
        pytest.param([RAY | {"type": None}], {}, id="no type"),
        pytest.param([RAY | {"type": None, "label": "Rounds"}], {}, id="an unknown type"),
        pytest.param([RAY | {"type": None, "label": "Str"}], {}, id="ability damage"),
        pytest.param([RAY | {"type": "damage-healing"}], {}, id="healing"),
        pytest.param([RAY | {"formula": "1 * ((4d6 / 2))", "total": 5}], {}, id="divided dice"),
        pytest.param([part("1 * (((0)d6))", 0, dice(6), **FIRE)], {}, id="no caster level"),
        pytest.param([RAY], {"metamagic": ["empowered", "maximized"]}, id="both feats"),
        pytest.param([RAY, SNEAK], {"metamagic": ["empowered"]}, id="empowered precision"),
    ],
)
def test_a_spell_in_doubt_is_left_to_the_system_without_a_word(damage, facts):
    assert cast().spell.save is None
    with pytest.raises(HandBack) as raised:
        cast(*damage, **facts)
    assert raised.value.expected


def test_a_power_whose_formula_counts_its_augmentation_is_read():
    assert damage_of(RAY | {"base": "(1 + @augmentation)d6"}, augmented=3).maximum == 24


def test_a_save_that_is_only_in_the_text():
    spell = cast(save_line="None", dc=14, text="A Reflex save halves this.").spell
    assert spell.save == Save("reflex", 14)


@pytest.mark.parametrize(("item_type", "resistible"), [("spell", False), ("enhancement", True)])
def test_only_a_spells_own_box_rules_out_spell_resistance(item_type, resistible):
    assert cast(resistible=False, item_type=item_type).spell.resistible is resistible


def test_empower_adds_half_to_the_roll_and_to_the_maximum():
    """3d8+5 shows 16, and can show 29."""
    empowered = part("1.5 * ((3d8 + 5))", 24, dice(8, 2, 3, 6), **FIRE)
    damage = damage_of(empowered, metamagic=["empowered"])
    assert (damage.rolled, damage.maximum + damage.bonus) == (24, 43)


@pytest.mark.parametrize(
    ("critical", "expected"),
    [
        pytest.param(part("1*((2d6+3))", 10, dice(6, 2, 5)), 7 + 6, id="dice doubled, not the 3"),
        pytest.param(part("1*((2d6+6))", 13, dice(6, 2, 5)), 7 + 6, id="all doubled"),
        pytest.param(part("1*((1d6+3))", 8, dice(6, 5)), 4 + 5 + 6, id="only rolled afresh"),
        pytest.param(part("1*((3d6+3))", 6, dice(6, 1, 1, 1)), None, id="tripled"),
    ],
)
def test_a_critical_is_the_damage_rolled_twice(critical, expected):
    ordinary = part("1*((1d6+3))", 7, dice(6, 4), **FIRE)
    assert damage_of(ordinary, critical=[critical | FIRE]).rolled_critical == expected


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({}, 0),
        ({"spell_resistance": 18}, 18),
        ({"power_resistance": 21}, "none, power resistance 21"),
    ],
)
def test_resistance_to_spells_and_powers(facts, expected):
    assert sheet(**facts).spell_resistance == expected


@pytest.mark.parametrize("name", ["Immunity to magic", "Magic immunity", "Immunity to psionics"])
def test_the_bestiarys_names_for_immunity_to_magic(name):
    assert "magic" in sheet(feats=[name]).defences.immune
