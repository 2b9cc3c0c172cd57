"""Works out how much of an attack's damage lands, for live play, practice and the odds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from heft.rules import questions
from heft.rules.blow import BlowTally, DefenceStep, type_question
from heft.rules.damage import Hit, Part, halved
from heft.rules.damage_types import NAMED
from heft.rules.defences import Defences, Pool, Question, Weapon
from heft.rules.health import Health
from heft.rules.questions import Answers
from heft.rules.settings import Edition
from heft.rules.thresholds import Thresholds, thresholds

NO_ANSWERS: Answers = MappingProxyType({})


@dataclass(frozen=True)
class Landing:
    """What one attack does to its target, over all its arrows. With `questions`, nothing yet.

    steps: the working. Their amounts take the damage dealt to `total`.
    drained: what each pool absorbed.
    named: the parts that are the GM's to apply, such as ability damage and bleed.
    clustered: the damage reduction that it used up for the rest of a cluster of shots.
    stops_regeneration: in Pathfinder, the target does not regenerate next round, and can die.
    """

    lethal: int = 0
    nonlethal: int = 0
    steps: tuple[DefenceStep, ...] = ()
    drained: tuple[Pool, ...] = ()
    named: tuple[Part, ...] = ()
    clustered: int = 0
    stops_regeneration: bool = False
    questions: tuple[Question, ...] = ()

    @property
    def total(self) -> int:
        return self.lethal + self.nonlethal


@dataclass(frozen=True)
class TargetSoFar:
    """A target as the earlier attacks of a routine have left it. `max_hp` may not be known."""

    health: Health
    max_hp: int | None = None
    drained: tuple[Pool, ...] = ()
    clustered: int = 0
    regeneration_stopped: bool = False

    def after(self, landing: Landing) -> "TargetSoFar":
        return TargetSoFar(
            self.health.after(landing.lethal, landing.nonlethal),
            self.max_hp,
            _added(self.drained, landing.drained),
            self.clustered + landing.clustered,
            self.regeneration_stopped or landing.stops_regeneration,
        )

    def thresholds(self, edition: Edition, defences: Defences) -> Thresholds:
        return thresholds(edition, defences, self.regeneration_stopped)

    def is_down(self, edition: Edition, defences: Defences) -> bool:
        return self.thresholds(edition, defences).is_down(self.health)


UNHURT = TargetSoFar(Health(0))
"""For a target whose hit points are not known."""


def land(
    edition: Edition,
    hits: Sequence[Hit],
    weapon: Weapon,
    defences: Defences,
    so_far: TargetSoFar = UNHURT,
    answers: Answers = NO_ANSWERS,
    ask: bool = True,
) -> Landing:
    """What an attack's hits do, or the questions whose answers could change that, or whether
    they kill.

    `weapon` is as `wielded` gives it. `answers` holds the target's and the attacker's together.
    Without `ask`, what could not be read counts for as little as it can.
    """
    defences = _with_swarm_question(defences)
    of_types = (type_question(part) for hit in hits if not hit.exact for part in hit.parts)
    unread = dict.fromkeys((*defences.unread, *filter(None, of_types)))

    def landing_if(assumed: Answers) -> Landing:
        return _land(edition, hits, weapon, questions.settled(defences, assumed), so_far, assumed)

    still_open = [one for one in unread if answers.get(one.key) not in questions.choices(one)]
    if still_open:
        answers = {**answers, **{one.key: _mildest(one) for one in still_open}}
    landing = landing_if(answers)

    def harm(one: Landing) -> tuple[int, int, bool]:
        after = so_far.after(one)
        status = after.thresholds(edition, defences).status(after.health.hp)
        return one.lethal, one.nonlethal, so_far.max_hp is not None and status == "dead"

    def matters(question: Question) -> bool:
        for others in _other_answers(question, still_open):
            found = [landing_if({**answers, **others, question.key: a}) for a in _doubts(question)]
            if len(set(map(harm, found))) > 1:
                return True
        return False

    asked = tuple(filter(matters, still_open)) if ask else ()
    return Landing(questions=asked) if asked else landing


def land_unless_stopped(
    edition: Edition,
    hits: Sequence[Hit],
    weapon: Weapon,
    defences: Defences,
    so_far: TargetSoFar = UNHURT,
    answers: Answers = NO_ANSWERS,
) -> Landing:
    """As `land`, for a spell that has `spells.obstacles` on this target.

    The answer to `questions.SPELL` comes before the defences. It is not asked about damage that
    the GM has typed, or if the whole spell would do no harm.
    """
    answer = answers.get(questions.SPELL.key)
    if answer == questions.FULL or all(hit.exact for hit in hits):
        return land(edition, hits, weapon, defences, so_far, answers)
    dealt = sum(hit.total for hit in hits)
    if answer == questions.NO_EFFECT:
        return Landing(steps=(DefenceStep("no_effect", -dealt),))
    if answer == questions.HALF:
        halves = [halved(hit) for hit in hits if hit.total]
        landing = land(edition, halves, weapon, defences, so_far, answers)
        saved = DefenceStep("half_effect", sum(hit.total for hit in halves) - dealt)
        return landing if landing.questions else replace(landing, steps=(saved, *landing.steps))
    whole = land(edition, hits, weapon, defences, so_far, answers)
    # Energy that heals the creature is named too, and no save is wanted against that.
    other_harm = any(not NAMED.isdisjoint(part.types) for part in whole.named)
    if whole.total or whole.drained or other_harm or whole.questions:
        return Landing(questions=(*whole.questions, questions.SPELL))
    return whole


def _with_swarm_question(defences: Defences) -> Defences:
    """A sheet may have the size of the whole swarm, or none, and not that of its creatures."""
    if "swarm" in defences.types and defences.size not in ("fine", "dim", "tiny"):
        return replace(defences, unread=(*defences.unread, Question("swarm", "swarm")))
    return defences


def _doubts(question: Question) -> tuple[str, ...]:
    """The answers worth trying. A part typed "fire, cold" is surely one of the two."""
    if question.about_attacker and question.kinds:
        return question.kinds
    return questions.choices(question)


def _mildest(question: Question) -> str:
    """The answer to assume while another question is tried. It must hide nothing."""
    offered = questions.choices(question)
    return questions.IGNORED if questions.IGNORED in offered else offered[0]


def _other_answers(question: Question, still_open: list[Question]) -> Iterator[Answers]:
    """An unread damage type and an unread defence may matter only together: "Feuer" on both."""
    yield NO_ANSWERS
    for other in still_open:
        if other.about_attacker != question.about_attacker:
            yield from ({other.key: answer} for answer in _doubts(other))


def _land(
    edition: Edition,
    hits: Sequence[Hit],
    weapon: Weapon,
    defences: Defences,
    so_far: TargetSoFar,
    answers: Answers,
) -> Landing:
    blow = BlowTally(edition, weapon, defences, _points_left(defences, so_far), so_far.clustered)
    for hit in hits:
        blow.strike(hit, answers)
    lethal, nonlethal, steps = blow.lethal, blow.nonlethal, blow.steps
    regenerates = defences.regeneration and not (
        so_far.regeneration_stopped or blow.stops_regeneration
    )
    if nonlethal and edition == "pathfinder" and so_far.max_hp is not None and not regenerates:
        room = max(0, int(so_far.max_hp - so_far.health.nonlethal))
        if nonlethal > room:
            lethal, nonlethal = lethal + nonlethal - room, room
            steps.append(DefenceStep("overflow"))
    return Landing(
        lethal,
        nonlethal,
        tuple(steps),
        _added((), blow.drained),
        tuple(blow.named),
        blow.clustered - so_far.clustered,
        blow.stops_regeneration,
    )


def _points_left(defences: Defences, so_far: TargetSoFar) -> Mapping[str, int]:
    spent = {pool.id: pool.points for pool in so_far.drained}
    return {pool.id: max(0, pool.points - spent.get(pool.id, 0)) for pool in defences.pools}


def _added(first: tuple[Pool, ...], second: Sequence[Pool]) -> tuple[Pool, ...]:
    if not second:
        return first
    points: dict[str, int] = {}
    for pool in (*first, *second):
        points[pool.id] = points.get(pool.id, 0) + pool.points
    return tuple(Pool(*each) for each in sorted(points.items()))
