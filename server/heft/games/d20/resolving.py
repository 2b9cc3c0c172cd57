"""Brings a stored d20 routine up to date with its rulings, its receipts and its targets."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from heft.errors import Refused
from heft.games.d20 import consequences, fall, found, helpless, hits, older
from heft.games.d20.defence import defence_changes_before
from heft.games.d20.edits import NO_EDIT, D20Edit
from heft.games.d20.images import Images
from heft.games.d20.invisibility import after_attack, may_end
from heft.games.d20.settings import D20Entry, D20World
from heft.games.d20.stored import Forecast, Found, StoredRoutine
from heft.games.d20.walk import Walk
from heft.protocol.effects import HitEffect
from heft.referee.earlier_harm import first_hit, strike_anew_if_taken_back
from heft.referee.effects import EffectLog, Wanted
from heft.referee.record import Context, Step
from heft.rules import questions, routine
from heft.rules.health import Health


def resolve(record: StoredRoutine, context: Context) -> dict[str, D20Entry]:
    """Changes only the record. Gives the roster entries to store, by creature."""
    if record.is_frozen and record.state.stage == "queued":
        with suppress(Refused):
            record.upgrade(context.world)
    entries = {}
    if not record.is_frozen:
        _look_at_targets(record, context)
        _resolve_lines(record, context)
        entries = _count_images(record, context.world) | _end_invisibility(record, context)
        record.notes = _notes(record)
        record.penalty_too_late = consequences.penalty_is_too_late(context.world, record)
    _resolve_fall(record, context)
    hits.note_progress(record.lines, context.effect_log, wanted_hits(record, context))
    record.flagged = record.stands and _would_differ(record, context)
    return entries


def take_as_planned(record: StoredRoutine, effect_log: EffectLog) -> bool:
    """All that `resolve` does with the first receipts, if they are as foreseen. False if not."""
    _clear_those_attacked(record)
    hits.note_progress(record.lines, effect_log, effect_log.as_they_are(HitEffect))
    met = all(
        _health_first_met(record, effect_log, uuid) in (None, known.health)
        for uuid, known in record.found.items()
    )
    took = all(
        line.taken in (None, (landing.lethal, landing.nonlethal))
        for line in record.lines
        if (landing := line.landing)
    )
    return met and took and record.fall is None


def _clear_those_attacked(record: StoredRoutine) -> None:
    """A target that dies after the attack went through is no reason to hold it."""
    record.cleared.update(line.target for line in record.lines if line.target and line.outcome)


def _health_first_met(record: StoredRoutine, effect_log: EffectLog, uuid: str) -> Health | None:
    hit = first_hit(record, effect_log, uuid)
    return hit.landed.before if hit and hit.landed else None


def _look_at_targets(record: StoredRoutine, context: Context) -> None:
    """Finds each target's hit points, and the answers that the roster has for it."""
    world, state = context.world, record.state
    if state.stage == "live":
        _clear_those_attacked(record)
    afresh = context.revising or state.waiting
    for uuid, defender in record.present_defenders.items():
        known = record.found.get(uuid)
        if context.revising:
            strike_anew_if_taken_back(world, record, context.effect_log, uuid)
        if health := _health_first_met(record, context.effect_log, uuid):
            record.found[uuid] = replace(known, health=health) if known else Found(health)
            if len(record.steps) > 1 or uuid in record.earlier_harm:
                healed = found.healed(record, uuid, context)
                record.found[uuid] = replace(record.found[uuid], healed=healed)
        elif afresh or known is None:
            record.found[uuid] = found.expected(world, uuid, defender, record.seq, not record.lines)
            record.earlier_harm.pop(uuid, None)
            if state.stage == "held" and record.found[uuid] != known and not context.revising:
                record.state = state.keep_held()
    for party in record.parties.values():
        if afresh or party.uuid not in record.answers:
            remembered = world.entry(party.actor).answers or {}
            record.answers[party.uuid] = remembered | record.answers.get(party.uuid, {})


def _resolve_lines(record: StoredRoutine, context: Context) -> None:
    walk = _walk(record, context, record.step)
    record.lines = walk.lines(record.edits, undone=not record.stands)
    present = {line.circumstances: line.landed for line in record.lines}
    record.former = [pair for pair in walk.outcomes.items() if pair[0] not in present]
    record.former_landings = [
        (met, landed) for (met, _), landed in walk.landings.items() if present.get(met) != landed
    ]
    record.penalty = routine.ac_penalty(record.outcomes)
    if record.facts.spell:
        asked = {line.target for line in record.lines if line.target and line.spell_in_doubt}
        record.forecasts = {
            uuid: dict(_forecasts(record, walk, uuid))
            for uuid in sorted({*asked, *record.step.answers})
        }


def _forecasts(record: StoredRoutine, walk: Walk, uuid: str) -> Iterator[tuple[str, Forecast]]:
    """What each answer about the spell would do to this target, unless another question is open."""
    for answer in (questions.FULL, questions.HALF):
        answers = record.answers_with(record.step.answers | {uuid: answer})
        lines = replace(walk, answers=answers).lines(record.edits, undone=not record.stands)
        own = [
            (line.landing, line.dropped) for line in lines if line.target == uuid and line.landing
        ]
        if own and not any(landing.questions for landing, _ in own):
            total = sum(landing.total for landing, _ in own)
            yield answer, Forecast(total, any(dropped for _, dropped in own))


