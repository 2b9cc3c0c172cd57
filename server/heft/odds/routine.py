"""The odds of a whole routine against one target, for the commitments as given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import lcm

from heft.errors import HeftError
from heft.odds.counts import add_sums, chances, weighted_sum
from heft.odds.swing import swing
from heft.rules.d20 import Attacker, Share, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

MAX_DICE_TOTAL = 1_500
MAX_TOTALS = 10_000


class TooLarge(HeftError, ValueError):
    """A routine far past real play, whose exact odds would take too long."""


@dataclass(frozen=True)
class Ending:
    """How the turn can leave the attacker."""

    penalty: int
    prone: bool
    chance: float


@dataclass(frozen=True)
class RoutineOdds:
    """Every attack is rolled, also after the target has dropped."""

    mean_damage: float
    distribution: tuple[tuple[int, float], ...]  # each damage with its chance, lowest first
    p_drop: float | None  # None when the damage needed is not known
    p_prone: float
    attacks_lost: float
    endings: tuple[Ending, ...]


def standard(rules: D20Rules) -> D20Rules:
    """The game as printed: rolled dice, confirmation rolls and no Thrown Weight."""
    return D20Rules(base_damage=False, thrown_weight=False, edition=rules.edition)


def with_plan(attacks: Sequence[PlannedAttack], plan: Sequence[Share]) -> tuple[PlannedAttack, ...]:
    return tuple(replace(a, commit=share) for a, share in zip(attacks, plan, strict=True))


def check_size(attacks: Sequence[PlannedAttack]) -> None:
    """Raises TooLarge before any work is done."""
    highest = sum(
        dice.maximum
        for attack in attacks
        for dice in (*attack.dice * attack.multiplier, *attack.extra_dice, *attack.critical_dice)
    )
    if highest > MAX_DICE_TOTAL:
        raise TooLarge(f"the dice can pass {MAX_DICE_TOTAL:,} in all, the limit for exact odds")


def routine_odds(
    rules: D20Rules,
    attacker: Attacker,
    attacks: Sequence[PlannedAttack],
    target: Target,
    damage_needed: int | None = None,
) -> RoutineOdds:
    """`p_drop` is the chance of `damage_needed` or more. Raises TooLarge."""
    check_size(attacks)
    # The damage so far while the attacker stands, by the mirror images left.
    standing: dict[int, dict[int, int]] = {target.images: {0: 1}}
    fallen: dict[int, int] = {}
    falls: Counter[tuple[int, int]] = Counter()  # by penalty and attacks lost
    all_ways, penalty, committed = 1, 0, False

    for made, attack in enumerate(attacks, 1):
        if not standing:
            break
        swings = {
            images: swing(rules, attacker, attack, replace(target, images=images), committed)
            for images in standing
        }
        if stakes := next(iter(swings.values())).stakes:
            penalty, committed = min(penalty, stakes.penalty), True
        ways = lcm(*(each.ways for each in swings.values()))
        all_ways *= ways
        fallen = {total: count * ways for total, count in fallen.items()}
        falls = Counter({fall: count * ways for fall, count in falls.items()})
        before, standing = standing, {}
        for images, so_far in before.items():
            times = ways // swings[images].ways
            for branch in swings[images].branches:
                into = (
                    fallen if branch.fell else standing.setdefault(images - branch.image_lost, {})
                )
                add_sums(into, so_far, branch.damage, times)
                if branch.fell:
                    falls[penalty, len(attacks) - made] += (
                        sum(so_far.values()) * branch.ways * times
                    )
        if sum(map(len, standing.values())) > MAX_TOTALS:
            raise TooLarge(f"more than {MAX_TOTALS:,} totals can come up, the limit for exact odds")

    damage = Counter(fallen)
    endings: Counter[tuple[int, bool]] = Counter()
    for so_far in standing.values():
        damage.update(so_far)
        endings[penalty, False] += sum(so_far.values())
    for (fall_penalty, _lost), count in falls.items():
        endings[fall_penalty, True] += count
    p_drop = None
    if damage_needed is not None:
        p_drop = sum(count for total, count in damage.items() if total >= damage_needed) / all_ways
    return RoutineOdds(
        mean_damage=weighted_sum(damage) / all_ways,
        distribution=chances(damage),
        p_drop=p_drop,
        p_prone=falls.total() / all_ways,
        attacks_lost=sum(lost * count for (_penalty, lost), count in falls.items()) / all_ways,
        endings=tuple(Ending(*ending, count / all_ways) for ending, count in endings.items()),
    )
