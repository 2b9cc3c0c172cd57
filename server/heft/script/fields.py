"""The kinds of value that a request holds, and how a fault in one is worded."""

import dataclasses
from collections.abc import Callable
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    create_model,
    model_validator,
)
from pydantic_core import ErrorDetails

from heft.rules.body import Size
from heft.rules.dice import Dice
from heft.script.lines import BadRequest
from heft.sheets.formula import Formula, read_formula
from heft.sheets.measures import MAX_FEET, MAX_POUNDS, read_material, read_size
from heft.sheets.quantity import Unreadable
from heft.sheets.raw import Name
from heft.sheets.stat_block import checked_type, read_condition
from heft.sheets.vocabulary import qualities, squashed

MAX_NUMBER = 10_000
MAX_FAULTS_SHOWN = 5
MAX_NAMES = 200
MAX_TEXT = 1_000
# These overcome no damage reduction.
PLAIN_MATERIALS = frozenset(
    {"", "none", "normal", "steel", "iron", "wood", "darkwood", "bone", "bronze", "stone"}
)

_Value = TypeVar("_Value")


class Strict(BaseModel):
    """Refuses unknown fields and converts no types."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            raise ValueError("should be an object, in braces")
        # JSON has one kind of number, and some tools write every one like 15.0.
        return {
            name: int(value) if isinstance(value, float) and value.is_integer() else value
            for name, value in fields.items()
        }

    @classmethod
    def read(cls, fields: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise BadRequest("; ".join(map(_fault, error.errors()[:MAX_FAULTS_SHOWN]))) from None


def _fault(error: ErrorDetails) -> str:
    path = "".join(f"[{at}]" if isinstance(at, int) else f".{at[:40]}" for at in error["loc"])
    wordings = {"extra_forbidden": "is not a field that Heft knows here", "missing": "is missing"}
    message = error["msg"].removeprefix("Value error, ").removeprefix("Input ").removesuffix(".")
    if error["type"] in ("int_type", "float_type", "bool_type") and isinstance(error["input"], str):
        message += ", without quotes"
    return f"{path.removeprefix('.')}: {wordings.get(error['type'], message)}"


def fold(value: object) -> object:
    """A choice may be typed in any letter case."""
    return value.strip().casefold() if isinstance(value, str) else value


def _no_boolean(value: object) -> object:
    # To Python, and so to a Literal of numbers, false is 0.
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _text(reader: Callable[[str], _Value]) -> Callable[[object], _Value]:
    def read(value: object) -> _Value:
        if not isinstance(value, str):
            raise ValueError("should be text")
        # JSON can spell half a character, which no error message could quote.
        return reader(value.encode(errors="replace").decode())

    return read


def _formula(value: object) -> Formula:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError('should be a whole number or dice text like "2d6"')
    return _text(read_formula)(str(value))


def _sneak_dice(value: object) -> Dice:
    formula = _formula(value)
    if len(formula.dice) != 1 or formula.flat:
        raise ValueError('should be dice of one kind, like "3d6"')
    return formula.dice[0]


def _printed_line(value: object) -> object:
    """True and false stand for a printed "yes" and "no", and a figure for its digits."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value) if isinstance(value, int) else value


def _weapon_material(text: str) -> str:
    if not qualities(text, mithral_is_silver=True) and squashed(text) not in PLAIN_MATERIALS:
        raise Unreadable(text, "is no material: use silver, cold iron, adamantine or steel")
    return text


def _weapon_property(text: str) -> str:
    if not qualities(text) and squashed(text) != "seeking":
        known = "good, evil, lawful, chaotic, magic, epic, ghost touch or seeking"
        raise Unreadable(text, f"is no property that Heft counts: use {known}")
    return text


def _measure(limit: int) -> Callable[[object], str | float]:
    """Text is passed on as a sheet's would be, so that what cannot be read becomes a note."""

    def read(value: object) -> str | float:
        if isinstance(value, bool) or not isinstance(value, int | float | str):
            raise ValueError("should be a number or text")
        if not isinstance(value, str) and not 0 <= value <= limit:
            raise ValueError(f"should be from 0 to {limit:,}")
        return value

    return read


def read_as(settings: type) -> PlainValidator:
    """Reads a dataclass of settings, with the defaults and minimums that it declares.

    A number may be as large as any other in a request, which is more than the panel takes.
    """
    declared: dict[str, Any] = {}
    for one in dataclasses.fields(settings):
        limits = {**one.metadata, "le": MAX_NUMBER} if "le" in one.metadata else one.metadata
        declared[one.name] = Annotated[one.type, AnyCase], Field(one.default, **limits)
    model = create_model(settings.__name__, __base__=Strict, **declared)
    return PlainValidator(lambda value: settings(**dict(model.model_validate(value))))


AnyCase = BeforeValidator(fold)
NoBoolean = BeforeValidator(_no_boolean)
NameList = Annotated[list[Name], Field(max_length=MAX_NAMES)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
NonNegative = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
PrintedLine = Annotated[Name, BeforeValidator(_printed_line)]
PercentFace = Annotated[int, Field(ge=1, le=100)]
DiceText = Annotated[Formula, PlainValidator(_formula)]
Weight = Annotated[str | float, PlainValidator(_measure(MAX_POUNDS))]
Height = Annotated[str | float, PlainValidator(_measure(MAX_FEET * 12))]
MaterialText = Annotated[str, PlainValidator(_text(read_material))]
SizeName = Annotated[Size, PlainValidator(_text(read_size))]
SneakDice = Annotated[Dice, PlainValidator(_sneak_dice)]
CreatureType = Annotated[Name, AfterValidator(checked_type)]
Conditions = Annotated[
    list[Annotated[Name, AfterValidator(read_condition)]], Field(max_length=MAX_NAMES)
]
WeaponMaterial = Annotated[Name, AfterValidator(_weapon_material)]
Properties = Annotated[
    list[Annotated[Name, AfterValidator(_weapon_property)]], Field(max_length=MAX_NAMES)
]
