"""The balance preview: what each creature does to each character in a round, rule by rule."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from heft.odds.opponent import Opponent, StoredAnswers
from heft.odds.plan import best_plan
from heft.odds.routine import TooLarge, landed_odds, standard, with_plan
from heft.rules.d20 import Attacker, Share, Target
from heft.rules.defences import Question
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules


@dataclass(frozen=True)
class Monster:
    """`base_damage` and `thrown_weight` are the GM's switches for this creature alone."""

    name: str
    attacker: Attacker
    attacks: tuple[PlannedAttack, ...]
    other_routines: tuple[tuple[PlannedAttack, ...], ...] = ()
    base_damage: bool | None = None
    thrown_weight: bool | None = None
    answers: StoredAnswers = ()
    counts_as: frozenset[str] = frozenset()

    def playing(self, rules: D20Rules) -> D20Rules:
        if self.base_damage is not None:
            rules = replace(rules, base_damage=self.base_damage)
        if self.thrown_weight is not None:
            rules = replace(rules, thrown_weight=self.thrown_weight)
        return rules


@dataclass(frozen=True)
class Character:
    """`guarded` is its target against creatures that count as these, such as evil ones."""

    name: str
    opponent: Opponent
    max_hp: int
    guarded: Mapping[frozenset[str], Target] = field(default_factory=dict, compare=False)

    def facing(self, creature: Monster) -> Opponent:
        usual = self.opponent
        target = self.guarded.get(creature.counts_as, usual.target)
        return Opponent(target, usual.health, (*usual.answers, *creature.answers))


@dataclass(frozen=True)
class Round:
    """One full attack, by the routine and on the plan that land the most."""

    mean_landed: float
    p_down: float
    plan: tuple[Share, ...]
    attacks: tuple[PlannedAttack, ...]
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class PreviewRow:
    creature: Monster
    character: Character
    standard: Round
    present: Round
    proposed: Round


@dataclass(frozen=True)
class Preview:
    rows: tuple[PreviewRow, ...]  # the most dangerous under the present settings first
    too_large: tuple[Monster, ...]  # left out, being past the limits for exact odds


def preview(
    present: D20Rules,
    proposed: D20Rules,
    creatures: Sequence[Monster],
    characters: Sequence[Character],
    give_way: Callable[[], None] = lambda: None,
) -> Preview:
    """`give_way` is called before each routine is worked out, and may wait for more urgent work."""

    def hardest(rules: D20Rules, creature: Monster, character: Character) -> Round:
        rounds, opponent = [], character.facing(creature)
        for attacks in (creature.attacks, *creature.other_routines):
            give_way()
            rounds.append(_round(rules, creature.attacker, attacks, opponent))
        return max(rounds, key=lambda each: each.mean_landed)

    rows, too_large = [], []
    for creature in creatures:
        settings = (standard(present), creature.playing(present), creature.playing(proposed))
        try:
            rows += [
                PreviewRow(
                    creature, character, *(hardest(s, creature, character) for s in settings)
                )
                for character in characters
            ]
        except TooLarge:
            too_large.append(creature)
    rows.sort(key=_danger, reverse=True)
    return Preview(tuple(rows), tuple(too_large))


@lru_cache(maxsize=8192)
def _round(
    rules: D20Rules,
    attacker: Attacker,
    attacks: tuple[PlannedAttack, ...],
    opponent: Opponent,
) -> Round:
    plan = best_plan(rules, attacker, attacks, opponent)
    odds = landed_odds(rules, attacker, with_plan(attacks, plan), opponent)
    return Round(odds.mean_landed, odds.p_down or 0.0, plan, attacks, odds.questions)


def _danger(row: PreviewRow) -> tuple[float, float]:
    # By the present settings, so that rows keep their places while the GM tries changes.
    return row.present.p_down, row.present.mean_landed / max(1, row.character.max_hp)
