"""A Pathfinder casting, as the roller's browser stamps it."""

import pytest

from heft.rules.dice import Dice
from heft.rules.spells import Save, Spell
from heft.sheets.raw import HandBack
from heft.sheets.systems.pf1 import read_attack

WAND = "School evocation Saving Throw None; Spell Resistance {} Description A ray."


def dice(total, *modifiers):
    die = {"number": 4, "faces": 6, "modifiers": modifiers}
    return {"total": total, "deterministic": False, "dice": [die]}


def number(total):
    return {"total": total, "deterministic": True}


def roll(total=14, *terms, types=("fire",), **more):
    return {"types": types, "total": total, "terms": terms or [dice(total)]} | more


def cast(*rolls, use=(), **spell):
    """One ray of 4d6 fire, unless `rolls` say otherwise."""
    row = {"attack": {"natural": 12, "total": 15}, "threat": 20, "damage": rolls or [roll()]}
    raw = {"weapon": "Ray", "item_type": "spell", "action_type": "rsak", "touch": True}
    return read_attack(raw | {"multiplier": 2, "rows": [row], "spell": spell} | dict(use))


@pytest.mark.parametrize(
    ("facts", "spell"),
    [
        ({"allows_resistance": False, "caster_level": 7}, Spell(None, False, 7)),
        ({"ability_type": "sp"}, Spell(resistible=True)),
        ({"ability_type": "su"}, Spell(resistible=False)),
        ({"text": WAND.format("no")}, Spell(resistible=False)),
        ({"text": WAND.format("yes")}, Spell(resistible=True)),
        ({"save_type": "fort", "dc": 15, "duration": "round"}, Spell(Save("fortitude", 15))),
        ({"text": "It must make a Will save or flee."}, Spell(Save("will"))),
        ({"target": "Living creature touched"}, Spell(living_only=True)),
        ({"school": "nec"}, Spell(living_only=True)),
    ],
)
def test_what_may_stop_it(facts, spell):
    assert cast(**facts).spell == spell


def test_empower_as_a_conditional_is_extra_dice():
    damage = cast(roll(), roll(6, name="Empower", types=["untyped"])).swings[0].attack.damage
    assert (damage.dice, damage.rolled) == ((Dice(4, 6),), 14)
    assert [(extra.label, extra.amount) for extra in damage.extras] == [("Empower", 6)]


def test_a_spell_that_is_no_touch_attack_meets_full_ac():
    attack = cast(use={"touch": False}, text="Make a ranged attack.").swings[0].attack
    assert (attack.touch, attack.ranged, attack.weapon.spell) == (False, True, True)


UNTYPED = roll(types=["untyped"])
LEFT_ALONE = {
    "arcane spell failure": ([], {"failed": True}),
    "a concentration check to come": ([], {"needs_concentration": True}),
    "damage in later rounds": ([], {"duration": "round"}),
    "empowered in its formula": ([roll(21, dice(14), {"operator": "*"}, number(1.5))], {}),
    "maximized by a module": ([], {"maximized": True}),
    "maximized by a minimum": ([roll(24, dice(24, "min6"))], {}),
    "maximized by a conditional": ([roll(), roll(10, number(10), name="Maximize")], {}),
    "no dice": ([roll(24, number(24))], {}),
    "half unholy": ([roll(types=["fire", "Unholy"])], {}),
    "ability damage by type": ([roll(types=["Strength"])], {}),
    "ability damage by text": ([UNTYPED], {"text": "It deals 4d6 points of Wisdom damage."}),
    "negative levels": ([UNTYPED], {"text": "The subject gains 4d6 negative levels."}),
    "nonlethal by text": ([], {"text": "It deals 4d6 points of nonlethal damage."}),
    "an energy to be chosen": ([UNTYPED], {"text": "It deals damage of your energy type."}),
    "untyped, in translation": ([UNTYPED], {"text": "Er verursacht nichttödlichen Schaden."}),
    "only some targets": ([], {"text": "The flames harm only nongood creatures."}),
    "magic missile": ([], {"use": {"touch": False, "weapon": "Wand of Magic Missile"}}),
    "no attack roll in its text": ([], {"use": {"touch": False}, "text": "It never misses."}),
    "a thrown stone": (
        [roll(types=["bludgeoning"])],
        {"use": {"touch": False}, "text": "Make a ranged attack."},
    ),
    "a stone with no description": ([roll(types=["bludgeoning"])], {"use": {"touch": False}}),
    "a conjured weapon": ([], {"use": {"action_type": "mwak"}}),
    "a multiplier of its own": ([], {"use": {"multiplier": 3}}),
}


@pytest.mark.parametrize(("rolls", "facts"), LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_what_is_in_doubt_is_left_alone_without_a_notice(rolls, facts):
    with pytest.raises(HandBack) as raised:
        cast(*rolls, **facts)
    assert raised.value.expected
