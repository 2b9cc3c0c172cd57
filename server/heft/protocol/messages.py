"""Everything that a table sends to the referee. docs/protocol.md tells how they fit together."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from heft.rules.d20 import Share
from heft.rules.strength import Brace
from heft.sheets.raw import MAX_ATTACKS, MAX_NAME, Amount, Name, Names, Number, Raw, Unread

PROTOCOL = 2
MAX_TARGETS = 50
MAX_CREATURES = 50
MAX_REASON = 500
MAX_LIST = 500
MAX_ROSTER = 5000
MAX_APPLIED = 200
MAX_CARDS = 100

Id = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,64}$")]
Reason = Annotated[str, Field(max_length=MAX_REASON)]
Cover = Annotated[int, Field(ge=0, le=20)]
Purpose = Literal["ordinary", "opportunity", "trip", "disarm"]
Material = Literal["silver", "cold iron", "adamantine"]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_LIST)]
Row = Annotated[int, Field(ge=0, lt=MAX_ATTACKS)]


def _without_the_invalid(model: type[Raw]) -> BeforeValidator:
    """Drops a list's bad items. If it were refused, the table would only send it again."""

    def keep(items: Any) -> Any:
        if not isinstance(items, list):
            return items
        kept = []
        for item in items:
            with suppress(ValidationError):
                kept.append(model.model_validate(item))
        return kept

    return BeforeValidator(keep)


class Hello(Raw):
    """Which world a tab shows. `uid` tells apart two worlds with the same Foundry id."""

    tab: Key
    user: Name
    world: Id
    uid: Key
    title: Name
    system: Name
    system_version: Name
    foundry_version: Name
    module_version: Name

    @property
    def world_id(self) -> str:
        return f"{self.world}.{self.uid}"


class Combatant(Raw):
    """A place in a combat's order. `creature` is None if it has no actor."""

    id: Id
    creature: Id | None
    name: Name
    initiative: Amount | None = None


class Combat(Raw):
    """A started combat. `current` is the id of the combatant whose turn it is."""

    id: Id
    round: Number
    current: Id | None
    order: Annotated[tuple[Combatant, ...], Field(max_length=MAX_LIST)]


class Clock(Raw):
    """The world's time in seconds, and its started combats."""

    time: float = 0
    combats: Annotated[tuple[Combat, ...], _without_the_invalid(Combat)] = ()


class Place(Raw):
    """A token, measured in squares. One square is `square` of the scene's free-text `units`.

    `elevation` is in those units. `walled_off` are the tokens near this one that have a wall
    between them and it. Only an attacker that commits its weight has them looked for.
    """

    token: Id
    scene: Id
    x: Amount
    y: Amount
    width: Amount
    height: Amount
    square: Amount
    units: Name
    disposition: Number = 0
    hidden: bool = False
    elevation: Amount = 0
    walled_off: Ids = ()


class Creature(Raw):
    """A creature as its table describes it.

    `actor` is the sidebar actor that unlinked copies share. `prone` names that condition's
    instance, and `penalty` is the part of the sheet's AC that Heft put there.
    `name_hidden`: its token shows its name to no player.
    """

    uuid: Id
    actor: Id
    name: Name
    name_hidden: bool = False
    player: bool
    place: Place | None = None
    prone: Id | None = None
    penalty: Number = 0
    sheet: Unread


Creatures = Annotated[tuple[Creature, ...], Field(max_length=MAX_CREATURES)]


class Moved(Raw):
    """A creature of which only the place has changed."""

    uuid: Id
    place: Place | None


class Call(Raw):
    """What every call of the lease holder carries: the clock, and the world's count of receipts.

    `clock` is left out while it reads as it did in the last call that was answered.
    `serial` counts the tab's calls, so that one which arrives late cannot turn the clock back."""

    serial: Annotated[int, Field(ge=0, le=2**53)] = 0
    clock: Clock | None = None
    counter: Annotated[int, Field(ge=0, le=2**53)]


