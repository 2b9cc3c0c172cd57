"""Routines from before Heft counted defences, when the game system reduced their damage.

One stays as it was stored, and wants only the effects that it had, until the GM acts on it.
"""

from dataclasses import replace

from pydantic import ValidationError

from heft.errors import Refused
from heft.games.d20.edits import NO_EDIT
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.readings import described
from heft.games.d20.settings import D20World
from heft.games.d20.stored import StoredRoutine
from heft.protocol.effects import KINDS, Effect
from heft.referee.effects import EffectLog, Wanted
from heft.rules.attack import Outcome
from heft.rules.d20 import Attack, Damage
from heft.rules.defences import NO_DEFENCES, Defences, wielded
from heft.sheets.vocabulary import damage_types


def as_planned(effect_log: EffectLog, *kinds: type[Effect]) -> Wanted:
    """The effects of these kinds that would be in force, had all that is planned landed."""
    wanted = effect_log.as_they_are(*kinds)
    for one in effect_log.history:
        if one.row.state in ("pending", "failed") and KINDS[one.row.kind] in kinds:
            wanted.pop(one.row.slot, None)
            wanted |= {} if one.row.reverses else {one.row.slot: one.effect}
    return wanted


def _in_the_roster(world: D20World, uuid: str) -> D20Fighter | None:
    creature = described(world, uuid)
    try:
        return D20Fighter.of(world, creature) if creature else None
    except ValidationError:
        return None


def meet_present_defences(record: StoredRoutine, world: D20World) -> None:
    """Gives its targets the defences that their sheets have now. Raises Refused."""
    edits, facts = record.edits, record.facts
    met = {edits.get(n, NO_EDIT).target or facts.aim_of(roll) for n, roll in enumerate(facts.rolls)}
    defenders = dict(record.defenders)
    for uuid, defender in record.defenders.items():
        if fighter := _in_the_roster(world, uuid):
            sheet, creature = fighter.sheet, fighter.creature
            target = replace(defender.target, defences=sheet.defences)
            present = {"target": target, "actor": creature.actor, "max_hp": sheet.max_hp}
            defenders[uuid] = defender.model_copy(update=present | {"read": "defences later"})
        elif uuid in met:
            raise Refused(
                f"This attack is from before Heft counted defences, and Heft has no sheet for "
                f"{defender.name} to read them from. View its scene in Foundry, or undo the attack."
            )
    attacker = _in_the_roster(world, record.attacker)
    own = attacker.sheet.defences if attacker else NO_DEFENCES
    rolls = (roll.model_copy(update={"attack": _attack(roll.attack, own)}) for roll in facts.rolls)
    actor = attacker.creature.actor if attacker else facts.actor
    record.facts = facts.model_copy(update={"rolls": tuple(rolls), "actor": actor})
    record.former = [(circumstances, _outcome(outcome)) for circumstances, outcome in record.former]
    for line in record.lines:
        line.outcome = line.outcome and _outcome(line.outcome)
    record.defenders, record.lacks_defences = defenders, False


# Such a routine has the game system's own ids for its damage types.


def _damage(damage: Damage) -> Damage:
    extras = tuple(replace(extra, types=damage_types(*extra.types)) for extra in damage.extras)
    return replace(damage, types=damage_types(*damage.types), extras=extras)


def _attack(attack: Attack, wielder: Defences) -> Attack:
    return replace(
        attack,
        damage=_damage(attack.damage),
        further_arrows=tuple(map(_damage, attack.further_arrows)),
        weapon=wielded(attack.weapon, wielder),
    )


def _outcome(outcome: Outcome) -> Outcome:
    hits = (
        replace(hit, parts=tuple(replace(p, types=damage_types(*p.types)) for p in hit.parts))
        for hit in outcome.hits
    )
    return replace(outcome, hits=tuple(hits))
