"""The recap of a fight. Like a card's view, it is built only from what its reader may see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from heft.rules.health import Points

Measure = Literal["damage", "impact"]


@dataclass(frozen=True)
class Participant:
    """A creature in the fight. Its `name` is None if its token hides that from the reader."""

    uuid: str
    name: str | None
    player: bool
    hidden: bool = False


@dataclass(frozen=True)
class Attempt:
    """One attack roll. Its `damage` is None if the reader may not see it."""

    target: Participant
    hit: bool
    damage: Points | None
    dropped: bool = False


@dataclass(frozen=True)
class Exchange:
    """One chat message's attacks, as far as they have reached the sheets."""

    attacker: Participant
    round: int
    weapon: str
    measure: Measure
    attempts: Sequence[Attempt]
    fell: bool


@dataclass
class CreatureScore:
    """One creature's part in the fight."""

    who: Participant
    attacks: int = 0
    hits: int = 0
    dealt: Points = 0
    taken: Points = 0


class Moment(NamedTuple):
    exchange: Exchange
    attempt: Attempt


@dataclass
class Recap:
    """A fight's totals and highlights.

    scores: the party first, and within each side whoever dealt most.
    by_round: the damage that the party (True) and everyone else (False) dealt in each round.
    """

    scores: list[CreatureScore] = field(default_factory=list)
    by_round: dict[int, Counter[bool]] = field(default_factory=dict)
    biggest: Moment | None = None
    drops: list[Moment] = field(default_factory=list)
    falls: list[Exchange] = field(default_factory=list)
    measure: Measure = "damage"
    has_figures: bool = False

    @property
    def rounds(self) -> int:
        """The round of the last attack, so that opening rounds without one count too."""
        return max(self.by_round, default=0)

    def dealt_by(self, party: bool) -> Points:
        return sum(score.dealt for score in self.scores if score.who.player == party)


def _with_one_name_each(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """The exchanges, with the nameless numbered in the order in which they joined the fight."""
    met = [who for one in exchanges for who in (one.attacker, *(a.target for a in one.attempts))]
    names = {who.uuid: who.name for who in met if who.name is not None}
    nameless = dict.fromkeys(who.uuid for who in met if who.uuid not in names)
    names |= {uuid: f"Creature {number}" for number, uuid in enumerate(nameless, 1)}

    def named(who: Participant) -> Participant:
        return replace(who, name=names[who.uuid])

    return [
        replace(
            one,
            attacker=named(one.attacker),
            attempts=[replace(each, target=named(each.target)) for each in one.attempts],
        )
        for one in exchanges
    ]


def recap_of(exchanges: Sequence[Exchange]) -> Recap:
    recap, scores = Recap(), dict[str, CreatureScore]()
    for exchange in _with_one_name_each(exchanges):
        attacker = scores.setdefault(exchange.attacker.uuid, CreatureScore(exchange.attacker))
        this_round = recap.by_round.setdefault(exchange.round, Counter())
        recap.measure = exchange.measure
        if exchange.fell:
            recap.falls.append(exchange)
        for attempt in exchange.attempts:
            damage = attempt.damage or 0
            recap.has_figures |= attempt.damage is not None
            attacker.attacks += 1
            attacker.hits += attempt.hit
            attacker.dealt += damage
            scores.setdefault(attempt.target.uuid, CreatureScore(attempt.target)).taken += damage
            this_round[exchange.attacker.player] += round(damage)
            if damage > ((recap.biggest and recap.biggest.attempt.damage) or 0):
                recap.biggest = Moment(exchange, attempt)
            if attempt.dropped:
                recap.drops.append(Moment(exchange, attempt))
    recap.scores = sorted(scores.values(), key=lambda one: (not one.who.player, -one.dealt))
    return recap
