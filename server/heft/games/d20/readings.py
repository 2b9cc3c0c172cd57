"""Reads a routine's sheets: at the roll, for a new target, and again after a correction."""

from collections.abc import Collection
from dataclasses import replace

from heft import labels
from heft.errors import Refused
from heft.games.d20.defenders import Defender, Read, read_at_the_roll, read_later
from heft.games.d20.facts import D20Facts
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.games.d20.stored import Reading, StoredRoutine
from heft.protocol.messages import Creature, Report
from heft.referee import history, records
from heft.referee.turns import Turn
from heft.rules.d20 import Attacker
from heft.sheets.raw import HandBack


def first(
    world: D20World, report: Report, facts: D20Facts, turn: Turn, seq: int
) -> dict[str, Defender]:
    defenders = {
        one.uuid: read_at_the_roll(world, one, facts, report, seq) for one in report.targets
    }
    for uuid, defender in defenders.items():
        if turn.first != seq and defender.thresholds(facts.rules.edition).is_down(defender.health):
            defenders[uuid] = _before_it_dropped(world, facts.uuid, turn, uuid, defender)
    return defenders


def _before_it_dropped(
    world: D20World, attacker: str, turn: Turn, uuid: str, now: Defender
) -> Defender:
    """A target with the defence that it had until this attacker dropped it, earlier in the turn.

    The roll is left over, and can come to count only if that drop is taken back.
    """
    drop = next(
        (one for one in history.in_turn(world, attacker, turn) if uuid in one.dropped), None
    )
    record = records.load_seq(world, drop.seq) if drop else None
    if not isinstance(record, StoredRoutine) or record.lacks_defences:
        return now
    unchanged = {"health": now.health, "spell_resistance": now.spell_resistance}
    return record.present_defenders[uuid].model_copy(update=unchanged)


def described(world: D20World, uuid: str) -> Creature | None:
    """The creature as the roster has it. Raises Refused if the roster cannot be relied on."""
    if world.state.roster_outdated:
        raise Refused(
            "Heft has been updated, and has yet to read this world's sheets anew. Open the world "
            "in Foundry, then try again."
        )
    return world.creatures.get(uuid)


def _read(
    world: D20World, record: StoredRoutine, creature: Creature, periods: Collection[int], read: Read
) -> Defender:
    try:
        return read_later(world, creature, record.facts, record.seq, periods, read)
    except HandBack as reason:
        advice = "Roll again with it targeted, and the game system will keep the attack."
        raise Refused(f"{reason} {advice}") from reason


def new_target(world: D20World, record: StoredRoutine, uuid: str) -> Defender:
    if (creature := described(world, uuid)) is None:
        raise Refused("That target is not in the roster.")
    return _read(world, record, creature, record.open_periods, "later")


def again(world: D20World, record: StoredRoutine) -> Reading:
    """The sheets as they are now. One that has left the roster stays as it was."""
    facts, present = record.present_facts, record.present_defenders
    defenders = {uuid: _defender_again(world, record, uuid, one) for uuid, one in present.items()}
    attacker, notes, sneak = facts.attacker, facts.weight_notes, facts.sneak
    if creature := described(world, record.attacker):
        fighter = D20Fighter.of(world, creature)
        attacker, sneak = _attacker_again(fighter, attacker), fighter.sheet.sneak
        if attacker != facts.attacker:
            notes = (*fighter.body.notes, *labels.feat_notes(attacker))
    if (attacker, sneak, defenders) == (facts.attacker, facts.sneak, present):
        raise Refused("Heft has read the sheets again, and nothing that matters has changed.")
    return Reading(attacker=attacker, weight_notes=notes, sneak=sneak, defenders=defenders)


def _attacker_again(fighter: D20Fighter, present: Attacker) -> Attacker:
    again = replace(fighter.attacker(present.moved), mount_speed=present.mount_speed)
    # This very attack may have ended its invisibility.
    invisibility = present.traits.invisibility or again.traits.invisibility
    return replace(again, traits=replace(again.traits, invisibility=invisibility))


def _defender_again(
    world: D20World, record: StoredRoutine, uuid: str, present: Defender
) -> Defender:
    if (creature := described(world, uuid)) is None:
        return present
    periods = record.open_periods if present.period is None else (present.period,)
    again = _read(world, record, creature, periods, "again")
    target, was = again.target, present.target
    felled = target.traits.has("helpless") and not was.traits.has("helpless")
    if felled and any(line.down and line.taken for line in record.lines if line.target == uuid):
        raise Refused(
            f"This attack has dropped {present.name}, whose sheet so no longer shows the defence "
            "that it had. Undo the attack, then read the sheets again."
        )
    # Today's hit points, pools and images have this very attack in them.
    points = {pool.id: pool for pool in was.defences.pools}
    pools = tuple(points.get(pool.id, pool) for pool in target.defences.pools)
    target = replace(target, images=was.images, defences=replace(target.defences, pools=pools))
    as_found = {"health": present.health, "distance": present.distance, "images": present.images}
    is_the_same = target == was and again.spell_resistance == present.spell_resistance
    return present if is_the_same else again.model_copy(update={"target": target, **as_found})
