"""What the referee answers to the lease holder's calls."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from heft.protocol.effects import Effect, Frozen
from heft.protocol.receipts import Receipt


class Order(Frozen):
    """One effect to apply, for the attack with this `key`.

    reverses: take back the effect that gave this receipt.
    confirm_only: write nothing, and only say whether it has landed.
    amend_only: a penalty may be corrected, but not created.
    """

    id: str
    key: str
    effect: Effect = Field(discriminator="kind")
    reverses: Receipt | None = None
    confirm_only: bool = False
    amend_only: bool = False

    def to_wire(self) -> dict[str, Any]:
        """One flat object, with the effect's fields among the order's."""
        fields = self.model_dump(mode="json", exclude={"effect"}, exclude_none=True)
        return fields | self.effect.model_dump(mode="json")


class HandedBack(Frozen):
    """Heft leaves the attack to the game system. An `expected` one needs no word to the table."""

    why: str
    expected: bool


class Announcement(Frozen):
    """All of an attack has been written: for the first time, or again after a ruling."""

    key: str
    event: Literal["landed", "changed"]


class PublishedOptions(Frozen):
    """What creatures may declare. `tokens` gives an index into `options` for an actor's unlinked
    tokens, and `creatures` for any other creature, and for a token that differs."""

    options: tuple[dict[str, Any], ...]
    tokens: dict[str, int]
    creatures: dict[str, int]


class Answer(BaseModel):
    """The answer to `sync`, `attack` and `receipts`. Only the fields that were set are sent.

    lease: this tab holds the lease, and may apply the `effects`, which are of one attack.
    more: the effects of a backlog were kept back, and a `sync` will give them.
    counter: the count of receipts, for the world to store.
    notices: faults to tell the GM of, once.
    announcements: the attacks that macros are to hear of, once.
    """

    model_config = ConfigDict(defer_build=True)

    lease: bool
    effects: list[Order]
    more: bool = False
    counter: int | None = None
    declaration_options: PublishedOptions | None = None
    restored: Literal["world", "ledger"] | None = None
    handed_back: HandedBack | None = None
    notices: list[str] | None = None
    announcements: tuple[Announcement, ...] = ()

    def to_wire(self) -> dict[str, Any]:
        fields = self.model_dump(mode="json", exclude_unset=True, exclude={"effects"})
        return fields | {"effects": [order.to_wire() for order in self.effects]}
