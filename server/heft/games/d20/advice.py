"""The table of odds in the GM's attack dialog."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from heft import cards
from heft.games.d20.matchups import Contender
from heft.games.d20.settings import D20World
from heft.odds import wording
from heft.odds.routine import TooLarge
from heft.protocol.messages import Creature, Declared
from heft.rules import smite
from heft.rules.planned import PlannedAttack


def advise(
    world: D20World, attacker: Creature, target: Creature, weapon: str, said: Declared
) -> Callable[[], str]:
    sides = Contender.of(world, attacker), Contender.of(world, target)
    return partial(_table, *sides, weapon, said)


def _as_declared(attack: PlannedAttack, smites: bool, ghost_touch: bool) -> PlannedAttack:
    weapon = attack.weapon.also("ghost_touch") if ghost_touch else attack.weapon
    return replace(attack, weapon=replace(weapon, ignores_dr=weapon.ignores_dr or smites))


def _table(attacker: Contender, target: Contender, weapon: str, said: Declared) -> str:
    def none(why: str) -> str:
        return cards.render("d20/advice.html", advice=None, why=why)

    # A claw is advised as part of all the natural attacks: a fall loses the later ones too.
    routine = next(
        (r for r in attacker.routines if any(a.name == weapon and a.kind == "melee" for a in r)),
        None,
    )
    if routine is None:
        return none("Heft cannot read this attack from the sheet as plain dice")
    if attacker.creature.uuid == target.creature.uuid:
        return none("it has targeted itself")
    sheet = target.fighter.sheet
    smites = (
        target.creature.uuid in said.smite
        and attacker.fighter.rules.edition == "pathfinder"
        and smite.works_on(attacker.attacker.traits, sheet.evil, sheet.good)
    )
    routine = tuple(_as_declared(a, smites, said.ghost_touch and a.name == weapon) for a in routine)
    if unmodelled := sheet.unmodelled:
        return none(f"the target {unmodelled}, which Heft does not model")
    try:
        advice = attacker.advice(routine, target, target.striking(attacker))
    except TooLarge as error:
        return none(str(error))
    return cards.render(
        "d20/advice.html", advice=advice, routine=routine, target=target, wording=wording
    )
