"""A Pathfinder sheet, as the adapter reports it."""

import pytest
from pydantic import ValidationError

from heft.rules.defences import Reduction, Regeneration, Resistance, Weapon
from heft.rules.dice import Dice
from heft.rules.questions import choices
from heft.sheets.systems.pf1 import read_sheet
from tests.referee.table import Actor


def sheet(**facts):
    return read_sheet(Actor("Anyone").facts()["sheet"] | facts)


def row(amount, *types, either=True):
    return {"amount": amount, "types": types, "either": either}


def stock(source, **more):
    """An item of a translated world, which only its source identifies."""
    return {"name": "Übersetzt", "source": source, **more}


@pytest.mark.parametrize(
    ("entry", "amount", "bypass"),
    [
        (row(5), 5, ()),
        (row(10, "good", "alchemicalSilver"), 10, (("good",), ("silver",))),
        (row(10, "magic", "coldIron", either=False), 10, (("magic", "cold_iron"),)),
        pytest.param(row("5", "coldiron"), 5, (("cold_iron",),), id="an importer's row"),
        (row(5, "mithral"), 5, (("silver",),)),
        (row(2.5), 2, ()),
        ("5/good or silver", 5, (("good",), ("silver",))),
    ],
    ids=str,
)
def test_damage_reduction(entry, amount, bypass):
    defences = sheet(dr=[entry]).defences
    assert (defences.reductions, defences.unread) == ((Reduction(amount, bypass),), ())


def test_resistance_immunity_vulnerability_and_hardness():
    defences = sheet(
        resistances=[row(10, "electric", "cold"), "Fire 5"],
        immunities=["acid"],
        condition_immunities=["mindAffecting", "Furcht", "critical hits"],
        vulnerabilities=["vulnerableToSonic"],
        hardness=8,
    ).defences
    resisted = {Resistance("electricity", 10), Resistance("cold", 10), Resistance("fire", 5)}
    assert set(defences.resistances) == resisted
    assert (defences.immune, defences.vulnerable) == (("acid", "critical"), ("sonic",))
    assert (defences.hardness, defences.unread) == (8, ())


@pytest.mark.parametrize(
    ("facts", "about"),
    [
        ({"dr": ["10/Silber"]}, "bypass"),
        ({"dr": [row("@classes.barbarian.level / 3")]}, "reduction"),
        ({"resistances": ["Feuer 10"]}, "resistance"),
        ({"immunities": ["Feuer"]}, "immunity"),
        ({"condition_immunities": ["fire from dragons"]}, "immunity"),
    ],
    ids=str,
)
def test_what_cannot_be_read_is_a_question(facts, about):
    assert [question.about for question in sheet(**facts).defences.unread] == [about]


@pytest.mark.parametrize(
    "facts",
    [
        {"regeneration": "5 (acid or fire)"},
        {"regeneration": "5 (acid or fire)", "features": ["Regeneration"]},
        {"features": ["Special Quality: Regeneration 5 (acid or fire)"]},
        {"features": ["Regeneration 5 (acid", "Fire)"]},
        {"feats": [{"name": "Régénération", "original": "Regeneration 5 (acid or fire)"}]},
    ],
    ids=str,
)
def test_a_trolls_regeneration(facts):
    defences = sheet(**facts).defences
    assert (defences.regeneration, defences.unread) == (Regeneration(5, (("acid",), ("fire",))), ())


@pytest.mark.parametrize(
    ("facts", "kind"),
    [
        ({"creature_types": ["undead"]}, "undead"),
        ({"features": [stock("kcCRPAHsrWouTbij")]}, "undead"),
        ({"features": [stock("C038e1sCQAzYqC6A")]}, "swarm"),
        ({"features": [{"name": "Nuée", "original": "Swarm traits"}]}, "swarm"),
        ({"conditions": ["incorporeal"]}, "incorporeal"),
        ({"condition_immunities": ["Construct Traits"]}, "construct"),
    ],
    ids=str,
)
def test_a_type_that_no_field_holds(facts, kind):
    read = sheet(**facts)
    assert (read.defences.types, read.unmodelled) == ((kind,), None)


def test_stoneskin_is_damage_reduction():
    reductions = sheet(buffs=[stock("dYMrU01t5FNMgNra")]).defences.reductions
    assert reductions == (Reduction(10, (("adamantine",),), uncounted="Stoneskin"),)


@pytest.mark.parametrize(
    ("facts", "evil"),
    [
        ({"alignment": "ce"}, True),
        ({"alignment": "cn"}, False),
        ({"alignment": "tn"}, None),
        ({"alignment": "lg", "creature_types": ["evil"]}, True),
    ],
    ids=str,
)
def test_who_is_evil(facts, evil):
    assert sheet(**facts).evil is evil


@pytest.mark.parametrize(
    ("buff", "answer"),
    [
        ("Resist Energy (Fire)", "fire 20"),
        ("Resist Energy, Communal", "cold 10"),
        ("Protection from Energy", "acid"),
        ("Protection from Energy (Fire)", "applies"),
    ],
)
def test_a_ward_against_energy_that_is_only_a_buffs_name_is_asked_about(buff, answer):
    (question,) = sheet(buffs=[buff]).defences.unread
    assert answer in choices(question)


