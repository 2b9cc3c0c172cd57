"""A report becomes a record: its turn, its stance, and its game's own facts."""

from pydantic import ValidationError

from heft.referee import games, history, turns
from heft.referee.effects import Standing
from heft.referee.messages import Report
from heft.referee.record import AnyRecord, Summary
from heft.referee.turns import Turn
from heft.referee.world import World
from heft.sheets.measures import Unreadable
from heft.sheets.raw import HandBack, name_the_field

# Outside combat nothing marks turns, so rolls this close together (in real seconds) make one.
FREE_TURN_SECONDS = 60
AWAY = "Heft was away when this was rolled."


def _combat_turn(world: World, report: Report, recent: list[Summary], seq: int) -> Turn | None:
    stamp = report.turn
    if stamp is None:
        return None
    combat = turns.find_combat(world.state.clock, stamp.combat)
    if combat and (combat.round, combat.current) == (stamp.round, stamp.current):
        turn_id = world.state.turn_ids[combat.id]
    else:
        turn_id = f"past {stamp.combat} {stamp.round} {stamp.current}"
    order = combat.order if combat else ()
    current = next((entry for entry in order if entry.id == stamp.current), None)
    fights = any(entry.creature == report.attacker.uuid for entry in order)
    return Turn(
        id=turn_id,
        first=next((one.first for one in recent if one.turn == turn_id), seq),
        round=stamp.round,
        whose=current.name if current else "",
        out_of_turn=fights and current is not None and current.creature != report.attacker.uuid,
    )


def _free_turn(world: World, report: Report, last: Summary | None, seq: int, now: float) -> Turn:
    attacker = report.attacker
    if last and last.turn.startswith("free") and world.stance_of(attacker.uuid) == last.stance:
        fell = history.exposure(history.in_stance(world, attacker.uuid, last.stance)).fell
        stood_up = fell and not attacker.prone
        if now - last.at < FREE_TURN_SECONDS and not stood_up:
            return Turn(id=last.turn, first=last.first)
    return Turn(id=f"free {seq}", first=seq)


def _cleared_by_hand(world: World, report: Report, last: Summary) -> bool:
    """The penalty that Heft confirmed is gone from the sheet, and nothing is on its way."""
    if report.attacker.penalty or not world.ledger.worlds.stance(last.stance).penalty:
        return False
    return not Standing(world.ledger.effects.of(last.seq)).pending


def new_record(world: World, report: Report, now: float) -> AnyRecord:
    """Raises HandBack, and then has stored nothing."""
    seq = world.ledger.attacks.next_seq()
    attacker = report.attacker
    stance = world.stance_of(attacker.uuid)
    recent = [] if stance is None else history.in_stance(world, attacker.uuid, stance)[::-1]
    recent = recent or history.latest(world, attacker.uuid, 1)
    last = next(iter(recent), None)
    turn = _combat_turn(world, report, recent, seq) or _free_turn(world, report, last, seq, now)
    record_type = games.RECORDS[world.game]
    try:
        facts = record_type.read(world, report, turn, seq)
    except ValidationError as error:
        raise HandBack(f"Heft could not read this attack ({name_the_field(error)}).") from error
    except Unreadable as error:
        raise HandBack(f"Heft could not read this attack: {error}") from error

    if last and last.stance == stance:
        new_free_turn = turn.round is None and turn.first == seq
        if new_free_turn or _cleared_by_hand(world, report, last):
            world.close_stance(attacker.uuid)
    expiry = turns.expiry_for(
        attacker.uuid, report.turn, world.state.clock, record_type.round_seconds
    )
    return record_type.model_validate(
        {
            "key": report.key,
            "seq": seq,
            "at": now,
            "audience": report.audience,
            "attacker": attacker.uuid,
            "attacker_name": attacker.name,
            "turn": turn,
            "stance": world.open_stance(seq, expiry),
            "hold": world.settings.hold,
            "secrecy": world.settings.secrecy,
            "state": "returned" if report.away else "live",
            "returned_because": AWAY if report.away else "",
            "steps": [{"label": "rolled"}],
            **facts,
        }
    )
