"""The odds of a whole routine against one target, for the commitments as given."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import lcm, prod

from heft.errors import HeftError
from heft.odds.counts import Counts, add_sums, chances, sums, weighted_sum
from heft.odds.opponent import UNWORN, Opponent, Wear
from heft.odds.swing import EarlierAttacks, SwingOdds, swing, turn_so_far
from heft.rules.d20 import Attacker, Share, Target
from heft.rules.defences import Question
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

MAX_DICE_TOTAL = 1_500
MAX_TOTALS = 10_000
MAX_PART_TOTALS = 250


class TooLarge(HeftError, ValueError):
    """A routine far past real play, whose exact odds would take too long."""


@dataclass(frozen=True)
class Ending:
    """How the turn can leave the attacker."""

    penalty: int
    prone: bool
    chance: float


@dataclass(frozen=True)
class TurnOdds:
    """Every attack is rolled, also after the target has dropped."""

    distribution: tuple[tuple[int, float], ...]  # each damage with its chance, lowest first
    p_prone: float
    attacks_lost: float
    endings: tuple[Ending, ...]


@dataclass(frozen=True)
class RoutineOdds(TurnOdds):
    """Of the damage dealt, before the target's defences."""

    mean_damage: float
    p_drop: float | None  # None when the damage needed is not known


@dataclass(frozen=True)
class LandedOdds(TurnOdds):
    """Of the damage that lands, as in play. The text of any `questions` is not counted."""

    mean_landed: float
    p_down: float | None  # None when the target's hit points are not known
    questions: tuple[Question, ...]


def standard(rules: D20Rules) -> D20Rules:
    """The game as printed: rolled dice, confirmation rolls and no Thrown Weight."""
    return D20Rules(base_damage=False, thrown_weight=False, edition=rules.edition)


@lru_cache(maxsize=1024)
def committing(attack: PlannedAttack, share: Share) -> PlannedAttack:
    return replace(attack, commit=share)


def with_plan(attacks: Sequence[PlannedAttack], plan: Sequence[Share]) -> tuple[PlannedAttack, ...]:
    return tuple(committing(a, share) for a, share in zip(attacks, plan, strict=True))


def check_size(attacks: Sequence[PlannedAttack]) -> None:
    """Raises TooLarge before any work is done."""
    highest = sum(
        dice.maximum
        for attack in attacks
        for dice in (
            *attack.dice * (attack.multiplier + attack.times - 1),
            *attack.extra_dice,
            *filter(None, [attack.sneak]),
            *(dice for part in attack.parts for dice in part.dice),
        )
    )
    if highest > MAX_DICE_TOTAL:
        raise TooLarge(f"the dice can pass {MAX_DICE_TOTAL:,} in all, the limit for exact odds")
    for attack in attacks:
        spreads = (sum(d.maximum - d.count for d in part.dice) + 1 for part in attack.parts)
        if prod(spreads) > MAX_PART_TOTALS:
            raise TooLarge(
                f"one attack's energies can fall in more than {MAX_PART_TOTALS} ways,"
                " the limit for exact odds"
            )


def routine_odds(
    rules: D20Rules,
    attacker: Attacker,
    attacks: Sequence[PlannedAttack],
    target: Target,
    damage_needed: int | None = None,
) -> RoutineOdds:
    """`p_drop` is the chance of dealing `damage_needed` or more. Raises TooLarge."""
    turn = _Turn(rules, attacker, attacks, Opponent(target), landing=False)
    p_drop = None if damage_needed is None else turn.chance_of(lambda _wear: damage_needed)
    return RoutineOdds(**vars(turn.odds()), mean_damage=turn.mean(), p_drop=p_drop)


def landed_odds(
    rules: D20Rules, attacker: Attacker, attacks: Sequence[PlannedAttack], opponent: Opponent
) -> LandedOdds:
    """Raises TooLarge."""
    turn = _Turn(rules, attacker, attacks, opponent, landing=True)
    p_down = None
    if opponent.health is not None:
        p_down = turn.chance_of(partial(opponent.damage_to_drop, rules.edition))
    return LandedOdds(
        **vars(turn.odds()), mean_landed=turn.mean(), p_down=p_down, questions=tuple(turn.questions)
    )


_Totals = dict[int, int]


