"""Reading a routine's sheets again, when the GM has put one right since the roll."""

from collections.abc import Collection, Mapping

from heft.errors import Refused
from heft.games.d20.defenders import Defender, read_later
from heft.games.d20.facts import D20Facts
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.protocol.effects import Frozen
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker
from heft.rules.dice import Dice


class Reading(Frozen):
    """All that a routine takes from the sheets of its attacker and its targets."""

    attacker: Attacker
    weight_notes: tuple[str, ...]
    sneak: Dice | None
    defenders: dict[str, Defender]

    @classmethod
    def of(cls, facts: D20Facts, defenders: Mapping[str, Defender]) -> "Reading":
        return cls(
            attacker=facts.attacker,
            weight_notes=facts.weight_notes,
            sneak=facts.sneak,
            defenders=dict(defenders),
        )

    def over(self, facts: D20Facts) -> D20Facts:
        return facts.model_copy(update={k: v for k, v in self if k != "defenders"})


def read_again(
    world: D20World, present: Reading, attacker: str, seq: int, open_periods: Collection[int]
) -> Reading:
    """The sheets as they are now, for attack `seq`. One that is gone stays as it was."""
    defenders = {
        uuid: _defender_again(world, uuid, defender, seq, open_periods)
        for uuid, defender in present.defenders.items()
    }
    reading = present.model_copy(update={"defenders": defenders})
    if creature := world.creatures.get(attacker):
        fighter = D20Fighter.of(world, creature)
        again = fighter.attacker(present.attacker.moved)
        if (again, fighter.sheet.sneak) != (present.attacker, present.sneak):
            notes = (*fighter.body.notes, *thrown_weight.feat_notes(again))
            reading = Reading(
                attacker=again, weight_notes=notes, sneak=fighter.sheet.sneak, defenders=defenders
            )
    if reading == present:
        raise Refused("Heft has read the sheets again, and nothing that matters has changed.")
    return reading


def _defender_again(
    world: D20World, uuid: str, present: Defender, seq: int, open_periods: Collection[int]
) -> Defender:
    if uuid not in world.creatures:
        return present
    periods = open_periods if present.period is None else (present.period,)
    again = read_later(world, world.creatures[uuid], seq, periods, "again")
    # Today's hit points have this very attack in them.
    again = again.model_copy(update={"health": present.health})
    return present if again.target == present.target else again
