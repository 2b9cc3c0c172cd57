"""Works out what one attack of a routine lands, unless the record knows it already."""

from collections.abc import Mapping

from heft.games.d20.lines import Carried, Circumstances, Landed
from heft.rules import questions
from heft.rules.attack import Outcome
from heft.rules.d20 import Attack
from heft.rules.defences import Defences
from heft.rules.landing import TargetSoFar, land, land_unless_stopped
from heft.rules.questions import Answers
from heft.rules.settings import Edition
from heft.rules.waived_defences import without_waived

KnownLandings = Mapping[tuple[Circumstances, Carried], Landed]


def land_line(
    edition: Edition,
    attack: Attack,
    circumstances: Circumstances,
    outcome: Outcome,
    defences: Defences,
    so_far: TargetSoFar,
    answers: Answers,
    known: KnownLandings,
    may_be_stopped: bool,
) -> Landed:
    """`may_be_stopped`: it is a spell's, and has a save or another obstacle on this target."""
    hits, weapon = outcome.hits, attack.weapon
    bruises = any(hit.nonlethal or "nonlethal" in part.types for hit in hits for part in hit.parts)
    carried = Carried(
        so_far.drained,
        so_far.clustered if weapon.clustered else 0,
        so_far.regeneration_stopped,
        so_far.health.nonlethal if bruises else 0,
        tuple(sorted(answers.items())),
    )
    if landed := known.get((circumstances, carried)):
        return landed

    settled = questions.settled(defences, answers)
    lands = land_unless_stopped if may_be_stopped else land
    asked = lands(edition, hits, weapon, defences, so_far).questions if answers else ()
    met = defences
    if waived := attack.verdict.waived:
        met, weapon = without_waived(settled, weapon, waived)
    landing = lands(edition, hits, weapon, met, so_far, answers)
    thresholds = so_far.after(landing).thresholds(edition, settled)
    return Landed(carried, landing, thresholds, tuple(one for one in asked if one.key in answers))
