"""A table's part of the protocol, played in Heft's own process.

Its creatures are in the ledger too, so a change, its effects and their receipts are stored in one
transaction: nothing can land twice, or land without its receipt.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, ClassVar, Generic, TypeVar

from heft import __version__
from heft.errors import Refused, Stale
from heft.practice.bout import BasePlan, Bout, bout_of
from heft.practice.encounter import Encounter, FigureT, new_id
from heft.practice.tables import GAMES, UID, world_name
from heft.practice.typed import Faults, Form, Reading, checked_weight, read_name, whole
from heft.protocol.messages import (
    Audience,
    Clock,
    Creature,
    Delivered,
    Hello,
    Receipt,
    Report,
    Sync,
)
from heft.referee.connections import Connection
from heft.referee.referee import Referee

PlanT = TypeVar("PlanT", bound=BasePlan[Any])
Order = dict[str, Any]
DONE = Receipt(status="done")
SKIPPED = Receipt(status="skipped")
GONE = Receipt(status="failed", reason="That creature is no longer at the table.")


class BaseTable(ABC, Generic[FigureT, PlanT]):
    """Each game adds its creatures, its rolls and its own effects."""

    encounter_type: type[Encounter[FigureT]]
    choices: ClassVar[dict[str, Any]]
    """What the lists in a creature's form offer."""

    def __init__(self, referee: Referee, system: str) -> None:
        self.referee = referee
        hello = Hello(
            tab=UID,
            user="gm",
            world=world_name(system),
            uid=UID,
            title=f"Practice: {GAMES[system][0]}",
            system=system,
            system_version="",
            foundry_version="",
            module_version=__version__,
        )
        self.id = hello.world_id
        self._connection = Connection(self.id, hello)
        self._busy = False

    @abstractmethod
    def sample(self) -> list[FigureT]:
        """The creatures of a new table, in the order of their turns."""

    @abstractmethod
    def describe(self, figure: FigureT) -> Creature:
        """As the game system's adapter would."""

    @abstractmethod
    def own_fields(self, figure: FigureT | None) -> dict[str, str]:
        """The text of this game's part of a creature's form; with none, that of a new one."""

    @abstractmethod
    def read_figure(self, reading: Reading, common: dict[str, Any], old: FigureT | None) -> FigureT:
        """`common` holds the fields that every game's creatures have, already read."""

    @abstractmethod
    def read_plan(self, bout: Bout[FigureT], in_turn: bool, options: dict[str, Any]) -> PlanT:
        """`options` is what the referee lets the attacker declare."""

    @abstractmethod
    def attack(self, encounter: Encounter[FigureT], plan: PlanT, key: str) -> None:
        """Rolls the attack, and reports it."""

    @abstractmethod
    def affect(self, figure: FigureT, order: Order) -> Receipt:
        """Applies one of this game's own effects."""

    def subject(self, order: Order) -> str:
        """The id of the creature that an effect is for."""
        return str(order.get("creature") or order["token"])

    def expire(self, encounter: Encounter[FigureT], before: Clock) -> None:
        """Ends whatever has run out since the clock read `before`."""

    # What the GM does.

    def look(self) -> Encounter[FigureT]:
        ledger = self.referee.ledger
        with ledger.lock:
            with ledger.transaction():
                stored, behind = ledger.practice.get(self.id), ledger.effects.pending(self.id, 1)
            if stored and not behind and self.referee.connections.get(self.id):
                return self.encounter_type.model_validate_json(stored)
            with self._playing() as encounter:
                return encounter

    def plan(self, encounter: Encounter[FigureT], form: Form) -> PlanT | None:
        """The attack that a form asks for, with a likely choice for whatever it leaves open."""
        if (bout := bout_of(encounter, form)) is None:
            return None
        with self.referee.reading(self.id) as world:
            options = world.game.declaration_options(world, self.describe(bout.attacker))
        return self.read_plan(bout, bout.attacker is encounter.current, options or {})

    def roll(self, form: Form) -> None:
        """A form carries its attack's key, so one that is sent twice rolls once."""
        key = form.get("key", "")
        with self._playing() as encounter:
            if self.referee.ledger.attacks.seq_of(self.id, key):
                return
            plan = self.plan(encounter, form)
            if not (plan and plan.as_chosen and re.fullmatch("[0-9a-f]{16}", key)):
                raise Stale("The table has changed since you chose. Check, and roll again.")
            if plan.faults:
                raise Faults(plan.faults)
            self.attack(encounter, plan, key)

    def step(self, turns: int) -> None:
        with self._playing() as encounter:
            encounter.step(turns)

    def stand_up(self, figure_id: str) -> None:
        with self._playing() as encounter:
            encounter.get(figure_id).prone = None

    def mend(self, figure_id: str) -> None:
        with self._playing() as encounter:
            encounter.get(figure_id).mend()

    def as_form(self, figure: FigureT | None) -> dict[str, str]:
        form = self.own_fields(figure)
        if figure:
            form |= {"name": figure.name, "weight": figure.weight}
            form |= {"initiative": str(figure.initiative)}
            form |= {"player": "on"} if figure.player else {}
        return form

    def save(self, figure_id: str | None, form: Form) -> None:
        """Changes a creature, or without an id adds one."""
        with self._playing() as encounter:
            old = encounter.get(figure_id) if figure_id else None
            reading = Reading(form)
            common = {
                "name": reading.required("name", read_name, ""),
                "player": "player" in form,
                "initiative": reading.optional("initiative", whole(-99, 999), 0),
                "weight": reading.optional("weight", checked_weight, ""),
            }
            if any(one.name == common["name"] for one in encounter.figures if one is not old):
                reading.faults["name"] = "Another creature has this name. Add a number to it."
            figure = self.read_figure(reading, common, old)
            reading.finish()
            encounter.put(figure)

    def remove(self, figure_id: str) -> None:
        with self._playing() as encounter:
            encounter.remove(figure_id)

    def reset(self) -> None:
        """Back to the sample encounter and an empty feed. The rules stay as they were chosen."""
        with self.referee.transaction(self.id):
            self.look()
            with self.referee.reading(self.id) as world:
                settings = asdict(world.settings)
            self.referee.forget(self.id)
            self.look()
            self.referee.configure(self.id, settings)

    def catch_up(self) -> None:
        """Applies what a ruling has left to do."""
        with self.referee.ledger.lock:
            if not self._busy:
                self.look()

    # What a game's `attack` does.

    def give_turn(self, encounter: Encounter[FigureT], figure: FigureT) -> None:
        """Goes forward to this creature's turn, through every turn between."""
        while encounter.current is not figure:
            encounter.step(1)
            self._sync(encounter)

    def report(
        self, encounter: Encounter[FigureT], key: str, bout: Bout[FigureT], **facts: Any
    ) -> None:
        report = Report(
            key=key,
            audience=Audience(),
            turn=encounter.stamp(),
            attacker=self.describe(bout.attacker),
            targets=(self.describe(bout.target),),
            **self._call(encounter),
            **facts,
        )
        answer = self.referee.report(self._connection, report).to_wire()
        if handed_back := answer.get("handed_back"):
            raise Refused(handed_back["why"])
        self._drain(encounter, answer)
        self._sync(encounter)

    # The protocol.

    @contextmanager
    def _playing(self) -> Iterator[Encounter[FigureT]]:
        ledger = self.referee.ledger
        with self.referee.transaction(self.id):
            self._busy = True
            try:
                stored = ledger.practice.get(self.id)
                if not stored or not self.referee.connections.get(self.id):
                    self.referee.join(self._connection)
                if stored:
                    encounter = self.encounter_type.model_validate_json(stored)
                else:
                    encounter = self.encounter_type(figures=self.sample())
                self._sync(encounter)
                yield encounter
                self._sync(encounter)
                ledger.practice.save(self.id, encounter.model_dump_json())
            finally:
                self._busy = False

    def _call(self, encounter: Encounter[FigureT]) -> dict[str, Any]:
        # This world and its ledger are one file, so neither can go back without the other.
        with self.referee.reading(self.id) as world:
            return {"clock": encounter.clock(), "counter": world.state.counter}

    def _sync(self, encounter: Encounter[FigureT]) -> None:
        with self.referee.reading(self.id) as world:
            self.expire(encounter, world.state.clock)
        creatures = tuple(map(self.describe, encounter.figures))
        present = tuple(creature.uuid for creature in creatures)
        sync = Sync(creatures=creatures, present=present, **self._call(encounter))
        self._drain(encounter, self.referee.sync(self._connection, sync).to_wire())

    def _drain(self, encounter: Encounter[FigureT], answer: dict[str, Any]) -> None:
        while answer["effects"]:
            order = answer["effects"][0]
            receipt = self._apply(encounter, order)
            delivered = Delivered(
                key=order["key"], effect=order["id"], receipt=receipt, **self._call(encounter)
            )
            answer = self.referee.deliver(self._connection, delivered).to_wire()

    def _apply(self, encounter: Encounter[FigureT], order: Order) -> Receipt:
        # No system's button can claim a roll here, and the feed draws each card from its record.
        if order["kind"] in ("claim", "card"):
            return DONE
        figure = encounter.find(self.subject(order))
        if figure is None:
            return GONE if order["kind"] in ("assess", "hit") else SKIPPED
        if order["kind"] != "prone":
            return self.affect(figure, order)
        if reverses := order.get("reverses"):
            # Only from the very fall that Heft gave it.
            if figure.prone != reverses["mark"]:
                return SKIPPED
            figure.prone = None
            return DONE
        if figure.prone or order["confirm_only"]:
            return SKIPPED
        figure.prone = new_id()
        return Receipt(status="done", mark=figure.prone)


AnyTable = BaseTable[Any, Any]
