"""Makes a new record from a report: its turn, its period, and its game's own facts."""

from pydantic import ValidationError

from heft.complaints import complaint
from heft.protocol.expiry import find_combat
from heft.protocol.messages import Report
from heft.referee import history, turns
from heft.referee.effects import EffectLog
from heft.referee.record import AnyRecord
from heft.referee.states import AttackState
from heft.referee.summary import Summary
from heft.referee.turns import Turn
from heft.referee.world import World
from heft.sheets.measures import Unreadable
from heft.sheets.raw import HandBack

# Outside combat nothing marks turns, so one lasts this many real seconds from its first roll.
FREE_TURN_SECONDS = 60
AWAY = "Heft was away when this was rolled."


def _combat_turn(world: World, report: Report, recent: list[Summary], seq: int) -> Turn | None:
    stamp = report.turn
    if stamp is None:
        return None
    combat = find_combat(world.state.clock, stamp.combat)
    # A roll can be on its way as the GM ends the turn, so the last two visits are remembered.
    visits = reversed(world.state.visits.get(stamp.combat, ()))
    seen = (one.id for one in visits if (one.round, one.current) == (stamp.round, stamp.current))
    turn_id = next(seen, f"past {stamp.combat} {stamp.round} {stamp.current}")
    order = combat.order if combat else ()
    current = next((entry for entry in order if entry.id == stamp.current), None)
    fights = any(entry.creature == report.attacker.uuid for entry in order)
    return Turn(
        id=turn_id,
        first=next((one.first for one in recent if one.turn == turn_id), seq),
        combat=stamp.combat,
        round=stamp.round,
        current=stamp.current,
        whose=current.name if current else "",
        out_of_turn=fights and current is not None and current.creature != report.attacker.uuid,
        shares_initiative=bool(
            combat and turns.shared_places(combat, stamp.current, report.attacker.uuid)
        ),
    )


def _free_turn(world: World, report: Report, recent: list[Summary], seq: int, now: float) -> Turn:
    attacker = report.attacker
    if recent and not recent[0].in_combat:
        last, first = recent[0], recent[-1]
        stood_up = any(one.fell for one in recent) and not attacker.prone
        lasts = world.period_of(attacker.uuid) == last.period and now - first.at < FREE_TURN_SECONDS
        if lasts and not stood_up:
            return Turn(id=last.turn, first=last.first)
    return Turn(id=f"free {seq}", first=seq)


def _cleared_by_hand(world: World, report: Report, last: Summary) -> bool:
    """The penalty that Heft confirmed is gone from the sheet, and nothing is on its way."""
    if report.attacker.penalty or not world.ledger.worlds.period(last.period).penalty:
        return False
    return not EffectLog(world.ledger.effects.of(last.seq)).pending


def _forget_old_periods(world: World, report: Report, now: float) -> None:
    for target in report.targets:
        attacks = history.this_period(world, target.uuid)
        if attacks and not attacks[-1].in_combat and now - attacks[0].at >= FREE_TURN_SECONDS:
            world.close_period(target.uuid)


def new_record(world: World, report: Report, now: float) -> AnyRecord:
    """The record of a reported attack, not yet resolved or stored. Raises HandBack."""
    seq = world.ledger.attacks.next_seq()
    attacker = report.attacker
    _forget_old_periods(world, report, now)
    for target in () if report.away else report.targets:
        world.note_reported(target)
    period = world.period_of(attacker.uuid)
    recent = history.this_period(world, attacker.uuid)[::-1] or history.latest(
        world, attacker.uuid, 1
    )
    last = next(iter(recent), None)
    turn = _combat_turn(world, report, recent, seq) or _free_turn(world, report, recent, seq, now)
    record_type = world.game.record
    try:
        facts = record_type.read(world, report, turn, seq)
    except ValidationError as error:
        raise HandBack(f"Heft could not read this attack: {complaint(error)}.") from error
    except Unreadable as error:
        raise HandBack(f"Heft could not read this attack: {error}") from error

    if last and last.period == period:
        new_free_turn = not turn.in_combat and turn.first == seq
        if new_free_turn or _cleared_by_hand(world, report, last):
            world.close_period(attacker.uuid)
    expiry = turns.expiry_for(
        attacker.uuid, report.turn, world.state.clock, world.game.round_seconds
    )
    if not turn.in_combat:
        expiry = expiry.model_copy(update={"deadline": now + FREE_TURN_SECONDS})
    return record_type.model_validate(
        {
            "key": report.key,
            "seq": seq,
            "at": now,
            "audience": report.audience,
            "attacker": attacker.uuid,
            "attacker_name": attacker.name,
            "turn": turn,
            "period": world.open_period(seq, expiry),
            "hold": world.settings.hold,
            "secrecy": world.settings.secrecy,
            "state": AttackState().hand_back(AWAY) if report.away else AttackState(),
            "steps": [{"label": "rolled"}],
            **facts,
        }
    )
