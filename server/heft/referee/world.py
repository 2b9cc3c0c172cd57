"""One world as it is now: settings, clock and roster. Every change is written through."""

import json
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from heft.ledger import Ledger
from heft.ledger.worlds import PeriodRow, WorldRow
from heft.protocol.answers import Announcement
from heft.protocol.effects import HitEffect
from heft.protocol.expiry import Expiry
from heft.protocol.messages import Clock, Combat, Creature
from heft.referee import turns
from heft.referee.game import EntryT, Reader, ReaderT_co, SettingsT, System
from heft.referee.stored import salvage, validate
from heft.referee.turns import Visit
from heft.rules.health import Health

if TYPE_CHECKING:
    from heft.referee.record import AnyRecord

SheetT = TypeVar("SheetT")
# For each creature. An attack reports less of a sheet than the roster has, and buffs come and go.
SHEETS_KEPT = 4


class SuspectedRestore(BaseModel):
    """A suspected restore: the open world lacks the receipts counted after `since`, up to `until`.

    first_new: attacks from this one on were made in the doubted world itself.
    played_on: there has been such an attack. A count above `until` is then this world's own.
    earlier: the doubt about the copy that was played in before this one was opened.
    """

    since: int
    until: int
    first_new: int
    played_on: bool = False
    earlier: "SuspectedRestore | None" = None


class WorldState(BaseModel):
    """What the referee remembers of a world between calls.

    visits: the last two turns of each combat.
    counter: how many receipts the ledger has counted. The world is known to have `confirmed`.
    restored: which of the two seems to have gone back to a backup, until the GM has chosen.
    roster_outdated: an earlier release stored its creatures, and no table has described them since.
    """

    clock: Clock = Clock()
    turns_counted: int = 0
    visits: dict[str, tuple[Visit, ...]] = {}
    counter: int = 0
    confirmed: int = 0
    restored: Literal["world", "ledger"] | None = None
    doubt: SuspectedRestore | None = None
    roster_outdated: bool = False


