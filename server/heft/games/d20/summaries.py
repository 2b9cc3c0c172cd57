"""What other attacks need to know of a d20 routine."""

from dataclasses import replace

from heft.games.d20.edits import NO_EDIT, uses_up_sneak_attack
from heft.games.d20.stored import StoredRoutine
from heft.referee.summary import Struck, Summary


def of_routine(summary: Summary, record: StoredRoutine) -> Summary:
    """Fills in the summary that every record has."""
    facts, lines = record.facts, record.lines
    attacked = any(line.outcome for line in lines)
    summary.unseen = attacked and record.present_facts.attacker.traits.invisibility is not None
    summary.full_attack = facts.full_attack
    summary.routine = facts.routine
    summary.penalty = record.penalty
    summary.fell = record.fall is not None
    summary.laid_prone = summary.fell and not facts.prone
    summary.charged = facts.charge and attacked
    if record.stands:
        summary.fighting_defensively = facts.fighting_defensively
        summary.combat_expertise = facts.combat_expertise
    if facts.spell:
        summary.spell_sneaked = any(
            uses_up_sneak_attack(line.outcome, record.edits.get(index, NO_EDIT))
            for index, line in enumerate(lines)
            if line.outcome
        )
    summary.dropped = tuple(line.target for line in lines if line.dropped and line.target)
    periods = (defender.period for defender in record.present_defenders.values())
    summary.met = tuple(period for period in periods if period is not None)
    summary.struck = _struck(record)
    if record.revision > 1:
        summary.spared = tuple(uuid for uuid in record.found if uuid not in summary.struck)
    return summary


def _struck(record: StoredRoutine) -> dict[str, Struck]:
    struck: dict[str, Struck] = {}
    for line in record.lines:
        if not (line.target and (dealt := line.landing or line.reported)):
            continue
        one = struck.get(line.target, Struck())
        one = replace(
            one,
            lethal=one.lethal + dealt.lethal,
            nonlethal=one.nonlethal + dealt.nonlethal,
            claws=one.claws + record.facts.claw,
        )
        if (landing := line.landing) and (landing.clustered or landing.stops_regeneration):
            stopped = one.stopped_regeneration or landing.stops_regeneration
            clustered = one.clustered + landing.clustered
            one = replace(one, clustered=clustered, stopped_regeneration=stopped)
        struck[line.target] = one
    return struck
