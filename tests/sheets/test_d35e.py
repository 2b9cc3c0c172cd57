"""The D&D 3.5 reader, on what a homebrew sheet can hold. The browser tests sweep the bestiary."""

import pytest
from pydantic import ValidationError

from heft.rules.dice import Dice
from heft.rules.planned import PlannedPart
from heft.sheets.raw import HandBack
from heft.sheets.weights import weigh
from tests.sheets.d35e import SWORD, dice, part, sheet, swing


def weapon(name, **more):
    return {
        "id": name,
        "name": name,
        "natural": True,
        "ranged": False,
        "touch": False,
        "to_hit": [9],
        "parts": [part("(1d6)", 6, dice(6, 6))],
        "bonuses": [],
        "ability_mod": 5,
        "ability_share": -1,
        "primary": True,
        "alone": False,
        "threat": 20,
        "keen": False,
        "multiplier": 2,
    } | more


@pytest.mark.parametrize(
    ("first", "own", "bonus", "extras"),
    [
        (part("1 * ((1d8 + min(4,2)))", 7, dice(8, 5)), Dice(1, 8), 2, []),
        (part("1 * ((2D6[slashing] - 1))", 6, dice(6, 3, 4)), Dice(2, 6), -1, []),
        (part("1 * (((1+1)d4+2*3))", 9, dice(4, 1, 2)), Dice(2, 4), 6, []),
        (part("1 * ((1d8+1d6+1))", 9, dice(8, 5), dice(6, 3)), Dice(1, 8), 1, [3]),
        (part("1 * ((1d8r1))", 5, dice(8, 5, modifiers=["r1"])), Dice(1, 8), 0, []),
        (part("1 * ((1 + min(4,2)))", 3), Dice(1, 1), 2, []),
    ],
)
def test_the_first_dice_are_the_weapons(first, own, bonus, extras):
    damage = swing(first).attack.damage
    assert (damage.dice, damage.bonus) == ((own,), bonus)
    assert [extra.amount for extra in damage.extras] == extras


@pytest.mark.parametrize(
    ("first", "why"),
    [
        (part("1 * ((2*1d6))", 6, dice(6, 3)), "multiplied"),
        (part("1.5 * ((1d6))", 4.5, dice(6, 3)), "multiplied"),
        (part("1 * (((1d6+1)/2))", 2, dice(6, 3)), "multiplied"),
        (part("1 * ((1d8-1d4))", 2, dice(8, 3), dice(4, 1)), "subtracted"),
        (part("1 * ((max(1d6,4)))", 4, dice(6, 3)), "multiplied"),
        (part("1 * (((1d4)d6))", 3, dice(4, 1), dice(6, 3)), "multiplied"),
        (part("1 * ((2+1d6))", 5, dice(6, 3)), "does not start"),
        (part("1 * ((2d6kh))", 5, dice(6, 5, 1, modifiers=["kh"])), "no maximum"),
        (part("1 * ((0))", 0), "no damage dice"),
    ],
)
def test_what_has_no_plain_maximum_is_handed_back(first, why):
    with pytest.raises(HandBack, match=why):
        swing(first)


def test_a_part_is_flat_unless_it_has_dice_or_a_type_of_its_own():
    damage = swing(
        SWORD,
        part("@ablDamage", -1),
        part("@item.enh", 3),
        part("1", 1, type="energy-cold"),
        part("@damageBonus", 4, dice(4, 2)),
        part("(${this.featDamagePrecisionList[0].value})", 2, type=None),
    ).attack.damage
    assert damage.bonus == 2
    assert [(e.amount, e.types, e.precision, e.sneak) for e in damage.extras] == [
        (1, ("cold",), False, False),
        (4, (), False, False),
        (2, (), True, False),
    ]


def test_bonuses_and_extra_dice_have_the_names_of_what_gave_them():
    def d6(base, **more):
        return part(base, 3, dice(6, 3), **more)

    damage = swing(
        SWORD,
        part("1", 1, label="Slashing"),
        part("@ablDamage", 4, label="Ability"),
        part("floor(@powerAttackBonus * @weaponHands) * @critMult", 0, label="Power Attack"),
        part("@critMult*(${this.featDamageBonusList[0].value})", 2, label="Smite Evil"),
        d6("1d6", label="Slashing"),
        d6("1d6", type="energy-fire", label="Fire"),
        d6("1d6", type="damage-untyped", label="Untyped", source="Holy"),
        d6("(${this.featDamagePrecisionList[0].value})", type=None, label="Skirmish"),
        ability="str",
    ).attack.damage
    assert (damage.bonus, damage.named_bonuses) == (7, (("Strength", 4), ("Smite Evil", 2)))
    assert [extra.label for extra in damage.extras] == ["extra dice", "fire", "Holy", "Skirmish"]


def test_a_burst_joins_a_critical_but_multiplied_extra_dice_are_only_repeats():
    def thunder(*results):
        return part("(@critMult-1)d8", sum(results), dice(8, *results), type="energy-sonic")

    def acid(*results):
        return part("(@critMult)d4", sum(results), dice(4, *results), type="energy-acid")

    doubled = part("1 * ((2d8))", 9, dice(8, 4, 5))
    critical = [doubled, part("@ablDamage * @critMult", 0), thunder(7), acid(1, 3)]
    read = swing(SWORD, thunder(), acid(2), critical=critical)
    extras = read.attack.damage.extras
    assert [(e.label, e.amount, e.critical_only) for e in extras] == [
        ("acid", 2, False),
        ("sonic", 7, True),
    ]
    assert [(extra.label, extra.amount) for extra in read.repeats] == [("acid", 3)]


