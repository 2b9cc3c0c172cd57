"""What the GM can choose in a d20 world. The settings themselves are declared in `D20Options`."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from heft import labels
from heft.games.d20.marks import D20Marks
from heft.referee.settings import Remembered, Settings
from heft.referee.world import WorldOf
from heft.rules.settings import D20Options, D20Rules, Edition
from heft.sheets.d20 import D20Reader, Sheet
from heft.sheets.entry import Entry, check_entry
from heft.sheets.measures import Units
from heft.sheets.raw import Name, Percent


class D20Entry(D20Marks):
    """The GM's roster entry for a d20 creature.

    A field with the name of a setting overrides that setting for this creature. `miss_chance` and
    `crit_immune` are its lasting nature, which no buff or combat ends. `like` and `form_like` name
    a published creature, and `form_buff` the buff on its sheet that the form ends with.
    """

    MARKS: ClassVar[frozenset[str]] = D20Marks.PASSING | {"miss_chance", "crit_immune"}

    like: Name = ""
    height: Name = ""
    material: Name = ""
    race_factor: Name = ""
    legs: Name = ""
    polymorphed: bool | None = None
    form_like: Name = ""
    form_weight: Name = ""
    form_legs: Name = ""
    form_buff: Name | None = None
    base_damage: bool | None = None
    thrown_weight: bool | None = None
    crit_immune: bool | None = None
    miss_chance: Percent | None = None
    answers: dict[str, str] | None = None
    """What the GM has said of text on its sheet that Heft cannot read, by the question's key."""

    @property
    def worst_miss_chance(self) -> int:
        """The greater of its lasting and its marked miss chance, which do not add up."""
        return max(self.miss_chance or 0, self.marked_miss_chance or 0)

    @property
    def remembered(self) -> list[Remembered]:
        split = ((key, *key.partition(":"), answer) for key, answer in (self.answers or {}).items())
        return [
            Remembered(key, text, labels.of_answer(about, answer))
            for key, about, _colon, text, answer in split
        ]

    @property
    def own_body(self) -> Entry:
        return Entry(
            self.weight, self.height, self.material, self.race_factor, self.legs, self.like
        )

    @property
    def form_body(self) -> Entry:
        return Entry(weight=self.form_weight, legs=self.form_legs, like=self.form_like)

    @property
    def has_form(self) -> bool:
        typed = self.form_like or self.form_weight or self.form_legs
        return bool(self.polymorphed or self.form_buff or typed)

    @property
    def has_passing_marks(self) -> bool:
        return self.has_form or super().has_passing_marks

    def following(self, sheet: Sheet) -> Self:
        """Also without a form whose buff has ended: the next may well be another creature."""
        entry = super().following(sheet)
        if self.form_buff and self.form_buff not in sheet.buffs:
            blank = dict.fromkeys(("form_like", "form_weight", "form_legs"), "")
            return entry.model_copy(update={**blank, "form_buff": None, "polymorphed": None})
        if self.has_form and not self.form_buff and sheet.build.form:
            return entry.model_copy(update={"form_buff": sheet.build.form})
        return entry

    def idle_fields(self, actor: Self) -> set[str]:
        # An earlier release stored a 0 for a token whose miss chance was switched on and off.
        return {"miss_chance"} if self.miss_chance == 0 and not actor.miss_chance else set()

    def over(self, actor: Self) -> Self:
        # What is said of the token must not lose to a source that comes first for its actor.
        outranking: list[str] = []
        if self.height or self.material or self.race_factor:
            outranking += ["weight"]
        if self.like:
            outranking += ["weight", "height", "material", "race_factor", "legs"]
        if self.form_like:
            outranking += ["form_weight", "form_legs"]
        if outranking:
            actor = actor.model_copy(update=dict.fromkeys(outranking, ""))
        entry = super().over(actor)
        if self.answers and actor.answers:
            return entry.model_copy(update={"answers": actor.answers | self.answers})
        return entry

    def answered(self, key: str, answer: str | None) -> Self:
        """With this answer remembered, or with None forgotten."""
        answers = {known: said for known, said in (self.answers or {}).items() if known != key}
        if answer is not None:
            answers[key] = answer
        return self.model_copy(update={"answers": answers or None})

    def edited(self, values: dict[str, Any], next_seq: int) -> Self:
        """Also takes `forget`, the key of an answer to forget."""
        if "forget" not in values:
            return super().edited(values, next_seq)
        rest = {field: value for field, value in values.items() if field != "forget"}
        return self.answered(str(values["forget"]), None).edited(rest, next_seq)

    def readings(self, units: Units) -> dict[str, str]:
        own, form = check_entry(self.own_body, units), check_entry(self.form_body, units)
        return own | {f"form_{field}": reading for field, reading in form.items()}


_OPTIONS = [field.name for field in fields(D20Options)]
_PER_CREATURE = [name for name in _OPTIONS if name in D20Entry.model_fields]


@dataclass(frozen=True)
class D20Settings(D20Options, Settings):
    """A d20 world's settings.

    token_status: Heft marks the creatures that its hits leave disabled, dying or dead.
    """

    token_status: bool = True

    def rules(self, edition: Edition, entry: D20Entry | None = None) -> D20Rules:
        """The rules in force for a creature with this entry."""
        options = {name: getattr(self, name) for name in _OPTIONS}
        for name in _PER_CREATURE:
            if (switch := getattr(entry, name, None)) is not None:
                options[name] = switch
        return D20Rules(**options, edition=edition)


D20World = WorldOf[D20Settings, D20Entry, D20Reader]
