"""The marks that a d20 creature's owner sets during a fight, and what ends each."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from heft.errors import Invalid, NotOffered
from heft.protocol.expiry import Expiry
from heft.protocol.messages import Clock, Id
from heft.referee.settings import RosterEntry
from heft.rules.sight import PARTIAL, TOTAL
from heft.sheets.d20 import Sheet
from heft.sheets.raw import Names, Percent


class D20Marks(RosterEntry):
    """The marks in a roster entry that end by themselves: with their buff, or else with the combat.

    marked_miss_chance: from fog, darkness or a spell that Heft cannot read.
    images: None if nobody has counted them, and 0 once they are all destroyed.
    dodge: the creature against which it uses the Dodge feat, in D&D 3.5.
    total_defence: in D&D 3.5, until its next turn.
    switched_on: the names of the optional defences on its D&D 3.5 sheet that it is using.
    """

    PASSING: ClassVar[frozenset[str]] = frozenset(
        {"marked_miss_chance", "images", "dodge", "total_defence", "switched_on"}
    )
    BOOKKEEPING: ClassVar[frozenset[str]] = frozenset(
        {"images_since", "buffed", "defence_ends", "invisibility", "unseen_attack"}
    )

    marked_miss_chance: Percent | None = None
    images: Annotated[int, Field(ge=0, le=20)] | None = None
    dodge: Id | None = None
    total_defence: bool | None = None
    switched_on: Names | None = None

    images_since: int | None = None
    """The next attack when they were set, which tells this casting from an earlier one."""
    buffed: Names | None = None
    """The marks whose buff the sheet has shown. They last for as long as it does."""
    defence_ends: Expiry | None = None
    invisibility: Literal["ordinary", "lasting", "ended"] | None = None
    """What the GM has said of the invisibility that its sheet shows now."""
    unseen_attack: int | None = None
    """The last attack that it has made while its sheet shows that invisibility."""

    @property
    def has_passing_marks(self) -> bool:
        was_unseen = self.invisibility is not None or self.unseen_attack is not None
        return was_unseen or super().has_passing_marks

    def edited(self, values: dict[str, Any], next_seq: int) -> Self:
        fresh: dict[str, Any] = {"buffed": self._buffed_but(set(values))}
        if "images" in values:
            fresh["images_since"] = next_seq
        if "total_defence" in values:
            fresh["defence_ends"] = None
        return super().edited(values | fresh, next_seq)

    def _buffed_but(self, marks: set[str]) -> tuple[str, ...] | None:
        return tuple(mark for mark in self.buffed or () if mark not in marks) or None

    def _without(self, marks: set[str]) -> Self:
        ended: dict[str, Any] = dict.fromkeys(marks)
        if "total_defence" in marks:
            ended["defence_ends"] = None
        return self.model_copy(update=ended | {"buffed": self._buffed_but(marks)})

    def following(self, sheet: Sheet) -> Self:
        buffs = {
            "images": self.images is not None and sheet.traits.has("mirror_image"),
            # A mark of another size is for something else, such as fog around a blurred wizard.
            "marked_miss_chance": self.marked_miss_chance in _buffs_miss_chances(sheet),
        }
        buffed = tuple(mark for mark, is_on in buffs.items() if is_on)
        ended = set(self.buffed or ()) - set(buffed)
        if sheet.traits.invisibility is None:
            ended |= {"invisibility", "unseen_attack"}
        return self._without(ended).model_copy(update={"buffed": buffed or None})

    def until(self, next_turn: Expiry) -> Self:
        if self.total_defence and self.defence_ends is None:
            return self.model_copy(update={"defence_ends": next_turn})
        return self

    def as_of(self, clock: Clock, afresh: frozenset[str]) -> Self:
        if self.defence_ends and self.defence_ends.passed(clock, afresh):
            return self._without({"total_defence"})
        return self

    def after_combat(self) -> Self:
        return self._without(set(self.PASSING) - set(self.buffed or ()))

    def available(self, sheet: Sheet | None) -> dict[str, Any]:
        bonuses = sheet.situational if sheet else ()
        return {
            "miss_chances": [PARTIAL, TOTAL],
            "mirror_image": bool(sheet and sheet.traits.has("mirror_image")),
            "dodge": any(bonus.against == "dodged" for bonus in bonuses),
            "total_defence": sheet.total_defence if sheet else 0,
            "switches": [
                {"name": bonus.name, "amount": bonus.amount}
                for bonus in bonuses
                if bonus.against == "switched on"
            ],
        }

    def check_offered(self, wanted: Self, sheet: Sheet | None) -> None:
        available = self.available(sheet)
        if wanted.marked_miss_chance not in (None, 0, *available["miss_chances"]):
            raise Invalid(f"“marked_miss_chance” can be {PARTIAL}, {TOTAL} or null.")
        # One that has left the sheet since it was switched on must not block the others.
        switches = {*(one["name"] for one in available["switches"]), *(self.switched_on or ())}
        lacking = [name for name in wanted.switched_on or () if name not in switches]
        chosen = {"dodge": wanted.dodge, "total_defence": wanted.total_defence}
        lacking += [mark for mark, value in chosen.items() if value and not available[mark]]
        if lacking:
            raise NotOffered(f"This creature's sheet does not offer “{lacking[0]}”.")

    def lacks_a_count(self, sheet: Sheet) -> bool:
        """Whether the sheet shows a Mirror Image buff whose images nobody has counted."""
        return self.images is None and sheet.traits.has("mirror_image")


def _buffs_miss_chances(sheet: Sheet) -> set[int]:
    traits = sheet.traits
    is_total = traits.has("displacement") or traits.has("blink") or traits.invisibility is not None
    return {chance for chance, on in ((PARTIAL, traits.has("blur")), (TOTAL, is_total)) if on}
