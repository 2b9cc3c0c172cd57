"""The table of odds in the GM's attack dialog."""

from collections.abc import Callable
from functools import partial

from heft import cards
from heft.games.d20.matchups import Contender
from heft.games.d20.settings import D20World
from heft.odds import wording
from heft.odds.routine import TooLarge
from heft.protocol.messages import Creature


def advise(world: D20World, attacker: Creature, target: Creature, weapon: str) -> Callable[[], str]:
    return partial(_table, Contender.of(world, attacker), Contender.of(world, target), weapon)


def _table(attacker: Contender, target: Contender, weapon: str) -> str:
    def none(why: str) -> str:
        return cards.render("d20/advice.html", advice=None, why=why)

    # A claw is advised as part of all the natural attacks: a fall loses the later ones too.
    routine = next(
        (r for r in attacker.routines if any(a.name == weapon and a.kind == "melee" for a in r)),
        None,
    )
    if routine is None:
        return none("Heft cannot read this attack from the sheet as plain dice")
    if unmodelled := target.fighter.sheet.unmodelled:
        return none(f"the target {unmodelled}, which Heft does not model")
    try:
        advice = attacker.advice(routine, target, target.striking(attacker))
    except TooLarge as error:
        return none(str(error))
    return cards.render(
        "d20/advice.html", advice=advice, routine=routine, target=target, wording=wording
    )
