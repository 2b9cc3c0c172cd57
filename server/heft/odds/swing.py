"""Everything that one attack can do, with its damage dice counted in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import gcd, lcm
from typing import NamedTuple

from heft.odds import hits
from heft.odds.counts import Counts, add_sums, weighted_sum
from heft.odds.faces import D20, Case, as_rolled, cases
from heft.odds.hits import HitCircumstances, Rolled
from heft.odds.opponent import UNWORN, StoredAnswers, Wear
from heft.rules import thrown_weight
from heft.rules.attack import TurnSoFar
from heft.rules.d20 import Attacker, Share, Target
from heft.rules.defences import Question
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from heft.rules.spells import fired_at_once
from heft.rules.thrown_weight import Stakes


class EarlierAttacks(NamedTuple):
    """What earlier attacks mean for the next roll: the target's mirror images that are left, and
    whether the casting has dealt its one sneak attack."""

    images: int
    spell_sneaked: bool = False

    def after(self, branch: "Branch") -> "EarlierAttacks":
        return EarlierAttacks(
            self.images - branch.image_lost, self.spell_sneaked or branch.spell_sneaked
        )


@dataclass(frozen=True)
class Branch:
    """The damage in those cases that leave attacker and target in one state."""

    fell: bool
    image_lost: bool
    spell_sneaked: bool
    wear: Wear
    damage: Counts
    ways: int

    @cached_property
    def reduced(self) -> tuple[tuple[tuple[int, int], ...], int]:
        """Its damage in lowest terms, and the factor that was taken out."""
        factor = gcd(*self.damage.values())
        return tuple((total, ways // factor) for total, ways in self.damage.items()), factor


_State = tuple[bool, bool, bool, Wear]  # the first fields of a `Branch`
_Damage = dict[_State, dict[int, int]]


def _branches(damage: _Damage) -> tuple[Branch, ...]:
    return tuple(Branch(*state, each, sum(each.values())) for state, each in damage.items())


@dataclass(frozen=True)
class SwingOdds:
    branches: tuple[Branch, ...]
    ways: int
    damage_sum: int  # over all the ways
    stakes: Stakes | None
    questions: tuple[Question, ...]

    @cached_property
    def undrained(self) -> tuple[Branch, ...]:
        """The branches, merged where they differ only in what they take from pools."""
        damage: _Damage = {}
        for one in self.branches:
            state = one.fell, one.image_lost, one.spell_sneaked, one.wear._replace(drained=())
            add_sums(damage.setdefault(state, {}), one.damage, {0: 1})
        return _branches(damage)

    @cached_property
    def most_drained(self) -> int:
        """The most that it can take from the target's pools."""
        return max(sum(pool.points for pool in one.wear.drained) for one in self.branches)


def keep_feet(attacker: Attacker, share: Share) -> float:
    """The chance to pass the balance check after a miss. It needs nothing of the target."""
    return _faces_kept(attacker, thrown_weight.BALANCE_DC[share]) / len(D20) if share else 1.0


def turn_so_far(
    attacker: Attacker,
    attacks: Sequence[PlannedAttack],
    made: int,
    committed: bool,
    earlier: EarlierAttacks,
) -> TurnSoFar:
    """After `made` of the attacks. Only to the invisible does it matter that there were any."""
    is_invisible = attacker.traits.invisibility is not None
    attacked = made > 0 and is_invisible and not fired_at_once(attacks[: made + 1])
    return TurnSoFar(committed, attacked=attacked, spell_sneaked=earlier.spell_sneaked)


@lru_cache(maxsize=1024)
def swing(
    rules: D20Rules,
    attacker: Attacker,
    attack: PlannedAttack,
    target: Target,
    turn: TurnSoFar,
    answers: StoredAnswers,
    wear: Wear | None,
) -> SwingOdds:
    """What lands on a target with this `wear`, or with None what is dealt before defences."""
    stakes = stakes_of(rules, attacker, attack, turn.committed)
    kept = _faces_kept(attacker, stakes.dc) if stakes else len(D20)
    # Committing changes no verdict, so every share and every cap on it can use the same cases.
    plain, uncommitted = _without_weight(rules), _uncommitted(attack)
    found = cases(plain, attacker, uncommitted, target, replace(turn, committed=False))
    rolls: dict[Case, Mapping[Rolled, int]] = {
        case: hits.ways_to_roll(
            plain, _damage_only(uncommitted), case, stakes.bonus if stakes else 0
        )
        for case in found
        if case.result in ("hit", "crit")
    }
    dice_ways = {case: sum(each.values()) for case, each in rolls.items()}
    all_dice_ways = lcm(*dice_ways.values())

    tally: hits.Tally = hits.dealt
    questions: tuple[Question, ...] = ()
    if wear is not None and rolls:
        part_types = tuple(part.types for part in attack.parts)
        circumstances = HitCircumstances(
            rules.edition, attack.types, part_types, attack.weapon, target.defences, answers, wear
        )
        tally = hits.landed(circumstances)
        questions = hits.questions(circumstances, max(map(max, rolls.values())))

    damage: _Damage = {}

    def count(state: _State, total: int, ways: int) -> None:
        if ways:
            into = damage.setdefault(state, {})
            into[total] = into.get(total, 0) + ways

    for case, ways in found.items():
        if case in rolls:
            each = ways * len(D20) * (all_dice_ways // dice_ways[case])
            for rolled, its_ways in rolls[case].items():
                worn, total = tally(rolled)
                count((False, case.image_lost, case.spell_sneaked, worn), total, each * its_ways)
        else:
            standing = kept if case.result == "miss" else len(D20)
            for fell, faces in ((False, standing), (True, len(D20) - standing)):
                count((fell, case.image_lost, False, UNWORN), 0, ways * faces * all_dice_ways)
    branches = _branches(damage)
    return SwingOdds(
        branches,
        sum(branch.ways for branch in branches),
        sum(weighted_sum(branch.damage) for branch in branches),
        stakes,
        questions,
    )


@lru_cache(maxsize=1024)
def stakes_of(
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
def _damage_only(attack: PlannedAttack) -> PlannedAttack:
    """So that a weapon's iterative attacks share the work on its dice."""
    return replace(attack, to_hit=0)


@lru_cache(maxsize=256)
def _faces_kept(attacker: Attacker, dc: int) -> int:
    def kept(face: int) -> bool:
        return thrown_weight.balance_check(attacker, dc, lambda _name, _sides: face).kept

    return sum(map(kept, D20))
