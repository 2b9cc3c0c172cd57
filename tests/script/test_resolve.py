import json
import random

import pytest

from heft.script.lines import BadRequest
from heft.script.resolve import answer
from tests.script.run import only

HARN = {"game": "harn", "attacker": {"strength": 20}, "strike": {"d6": 2}}


def d20(attack=None, **parts):
    hit = {"natural": 10, "total": 15, "dice": "1d8"} | (attack or {})
    return {"game": "d20", "target": {"ac": 15}, "attacks": [hit]} | parts


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (d20(), {"weight_lb": None, "weight_bonus": 0, "ac_penalty": 0, "notes": []}),
        (
            d20({"total": 17, "dice": "1D8+1", "bonus": 2, "extra": 5}),
            {
                "attacks": [
                    {"damage": 14, "ac": 15, "margin": 2, "base": 4, "max": 8}
                    | {"terms": [{"amount": 6}, {"amount": 3}, {"amount": 5}]}
                ]
            },
        ),
        (d20({"dice": 1, "total": 19.0}), {"attacks": [{"damage": 1}]}),
        (
            d20({"natural": 20, "kind": "Melee"}, game="D20", rules={"crit": " OPEN"}),
            {"attacks": [{"result": "crit", "damage": 8}]},
        ),
        (d20(attacker={"weight": "109 kg"}), {"weight_bonus": 2, "notes": []}),
        (d20(attacker={"size": "HUGE"}), {"weight_lb": 4000}),
        (d20(attacker={"name": "ogre 2"}), {"weight_lb": 600}),
        (d20(attacker={"name": "Ogre", "weight": 300}), {"weight_lb": 300}),
        (
            d20(attacker={"height": "5 ft", "race": "Dwarf"}),
            {"weight_lb": pytest.approx(192.27, 1e-4)},
        ),
        (d20(attacker={"weight": 900}, rules={"max_bonus": 7}), {"weight_bonus": 7}),
        (d20(attacker={"weight": 650}, rules={"max_bonus": 9999}), {"weight_bonus": 10}),
        *(
            (
                d20({"total": 5, "commit": 50, "balance_roll": 5}, attacker=attacker),
                {"prone": prone, "attacks": [{"balance": {"total": total}}]},
            )
            for attacker, prone, total in (
                ({"name": "Dire Bear", "dex_mod": 1}, False, 10),
                ({"name": "Dire Bear", "dex_mod": 1, "legs": 2}, True, 6),
            )
        ),
        (
            d20({"rolled": 9, "bonus": 3, "extra": 2, "dice": None}, rules={"base_damage": False}),
            {"attacks": [{"result": "hit", "damage": 9}]},
        ),
        (d20({"total": 5}, rules={"base_damage": False}), {"attacks": [{"result": "miss"}]}),
        (
            d20({"miss_roll": 20}, target={"ac": 15, "miss_chance": 20}),
            {"attacks": [{"result": "miss", "checks": [{"die": 20, "spared": True}]}]},
        ),
        (
            d20(
                {"total": 12, "image_roll": 2},
                target={"ac": 15, "images": 2},
                rules={"edition": "3.5"},
            ),
            {"attacks": [{"result": "image", "damage": 0}]},
        ),
        (
            d20({"natural": 20, "fortification_roll": 25}, target={"ac": 5, "fortification": 25}),
            {"attacks": [{"result": "hit", "threat": "fortified"}]},
        ),
        (HARN | {"attacker": {"strength": 15.9, "weight": 200}}, {"bonus_die": 2, "notes": []}),
        (HARN | {"attacker": {"strength": 27, "weight": "6 st 2 lb"}}, {"effective_strength": 17}),
    ],
)
def test_answers(asked, expected):
    assert only(answer(asked), expected) == expected


@pytest.mark.parametrize(
    ("asked", "note"),
    [
        (d20({"commit": 50}), "weight is unknown"),
        (d20({"commit": 50, "kind": "trip"}, attacker={"weight": 600}), "barred on a trip"),
        (d20(attacker={"weight": "heavy", "size": "large"}), "“heavy”"),
        (d20(attacker={"weight": 600, "bab": 1, "feats": ["Thrown Weight"]}), "Power Attack"),
        (d20({"rolled": 9, "confirmed": True}, rules={"base_damage": False}), "is no critical"),
        (HARN | {"attacker": {"strength": 20, "weight": "heavy"}}, "“heavy”"),
        (HARN, "Strength is not capped"),
    ],
)
def test_notes(asked, note):
    assert note in " ".join(answer(asked)["notes"])