def test_feats_and_features_of_a_translated_world():
    traits = sheet(
        feats=[stock("FUW5mIXHNBBIQ1Sq"), {"name": "Tirs groupés", "original": "Clustered Shots"}],
        features=[stock("rg0FL5INDBUt2oSK", level=5), stock("ZfnHhhTFQVo0Lj4P", level=8)],
    ).traits
    dodges = {"uncanny_dodge", "improved_uncanny_dodge"}
    assert traits.abilities == {"power_attack", "clustered_shots", "shadow_strike", *dodges}
    assert (traits.rogue_level, traits.uncanny_level) == (5, 8)


@pytest.mark.parametrize(
    ("facts", "sees_invisible", "true_seeing", "blindsight"),
    [
        ({"see_invisibility": True, "true_seeing": 60, "blindsight": 30}, True, 60, 30),
        ({"other_senses": "blindsense 30 ft., darkvision 60 ft."}, False, 0, 0),
        ({"other_senses": "Blindsight 120 ft., see invisibility, true seeing"}, True, 120, 120),
        ({"other_senses": "blindsight 9 m"}, False, 0, 30),
        ({"features": ["Sense: Blindsight 30ft."]}, False, 0, 30),
        ({"features": [stock("aEP8PdxGohVVBkei")]}, False, 0, 60),
    ],
    ids=str,
)
def test_senses(facts, sees_invisible, true_seeing, blindsight):
    traits = sheet(**facts).traits
    found = traits.has("see_invisibility"), traits.true_seeing, traits.blindsight
    assert found == (sees_invisible, true_seeing, blindsight)


def test_only_an_invisibility_buff_that_changes_the_attack_has_its_bonus_in_the_roll():
    module = sheet(buffs=[stock("YPSosHL0JSGYK7GU", changes_attack=True)]).traits
    assert (module.invisibility, "attacker_invisible" in module.included) == ("ordinary", True)
    buffs = [stock("a7hnzLkLPrqRti14"), {"name": "Bless", "changes_attack": True}]
    own = sheet(buffs=buffs, conditions=["invisible"]).traits
    assert (own.invisibility, "attacker_invisible" in own.included) == ("lasting", False)


def test_lost_dexterity_needs_a_key_only_where_no_condition_explains_it():
    assert sheet(loses_dexterity=True).traits.conditions == {"denied_dexterity"}
    assert sheet(loses_dexterity=True, conditions=["stunned"]).traits.conditions == {"stunned"}


def test_another_modules_concealment_and_images():
    assert sheet(conditions=["concealed"]).target.miss_chance == 20
    assert sheet(conditions=["concealed"], totally_concealed=True).target.miss_chance == 50
    assert sheet(buffs=[{"name": "Mirror Image", "images": 4}]).target.images == 4


@pytest.mark.parametrize(
    ("feature", "feat", "count"),
    [
        ("Sneak Attack (SLA)", False, 4),
        pytest.param("Attaque sournoise", False, 4, id="a translated class feature"),
        ("Accomplished Sneak Attacker", True, 4),
        ("Precise Strike", True, 3),
        pytest.param("Frappe précise", True, 3, id="a translated feat"),
        pytest.param(stock("m6QwZptZdVMTXUVH"), False, 3, id="a translated Precise Strike"),
        ("Studied Strike", False, 3),
    ],
)
def test_another_d6_beside_sneak_attack_3d6(feature, feat, count):
    dice = [
        {"number": 3, "faces": 6, "feature": "Sneak Attack"},
        {"number": 1, "faces": 6, "feature": feature, "feat": feat},
    ]
    assert sheet(sneak=dice).sneak == Dice(count, 6)


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("Special Attack: sneak attack +2d6", Dice(2, 6)),
        ("Sneak Attack (3d8)", Dice(3, 8)),
        ("Sneak Attack", None),
    ],
)
def test_an_imported_monsters_sneak_dice_are_in_its_features_name(name, dice):
    assert sheet(features=[name]).sneak == dice


def test_the_odds_get_a_flaming_swords_fire_apart_from_its_steel():
    sword = {
        **{"name": "Sword", "to_hit": [9], "dice": "1d8", "damage": "1d8+3d6+5"},
        "types": ["slashing"],
        "further_parts": [
            {"formula": "1d6", "types": ["fire"]},
            {"formula": "2d6", "types": ["untyped"]},
        ],
        "bypass": {"enhancementBonus": 1, "normalMaterial": "coldIron", "item": {}},
        "item": {"name": "Sword"},
    }
    ((attack,),) = (routine.attacks for routine in sheet(weapons=[sword]).routines)
    assert (attack.bonus, attack.extra_dice) == (5, (Dice(2, 6),))
    assert [(part.types, part.dice) for part in attack.parts] == [(("fire",), (Dice(1, 6),))]
    assert attack.weapon == Weapon(1, ("cold_iron",))


@pytest.mark.parametrize(
    "facts", [{"dr": [row(1e9)]}, {"dr": "5/magic"}, {"buffs": [{}]}, {"hardness": "x"}], ids=str
)
def test_a_malformed_sheet_is_refused(facts):
    with pytest.raises(ValidationError):
        sheet(**facts)
