"""When "until its next turn" has passed. module/gm/expiry.js makes the same comparison."""

from heft.protocol.messages import Clock, Combat
from heft.sheets.raw import Raw


class Expiry(Raw):
    """When a period ends: at `combatant`'s turn in `round`, or outside combat at `until_time`.

    The table gets this with each AC penalty, and ends the penalty itself. `early`: the creature
    acted ahead of its own place in `since_round`, so that place ends nothing.

    Outside combat the game's clock may stand still, so the period is over at `deadline` too. That
    is real time, in seconds since 1970, which `passed` leaves to whoever knows the time.
    """

    creature: str
    since_time: float
    until_time: float
    combat: str | None = None
    combatant: str | None = None
    since_round: int = 0
    round: int = 0
    early: bool = False
    deadline: float | None = None

    def passed(self, clock: Clock, afresh: frozenset[str] = frozenset()) -> bool:
        """Whether the period is over by this clock.

        `afresh` is what `starting_afresh` gives since the clock was last read.
        """
        combat = find_combat(clock, self.combat) if self.combat else None
        is_spent = self.early and combat is not None and combat.round == self.since_round
        if self.creature in afresh and not is_spent:
            return True
        if self.combat is None:
            return not self.since_time <= clock.time < self.until_time
        bearer = position_in(combat, self.combatant) if combat else None
        if combat is None or bearer is None or combat.round < self.since_round:
            return True
        now = position_in(combat, combat.current)
        return (combat.round, -1 if now is None else now) >= (self.round, bearer)


def find_combat(clock: Clock, combat: str) -> Combat | None:
    return next((found for found in clock.combats if found.id == combat), None)


def position_in(combat: Combat, combatant: str | None) -> int | None:
    return next((n for n, entry in enumerate(combat.order) if entry.id == combatant), None)