def test_an_absent_balance_roll_is_rolled():
    random.seed(1)
    asked = d20({"total": 5, "commit": 50}, attacker={"weight": 600})
    rolls = {(a["attacks"][0]["balance"]["die"], a["prone"]) for a in map(answer, [asked] * 300)}
    assert rolls == {(face, face < 10) for face in range(1, 21)}


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "game: should be 'd20' or 'harn'"),
        (d20(game=["d20"]), "game: should be"),
        (d20(target={}), "target.ac: is missing"),
        (d20(target=15), "target: should be an object"),
        (d20(target={"ac": True}), "target.ac: should be a valid integer"),
        (d20(target={"ac": "15"}), "target.ac: should be a valid integer, without quotes"),
        (d20(target={"ac": float("nan")}), "target.ac: "),
        (d20(strike={}), "strike: is not a field"),
        (d20({"comit": 50}), "attacks[0].comit: is not a field"),
        (d20({"commit": 75}), "attacks[0].commit: should be 0, 50 or 100"),
        (d20({"commit": False}), "attacks[0].commit: should be a number"),
        (d20({"natural": 21}), "attacks[0].natural: "),
        (d20({"total": 15.5}), "attacks[0].total: "),
        (d20({"dice": None}), "attacks[0].dice: is missing"),
        (d20({"dice": "0"}), "attacks[0].dice: deals no damage"),
        (d20({"dice": "999999d999999"}), "attacks[0].dice: “999999d999999”"),
        (d20({"image_roll": 4}, target={"ac": 5, "images": 2}), "attacks[0].image_roll: "),
        (d20(attacks=d20()["attacks"] * 41), "attacks: List should have at most 40"),
        (d20(rules={"base_damage": False}), "attacks[0].rolled: "),
        (d20(rules={"base_damage": 0}), "rules.base_damage: "),
        (d20(rules={"crit": "big"}), "rules.crit: should be 'gated', 'open' or 'overflow'"),
        (d20(attacker={"name": "x" * 201}), "attacker.name: "),
        (d20(attacker={"weight": -5}), "attacker.weight: "),
        (d20(attacker={"weight": True}), "attacker.weight: "),
        (d20(attacker={"height": float("inf")}), "attacker.height: "),
        (d20(attacker={"material": "cheese"}), "attacker.material: “cheese”"),
        (d20(attacker={"size": "big"}), "attacker.size: “big”"),
        (d20(target={"ac": 5, "conditions": ["sulking"]}), "target.conditions[0]: “sulking”"),
        (d20(target={"ac": 5, "type": "undaed"}), "target.type: “undaed”"),
        (d20(target={"ac": 5, "dr": 5}), "target.dr: should be a valid string"),
        (d20(attacker={"sneak": "3d6+2"}), "attacker.sneak: should be dice"),
        (d20({"sneak_roll": 19}, attacker={"sneak": "3d6"}), "attacks[0].sneak_roll: should be"),
        (d20({"material": "silvr"}), "attacks[0].material: “silvr”"),
        (d20({"properties": ["flaming"]}), "attacks[0].properties[0]: “flaming”"),
        (d20({"energy": {"fire": "1d6"}}), "attacks[0].energy.fire: "),
        (d20({"times": 0}), "attacks[0].times: "),
        (d20({"spell": True}), "attacks[0].spell: needs rules.spells"),
        (d20({"spell": True}, rules={"spells": "rolled"}), "attacks[0].rolled: "),
        (HARN | {"attacker": {"strength": True}}, "attacker.strength: "),
        (HARN | {"strike": {"d6": -1}}, "strike.d6: "),
    ],
)
def test_an_error_names_the_field(asked, message):
    with pytest.raises(BadRequest) as error:
        answer(asked)
    assert str(error.value).startswith(message)


def test_any_value_in_any_field_gives_an_answer_or_an_error_that_names_it():
    odd = [None, True, -1, 0, 1, 0.5, 1e-300, 1e300, 10**400, "", " ", "\ud800", "1d6", [], [1], {}]
    odd += [[""], ["\ud800"], {"": 1}, {"\ud800": 1}]
    fields = {
        "attacker": "name weight height material race size legs dex_mod bab feats speed moved"
        " conditions subtypes sneak mount_speed",
        "rules": "base_damage crit max_bonus edition spells",
        "target": "ac images miss_chance fortification touch_ac conditions feats type subtypes size"
        " hp con dr resist immune vulnerable regeneration hardness spell_resistance",
        "attack": "natural total dice bonus extra threat multiplier kind commit balance_roll"
        " types enhancement material properties energy distance sneak_roll times spell save",
    }
    refused = 0
    for part, names in fields.items():
        for name, value in ((name, value) for name in names.split() for value in odd):
            parts = {"attack": {"commit": 50}, "attacker": {"height": 99}, "target": {"ac": 15}}
            parts[part] = parts.get(part, {}) | {name: value}
            try:
                json.dumps(answer(d20(**parts)), allow_nan=False)
            except BadRequest as error:
                refused += name in str(error) or pytest.fail(f"{name}={value!r}: {error}")
    assert refused > 300
