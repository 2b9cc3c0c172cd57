"""Spells at both d20 tables. The dire bear has touch AC 10 and 105 hit points."""

import pytest

from heft.errors import Refused
from heft.web.panel.forms import FormError

RAY, RAYS = "Wand of Scorching Ray", "Wand of Scorching Ray, 2 attacks"
INFLICT = "Inflict Serious Wounds"


def test_a_table_that_leaves_spells_to_the_system_refuses_one_and_changes_nothing(d20):
    turn = d20.turn
    with pytest.raises(Refused, match="game system"):
        d20.roll("Rogue", "Dire Bear", 5, weapon=RAY)
    assert (d20.hp("Dire Bear"), d20.turn) == (105, turn)


@pytest.mark.parametrize(("rule", "dealt"), [("rolled", 4 * 3), ("base", 12 + 5)])
def test_a_ray_meets_touch_ac_and_energy_resistance_but_no_damage_reduction(d20, rule, dealt):
    d20.face = 3
    d20.configure(spells=rule)
    d20.edit("Dire Bear", reduction="10/—", resist="fire 5")
    key = d20.roll("Rogue", "Dire Bear", 5, weapon=RAY)
    assert d20.hp("Dire Bear") == 105 - (dealt - 5)
    d20.rule(key, "undo")
    assert d20.hp("Dire Bear") == 105


def test_two_rays_add_sneak_attack_once(d20):
    d20.face = 3
    d20.configure(spells="base")
    d20.roll("Rogue", "Dire Bear", 5, 5, weapon=RAYS, sneak="on")
    assert d20.hp("Dire Bear") == 105 - 2 * (12 + 5) - 4 * 3


@pytest.mark.parametrize(
    ("caster", "spell", "resistance"), [("Cleric", INFLICT, ""), ("Rogue", RAY, "SR 18")]
)
def test_a_save_or_spell_resistance_waits_for_the_gm(d20, caster, spell, resistance):
    d20.configure(spells="base")
    d20.edit("Dire Bear", spell_resistance=resistance)
    key = d20.roll(caster, "Dire Bear", 5, weapon=spell)
    assert (d20.record(key).state.stage, d20.hp("Dire Bear")) == ("held", 105)


def test_a_typed_spell_may_allow_no_spell_resistance(d20):
    d20.configure(spells="base")
    d20.edit("Dire Bear", spell_resistance="18")
    d20.edit("Rogue", damage__2="2d4 acid", traits__2="Spell, touch, no SR")
    d20.roll("Rogue", "Dire Bear", 2, weapon=RAY)
    assert d20.hp("Dire Bear") == 105 - (4 + 2)


@pytest.mark.parametrize(
    ("typed", "field", "fault"),
    [
        ({"traits__2": "touch, Fort save"}, "traits-2", "add the word spell"),
        ({"kind__2": "natural"}, "traits-2", "no natural attack"),
        ({"critical__2": "19-20"}, "critical-2", "threatens on 20"),
        ({"spell_resistance": "high"}, "spell_resistance", "high"),
    ],
)
def test_what_no_spell_can_be_is_marked(sit, typed, field, fault):
    with pytest.raises(FormError) as error:
        sit("pf1").edit("Rogue", **typed)
    assert fault in error.value.fields[field]
