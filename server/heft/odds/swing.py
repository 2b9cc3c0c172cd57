"""Everything that one attack can do, with its damage dice counted in."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from math import gcd, lcm

from heft.odds.counts import Counts, add_sums, pool, sums, weighted_sum
from heft.odds.faces import D20, as_rolled, landings
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker, Damage, Extra, Target
from heft.rules.damage import deal
from heft.rules.dice import Dice
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from heft.rules.thrown_weight import Stakes


@dataclass(frozen=True)
class Branch:
    """The damage dealt in those cases that leave attacker and target in one state."""

    fell: bool
    image_lost: bool
    damage: Counts
    ways: int


@dataclass(frozen=True)
class Swing:
    branches: tuple[Branch, ...]
    ways: int
    damage_sum: int  # over all the ways
    stakes: Stakes | None


def swing(
    rules: D20Rules, attacker: Attacker, attack: PlannedAttack, target: Target, committed: bool
) -> Swing:
    """`committed`: whether an earlier attack of this turn was."""
    counts = attack.commit and not thrown_weight.why_ignored(
        rules, attacker, as_rolled(attack, D20[0]), committed
    )
    # With all that cannot matter left out, like attacks share one entry of the cache.
    rules = replace(rules, once_per_turn=False)
    if not counts:
        rules, attacker = replace(rules, thrown_weight=False, max_bonus=None), Attacker()
    attack = replace(attack, name="", commit=attack.commit if counts else 0)
    return _swing(rules, attacker, attack, target)


@lru_cache(maxsize=2048)
def _swing(rules: D20Rules, attacker: Attacker, attack: PlannedAttack, target: Target) -> Swing:
    stakes = thrown_weight.stakes(rules, attacker, attack.commit)
    found = landings(rules, attacker, attack, target)
    common = gcd(*found.values())

    # What is still to be rolled, by multiplier; a blow that does not land rolls nothing.
    to_roll: dict[int, Counts] = {0: {0: 1}}
    for multiplier in {landing.multiplier for landing in found} - {0}:
        critical_dice = attack.critical_dice if multiplier > 1 else ()
        to_roll[multiplier] = _extras(attack.extra, attack.extra_dice, critical_dice)
        if not rules.base_damage:
            weight_bonus = stakes.bonus if stakes else 0
            weapon = _rolled_weapon(rules, attack.dice, attack.bonus, multiplier, weight_bonus)
            to_roll[multiplier] = sums(weapon, to_roll[multiplier])
    dice_ways = {multiplier: sum(counts.values()) for multiplier, counts in to_roll.items()}
    all_dice_ways = lcm(*dice_ways.values())

    damage: dict[tuple[bool, bool], dict[int, int]] = {}
    for landing, ways in found.items():
        add_sums(
            damage.setdefault((landing.fell, landing.image_lost), {}),
            {landing.damage if rules.base_damage else 0: ways // common},
            to_roll[landing.multiplier],
            all_dice_ways // dice_ways[landing.multiplier],
        )
    branches = tuple(Branch(*state, dealt, sum(dealt.values())) for state, dealt in damage.items())
    return Swing(
        branches,
        sum(branch.ways for branch in branches),
        sum(weighted_sum(branch.damage) for branch in branches),
        stakes,
    )


@lru_cache(maxsize=256)
def _rolled_weapon(
    rules: D20Rules, dice: tuple[Dice, ...], bonus: int, multiplier: int, weight_bonus: int
) -> Counts:
    """With Base Damage off, the game rolls the dice and adds the bonuses once per multiple."""
    counts: Counter[int] = Counter()
    for total, ways in pool(dice * multiplier).items():
        rolled = total + bonus * multiplier
        blow = Damage(dice, rolled=rolled, rolled_critical=rolled)
        counts[deal(rules, blow, (), 0, multiplier, weight_bonus).total] += ways
    return counts


@lru_cache(maxsize=256)
def _extras(flat: int, dice: tuple[Dice, ...], critical_dice: tuple[Dice, ...]) -> Counts:
    counts: Counter[int] = Counter()
    for total, ways in pool(dice).items():
        _weapon, extra = deal(D20Rules(), Damage(()), (Extra(total + flat),), 0).parts
        counts[extra.amount] += ways
    return sums(counts, pool(critical_dice))
