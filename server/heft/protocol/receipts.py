"""A table's account of the effects that it was given."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from heft.complaints import complaint
from heft.protocol.messages import Call, Id, Ids, Key, Point, Reason
from heft.sheets.raw import HitPoints, Raw, Unread

# Well past the longest routine, in which every attack looses several arrows.
MAX_RECEIPTS = 1000


class Receipt(Raw):
    """What an effect really changed.

    skipped: there was nothing to do. failed: it could not be done, and nothing changed.
    unconfirmed: it may or may not have been done. refused: the attack was already handed back.
    """

    status: Literal["done", "skipped", "failed", "unconfirmed", "refused"]
    reason: Reason = ""
    before: HitPoints | None = None
    after: HitPoints | None = None
    start: Point | None = None
    end: Point | None = None
    walled_off: Ids | None = None
    """After a stumble: the tokens near its path that have a wall between them and it."""
    mark: Id | None = None
    system: Unread = Field(default_factory=dict)

    @property
    def succeeded(self) -> bool:
        return self.status in ("done", "skipped")


def _or_unconfirmed(raw: Any, read: ValidatorFunctionWrapHandler) -> Any:
    """Reads a bad receipt as `unconfirmed`. Refusing it would block every later effect."""
    try:
        return read(raw)
    except ValidationError as error:
        reason = f"Heft could not read Foundry's answer: {complaint(error)}."
        return Receipt(status="unconfirmed", reason=reason)


class Delivered(Call):
    """The receipts for one batch, or for as much of it as was tried, by the id of each effect.

    `live`: the key of a live attack. The answer then leaves out any backlog of other attacks.
    """

    key: Key
    receipts: Annotated[
        dict[Key, Annotated[Receipt, WrapValidator(_or_unconfirmed)]],
        Field(max_length=MAX_RECEIPTS),
    ]
    live: Key | None = None
