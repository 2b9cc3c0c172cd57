"""A routine's targets, as they stood when it was rolled."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from heft.games.d20 import defence
from heft.games.d20.defence import DefenceChanges
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.protocol.effects import Frozen
from heft.protocol.messages import Creature, Report
from heft.referee import history
from heft.rules.d20 import Target
from heft.rules.health import Health
from heft.sheets.raw import HandBack

Read = Literal["at the roll", "later", "again"]
"""When a sheet was read: `later` for a target that a ruling gave, `again` at the GM's request."""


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
    read: Read = "at the roll"

    @property
    def note(self) -> str | None:
        """Tells the GM which AC was used, if it is not simply the one at the roll."""
        if self.read == "at the roll":
            return None
        when = "it was made the target" if self.read == "later" else "you had it read again"
        return (
            f"{self.name}'s defence is from its sheet as it was when {when}, with any Thrown "
            "Weight penalty, fall or charge as at the roll."
        )


def _read(world: D20World, creature: Creature, period: int | None, own: DefenceChanges) -> Defender:
    fighter = D20Fighter.of(world, creature)
    if unmodelled := fighter.sheet.unmodelled:
        raise HandBack(f"The target {unmodelled}, which Heft does not model.")
    return Defender(
        name=creature.name,
        player=creature.player,
        hidden=bool(creature.place and creature.place.hidden) and not creature.player,
        target=fighter.target(own.charged),
        health=fighter.sheet.health,
        period=period,
        defence_changes=own,
    )


def read_at_the_roll(world: D20World, creature: Creature, report: Report, seq: int) -> Defender:
    uuid = creature.uuid
    period = (
        defence.period_during(world, uuid, report.turn) if report.away else world.period_of(uuid)
    )
    return _read(world, creature, period, defence.defence_changes_before(world, uuid, period, seq))


def read_later(
    world: D20World, creature: Creature, seq: int, open_periods: Collection[int], read: Read
) -> Defender:
    """Today's sheet, with what Heft knows of the moment of attack `seq` and its `open_periods`."""
    uuid, periods = creature.uuid, world.ledger.worlds
    period = next((one for one in open_periods if periods.period(one).creature == uuid), None)
    then = defence.defence_changes_before(world, uuid, period, seq)
    now = defence.defence_changes(history.this_period(world, uuid))
    if (fall := defence.still_prone_from(world, creature)) and fall.seq > seq:
        now = replace(now, prone=True)
    today = _read(world, creature, period, now)
    target = defence.with_changes(today.target, now, then)
    return today.model_copy(update={"target": target, "defence_changes": then, "read": read})
