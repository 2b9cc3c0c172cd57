"""What a D&D 3.5 blow lands, from the raw facts of both sheets. The printed rules decide."""

import pytest
from pydantic import ValidationError

from heft.rules.damage import Hit, Part
from heft.rules.defences import Pool, wielded
from heft.rules.landing import land
from tests.sheets.d35e import SWORD, dice, part, sheet, use

SILVER = {"isAlchemicalSilverEquivalent": True}


def row(kind, amount=0, *marks):
    return {"type": kind, "amount": amount, "marks": marks}


def d6(kind=None, label=""):
    return part("1d6", 6, dice(6, 6), type=kind, label=label)


def landing(target, *parts, attacker=(), **facts):
    """Of a blow whose weapon deals 12."""
    attack = use(*(parts or [SWORD]), **facts).swings[0].attack
    damage = attack.damage
    extras = (Part(extra.amount, extra.types or damage.types) for extra in damage.extras)
    hit = Hit((Part(12, damage.types), *extras), (), damage.nonlethal)
    weapon = wielded(attack.weapon, sheet(**dict(attacker)).defences)
    return land("3.5", [hit], weapon, sheet(**target).defences)


def lands(target, *parts, **facts):
    landed = landing(target, *parts, **facts)
    assert not landed.questions
    return landed.total


BOTH = {"dr": [row("good", 10), row("silver", 10)]}
EITHER = {"dr": [row("good", 10, "or"), row("silver", 10, "or"), row("any", 1)]}


@pytest.mark.parametrize(
    ("target", "bypass", "expected"),
    [
        pytest.param({"dr": [row("magic", 5), row("any", 5)]}, {}, 7, id="only the best counts"),
        pytest.param(BOTH, {"material": SILVER}, 2, id="one of both"),
        pytest.param(BOTH, {"material": SILVER, "alignment": {"good": True}}, 12, id="both"),
        pytest.param(EITHER, {"material": SILVER}, 11, id="one of either"),
        pytest.param(EITHER, {"alignment": {"good": False}}, 2, id="neither"),
        pytest.param({"dr": [row("coldiron", 5)]}, {"enh": 5}, 7, id="a bonus is no material"),
        pytest.param({"dr": [row("epic", 5)]}, {"enh": 6}, 12, id="+6 is epic"),
        pytest.param({"dr": [row("epiclawful", 5)]}, {"enh": 6}, 7, id="the phaethon's row"),
        pytest.param({"dr": [row("magic", 0, "immunity")]}, {}, 0, id="immune but to magic"),
        pytest.param({"dr": [row("any", 2.5)]}, {}, 10, id="a fraction rounds down"),
        pytest.param({"dr_text": "5/good or silver"}, {}, 7, id="the text field"),
        pytest.param({"dr_text": "5/good or silver"}, {"material": SILVER}, 12, id="text bypassed"),
        pytest.param({"dr_text": "5/magic", "dr": [row("magic", 5)]}, {}, 7, id="text and row"),
        pytest.param({"hardness": 5}, {}, 7, id="hardness"),
        pytest.param({"immunities": "slashing;Poison"}, {}, 0, id="a ticked immunity"),
        pytest.param({"subtypes": "Evil, Swarm", "size": "dim"}, {"enh": 1}, 0, id="a swarm"),
        pytest.param({"subtypes": "Swarm", "size": "tiny"}, {}, 6, id="a swarm of rats"),
        pytest.param({"incorporeal": True}, {}, 0, id="the incorporeal box"),
        pytest.param({"subtypes": "Incorporeal"}, {"enh": 1}, 12, id="magic is not halved"),
    ],
)
def test_a_sword_meets_the_sheets_rows_and_text(target, bypass, expected):
    assert lands(target, bypass=bypass) == expected


@pytest.mark.parametrize(
    ("target", "fire"),
    [
        ({"energy": [row("energy-fire", 0, "immunity")]}, 0),
        ({"energy": [row("energy-fire", 5), row("energy-cold", 0, "immunity")]}, 1),
        ({"energy": [row("energy-fire", 0, "vulnerable")]}, 9),
        ({"energy": [row("energy-fire", 5, "vulnerable")]}, 4),
        ({"energy": [row("energy-fire", 0, "half")]}, 3),
        ({"resistances": "cold 10, fire 5"}, 1),
        ({"vulnerabilities": "fire"}, 9),
        ({"subtypes": "Cold, Water"}, 9),
        ({"feats": ["Immunity to fire (Ex)", "Immunity to transformation"]}, 0),
    ],
)
def test_a_flaming_swords_six_points_of_fire(target, fire):
    assert lands(target, SWORD, d6("energy-fire")) == 12 + fire


def test_regeneration_leaves_lethal_what_the_sheet_marks_and_else_asks():
    flaming = SWORD, d6("energy-fire")
    marked = {"energy": [row("energy-fire", 0, "lethal")], "dr": [row("silver", 0, "lethal")]}
    troll = {"regeneration": 5} | marked
    steel, silver = (landing(troll, *flaming, bypass={"material": m}) for m in ({}, SILVER))
    assert (steel.lethal, steel.nonlethal, silver.nonlethal) == (6, 12, 0)
    [question] = landing({"regeneration": 5}, *flaming).questions
    assert question.about == "regeneration"


