"""Everything that one attack can do, with its damage dice counted in."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from math import lcm

from heft.odds.counts import Counts, add_sums, pool, sums, weighted_sum
from heft.odds.faces import D20, Landing, as_rolled, landings
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker, Damage, Extra, Share, Target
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
class SwingOdds:
    branches: tuple[Branch, ...]
    ways: int
    damage_sum: int  # over all the ways
    stakes: Stakes | None


def keep_feet(attacker: Attacker, share: Share) -> float:
    """The chance to pass the balance check after a miss. It needs nothing of the target."""
    return _faces_kept(attacker, thrown_weight.BALANCE_DC[share]) / len(D20) if share else 1.0


@lru_cache(maxsize=1024)
def swing(
    rules: D20Rules, attacker: Attacker, attack: PlannedAttack, target: Target, committed: bool
) -> SwingOdds:
    """`committed`: whether an earlier attack of this turn was."""
    stakes = _stakes(rules, attacker, attack, committed)
    weight_bonus = stakes.bonus if stakes else 0
    kept = _faces_kept(attacker, stakes.dc) if stakes else len(D20)
    # Committing changes no verdict, so every share and every cap on it can use the same landings.
    found = landings(_without_weight(rules), _uncommitted(attack), target)
    dealt: dict[Landing, tuple[Counts, int]] = dict.fromkeys(found, ({0: 1}, 1))
    for landing in found:
        if landing.result in ("hit", "crit"):
            margin = landing.margin if rules.base_damage else 0
            dealt[landing] = _damage(
                rules, attack, margin, landing.multiplier, weight_bonus, target.nonlethal_immune
            )
    all_dice_ways = lcm(*(ways for _counts, ways in dealt.values()))

    damage: dict[tuple[bool, bool], dict[int, int]] = {}
    for landing, ways in found.items():
        counts, dice_ways = dealt[landing]
        standing = kept if landing.result == "miss" else len(D20)
        for fell, faces in ((False, standing), (True, len(D20) - standing)):
            if faces:
                into = damage.setdefault((fell, landing.image_lost), {})
                add_sums(into, {0: ways * faces}, counts, all_dice_ways // dice_ways)
    branches = tuple(Branch(*state, each, sum(each.values())) for state, each in damage.items())
    return SwingOdds(
        branches,
        sum(branch.ways for branch in branches),
        sum(weighted_sum(branch.damage) for branch in branches),
        stakes,
    )


def _stakes(
    rules: D20Rules, attacker: Attacker, attack: PlannedAttack, committed: bool
) -> Stakes | None:
    if not attack.commit or thrown_weight.why_ignored(
        rules, attacker, as_rolled(attack, D20[0]), committed
    ):
        return None
    return thrown_weight.stakes(rules, attacker, attack.commit)


@lru_cache(maxsize=64)
def _without_weight(rules: D20Rules) -> D20Rules:
    return replace(rules, thrown_weight=False, max_bonus=None, once_per_turn=False)


@lru_cache(maxsize=256)
def _uncommitted(attack: PlannedAttack) -> PlannedAttack:
    return replace(attack, name="", commit=0)


@lru_cache(maxsize=256)
def _faces_kept(attacker: Attacker, dc: int) -> int:
    def kept(face: int) -> bool:
        return thrown_weight.balance_check(attacker, dc, lambda _name, _sides: face).kept

    return sum(map(kept, D20))


@lru_cache(maxsize=1024)
def _damage(
    rules: D20Rules,
    attack: PlannedAttack,
    margin: int,
    multiplier: int,
    weight_bonus: int,
    nonlethal_immune: bool,
) -> tuple[Counts, int]:
    """What a hit deals, and in how many ways its dice can fall."""
    # With Base Damage off, the game rolls the dice and adds the bonuses once per multiple.
    weapon_dice = () if rules.base_damage else attack.dice * multiplier
    extras = _extras(
        attack.extra, attack.extra_dice, attack.critical_dice if multiplier > 1 else ()
    )
    counts: dict[int, int] = {}
    for total, ways in pool(weapon_dice).items():
        rolled = total + attack.bonus * multiplier
        blow = Damage(attack.dice, attack.bonus, rolled=rolled, rolled_critical=rolled)
        [hit] = deal(rules, blow, (), margin, multiplier, weight_bonus)
        for extra, extra_ways in extras.items():
            dealt = extra + (0 if nonlethal_immune and hit.nonlethal else hit.total)
            counts[dealt] = counts.get(dealt, 0) + ways * extra_ways
    return counts, sum(counts.values())


@lru_cache(maxsize=256)
def _extras(flat: int, dice: tuple[Dice, ...], critical_dice: tuple[Dice, ...]) -> Counts:
    counts: Counter[int] = Counter()
    for total, ways in pool(dice).items():
        [hit] = deal(D20Rules(), Damage((Dice(1, 1),)), (Extra(total + flat),), 0)
        _weapon, extra = hit.parts
        counts[extra.amount] += ways
    return sums(counts, pool(critical_dice))