def _walk(record: StoredRoutine, context: Context, step: Step[D20Edit]) -> Walk:
    defenders, made = record.present_defenders, [(one.circumstances, one) for one in record.lines]
    landings = [
        *record.former_landings,
        *((c, one.landed) for c, one in made if c and one.landed),
    ]
    return Walk(
        record.present_facts,
        defenders,
        context.earlier,
        found={uuid: found.at_first(record, uuid, context, step) for uuid in defenders},
        dead={
            uuid
            for uuid, one in record.found.items()
            if one.dead and defenders[uuid].read != "before it dropped"
        },
        healed={uuid: one.healed for uuid, one in record.found.items() if one.healed},
        images={uuid: _images_found(record, context.world, uuid) for uuid in defenders},
        answers=record.answers_with(step.answers),
        unaimed=record.unaimed,
        cleared=record.cleared,
        by_hand=record.state.applied,
        reading=step.reading,
        outcomes=dict(record.former) | {c: one.outcome for c, one in made if c and one.outcome},
        landings={(met, landed.carried): landed for met, landed in landings},
        roller=lambda index: record.roller(index, context.throw),
        may_fall=lambda index: not record.state.late or index in record.falls,
    )


def _images_found(record: StoredRoutine, world: D20World, uuid: str) -> int | None:
    """Until an attack has met them, they are what the roster says now. None if uncounted."""
    defender = record.present_defenders[uuid]
    if defender.images or uuid in record.images:
        return defender.images or record.images[uuid].found
    counted = world.entry(uuid).images
    return counted if defender.target.traits.has("mirror_image") else counted or 0


def _count_images(record: StoredRoutine, world: D20World) -> dict[str, D20Entry]:
    entries = {}
    met = {line.target for line in record.lines if line.outcome and line.target}
    for uuid in met - record.images.keys():
        if _images_found(record, world, uuid) is not None:
            record.images[uuid] = Images.now(world, uuid)
    for uuid, images in record.images.items():
        outcomes = (line.outcome for line in record.lines if line.target == uuid)
        lost = sum(bool(one and one.image_lost) for one in outcomes)
        if entry := images.count_down(world.entry(uuid), lost):
            entries[uuid] = entry
    return entries


def _end_invisibility(record: StoredRoutine, context: Context) -> dict[str, D20Entry]:
    is_new = not context.effect_log.history
    if not may_end(record.facts.attacker.traits) or (record.stands and not is_new):
        return {}
    entry = after_attack(context.world.entry(record.attacker), record.seq, record.stands)
    return {record.attacker: entry} if entry else {}


def _notes(record: StoredRoutine) -> list[str]:
    committed = any(line.commit for line in record.lines)
    met = (record.present_defenders[line.target] for line in record.lines if line.target)
    sheets = dict.fromkeys(defender.note for defender in met)
    return [*(record.present_facts.weight_notes if committed else ()), *filter(None, sheets)]


def _resolve_fall(record: StoredRoutine, context: Context) -> None:
    fell = {n: line.outcome for n, line in enumerate(record.lines) if line.outcome and line.fell}
    if not record.state.late:
        record.falls.update(fell)
    facts, attacker = record.facts, context.world.creatures.get(record.attacker)
    is_prone = facts.prone or bool(attacker and attacker.prone)
    record.unlanded = consequences.left_to_do_by_hand(context.effect_log, is_prone)
    if not fell:
        record.fall, record.fall_ruled = None, False
        return
    if record.enemies is None:
        record.enemies = fall.enemies_near(
            context.world, facts, record.attacker, record.defenders, record.turn
        )
    feet, move = routine.overshoot(fell.values()), context.effect_log.landed("move")
    down = {line.target for line in record.lines if line.dropped}
    record.fall = fall.describe_fall(feet, facts.place, record.enemies, move, down)


def refreshed(record: StoredRoutine, context: Context) -> Step[D20Edit]:
    """The step in force, with what the earlier attacks have since been changed to."""
    edits = dict(record.edits)
    for index, line in enumerate(record.lines):
        defender = record.present_defenders.get(line.target or "")
        if line.target and defender and defender.period is not None:
            now = defence_changes_before(context.world, line.target, defender.period, record.seq)
            edit = edits.get(index, NO_EDIT)
            if now != (edit.defence_changes or defender.defence_changes):
                edits[index] = edit.model_copy(update={"defence_changes": now})
    return record.step.model_copy(update={"edits": edits, "earlier_harm": {**record.earlier_harm}})


def _would_differ(record: StoredRoutine, context: Context) -> bool:
    """Whether a change to an earlier attack would alter this one, were it resolved again."""
    if not context.effect_log.history:
        return False
    if helpless.corrected(context.world, record):
        return True
    if (again := refreshed(record, context)) == record.step:
        return False
    old, new = (_walk(record, context, step).lines(step.edits) for step in (record.step, again))
    return [(one.result, one.dropped) for one in old] != [(n.result, n.dropped) for n in new]


def wanted_hits(record: StoredRoutine, context: Context) -> Wanted:
    if record.is_frozen:
        return older.as_planned(context.effect_log, HitEffect)
    return hits.hits_of(record.lines, record.facts.token_status)