def test_a_row_that_cannot_be_read_is_a_question():
    [question] = landing({"dr": [row("+7", 35)]}).questions
    assert (question.about, question.text) == ("bypass", "35/+7")


@pytest.mark.parametrize(
    ("combined", "left", "expected", "drained"),
    [
        pytest.param(10, 70, 2, 10, id="full"),
        pytest.param(10, 4, 8, 4, id="nearly empty"),
        pytest.param(11, 70, 1, 0, id="the creature's own is better"),
        pytest.param(10, 0, 2, 0, id="never filled"),
    ],
)
def test_stoneskin_absorbs_what_it_has_left(combined, left, expected, drained):
    pool = {"id": "skin", "left": left, "rows": [row("adamantine", 10)]}
    landed = landing({"dr": [row("adamantine", combined)], "pools": [pool]})
    assert (landed.total, landed.drained) == (expected, (Pool("skin", drained),) * bool(drained))


def test_protection_from_energy_is_a_pool_too():
    immune = row("energy-fire", 0, "immunity")
    target = {"energy": [immune], "pools": [{"id": "ward", "left": 4, "rows": [immune]}]}
    landed = landing(target, SWORD, d6("energy-fire"))
    assert (landed.total, landed.drained) == (14, (Pool("ward", 4),))


@pytest.mark.parametrize(
    ("more", "lethal", "nonlethal", "named"),
    [
        (d6(label="Strength"), 12, 0, 6),
        (d6(label="Ability Damage"), 12, 0, 6),
        (part("2", 2, type=None, label="Con drain"), 12, 0, 2),
        (d6("damage-nonlethal"), 12, 6, 0),
        (d6("damage-untyped"), 18, 0, 0),
        (d6(label="Unknown"), 18, 0, 0),
    ],
)
def test_a_part_that_is_not_hit_points(more, lethal, nonlethal, named):
    landed = landing({}, SWORD, more)
    assert (landed.lethal, landed.nonlethal) == (lethal, nonlethal)
    assert sum(one.amount for one in landed.named) == named


def test_the_systems_own_labels_are_no_damage_types():
    touch = part("1 * ((1d4))", 3, dice(4, 3), type=None, label="Touch")
    strength = part("@ablDamage", 4, type=None, label="Ability")
    homebrew = part("2", 2, type=None, label="Grudge")
    damage = use(touch, strength, homebrew).swings[0].attack.damage
    assert (damage.types, damage.bonus, damage.extras) == ((), 6, ())


def test_a_merciful_sword_is_all_nonlethal_and_no_club():
    merciful = {"enhancements": [{"name": "Merciful"}]}
    landed = landing({"dr": [row("bludgeoning", 5)]}, SWORD, d6("damage-nonlethal"), arms=merciful)
    assert (landed.lethal, landed.nonlethal) == (0, 13)


@pytest.mark.parametrize(
    ("arrow", "bow", "expected"),
    [
        ({"item": "Arrow", "material": SILVER}, {"enh": 1}, 12),
        ({"item": "Silver Arrows (20)"}, {"enh": 1}, 12),
        ({"item": "Arrow", "material": SILVER, "enh": 1}, {}, 12),
        ({"item": "Arrow", "material": SILVER}, {}, 2),
        ({"item": "Arrow"}, {"enh": 1, "material": SILVER}, 2),
    ],
)
def test_a_vampire_needs_the_arrows_own_silver_and_anyones_magic(arrow, bow, expected):
    vampire = {"dr": [row("silver", 10), row("magic", 10)]}
    assert lands(vampire, ranged=True, ammunition=arrow, bypass=bow) == expected


FANG = {"buff_bonuses": [{"item": "Magic Fang, Greater", "amount": 2}]}


@pytest.mark.parametrize(
    ("needs", "facts", "expected"),
    [
        ("evil", {"attacker": {"subtypes": "Chaotic, Extraplanar, Evil"}}, 12),
        ("evil", {"attacker": {"alignment": "Always chaotic evil"}}, 7),
        ("magic", {"attacker": {"dr": [row("magic", 5)]}, "arms": {"natural": True}}, 12),
        ("magic", {"attacker": {"dr": [row("magic", 5)]}}, 7),
        ("magic", {"row": FANG}, 12),
        ("lawful", {"arms": {"base": "Unarmed Strike", "monk_level": 10}}, 12),
        ("adamantine", {"arms": {"base": "Unarmed Strike", "monk_level": 15}}, 7),
        ("magic", {"arms": {"base": "Kama", "monk_level": 10}}, 7),
        ("epic", {"arms": {"enh": 6}, "bypass": {"enh": 1}}, 12),
    ],
)
def test_what_a_weapon_gains_from_its_wielder(needs, facts, expected):
    assert lands({"dr": [row(needs, 5)]}, **facts) == expected


@pytest.mark.parametrize(
    "facts",
    [
        {"expertise": -1},
        {"expertise": 10**6},
        {"arms": {"vorpal": True}},
        {"ammunition": {"item": "x" * 201}},
        {"row": {"buff_bonuses": [{"item": "Invisible", "amount": "2"}] * 101}},
    ],
)
def test_a_stamp_is_input(facts):
    with pytest.raises(ValidationError):
        use(**facts)
