"""Spells in both commands. A scorching ray has base 12 and maximum 24."""

from fractions import Fraction
from itertools import product

import pytest

from heft.script import odds, resolve
from heft.script.lines import BadRequest
from heft.script.table import table

RAY = {"spell": True, "touch": True, "kind": "ranged", "dice": "4d6", "types": ["fire"]}
HIT, MISS = {"natural": 12, "total": 18}, {"natural": 1, "total": 7}
OGRE = {"ac": 16, "touch_ac": 8, "hp": 60}
UNAWARE = {"conditions": ["flat-footed"]}


def request(attacks, target=None, spells="base", **attacker):
    return {
        "game": "d20",
        "rules": {"spells": spells},
        "attacker": attacker,
        "target": OGRE | (target or {}),
        "attacks": [RAY | attack for attack in attacks],
    }


def test_the_first_ray_that_hits_has_the_sneak_attack():
    rays = [one | {"sneak_roll": 7} for one in (MISS, HIT, HIT)]
    found = resolve.answer(request(rays, UNAWARE, sneak="2d6"))
    assert [ray["lands"] for ray in found["attacks"]] == [0, 22 + 7, 22]
    assert found["notes"] == ["Attack 3 has no sneak attack: a spell deals it once a casting."]


def test_an_invisibility_that_an_attack_ends_lasts_for_every_ray():
    unseen = {"conditions": ["invisible until it attacks"]}
    found = resolve.answer(request([HIT, HIT, HIT | {"kind": "melee"}], **unseen))
    assert [attack["total"] for attack in found["attacks"]] == [20, 20, 18]
    rays = [odds.answer(request([{"to_hit": 0}] * count, **unseen)) for count in (1, 2)]
    assert rays[1]["mean_damage"] == pytest.approx(2 * rays[0]["mean_damage"])


@pytest.mark.parametrize(
    ("spell", "target", "reason"),
    [
        ({"save": "Will half"}, {}, "the spell allows a saving throw"),
        ({"save": True, "spell_resistance": "No"}, {"spell_resistance": 18}, "the spell allows a"),
        ({"spell_resistance": "No"}, {"immune": "magic"}, "the target is immune to magic"),
        ({"save": "None"}, {"spell_resistance": 18}, "the target has spell resistance 18."),
        ({}, {"immune": "magic"}, "the target is immune to magic"),
        ({"save": False, "spell_resistance": False}, {"spell_resistance": "18"}, None),
        ({"save": None}, {"spell_resistance": "—"}, None),
    ],
)
def test_a_save_or_spell_resistance_leaves_what_lands_to_the_gm(spell, target, reason):
    found = resolve.answer(request([HIT | spell, MISS | spell], target))
    chances = odds.answer(request([{"to_hit": 6} | spell], target))
    assert (found["attacks"][0]["damage"], found["attacks"][1]["lands"]) == (22, 0)
    assert chances["mean_damage"] == pytest.approx(20.1)
    figures = found["attacks"][0]["lands"], found["target_hp"], chances["mean_landed"]
    assert figures == ((None, None, None) if reason else (22, 38, pytest.approx(20.1)))
    for notes in (found["notes"], chances["notes"]):
        assert [f"to settle: {reason}" in note for note in notes] == ([True] if reason else [])


def test_nothing_is_asked_about_a_spell_that_could_land_nothing():
    target = {"immune": "fire", "spell_resistance": 18}
    assert resolve.answer(request([HIT], target))["attacks"][0]["lands"] == 0
    assert odds.answer(request([{"to_hit": 6}], target))["mean_landed"] == 0


def test_a_spell_of_a_fixed_amount_deals_it_whatever_the_margin():
    found = odds.answer(request([{"to_hit": 6, "dice": "10"}]))
    assert found["mean_damage"] == pytest.approx(10 * (0.95 + 0.05 * 0.95))


def ray_by_the_rule(spells, face):
    """Each damage of a 2d3 ray at +2 against touch AC 8, with its chance."""
    if face < 6:
        return [(0, 1)]
    if spells == "base":
        return [(12 if face == 20 else min(6, 3 + face - 6), 1)]
    confirms = Fraction(15, 20) if face == 20 else 0
    return [
        (sum(dice), Fraction(chance) / 3**count)
        for count, chance in ((2, 1 - confirms), (4, confirms))
        for dice in product((1, 2, 3), repeat=count)
        if chance
    ]


@pytest.mark.parametrize("spells", ["rolled", "base"])
def test_the_odds_of_two_rays_are_those_of_every_face(spells):
    one = {}
    for face in range(1, 21):
        for damage, chance in ray_by_the_rule(spells, face):
            one[damage] = one.get(damage, 0) + Fraction(chance) / 20
    dealt = landed = down = 0
    for (first, p), (second, q), sneak in product(one.items(), one.items(), range(1, 7)):
        rays = (first + sneak, second) if first else (0, second and second + sneak)
        lands = sum(max(0, ray - 4) for ray in rays)
        dealt += p * q / 6 * sum(rays)
        landed += p * q / 6 * lands
        down += p * q / 6 * (lands > 5)

    # The threat, the multipliers and the weight are a weapon's, and damage reduction meets none.
    weapons = {"threat": 15, "multiplier": 4, "times": 2, "kind": "melee", "commit": 100}
    ray = {"to_hit": 2, "dice": "2d3"} | weapons
    target = UNAWARE | {"dr": "10/—", "resist": "fire 4", "hp": 5}
    found = odds.answer(request([ray, ray], target, spells, sneak="1d6", weight=600))
    figures = found["mean_damage"], found["mean_landed"], found["p_down"], found["p_prone"]
    assert figures == (float(dealt), float(landed), float(down), 0)
    assert "against AC 16, touch 8, 5 hp" in table(found)


@pytest.mark.parametrize(
    ("command", "asked", "message"),
    [
        (odds, request([{"to_hit": 6}], spells="system"), "attacks[0].spell: needs rules.spells"),
        (resolve, request([HIT | {"spell": False, "save": True}]), "attacks[0].save: is only for"),
        (resolve, request([HIT | {"save": ["Will"]}]), "attacks[0].save: "),
        (resolve, request([HIT | {"dice": None, "rolled": 9}]), "attacks[0].dice: is missing"),
    ],
)
def test_an_error_names_the_field(command, asked, message):
    with pytest.raises(BadRequest) as error:
        command.answer(asked)
    assert str(error.value).startswith(message)
