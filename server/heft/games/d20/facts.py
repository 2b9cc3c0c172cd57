"""The facts of a d20 routine, fixed when it is reported, so that nothing later rewrites them."""

from dataclasses import replace
from typing import Any

from heft.games.d20.defence import still_prone_from
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.protocol.effects import Frozen
from heft.protocol.messages import Declared, Place, Point, Purpose, Report
from heft.referee.turns import Turn
from heft.rules import thrown_weight
from heft.rules.d20 import Attack, Attacker
from heft.rules.dice import Dice
from heft.rules.settings import D20Rules
from heft.sheets.d20 import Swing
from heft.sheets.measures import feet_per_unit
from heft.sheets.raw import HandBack

GONE = "The attacker has been deleted, so its weight is unknown."


class Roll(Frozen):
    """One attack roll. `row` is its place on the game system's card, if that is known."""

    label: str
    attack: Attack
    purpose: Purpose
    sneak: bool
    row: int | None = None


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
    return Roll(label=swing.label, attack=attack, purpose=purpose, sneak=said.sneak, row=swing.row)


def read_facts(world: D20World, report: Report, turn: Turn) -> D20Facts:
    use = world.reader.read_attack(report.attack)
    # An attacker that has been deleted since comes without a sheet.
    creature = (
        report.attacker if report.attacker.sheet else world.creatures.get(report.attacker.uuid)
    )
    fighter = D20Fighter.of(world, creature) if creature else None
    rules = fighter.rules if fighter else world.settings.rules(world.reader.EDITION)
    rolls = tuple(_roll(swing, report, turn, rules) for swing in use.swings)
    if all(roll.purpose in ("trip", "disarm") and not roll.attack.commit for roll in rolls):
        raise HandBack("Trips and disarms are left to the game system.", expected=True)

    place, notes = report.attacker.place, list(fighter.body.notes if fighter else [GONE])
    scale = feet_per_unit(place.units) if place else None
    if place and report.moved and scale is None:
        notes.append(f"Heft cannot read the scene's unit “{place.units}”, so there is no stumble.")
    # Out of its turn, a token's movement record is still that of its last turn.
    moved = 0 if turn.out_of_turn else round(max(0, report.moved) * (scale or 0))
    attacker = fighter.attacker(moved) if fighter else Attacker()
    return D20Facts(
        rules=rules,
        attacker=attacker,
        player=report.attacker.player,
        weight_notes=(*notes, *thrown_weight.feat_notes(attacker)),
        sneak=fighter.sheet.sneak if fighter else None,
        place=place,
        heading=report.heading,
        prone=report.attacker.prone is not None,
        floored=still_prone_from(world, report.attacker) is not None,
        weapon=use.weapon,
        charge=use.charge,
        rolls=rolls,
        aimed=tuple(dict.fromkeys(target.uuid for target in report.targets)),
        bypass=use.bypass,
    )
