"""Sneak attack. Each hit deals 8 by itself, and the two sneak dice show 3 and 4."""

import pytest

from heft.rules.anatomy import with_anatomy
from heft.rules.d20 import Attacker, Damage, Extra, Target, Verdict
from heft.rules.defences import Defences, Weapon
from heft.rules.dice import Dice
from tests.rules.table import D8, D35, RULES, blow, having, resolve

FLANKS = {"flanking": True}
SHOT = {"ranged": True, "flat_footed": True}
ROLLED_SNEAK = (Extra(5, precision=True, sneak=True),)
OTHER_PRECISION = (Extra(5, precision=True),)
NOBODY = having()


def stab(attack, other=NOBODY, own=NOBODY, rules=RULES, types=(), natural=10, **target):
    target = Target(15, traits=other, defences=Defences(types=types), **target)
    faces = {"sneak_0": 3, "sneak_1": 4, "miss_chance": 100, "incorporeal": 100, "fortification": 1}
    attack = blow(natural, 30, sneak=Dice(2, 6), **attack)
    return resolve(
        attack, with_anatomy(rules.edition, target), rules, Attacker(traits=own), **faces
    )


@pytest.mark.parametrize(
    ("attack", "damage", "why"),
    [
        ({}, 8, None),
        (FLANKS, 15, "flanking"),
        ({"flat_footed": True}, 15, "denied_dexterity"),
        ({"flanking": True, "ranged": True}, 8, None),
        (SHOT | {"distance": 30}, 15, "denied_dexterity"),
        (SHOT | {"distance": 35}, 8, "too_far"),
        ({"flat_footed": True, "distance": 35}, 15, "denied_dexterity"),
        (SHOT | {"damage": Damage(D8, types=("fire", "area"))}, 8, None),
        ({"sneak_choice": True}, 15, "declared"),
        (FLANKS | {"sneak_choice": False}, 8, "declined"),
        (FLANKS | {"verdict": Verdict(waived=frozenset({"sneak_attack"}))}, 8, "declined"),
        (FLANKS | {"extras": OTHER_PRECISION}, 13, "offered"),
        (FLANKS | {"extras": OTHER_PRECISION, "sneak_choice": True}, 20, "declared"),
        (FLANKS | {"extras": ROLLED_SNEAK}, 13, "rolled"),
        ({"extras": ROLLED_SNEAK, "sneak_choice": True}, 13, "rolled"),
        ({"extras": ROLLED_SNEAK, "sneak_choice": False}, 8, "declined"),
    ],
)
def test_when_it_is_earned(attack, damage, why):
    outcome = stab(attack)
    assert (outcome.damage, outcome.sneak or outcome.no_sneak) == (damage, why)


@pytest.mark.parametrize(
    ("attack", "other", "own", "damage"),
    [
        ({}, having(under=["stunned"]), NOBODY, 15),
        ({}, having(under=["grappled"]), NOBODY, 8),
        ({}, NOBODY, having(buffs=["invisibility"]), 15),
        ({}, having("Uncanny Dodge"), having(buffs=["invisibility"]), 8),
        ({}, having("Uncanny Dodge", under=["flatFooted"]), NOBODY, 8),
        ({}, having("Uncanny Dodge", under=["helpless"]), NOBODY, 15),
        (FLANKS, having("Uncanny Dodge"), NOBODY, 15),
        (FLANKS, having("All-Around Vision"), NOBODY, 8),
        (FLANKS, having("Improved Uncanny Dodge"), having(rogue_level=20), 8),
        (FLANKS, having("Improved Uncanny Dodge", uncanny_level=5), having(rogue_level=8), 8),
        (FLANKS, having("Improved Uncanny Dodge", uncanny_level=5), having(rogue_level=9), 15),
        (FLANKS, having(buffs=["blur"]), NOBODY, 8),
        (FLANKS, having(buffs=["blink"]), NOBODY, 8),
        (FLANKS, having(buffs=["blink"]), having("See Invisibility"), 15),
        (FLANKS, having(buffs=["blur"]), having("Blind-Fight"), 8),
        (FLANKS, having(buffs=["blur"]), having(buffs=["true_seeing"]), 15),
        (FLANKS, having(buffs=["blur"]), having("Shadow Strike"), 15),
        (FLANKS, having(buffs=["displacement"]), having("Shadow Strike"), 8),
        (FLANKS, NOBODY, having(under=["blind"]), 8),
        ({"extras": ROLLED_SNEAK}, having(buffs=["blur"]), NOBODY, 8),
        ({"sneak_choice": True}, having(buffs=["blur"]), NOBODY, 15),
    ],
)
def test_what_conditions_and_feats_do_to_it(attack, other, own, damage):
    assert stab(attack, other, own).damage == damage


@pytest.mark.parametrize(
    ("rules", "types", "qualities", "critical", "sneaks"),
    [
        (RULES, ("undead",), (), True, True),
        (D35, ("undead",), (), False, False),
        (D35, ("plant",), (), False, False),
        (RULES, ("ooze",), (), False, False),
        (RULES, ("aeon",), (), False, True),
        (RULES, ("swarm",), (), False, True),
        (D35, ("swarm",), (), False, False),
        (RULES, ("incorporeal",), (), False, False),
        (RULES, ("incorporeal",), ("ghost_touch",), True, True),
        (D35, ("incorporeal",), ("ghost_touch",), False, False),
    ],
)
def test_immunities_by_edition(rules, types, qualities, critical, sneaks):
    attack = {"flat_footed": True, "weapon": Weapon(1, qualities)}
    outcome = stab(attack, rules=rules, types=types, natural=20)
    assert (outcome.result == "crit", bool(outcome.sneak_dice)) == (critical, sneaks)


def test_a_swarm_cannot_be_flanked():
    assert stab(FLANKS, types=("swarm",)).no_sneak == "not_flanked"


def test_fortification_is_rolled_only_for_dice_that_were_earned():
    assert stab({}, fortification=25).checks == ()
    outcome = stab(FLANKS, fortification=25)
    assert (outcome.damage, outcome.precision_lost) == (8, True)
    waived = Verdict(waived=frozenset({"fortification"}))
    assert stab(FLANKS | {"verdict": waived}, fortification=25).damage == 15
