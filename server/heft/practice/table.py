"""A practice table: it plays the module's part of the protocol, in Heft's own process.

Its creatures are in the ledger too, so a change, its effects and their receipts are stored in one
transaction: nothing can land twice, or land without its receipt.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Generic

from pydantic import ValidationError

from heft import __version__
from heft.errors import Refused
from heft.practice.encounter import Encounter, Figure, FigureT, new_id
from heft.protocol.answers import Answer, Order
from heft.protocol.effects import CardEffect, ClaimEffect, ProneEffect
from heft.protocol.messages import Audience, Clock, Creature, Hello, Report, Sync
from heft.protocol.receipts import Delivered, Receipt
from heft.referee.connections import Connection
from heft.referee.game import AnySystem
from heft.referee.referee import Referee

# Foundry gives a world sixteen random characters here, so none of its worlds has these ids.
UID = "table"
DONE = Receipt(status="done")
SKIPPED = Receipt(status="skipped")


class UnreadableTable(Refused):
    """A stored encounter no longer parses. Its row is kept until the table is reset."""

    def __init__(self) -> None:
        super().__init__("Heft can no longer read this table’s creatures. Reset it to play on.")


def world_id(system_id: str) -> str:
    return f"practice-{system_id.lower()}.{UID}"


class PracticeTable(ABC, Generic[FigureT]):
    """Each game adds its creatures, its rolls and its own effects."""

    encounter_type: type[Encounter[FigureT]]

    def __init__(self, referee: Referee, system_id: str, name: str) -> None:
        self.referee = referee
        self.id = world_id(system_id)
        self.system = self.own_system(referee.systems[system_id.lower()])
        referee.own_systems[self.id] = self.system
        hello = Hello(
            tab=UID,
            user="gm",
            world=self.id.removesuffix(f".{UID}"),
            uid=UID,
            title=f"Practice: {name}",
            system=system_id,
            system_version="",
            foundry_version="",
            module_version=__version__,
        )
        self._connection = Connection(self.id, hello)
        self._busy = False

    @abstractmethod
    def own_system(self, foundry: AnySystem) -> AnySystem:
        """The same game as this Foundry system's, with a reader of the table's own creatures."""

    @abstractmethod
    def sample(self) -> list[FigureT]:
        """The creatures of a new table, in the order of their turns."""

    @abstractmethod
    def describe(self, figure: FigureT) -> Creature:
        """The creature as the referee is told of it."""

    @abstractmethod
    def apply(self, encounter: Encounter[FigureT], order: Order) -> Receipt:
        """Applies one of this game's own effects."""

    def expire(self, encounter: Encounter[FigureT], before: Clock) -> None:
        """Ends whatever has run out since the clock read `before`."""

    # What the GM does.

    def encounter(self) -> Encounter[FigureT]:
        """The table as it stands, after any effects that were pending."""
        ledger = self.referee.ledger
        with ledger.lock:
            with ledger.transaction():
                stored, behind = ledger.practice.get(self.id), ledger.effects.pending(self.id, 1)
            if stored and not behind and self.referee.connections.get(self.id):
                return self._parse(stored)
            with self.transaction() as encounter:
                return encounter

    def _parse(self, stored: str) -> Encounter[FigureT]:
        try:
            return self.encounter_type.model_validate_json(stored)
        except ValidationError as error:
            raise UnreadableTable from error

    def declaration_options(self, figure: FigureT) -> dict[str, Any]:
        """What the referee lets this creature declare before a roll."""
        with self.referee.reading(self.id) as world:
            return world.game.declaration_options(world, self.describe(figure)) or {}

    def has_attack(self, key: str) -> bool:
        with self.referee.ledger.transaction():
            return self.referee.ledger.attacks.seq_of(self.id, key) is not None

    def step(self, turns: int) -> None:
        with self.transaction() as encounter:
            encounter.step(turns)

    def stand_up(self, figure_id: str) -> None:
        with self.transaction() as encounter:
            encounter.get(figure_id).prone = None

    def heal(self, figure_id: str) -> None:
        with self.transaction() as encounter:
            encounter.get(figure_id).heal()

    def remove(self, figure_id: str) -> None:
        with self.transaction() as encounter:
            encounter.remove(figure_id)

    def reset(self) -> None:
        """Back to the sample encounter and an empty feed. The rules stay as they were chosen."""
        with self.referee.transaction(self.id):
            settings = {}
            if self.referee.ledger.worlds.get(self.id):
                with self.referee.reading(self.id) as world:
                    settings = asdict(world.settings)
            self.referee.forget(self.id)
            self.encounter()
            self.referee.configure(self.id, settings)

    def catch_up(self) -> None:
        """Applies what a ruling has left to do."""
        with self.referee.ledger.lock:
            if not self._busy:
                self.encounter()

    # The steps of an attack.

    def advance_to(self, encounter: Encounter[FigureT], figure: FigureT) -> None:
        """Goes forward to this creature's turn, through every turn between."""
        while encounter.current is not figure:
            encounter.step(1)
            self._sync(encounter)

    def report(
        self,
        encounter: Encounter[FigureT],
        key: str,
        attacker: FigureT,
        target: FigureT,
        **facts: Any,
    ) -> None:
        report = Report(
            key=key,
            audience=Audience(),
            turn=encounter.stamp(),
            attacker=self.describe(attacker),
            targets=(self.describe(target),),
            **self._call_fields(encounter),
            **facts,
        )
        answer = self.referee.report(self._connection, report)
        if handed_back := answer.handed_back:
            raise Refused(handed_back.why)
        self._drain(encounter, answer)
        self._sync(encounter)

    # The protocol.

    @contextmanager
    def transaction(self) -> Iterator[Encounter[FigureT]]:
        """Gives the encounter to change, and stores it together with all that followed."""
        ledger = self.referee.ledger
        with self.referee.transaction(self.id):
            self._busy = True
            try:
                stored = ledger.practice.get(self.id)
                if not stored or not self.referee.connections.get(self.id):
                    self.referee.join(self._connection)
                if stored:
                    encounter = self._parse(stored)
                else:
                    encounter = self.encounter_type(figures=self.sample())
                self._sync(encounter)
                yield encounter
                self._sync(encounter)
                ledger.practice.save(self.id, encounter.model_dump_json())
            finally:
                self._busy = False

    def _call_fields(self, encounter: Encounter[FigureT]) -> dict[str, Any]:
        # This world and its ledger are one file, so neither can go back without the other.
        with self.referee.reading(self.id) as world:
            return {"clock": encounter.clock(), "counter": world.state.counter}

    def _sync(self, encounter: Encounter[FigureT]) -> None:
        with self.referee.reading(self.id) as world:
            self.expire(encounter, world.state.clock)
        creatures = tuple(map(self.describe, encounter.figures))
        present = tuple(creature.uuid for creature in creatures)
        sync = Sync(creatures=creatures, present=present, **self._call_fields(encounter))
        self._drain(encounter, self.referee.sync(self._connection, sync))

    def _drain(self, encounter: Encounter[FigureT], answer: Answer) -> None:
        while answer.effects:
            receipts = {order.id: self._apply(encounter, order) for order in answer.effects}
            key = answer.effects[0].key
            delivered = Delivered(key=key, receipts=receipts, **self._call_fields(encounter))
            answer = self.referee.deliver(self._connection, delivered)

    def _apply(self, encounter: Encounter[FigureT], order: Order) -> Receipt:
        match order.effect:
            # No system's button can claim a roll here, and the feed draws cards from the records.
            case ClaimEffect() | CardEffect():
                return DONE
            case ProneEffect(creature=creature):
                figure = encounter.find(creature)
                return _prone(figure, order) if figure else SKIPPED
        return self.apply(encounter, order)


def _prone(figure: Figure, order: Order) -> Receipt:
    if order.reverses:
        # It may have stood up and fallen again since.
        if figure.prone != order.reverses.mark:
            return SKIPPED
        figure.prone = None
        return DONE
    if figure.prone or order.confirm_only:
        return SKIPPED
    figure.prone = new_id()
    return Receipt(status="done", mark=figure.prone)


AnyTable = PracticeTable[Any]
