"""Every way that the damage dice of one hit can fall, and what each way deals and lands."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from heft.odds.counts import Counts, pool, sums
from heft.odds.faces import D20, Case, as_rolled
from heft.odds.opponent import UNWORN, StoredAnswers, Wear
from heft.rules import base_damage
from heft.rules.d20 import Damage, Extra
from heft.rules.damage import Hit, deal, further_helpings
from heft.rules.defences import Defences, Question, Weapon
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.landing import Landing, TargetSoFar, land
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules, Edition


class Rolled(NamedTuple):
    """How a hit's dice fell.

    own: all that is of the weapon's own types.
    raised: the weapon's share of that was raised to 1, which Pathfinder makes nonlethal.
    parts: the amount of each of the attack's `parts`.
    """

    own: int
    raised: bool
    parts: tuple[int, ...]


class HitCircumstances(NamedTuple):
    """All but the dice that decides what a hit lands."""

    edition: Edition
    types: tuple[str, ...]
    part_types: tuple[tuple[str, ...], ...]
    weapon: Weapon
    defences: Defences
    answers: StoredAnswers
    wear: Wear

    def landing(self, rolled: Rolled, ask: bool = False) -> Landing:
        so_far = TargetSoFar(Health(0), None, self.wear.drained, self.wear.clustered)
        hits, answers = self._hits(rolled), dict(self.answers)
        return land(self.edition, hits, self.weapon, self.defences, so_far, answers, ask)

    def _hits(self, rolled: Rolled) -> tuple[Hit, ...]:
        extras = [
            Extra(n, types=types) for n, types in zip(rolled.parts, self.part_types, strict=True)
        ]
        if rolled.raised:
            extras.append(Extra(rolled.own - 1))
        blow = Damage((), types=self.types, rolled=0 if rolled.raised else rolled.own)
        return deal(_with_rolled_dice(self.edition), blow, tuple(extras), 0)


@cache
def _with_rolled_dice(edition: Edition) -> D20Rules:
    return D20Rules(base_damage=False, edition=edition)


@lru_cache(maxsize=1024)
def ways_to_roll(
    rules: D20Rules, attack: PlannedAttack, case: Case, weight_bonus: int
) -> Mapping[Rolled, int]:
    blow = Damage(attack.dice, attack.bonus, attack.types)
    rules = replace(rules, base_damage=base_damage.covers(rules, as_rolled(attack, D20[0])))
    # With Base Damage off, the game rolls the dice and adds the bonuses once for each multiple.
    multiples = case.multiplier + attack.times - 1
    weapon_dice = () if rules.base_damage else attack.dice * multiples
    helpings = 0
    if rules.base_damage:
        helpings = further_helpings(rules, blow, case.margin, attack.times, _no_die)
    sneak = (attack.sneak,) if attack.sneak and case.sneak else ()
    extras = sums(_extra(attack.extra_dice, attack.extra), pool(sneak))

    own: Counter[tuple[int, bool]] = Counter()
    for total, ways in pool(weapon_dice).items():
        rolled = total + attack.bonus * multiples
        thrown = Damage(attack.dice, attack.bonus, attack.types, (), False, rolled, rolled)
        [hit] = deal(rules, thrown, (), case.margin, case.multiplier, weight_bonus, helpings)
        dealt, raised = hit.total, any(term.key == "minimum" for term in hit.terms)
        for extra, extra_ways in extras.items():
            own[dealt + extra, raised] += ways * extra_ways
    parts = [
        (tuple(amount for amount, _ in each), prod(ways for _, ways in each))
        for each in product(*(_extra(part.dice, part.flat).items() for part in attack.parts))
    ]
    return {
        Rolled(total, raised, amounts): ways * part_ways
        for (total, raised), ways in own.items()
        for amounts, part_ways in parts
    }


def _no_die(name: str, sides: int) -> int:
    raise LookupError(f"Base Damage rolls no die for {name}.")


@lru_cache(maxsize=256)
def _extra(dice: tuple[Dice, ...], flat: int) -> Counts:
    counts: Counter[int] = Counter()
    for total, ways in pool(dice).items():
        [hit] = deal(D20Rules(), Damage((Dice(1, 1),)), (Extra(total + flat),), 0)
        _weapon, extra = hit.parts
        counts[extra.amount] += ways
    return counts


Tally = Callable[[Rolled], tuple[Wear, int]]
"""What is to be counted of a hit: what it wears away, and a total."""


def dealt(rolled: Rolled) -> tuple[Wear, int]:
    return UNWORN, rolled.own + sum(rolled.parts)


@lru_cache(maxsize=256)
def landed(circumstances: HitCircumstances) -> Tally:
    """It remembers its answers, since most routines meet the same few totals again and again."""
    wear, fresh = circumstances.wear, None
    if wear.drained:
        fresh = landed(circumstances._replace(wear=wear._replace(drained=())))
    points = {pool.id: pool.points for pool in circumstances.defences.pools}
    left = points | {pool.id: points[pool.id] - pool.points for pool in wear.drained}

    @cache
    def tally(rolled: Rolled) -> tuple[Wear, int]:
        if fresh:
            # A pool that has enough left for this hit acts as a full one does.
            worn, total = fresh(rolled)
            if all(pool.points <= left[pool.id] for pool in worn.drained):
                return worn, total
        landing = circumstances.landing(rolled)
        return Wear.of(landing), landing.total

    return tally


@lru_cache(maxsize=1024)
def questions(circumstances: HitCircumstances, rolled: Rolled) -> tuple[Question, ...]:
    """What the GM would be asked about this hit. `landed` counts it for as little as it can."""
    return circumstances.landing(rolled, ask=True).questions