def test_a_fact_that_is_not_known_is_refused():
    with pytest.raises(ValidationError, match="vorpal"):
        swing(SWORD, vorpal=True)


@pytest.mark.parametrize(
    ("facts", "immune", "fortification"),
    [
        ({"creature_type": "plant", "fortification": 100}, True, 0),
        ({"creature_type": "magicalBeast", "subtypes": "Extraplanar, Evil, Swarm"}, True, 0),
        ({"immunities": "Poison; Critical hits"}, True, 0),
        ({"creature_type": "aberration", "incorporeal": True}, False, 0),
        ({"creature_type": "humanoid", "fortification": 125}, False, 100),
    ],
)
def test_who_is_safe_from_criticals(facts, immune, fortification):
    target = sheet(**facts).target
    assert (target.crit_immune, target.fortification) == (immune, fortification)


@pytest.mark.parametrize(
    ("facts", "feet"),
    [
        ({"actor_name": "Ogre", "size": "lg"}, 10),
        ({"actor_name": "Dire Bear", "size": "lg"}, 5),
        ({"actor_name": "Dire Bear", "size": "lg", "reach": "15 ft."}, 15),
        ({"reach_weapon": True}, 10),
    ],
)
def test_reach_is_the_sheets_or_else_that_of_the_size_and_shape(facts, feet):
    assert sheet(**facts).reach == feet


def test_a_reach_weapon_alone_does_not_threaten_the_next_square():
    assert sheet(reach_weapon=True, strikes_near=False).too_near == 5
    assert sheet(reach_weapon=True, strikes_near=True).too_near == 0


def test_full_attacks_come_first_among_the_routines():
    flaming = [part("(1d8+1)", 9, dice(8, 8)), part("(1d6)", 6, dice(6, 6))]
    weapons = [
        weapon("Claw", threat=19, keen=True),
        weapon("Bite", primary=False, parts=flaming, bonuses=[1, 2]),
        weapon("Odd", parts=[part("(2*1d6)", 12, dice(6, 6))]),
    ]
    swings = [{"id": name, "count": 1 + (name == "Claw")} for name in ("Claw", "Bite", "Gone")]
    routines = sheet(weapons=weapons, full_attacks=[{"name": "Maul", "swings": swings}]).routines
    assert [routine.name for routine in routines] == ["Maul", "Claw", "Bite"]
    assert [(a.name, a.dice, a.bonus, a.extra_dice, a.threat) for a in routines[0].attacks] == [
        ("Claw", (Dice(1, 6),), 5, (), 17),
        ("Claw", (Dice(1, 6),), 5, (), 17),
        ("Bite", (Dice(1, 8),), 1 + 2 + 3, (Dice(1, 6),), 20),
    ]


def test_the_odds_know_a_weapons_types_and_what_it_counts_as():
    parts = [
        part("(1d8)", 8, dice(8, 8), type=None, label="P"),
        part("(1d6+1)", 7, dice(6, 6), type="energy-fire"),
    ]
    silver = {"enh": 1, "material": {"isAlchemicalSilverEquivalent": True}}
    listed = weapon("Spear", natural=False, parts=parts, bypass=silver)
    [attack] = sheet(weapons=[listed]).routines[0].attacks
    assert (attack.types, attack.bonus, attack.extra_dice) == (("piercing",), 5, ())
    assert attack.parts == (PlannedPart(("fire",), (Dice(1, 6),), 1),)
    assert attack.weapon.counts_as("3.5") == {"magic", "silver"}


HUMAN = {"weight": "240 lb"}
HALFLING = {"weight": "32 lb", "own_size": "sm", "size": "sm"}
OGRE = {"actor_name": "Ogre", "own_size": "lg", "size": "lg"}


@pytest.mark.parametrize(
    ("creature", "buffs", "pounds"),
    [
        pytest.param(HUMAN, ["Bless"], 240, id="another buff"),
        pytest.param(HUMAN, ["Enlarge Person"], 1920, id="the stock buff changes no size"),
        pytest.param(HUMAN | {"size": "lg"}, ["Enlarge Person"], 1920, id="a mended buff does"),
        pytest.param(HUMAN, ["Righteous Might (Positive)"], 1920, id="righteous might"),
        pytest.param(HUMAN, ["Enlarge Person", "Righteous Might"], 1920, id="they do not stack"),
        pytest.param(HUMAN | {"size": "huge"}, ["Enlarge Person"], 15360, id="the greatest counts"),
        pytest.param(HUMAN | {"size": "sm"}, ["Reduce Person"], 30, id="reduced"),
        pytest.param(
            HUMAN, [{"name": "Groß", "source": "cipTSuzN4qCcKl9C"}], 1920, id="translated"
        ),
        pytest.param(HUMAN | {"size": "sm"}, ["Reduce Person", "Enlarge Person"], 240, id="both"),
        pytest.param(HALFLING, ["Reduce Person"], 4, id="a halfling becomes Tiny"),
        pytest.param(OGRE | {"size": "sm"}, ["Reduce Animal"], 75, id="one size, not two"),
        pytest.param(OGRE, ["Animal Growth"], 4800, id="a published weight"),
        pytest.param(
            OGRE | {"own_size": "huge", "size": "huge"},
            ["Enlarge Person"],
            4800,
            id="the GM changed the size too",
        ),
    ],
)
def test_a_spell_changes_the_weight_eightfold_once(creature, buffs, pounds):
    assert weigh(sheet(**creature, buffs=buffs).build).pounds == pounds
