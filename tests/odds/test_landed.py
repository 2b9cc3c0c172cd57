"""The odds of what lands agree, to the last bit, with playing every face of every die."""

from collections import Counter
from dataclasses import replace

import pytest

from heft.odds.opponent import Opponent
from heft.odds.plan import SHARES, best_plan
from heft.odds.routine import TooLarge, landed_odds, routine_odds, with_plan
from heft.rules.d20 import Attacker, Target
from heft.rules.defences import Defences, Pool, Reduction, Resistance, Weapon, combined
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.planned import PlannedAttack, PlannedPart
from heft.rules.settings import D20Rules
from heft.rules.traits import Traits
from heft.sheets.defences import read_reduction, read_regeneration, read_resistance
from tests.odds.brute_force import landed_chances

PF, D35, ROLLED = D20Rules(), D20Rules(edition="3.5"), D20Rules(base_damage=False)
OGRE = Attacker(600, dex_mod=1)
FIRE = PlannedPart(("fire",), (Dice(1, 3),))
SWORD = PlannedAttack(
    "Sword", 6, (Dice(1, 4),), 2, threat=19, types=("slashing",), parts=(FIRE,), weapon=Weapon(1)
)
FEEBLE = PlannedAttack("Claw", 9, (Dice(1, 3),), -2, extra_dice=(Dice(1, 2),), commit=0)
SAP = PlannedAttack("Sap", 9, (Dice(1, 4),), 1, types=("bludgeoning", "nonlethal"))
ARROW = PlannedAttack("Bow", 9, (Dice(1, 4),), 1, kind="ranged", weapon=Weapon(clustered=True))
KNIFE = PlannedAttack("Knife", 4, (Dice(1, 2),), sneak=Dice(1, 3))
RAY = replace(KNIFE, kind="ranged", touch=True, types=("fire",), weapon=Weapon(spell=True))
MIXED = replace(SWORD, commit=50), FEEBLE, SWORD
SURE = PlannedAttack("Slam", 40, (Dice(1, 6),), multiplier=1)


def assert_matches_play(rules, attacker, attacks, target, health):
    totals, down = Counter(), 0
    for (total, is_down), chance in landed_chances(
        rules, attacker, attacks, target, health
    ).items():
        totals[total] += chance
        down += chance * is_down
    odds = landed_odds(rules, attacker, attacks, Opponent(target, health))
    assert odds.distribution == tuple((n, float(p)) for n, p in sorted(totals.items()))
    assert odds.mean_landed == float(sum(n * p for n, p in totals.items()))
    assert odds.p_down == float(down)
    assert 0 < down < 1