class Sync(Call):
    """A call that brings the roster up to date.

    `creatures` have changed, those in `places` have only moved, and those `gone` have left play.
    `present` lists the whole roster, when a tab starts afresh.
    `used` lists the attacks whose system button was clicked.
    `applied` has the rows of each attack whose damage that button has taken off hit points.
    """

    creatures: Annotated[Creatures, _without_the_invalid(Creature)] = ()
    places: Annotated[
        tuple[Moved, ...], Field(max_length=MAX_LIST), _without_the_invalid(Moved)
    ] = ()
    gone: Annotated[tuple[Id, ...], Field(max_length=MAX_ROSTER)] = ()
    present: Annotated[tuple[Id, ...], Field(max_length=MAX_ROSTER)] | None = None
    used: Annotated[tuple[Key, ...], Field(max_length=MAX_APPLIED)] = ()
    applied: dict[Key, Annotated[tuple[Row, ...], Field(max_length=MAX_ATTACKS)]] = Field(
        default_factory=dict, max_length=MAX_APPLIED
    )


class TurnStamp(Raw):
    """The turn in which an attack was rolled. `current` is the id of its combatant."""

    combat: Id
    round: Number
    current: Id | None


class Declared(Raw):
    """What the roller said before one attack's roll.

    sneak, no_sneak: sneak attack is switched on, or off. With neither, Heft decides.
    smite: the creatures that the attacker is smiting, whether or not it has targeted them now.
    material: the ammunition's, where the game system has no field for it.
    mounted: it rides, and on `mount` if that creature has a token under its own.
    readied: the weapon was set against a charge.
    target: which of several targeted creatures this attack is for.
    """

    commit: Share = 0
    purpose: Purpose | None = None
    flat_footed: bool = False
    touch: bool = False
    cover: Cover = 0
    sneak: bool = False
    no_sneak: bool = False
    coup_de_grace: bool = False
    smite: Annotated[tuple[Id, ...], Field(max_length=MAX_TARGETS)] = ()
    material: Material | None = None
    ghost_touch: bool = False
    mounted: bool = False
    mount: Id | None = None
    readied: bool = False
    target: Id | None = None
    brace: Brace = "none"

    @property
    def sneak_choice(self) -> bool | None:
        """Sneak attack as the roller has switched it; None if that is left to Heft."""
        return False if self.no_sneak else self.sneak or None


class Audience(Raw):
    """Who may read a chat message, in Foundry's own fields. An empty `whisper` is public."""

    author: Id | None = None
    whisper: Names = ()
    blind: bool = False


class Point(Raw):
    """A position or a direction on the map."""

    x: Amount
    y: Amount


class Report(Call):
    """One chat message's attacks. `key` is its id, `declared` goes by the rows of its card, and
    `moved` is in the scene's units. With `away`, the table has already handed it back."""

    key: Key
    audience: Audience
    turn: TurnStamp | None = None
    attacker: Creature
    targets: Annotated[tuple[Creature, ...], Field(max_length=MAX_TARGETS)] = ()
    declared: Annotated[tuple[Declared, ...], Field(max_length=MAX_ATTACKS)] = ()
    moved: Amount = 0
    heading: Point | None = None
    attack: Unread
    away: bool = False


Action = Literal[
    "edit",
    "explain",
    "undo",
    "redo",
    "refresh",
    "reread",
    "answer",
    "accept",
    "decline",
    "approve",
    "apply",
    "dismiss",
    "retry",
]


class Change(Raw):
    """A GM's ruling on a card. `revision` is the one that the GM was looking at, and `edit`
    holds the fields to set on the attack at `index`; null gives one back to the dice."""

    key: Key
    revision: Number
    action: Action
    index: Row = 0
    edit: Unread = Field(default_factory=dict)
    reason: Reason = ""
    creatures: Creatures = ()


class MarkChange(Raw):
    """Asks for a creature's marks, after setting any `values` and adding any `steps`.

    `player`: it comes from an owner of the creature who is no GM.
    """

    creature: Id
    values: dict[str, Any] = Field(default_factory=dict)
    steps: dict[str, Literal[-1, 1]] = Field(default_factory=dict)
    player: bool = False


class CardsWanted(Raw):
    """Asks for the GM's view of these attacks."""

    keys: Annotated[tuple[Key, ...], Field(max_length=MAX_CARDS)]


class ResultWanted(Raw):
    """Asks for an attack's result as the GM's card shows it, or with `player` as the players'."""

    key: Key
    player: bool


class Assignment(Raw):
    """A roller's choice for an attack without a target. No `target` discards it."""

    key: Key
    user: Id
    index: Row
    target: Creature | None