class _Turn:
    """Plays a routine in every way at once. `landing`: whether the target's defences count."""

    def __init__(
        self,
        rules: D20Rules,
        attacker: Attacker,
        attacks: Sequence[PlannedAttack],
        opponent: Opponent,
        landing: bool,
    ) -> None:
        check_size(attacks)
        self._rules, self._attacker, self._opponent = rules, attacker, opponent
        self._attacks, self._landing = attacks, landing
        start = EarlierAttacks(opponent.target.images), UNWORN
        # The damage so far, in each state that leaves the attacker standing.
        self._standing: dict[tuple[EarlierAttacks, Wear], _Totals] = {start: {0: 1}}
        self._fallen: dict[Wear, _Totals] = {}
        self._falls: Counter[tuple[int, int]] = Counter()  # by penalty and attacks lost
        self._ways, self._penalty, self._committed = 1, 0, False
        self.questions: dict[Question, None] = {}
        self._most_drained = self._most_drained_by(attacks)
        for made, attack in enumerate(attacks):
            if self._standing:
                self._attack(attack, made, later=len(attacks) - made - 1)

    def _swing(
        self, attack: PlannedAttack, made: int, earlier: EarlierAttacks, wear: Wear
    ) -> SwingOdds:
        target, images = self._opponent.target, earlier.images
        if wear.drained:
            # What a pool has lost so far changes nothing, while it has enough left for this attack.
            fresh = self._swing(attack, made, earlier, wear._replace(drained=()))
            lost = sum(pool.points for pool in wear.drained)
            if all(lost + fresh.most_drained <= pool.points for pool in target.defences.pools):
                return fresh
        return swing(
            self._rules,
            self._attacker,
            attack,
            target if images == target.images else replace(target, images=images),
            turn_so_far(self._attacker, self._attacks, made, self._committed, earlier),
            self._opponent.answers,
            wear.of_defences if self._landing else None,
        )

    def _most_drained_by(self, attacks: Sequence[PlannedAttack]) -> list[int]:
        if not (self._landing and self._opponent.target.defences.pools):
            return []
        fresh = (
            self._swing(one, made, EarlierAttacks(0), UNWORN) for made, one in enumerate(attacks)
        )
        return [each.most_drained for each in fresh]

    def _may_run_out(self, wear: Wear, made: int) -> bool:
        """After `made` attacks. Unless a pool may, what each has left need not be followed."""
        if not (to_come := self._most_drained[made:]):
            return False
        most = sum(pool.points for pool in wear.drained) + sum(to_come)
        return most > min(pool.points for pool in self._opponent.target.defences.pools)

    def _attack(self, attack: PlannedAttack, made: int, later: int) -> None:
        swings = {state: self._swing(attack, made, *state) for state in self._standing}
        if stakes := next(iter(swings.values())).stakes:
            self._penalty, self._committed = min(self._penalty, stakes.penalty), True
        ways = lcm(*(each.ways for each in swings.values()))
        self._ways *= ways
        for totals in self._fallen.values():
            totals.update({total: count * ways for total, count in totals.items()})
        self._falls = Counter({fall: count * ways for fall, count in self._falls.items()})
        before, self._standing = self._standing, {}
        for (earlier, wear), so_far in before.items():
            odds = swings[earlier, wear]
            self.questions |= dict.fromkeys(odds.questions)
            times = ways // odds.ways
            # Hits that differ only in what a pool absorbs land alike, and share their sums.
            shared: dict[object, Counts] = {}
            follows_pools = later > 0 and self._may_run_out(wear, made)
            for branch in odds.branches if follows_pools else odds.undrained:
                worn = wear.plus(branch.wear)
                if worn.drained and not self._may_run_out(worn, made + 1):
                    worn = worn._replace(drained=())
                if branch.fell:
                    into = self._fallen.setdefault(worn, {})
                    self._falls[self._penalty, later] += sum(so_far.values()) * branch.ways * times
                else:
                    into = self._standing.setdefault((earlier.after(branch), worn), {})
                if not branch.wear.drained:
                    add_sums(into, so_far, branch.damage, times)
                    continue
                damage, factor = branch.reduced
                if damage not in shared:
                    shared[damage] = sums(so_far, dict(damage))
                add_sums(into, shared[damage], {0: factor}, times)
        if sum(map(len, self._standing.values())) > MAX_TOTALS:
            raise TooLarge(f"more than {MAX_TOTALS:,} totals can come up, the limit for exact odds")

    def _ends(self) -> list[tuple[Wear, _Totals]]:
        standing = ((wear, totals) for (_progress, wear), totals in self._standing.items())
        return [*standing, *self._fallen.items()]

    def mean(self) -> float:
        return sum(weighted_sum(totals) for _wear, totals in self._ends()) / self._ways

    def chance_of(self, needed: Callable[[Wear], int | None]) -> float:
        """The chance to reach the total that is `needed` after that wear, where one is enough."""
        reached = 0
        for wear, totals in self._ends():
            if (least := needed(wear)) is not None:
                reached += sum(count for total, count in totals.items() if total >= least)
        return reached / self._ways

    def odds(self) -> TurnOdds:
        damage: Counter[int] = Counter()
        for _wear, totals in self._ends():
            damage.update(totals)
        endings: Counter[tuple[int, bool]] = Counter()
        for totals in self._standing.values():
            endings[self._penalty, False] += sum(totals.values())
        for (penalty, _lost), count in self._falls.items():
            endings[penalty, True] += count
        lost = sum(lost * count for (_penalty, lost), count in self._falls.items())
        return TurnOdds(
            distribution=chances(damage),
            p_prone=self._falls.total() / self._ways,
            attacks_lost=lost / self._ways,
            endings=tuple(Ending(*ending, count / self._ways) for ending, count in endings.items()),
        )
