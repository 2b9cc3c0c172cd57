"""The facts of a d20 routine, fixed when it is reported, so that nothing later rewrites them."""

from dataclasses import replace
from typing import Any

from heft.games.d20.defence import DefenceChanges, defence_changes, with_changes
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.protocol.effects import Frozen
from heft.protocol.messages import Creature, Declared, Place, Point, Purpose, Report
from heft.referee import history
from heft.referee.effects import EffectLog
from heft.referee.turns import Turn
from heft.rules import thrown_weight
from heft.rules.d20 import Attack, Attacker, Target
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.settings import D20Rules
from heft.sheets.d20 import Swing
from heft.sheets.measures import feet_per_unit
from heft.sheets.raw import HandBack

# How many of a creature's attacks back Heft looks for the fall that left it prone.
FALL_MEMORY = 50


class Roll(Frozen):
    label: str
    attack: Attack
    purpose: Purpose
    sneak: bool


class Defender(Frozen):
    """A target as the routine found it.

    `defence_changes` is what its own attacks in `period` had done to it, as then known.
    """

    name: str
    player: bool
    hidden: bool
    target: Target
    health: Health
    period: int | None
    defence_changes: DefenceChanges


class D20Facts(Frozen):
    """What was true when a routine was rolled.

    `aimed`: whom the roller had targeted. `floored`: still prone from a fall that Heft gave.
    """

    rules: D20Rules
    attacker: Attacker
    player: bool
    weight_notes: tuple[str, ...]
    sneak: Dice | None
    place: Place | None
    heading: Point | None
    prone: bool
    floored: bool
    weapon: str
    charge: bool
    rolls: tuple[Roll, ...]
    aimed: tuple[str, ...]
    bypass: dict[str, Any]


def read_defender(world: D20World, creature: Creature, seq: int) -> Defender:
    fighter = D20Fighter.of(world, creature)
    if unmodelled := fighter.sheet.unmodelled:
        raise HandBack(f"The target {unmodelled}, which Heft does not model.")
    period = world.period_of(creature.uuid)
    attacks = history.this_period(world, creature.uuid)
    # An old attack that is given this target does not profit from what it has done since.
    now, then = defence_changes(attacks), defence_changes([a for a in attacks if a.seq < seq])
    return Defender(
        name=creature.name,
        player=creature.player,
        hidden=bool(creature.place and creature.place.hidden) and not creature.player,
        target=with_changes(fighter.target(now.charged), now, then),
        health=fighter.sheet.health,
        period=period,
        defence_changes=then,
    )


def _floored(world: D20World, attacker: Creature) -> bool:
    if attacker.prone is None:
        return False
    fall = next((s for s in history.latest(world, attacker.uuid, FALL_MEMORY) if s.fell), None)
    receipt = EffectLog(world.ledger.effects.of(fall.seq)).landed("prone") if fall else None
    return receipt is not None and receipt.mark == attacker.prone


def _roll(swing: Swing, report: Report, turn: Turn, rules: D20Rules) -> Roll:
    said = report.declared[swing.row] if swing.row < len(report.declared) else Declared()
    attack = replace(
        swing.attack,
        commit=said.commit,
        flat_footed=said.flat_footed,
        touch=swing.attack.touch or said.touch,
        cover=said.cover,
    )
    if swing.repeats and not rules.base_damage:
        damage = replace(attack.damage, extras=attack.damage.extras + swing.repeats)
        attack = replace(attack, damage=damage)
    purpose = said.purpose or ("opportunity" if turn.out_of_turn else "ordinary")
    return Roll(label=swing.label, attack=attack, purpose=purpose, sneak=said.sneak)


def read_facts(world: D20World, report: Report, turn: Turn) -> D20Facts:
    use = world.reader.read_attack(report.attack)
    fighter = D20Fighter.of(world, report.attacker)
    rolls = tuple(_roll(swing, report, turn, fighter.rules) for swing in use.swings)
    if all(roll.purpose in ("trip", "disarm") and not roll.attack.commit for roll in rolls):
        raise HandBack("Trips and disarms are left to the game system.", expected=True)

    place, body = report.attacker.place, fighter.body
    notes = list(body.notes)
    scale = feet_per_unit(place.units) if place else None
    if place and report.moved and scale is None:
        notes.append(f"Heft cannot read the scene's unit “{place.units}”, so there is no stumble.")
    # Out of its turn, a token's movement record is still that of its last turn.
    moved = 0 if turn.out_of_turn else round(max(0, report.moved) * (scale or 0))
    attacker = fighter.attacker(moved)
    return D20Facts(
        rules=fighter.rules,
        attacker=attacker,
        player=report.attacker.player,
        weight_notes=(*notes, *thrown_weight.feat_notes(attacker)),
        sneak=fighter.sheet.sneak,
        place=place,
        heading=report.heading,
        prone=report.attacker.prone is not None,
        floored=_floored(world, report.attacker),
        weapon=use.weapon,
        charge=use.charge,
        rolls=rolls,
        aimed=tuple(dict.fromkeys(target.uuid for target in report.targets)),
        bypass=use.bypass,
    )