class WorldOf(Generic[SettingsT, EntryT, ReaderT_co]):
    """A world that plays one game. Its settings, roster entries and reader are that game's."""

    def __init__(
        self, ledger: Ledger, row: WorldRow, system: System[SettingsT, EntryT, ReaderT_co]
    ) -> None:
        self.ledger = ledger
        self.id, self.title, self.system = row.id, row.title, row.system
        self.game, self.reader = system.game, system.reader
        self._read(row)
        self._no_entry = self.game.entry(), True
        self._sheets: dict[str, list[tuple[dict[str, Any], Any]]] = {}
        self.options: dict[str, str] = {}
        """What each creature may declare, as JSON. `referee/options.py` keeps it up to date."""
        self.changed: set[str] = set()
        """The attacks that the present transaction has touched, for those who watch."""
        self.reported: dict[str, Creature] = {}
        """The targets that an attack's report has described since the roster last did."""
        self.hits_since_described: dict[str, list[tuple[HitEffect, bool, Health]]] = {}
        """The hits on each creature since a report or the roster last described it: whether each
        was taken back, and what the creature had left after it."""
        self.queues_to_check: set[str] = set()
        """The creatures whose first waiting attack may have to move on, or be judged again."""
        self.newest: AnyRecord | None = None
        """The latest attack as it was first planned, until any attack is stored again."""
        self.notices: list[str] = []
        """What the lease holder has yet to tell the GM, such as a fault."""
        self.announcements: list[Announcement] = []
        """What the lease holder has yet to pass on to macros."""

    def _read(self, row: WorldRow) -> None:
        # Settings that cannot be read stay stored as they are, until the GM saves new ones.
        self._stored_settings = row.settings
        self.settings, self.settings_readable = salvage(self.game.settings, row.settings)
        self.state, _ = salvage(WorldState, row.state)

    def reload(self) -> None:
        """Reads the world again after a rollback, so that memory is not ahead of the ledger."""
        if row := self.ledger.worlds.get(self.id):
            self._read(row)
        self.newest = None
        for cached in ("_roster", "_entries", "_periods", "outdated_options"):
            vars(self).pop(cached, None)

    def configure(self, values: dict[str, Any]) -> None:
        """Sets these settings. Raises ValidationError."""
        self.settings = validate(self.game.settings, asdict(self.settings) | values)
        self._stored_settings, self.settings_readable = json.dumps(asdict(self.settings)), True
        self.outdated_options.update(self.creatures)
        self.save()

    def save(self) -> None:
        settings, state = self._stored_settings, self.state.model_dump_json()
        self.ledger.worlds.save(WorldRow(self.id, self.title, self.system, settings, state))

    @cached_property
    def _roster(self) -> tuple[dict[str, Creature], set[str]]:
        creatures, unreadable = {}, set()
        for uuid, facts in self.ledger.worlds.creatures(self.id).items():
            try:
                creatures[uuid] = Creature.model_validate_json(facts)
            except ValidationError:
                unreadable.add(uuid)
        return creatures, unreadable

    @property
    def creatures(self) -> dict[str, Creature]:
        return self._roster[0]

    @property
    def unreadable_creatures(self) -> set[str]:
        """Those whose stored row no longer parses. The table's next description replaces it."""
        return self._roster[1]

    @cached_property
    def outdated_options(self) -> set[str]:
        """The creatures whose `options` may have changed."""
        return self.creatures.keys() | self.options.keys()

    def update_creature(self, creature: Creature) -> bool:
        """True if the roster did not have it so already."""
        self._forget_report_and_hits(creature.uuid)
        if self.creatures.get(creature.uuid) == creature:
            return False
        self.unreadable_creatures.discard(creature.uuid)
        self.creatures[creature.uuid] = creature
        self.outdated_options.add(creature.uuid)
        self.ledger.worlds.save_creature(self.id, creature.uuid, creature.model_dump_json())
        return True

    def note_reported(self, creature: Creature) -> None:
        self._forget_report_and_hits(creature.uuid)
        self.reported[creature.uuid] = creature

    def _forget_report_and_hits(self, uuid: str) -> None:
        self.reported.pop(uuid, None)
        self.hits_since_described.pop(uuid, None)

    def remove_creature(self, uuid: str) -> None:
        self._forget_report_and_hits(uuid)
        self.outdated_options.add(uuid)
        self.creatures.pop(uuid, None)
        self.unreadable_creatures.discard(uuid)
        self._sheets.pop(uuid, None)
        self.ledger.worlds.delete_creature(self.id, uuid)

    def sheet(self: "WorldOf[Any, Any, Reader[SheetT]]", creature: Creature) -> SheetT:
        """The creature as its system's reader reads it."""
        known: list[tuple[dict[str, Any], SheetT]] = self._sheets.setdefault(creature.uuid, [])
        for raw, sheet in known:
            if raw == creature.sheet:
                return sheet
        sheet = self.reader.read_sheet(creature.sheet)
        known[:] = [(creature.sheet, sheet), *known[: SHEETS_KEPT - 1]]
        return sheet

    @cached_property
    def _entries(self) -> dict[str, tuple[EntryT, bool]]:
        stored = self.ledger.worlds.entries(self.id)
        return {subject: salvage(self.game.entry, text) for subject, text in stored.items()}

    def entry(self, subject: str) -> EntryT:
        """What is entered for exactly this actor or token."""
        return self._entries.get(subject, self._no_entry)[0]

    def entries(self) -> list[tuple[str, EntryT]]:
        """Every entry, with its actor or token."""
        return [(subject, entry) for subject, (entry, _) in self._entries.items()]

    def entry_readable(self, subject: str) -> bool:
        return self._entries.get(subject, self._no_entry)[1]

    def entry_for(self, creature: Creature) -> EntryT:
        """What holds for this creature: its own entry over its actor's."""
        actor = self.entry(creature.actor)
        if creature.uuid == creature.actor or creature.uuid not in self._entries:
            return actor
        return self.entry(creature.uuid).over(actor)

    def set_entry(self, subject: str, entry: EntryT) -> None:
        self._entries[subject] = entry, True
        concerned = (c.uuid for c in self.creatures.values() if subject in (c.uuid, c.actor))
        self.outdated_options.update(concerned)
        # A count of images may be what an attack waits for.
        self.queues_to_check.add(subject)
        self.ledger.worlds.save_entry(self.id, subject, entry.model_dump_json())

    @cached_property
    def _periods(self) -> dict[str, tuple[int, Expiry]]:
        periods = {}
        for row in self.ledger.worlds.open_periods(self.id):
            with suppress(ValidationError):
                periods[row.creature] = row.id, Expiry.model_validate_json(row.expiry)
        return periods

    @property
    def open_periods(self) -> tuple[int, ...]:
        return tuple(period for period, _ in self._periods.values())

    def period_of(self, creature: str) -> int | None:
        """The creature's open period, which runs from its first attack until its next turn."""
        found = self._periods.get(creature)
        return found[0] if found else None

    def open_period(self, seq: int, expiry: Expiry) -> int:
        """The creature's open period, or a new one that starts with this attack."""
        # An attack reported long after its turn has no part in the creature's present period.
        is_open = not expiry.passed(self.state.clock)
        if is_open and (found := self._periods.get(expiry.creature)):
            period, running = found
            if (running.combatant, running.round) == (expiry.combatant, expiry.round):
                return period
            # A companion recovers with whoever's turn it acted in, which may differ each time.
            # One that acts ahead of its place has begun its next turn.
            self.close_period(expiry.creature)
        row = PeriodRow(seq, expiry.creature, expiry.model_dump_json(), is_open, 0)
        self.ledger.worlds.save_period(self.id, row)
        if is_open:
            self._periods[expiry.creature] = seq, expiry
        return seq

    def close_period(self, creature: str) -> None:
        if found := self._periods.pop(creature, None):
            self.ledger.worlds.close_period(found[0])

    def close_periods(self) -> None:
        for creature in list(self._periods):
            self.close_period(creature)

    def _visit(self, combat: Combat) -> None:
        state = self.state
        state.turns_counted += 1
        visit = Visit(f"turn {state.turns_counted}", combat.round, combat.current)
        state.visits[combat.id] = (*state.visits.get(combat.id, ())[-1:], visit)

    def restart_turns(self) -> None:
        """From here on, no earlier attack counts as part of the present turn or period."""
        self.close_periods()
        for combat in self.state.clock.combats:
            self._visit(combat)
        self.save()

    def set_clock(self, clock: Clock) -> None:
        state = self.state
        if clock == state.clock:
            return
        afresh = turns.starting_afresh(state.clock, clock)
        changed = turns.changed_turns(state.clock, clock)
        for combat in clock.combats:
            if combat in changed or not state.visits.get(combat.id):
                self._visit(combat)
        state.visits = {combat.id: state.visits[combat.id] for combat in clock.combats}
        state.clock = clock
        for creature, (_, expiry) in list(self._periods.items()):
            if expiry.passed(clock, afresh):
                self.close_period(creature)
        self.save()


World = WorldOf[Any, Any, Any]
"""A world of any game."""