def pooled(points):
    return Defences(
        (Reduction(4, (("adamantine",),), "skin"),),
        (Resistance("fire", None, "ward"),),
        pools=(Pool("skin", points), Pool("ward", points // 2)),
    )


@pytest.mark.parametrize(
    ("rules", "attacks", "defences"),
    [
        (PF, MIXED, combined(read_reduction("5/silver"), read_resistance("fire 2"))),
        (ROLLED, MIXED, Defences(types=("cold", "undead"), hardness=2)),
        (PF, MIXED, Defences(types=("incorporeal",))),
        (PF, (SAP, FEEBLE, SWORD), Defences(types=("swarm",), size="tiny")),
        (PF, (SWORD, SAP, SWORD), Defences(fights_on=True, con=4)),
        (D35, MIXED, read_regeneration("5 (fire)")),
        (PF, MIXED, combined(Defences(fights_on=True, con=3), read_regeneration("5 (fire)"))),
        (PF, MIXED, pooled(7)),
        (PF, MIXED, pooled(26)),
        (PF, MIXED, pooled(100)),
        (PF, (ARROW,) * 3, read_reduction("7/—")),
        (PF, (replace(SWORD, times=2),), read_reduction("5/—")),
        (ROLLED, (replace(SWORD, times=2, parts=()),), read_reduction("5/—")),
    ],
)
def test_each_defence(rules, attacks, defences):
    assert_matches_play(rules, OGRE, attacks, Target(15, defences=defences), Health(6, 1))


@pytest.mark.parametrize(
    ("rules", "attacker", "target"),
    [
        (PF, Traits(invisibility="ordinary"), Traits()),
        (ROLLED, Traits(invisibility="lasting"), Traits()),
        (D35, Traits(), Traits().under("helpless")),
        (PF, Traits(), Traits(invisibility="lasting").under("flat_footed")),
    ],
)
def test_conditions_and_the_sneak_attack_that_they_earn(rules, attacker, target):
    victim = Target(17, flat_footed_ac=14, traits=target)
    assert_matches_play(rules, Attacker(traits=attacker), (KNIFE, KNIFE), victim, Health(3))


@pytest.mark.parametrize(
    ("buffs", "reaches"),
    [
        (["blur"], 1 - 0.2 * 0.2),
        (["blink"], 0.5),
        # It sees the invisible, so blink is 20%. Only on 21 to 50 is there a second try.
        (["blink", "displacement"], 0.5 + 0.3 * 0.5),
    ],
)
def test_blind_fight(buffs, reaches):
    abilities = {"blind_fight", *(["see_invisibility"] if len(buffs) > 1 else [])}
    attacker = Attacker(traits=Traits(abilities=frozenset(abilities)))
    opponent = Opponent(Target(10, traits=Traits().under(*buffs)))
    assert landed_odds(PF, attacker, [SURE], opponent).mean_landed == pytest.approx(
        0.95 * 6 * reaches
    )


@pytest.mark.parametrize(
    ("defences", "health", "p_down"),
    [
        pytest.param(Defences(), Health(6), 0, id="at 0 it is only disabled"),
        pytest.param(Defences(), Health(5), 0.95, id="below 0 it is dying"),
        pytest.param(Defences(), Health(9, nonlethal=4), 0.95, id="old bruises knock it out"),
        pytest.param(Defences(types=("undead",)), Health(6), 0.95, id="undead fall at 0"),
        pytest.param(Defences(fights_on=True), Health(1), 0, id="an orc fights on"),
        pytest.param(read_reduction("1/—"), Health(5), 0, id="damage reduction saves it"),
    ],
)
def test_who_drops_to_6_damage(defences, health, p_down):
    target = Target(10, defences=defences)
    assert landed_odds(PF, Attacker(), [SURE], Opponent(target, health)).p_down == p_down
    assert routine_odds(PF, Attacker(), [SURE], target, 6).p_drop == 0.95


@pytest.mark.parametrize(
    ("rules", "attacks", "target"),
    [
        (replace(ROLLED, spells="base"), (RAY, KNIFE, RAY), {}),
        (replace(PF, spells="rolled"), (RAY, RAY), {}),
        (replace(D35, spells="base", crit="open"), (RAY, RAY), {"images": 1}),
        (replace(PF, spells="base"), (RAY, RAY), {"fortification": 25}),
    ],
)
def test_rays_and_their_one_sneak_attack(rules, attacks, target):
    defences = combined(read_reduction("1/—"), read_resistance("fire 1"))
    victim = Target(19, 11, traits=Traits().under("flat_footed"), defences=defences, **target)
    assert_matches_play(rules, Attacker(), attacks, victim, Health(4))


def test_unread_text_is_named_and_not_counted_until_it_is_answered():
    target = Target(10, defences=read_reduction("5/Silber"))
    odds = landed_odds(PF, Attacker(), [SURE], Opponent(target))
    [question] = odds.questions
    assert odds.mean_landed == pytest.approx(0.95 * 6)
    odds = landed_odds(PF, Attacker(), [SURE], Opponent(target, None, ((question.key, "silver"),)))
    assert (odds.mean_landed, odds.questions) == (0.95, ())


def test_too_many_energies_are_refused():
    parts = (PlannedPart((key,), (Dice(4, 6),)) for key in ("fire", "cold", "acid"))
    with pytest.raises(TooLarge, match="energies"):
        landed_odds(PF, OGRE, [replace(SWORD, parts=tuple(parts))], Opponent(Target(10)))


@pytest.mark.parametrize("sneak", [Dice(1, 2), Dice(9, 6)])
def test_the_best_plan_weighs_a_fall_against_the_rays_that_would_follow(sneak):
    rules, ray = D20Rules(spells="base"), replace(RAY, sneak=sneak)
    attacks = SWORD, ray, SWORD, ray
    victim = Opponent(Target(15, 11, traits=Traits().under("flat_footed")))

    def worth(plan):
        return landed_odds(rules, OGRE, with_plan(attacks, plan), victim).mean_landed

    every_plan = ((first, 0, second, 0) for first in SHARES for second in SHARES)
    assert worth(best_plan(rules, OGRE, attacks, victim)) == max(map(worth, every_plan))
