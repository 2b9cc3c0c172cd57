"""One world as it is now: settings, clock and roster. Every change is written through."""

from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from heft.ledger import Ledger
from heft.ledger.worlds import StanceRow, WorldRow
from heft.referee import turns
from heft.referee.messages import Clock, Creature, SelfTest
from heft.referee.settings import RosterEntry, Settings
from heft.referee.turns import Expiry, Visit
from heft.sheets import systems

_NO_ENTRY = RosterEntry()


class State(BaseModel):
    """`counter` counts receipts, and `confirmed` is the count that the world is known to have
    stored. `restored` says which of the two went back to a backup, until the GM has chosen."""

    clock: Clock = Clock()
    turns_counted: int = 0
    visits: dict[str, tuple[Visit, ...]] = {}
    counter: int = 0
    confirmed: int = 0
    restored: Literal["world", "ledger"] | None = None
    self_test: SelfTest | None = None


class World:
    def __init__(self, ledger: Ledger, row: WorldRow) -> None:
        self.ledger = ledger
        self.id, self.title, self.system = row.id, row.title, row.system
        self.settings = Settings.model_validate_json(row.settings)
        self.state = State.model_validate_json(row.state)
        self.reader = systems.reader(row.system)
        self.game: str = self.reader.GAME
        self._sheets: dict[str, tuple[dict[str, Any], Any]] = {}
        self.changed: set[str] = set()
        """The attacks that the present transaction has touched, for those who watch."""

    def save(self) -> None:
        settings, state = self.settings.model_dump_json(), self.state.model_dump_json()
        self.ledger.worlds.save(WorldRow(self.id, self.title, self.system, settings, state))

    @cached_property
    def creatures(self) -> dict[str, Creature]:
        stored = self.ledger.worlds.creatures(self.id)
        return {uuid: Creature.model_validate_json(facts) for uuid, facts in stored.items()}

    def see(self, creature: Creature) -> None:
        if self.creatures.get(creature.uuid) != creature:
            self.creatures[creature.uuid] = creature
            self.ledger.worlds.save_creature(self.id, creature.uuid, creature.model_dump_json())

    def keep_only(self, present: tuple[str, ...]) -> None:
        for uuid in self.creatures.keys() - set(present):
            del self.creatures[uuid]
            self.ledger.worlds.delete_creature(self.id, uuid)
        self._sheets = {uuid: self._sheets[uuid] for uuid in self._sheets.keys() & set(present)}

    def sheet(self, creature: Creature) -> Any:
        """The creature as its system's reader reads it."""
        known = self._sheets.get(creature.uuid)
        if known is None or known[0] != creature.sheet:
            known = creature.sheet, self.reader.read_sheet(creature.sheet)
            self._sheets[creature.uuid] = known
        return known[1]

    @cached_property
    def _entries(self) -> dict[str, RosterEntry]:
        stored = self.ledger.worlds.entries(self.id)
        return {subject: RosterEntry.model_validate_json(text) for subject, text in stored.items()}

    def entry(self, subject: str) -> RosterEntry:
        """What is entered for exactly this actor or token."""
        return self._entries.get(subject, _NO_ENTRY)

    def entry_for(self, creature: Creature) -> RosterEntry:
        """What holds for this creature: its own entry over its actor's."""
        own, actor = self._entries.get(creature.uuid), self.entry(creature.actor)
        return actor if own is None or own is actor else own.over(actor)

    def set_entry(self, subject: str, entry: RosterEntry) -> None:
        self._entries[subject] = entry
        self.ledger.worlds.save_entry(self.id, subject, entry.model_dump_json())

    @cached_property
    def _stances(self) -> dict[str, tuple[int, Expiry]]:
        return {
            row.creature: (row.id, Expiry.model_validate_json(row.expiry))
            for row in self.ledger.worlds.open_stances(self.id)
        }

    def stance_of(self, creature: str) -> int | None:
        """A stance runs from a creature's first attack to the start of its next turn."""
        found = self._stances.get(creature)
        return found[0] if found else None

    def open_stance(self, seq: int, expiry: Expiry) -> int:
        """The creature's open stance, or a new one that starts with this attack."""
        # An attack reported long after its turn has no part in the creature's present stance.
        is_open = not expiry.passed(self.state.clock)
        if is_open and (found := self._stances.get(expiry.creature)):
            stance, running = found
            if running.combatant == expiry.combatant:
                return stance
            # A companion recovers with whoever's turn it acted in, which may differ each time.
            self.close_stance(expiry.creature)
        row = StanceRow(seq, expiry.creature, expiry.model_dump_json(), is_open, 0)
        self.ledger.worlds.save_stance(self.id, row)
        if is_open:
            self._stances[expiry.creature] = seq, expiry
        return seq

    def close_stance(self, creature: str) -> None:
        if found := self._stances.pop(creature, None):
            row = self.ledger.worlds.stance(found[0])
            self.ledger.worlds.save_stance(self.id, row._replace(open=False))

    def close_stances(self) -> None:
        for creature in list(self._stances):
            self.close_stance(creature)

    def set_clock(self, clock: Clock) -> None:
        state = self.state
        if clock == state.clock:
            return
        afresh = turns.starting_afresh(state.clock, clock)
        for combat in turns.changed_turns(state.clock, clock):
            state.turns_counted += 1
            visit = Visit(f"turn {state.turns_counted}", combat.round, combat.current)
            state.visits[combat.id] = (*state.visits.get(combat.id, ())[-1:], visit)
        state.visits = {combat.id: state.visits[combat.id] for combat in clock.combats}
        state.clock = clock
        for creature, (_, expiry) in list(self._stances.items()):
            if expiry.passed(clock, afresh):
                self.close_stance(creature)
        self.save()
