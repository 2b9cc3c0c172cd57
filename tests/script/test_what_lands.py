"""Defences, conditions and spells in `heft resolve`. Unless it says more, a blow deals 6 + 3."""

import json

import pytest

from heft.script.resolve import answer
from tests.script.run import only
from tests.shared_data import shared_text

AXE = {"natural": 12, "total": 22, "dice": "1d6", "bonus": 3, "types": ["Slashing"]}
RAY = {"spell": True, "touch": True, "kind": "ranged", "dice": "2d6", "bonus": 0, "types": ["cold"]}


def resolved(target, *attacks, attacker=None, **rules):
    request = {"rules": rules, "attacker": attacker or {}, "target": {"ac": 15} | target}
    return answer({"game": "d20", "attacks": [AXE | one for one in attacks or [{}]], **request})


@pytest.mark.parametrize("name", ["examples.jsonl", "examples-landing.jsonl"])
def test_the_outside_examples(name):
    cases = [json.loads(line) for line in shared_text(name).splitlines()]
    found = {case["name"]: only(answer(case["request"]), case["expect"]) for case in cases}
    assert cases
    assert found == {case["name"]: case["expect"] for case in cases}


@pytest.mark.parametrize(
    ("target", "attack", "damage", "lands"),
    [
        ({"dr": "5/Cold Iron"}, {"material": "COLD IRON"}, 9, 9),
        ({"dr": "5/cold iron"}, {"material": "steel"}, 9, 4),
        ({"dr": "5/silver"}, {"material": "mithral"}, 9, 9),
        ({"dr": "5/good and slashing"}, {"properties": ["Good"]}, 9, 9),
        ({"dr": "5/adamantine"}, {"enhancement": 4}, 9, 9),
        ({"dr": "15/—", "immune": "acid"}, {"energy": {"Fire": 2, "acid": 5}}, 16, 2),
        ({"dr": "5/—"}, {"extra": 4}, 13, 8),
        ({"subtypes": ["Cold"]}, {"energy": {"fire": 4, "cold": 3}}, 16, 15),
        ({"hardness": 8}, {"energy": {"fire": 4}}, 13, 5),
        ({"hardness": 8}, {"material": "adamantine"}, 9, 9),
        ({"type": "Undead (Incorporeal)"}, {"enhancement": 1}, 9, 4),
        ({}, {"energy": {"bleed": 2}}, 11, 9),
        ({"dr": "5/vorpal"}, {}, 9, None),
        ({"dr": "5/vorpal"}, {"ignore_dr": True}, 9, 9),
        ({"dr": "5/vorpal"}, {"total": 3}, 0, 0),
        ({"subtypes": ["swarm"]}, {}, 9, None),
        ({"ac": 30, "touch_ac": 22}, {"touch": True}, 6, 6),
        ({"ac": 26, "conditions": ["Prone"]}, {}, 6, 6),
        ({"ac": 30, "flat_footed_ac": 21, "conditions": ["Flat-Footed"]}, {}, 7, 7),
        ({"ac": 19, "conditions": ["fighting defensively", "dodge"]}, {}, 6, 6),
    ],
)
def test_what_lands(target, attack, damage, lands):
    found = resolved(target, attack)
    assert only(found["attacks"][0], {"damage": 0, "lands": 0}) == {
        "damage": damage,
        "lands": lands,
    }
    assert any("GM's to settle" in note for note in found["notes"]) == (lands is None)


def test_clustered_shots_meet_damage_reduction_once():
    shots = [{"kind": "ranged"}] * 3
    found = resolved({"dr": "10/—"}, *shots, attacker={"feats": ["Clustered Shots"]})
    assert sum(attack["lands"] for attack in found["attacks"]) == 3 * 9 - 10


@pytest.mark.parametrize(
    ("condition", "feats", "acs"),
    [
        ("Invisible", [], [11, 11]),
        ("invisibility", [], [11, 15]),
        ("invisible", ["Blindsight 30 ft."], [15, 15]),
        ("invisible", ["true seeing"], [15, 15]),
    ],
)
def test_an_invisible_attacker(condition, feats, acs):
    target = {"flat_footed_ac": 11, "feats": feats}
    found = resolved(target, {}, {}, attacker={"conditions": [condition]})
    assert [attack["ac"] for attack in found["attacks"]] == acs


@pytest.mark.parametrize("total", range(3, 19))
def test_a_sneak_roll_is_the_total_of_its_dice_with_base_damage_on_or_off(total):
    stab, rogue = {"flanking": True, "sneak_roll": total, "rolled": 5}, {"sneak": "3d6"}
    assert resolved({}, stab, attacker=rogue)["attacks"][0]["lands"] == 9 + total
    assert resolved({}, stab, attacker=rogue, base_damage=False)["attacks"][0]["lands"] == 5 + total


def test_a_coup_de_grace_s_dc_is_from_what_landed():
    target = {"conditions": ["unconscious"], "dr": "5/—"}
    attacks = resolved(target, {"coup_de_grace": True, "natural": 1}, {})["attacks"]
    assert [attack["fortitude_dc"] for attack in attacks] == [10 + 6 * 2 + 3 - 5, None]
    off = resolved(target, {"coup_de_grace": True, "rolled": 14}, base_damage=False)
    assert off["attacks"][0]["fortitude_dc"] == 10 + 14 - 5


@pytest.mark.parametrize(
    ("target", "edition", "state"),
    [
        ({"hp": 19}, "pathfinder", "up"),
        ({"hp": 18}, "pathfinder", "disabled"),
        ({"hp": 7, "con": 12}, "pathfinder", "dying"),
        ({"hp": 6, "con": 12}, "pathfinder", "dead"),
        ({"hp": 8, "con": 18}, "3.5", "dead"),
        ({"hp": 18, "type": "construct"}, "3.5", "dead"),
        ({"hp": 1, "regeneration": "5 (acid or fire)"}, "pathfinder", "dying"),
        ({"hp": 12, "feats": ["Ferocity"]}, "pathfinder", "disabled"),
        ({"hp": 1, "dr": "see text"}, "pathfinder", None),
    ],
)
def test_the_state_that_two_blows_leave_a_target_in(target, edition, state):
    assert resolved(target, {}, {}, edition=edition)["target_state"] == state


@pytest.mark.parametrize(
    ("rules", "target", "more", "result", "lands"),
    [
        ({"spells": "base"}, {"dr": "10/—", "touch_ac": 20}, {}, "hit", 6 + 2),
        (
            {"spells": "Base", "base_damage": False},
            {},
            {"natural": 20, "multiplier": 3},
            "crit",
            24,
        ),
        ({"spells": "base"}, {}, {"natural": 19, "threat": 19}, "hit", 12),
        ({"spells": "rolled"}, {"resist": "cold 5"}, {"rolled": 7}, "hit", 2),
        ({"spells": "base"}, {"subtypes": ["incorporeal"]}, {}, "hit", 6),
        ({"spells": "base"}, {"subtypes": ["swarm"], "size": "tiny"}, {}, "hit", 0),
        ({"spells": "base"}, {"immune": "magic"}, {}, "hit", None),
        ({"spells": "base"}, {}, {"kind": "melee", "commit": 100}, "hit", 12),
    ],
)
def test_spells(rules, target, more, result, lands):
    [attack] = resolved(target, RAY | more, attacker={"weight": 600}, **rules)["attacks"]
    assert (attack["result"], attack["lands"]) == (result, lands)
