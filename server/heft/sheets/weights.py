"""Finds a creature's weight and legs from the first source that has them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal, TypeVar

from heft.rules.body import (
    LOWEST_WEIGHT,
    SIZE_NAMES,
    SIZES,
    TOO_SMALL_TO_COMMIT,
    Size,
    formula_weight,
    size_multiplier,
)
from heft.rules.settings import Edition
from heft.sheets import bestiary, forms
from heft.sheets.bestiary import BestiaryRow, published_pounds
from heft.sheets.entry import Entry
from heft.sheets.measures import (
    Units,
    Unreadable,
    is_common_race,
    race_factor,
    read_density,
    read_factor,
    read_height,
    read_legs,
    read_material,
    read_weight,
    show_height,
    unless_blank,
)

WeightSource = Literal["gm", "sheet", "published", "formula", "size", "unknown"]
LegsSource = Literal["gm", "sheet", "published", "default"]

_Text = TypeVar("_Text")
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Build:
    """What Foundry knows of a creature's body."""

    name: str = ""  # the token's
    source: str | None = None  # the uuid of the compendium entry that the actor came from
    source_name: str | None = None
    actor_name: str | None = None
    weight: str | float | None = None
    height: str | float | None = None
    material: str | None = None
    race: str | None = None
    size: Size | None = None  # at this moment
    own_size: Size | None = None  # without magic; None means the same as `size`
    spell_steps: int | None = None  # sizes gained or lost by spells, which `size` may not show
    legs: int | None = None  # only when the sheet states it
    polymorphed: bool = False
    form: str = ""  # the name of the buff that has polymorphed it
    units: Units = "imperial"
    edition: Edition = "3.5"  # whose published weights come first


@dataclass(frozen=True)
class Body:
    """A creature's weight and legs, with where each came from."""

    pounds: float | None
    source: WeightSource
    detail: str  # for the roster
    legs: int
    legs_source: LegsSource
    notes: tuple[str, ...]  # for the GM
    too_small: bool = False  # to reach any bonus, so that an unknown weight is no loss


@dataclass(frozen=True)
class _Weight:
    pounds: float
    source: WeightSource
    detail: str
    size: Size | None  # the size that it is stated for


_NO_ENTRY = Entry()


@lru_cache(maxsize=1024)
def weigh(build: Build, entry: Entry = _NO_ENTRY) -> Body:
    """A creature's body, from the first source that has a weight: the GM's entry, the sheet, the
    published weight, the formula, or the lowest for its size."""
    if build.polymorphed:
        # Nothing on the sheet but the size and the buff's name describes the borrowed form.
        build = Build(
            actor_name=forms.creature_named(build.form),
            size=build.size or build.own_size,
            polymorphed=True,
            units=build.units,
            edition=build.edition,
        )
    return _Weighing(build, entry).body()


def _published(build: Build) -> BestiaryRow | None:
    by_name = partial(bestiary.by_name, edition=build.edition)
    found = bestiary.by_source(build.source) or by_name(build.source_name)
    if found or is_common_race(build.race):  # a halfling called Wolf is no wolf
        return found
    # A token's name may be a disguise, so the actor's comes first.
    return by_name(build.actor_name) or by_name(build.name)


def _size_under_spell(steps: int, shown: Size, own: Size, published: Size | None) -> Size:
    """The size that a spell gives, whether the sheet shows it rightly, wrongly or not at all."""
    index = SIZES.index
    # A GM may have made up for a buff that changes no size by changing the creature's own.
    start = published if published and index(own) == index(published) + steps else own
    resized = SIZES[max(0, min(len(SIZES) - 1, index(start) + steps))]
    # Spells that enlarge do not stack: the greatest counts.
    return max(resized, shown, key=index) if steps > 0 else resized


class _Weighing:
    """One pass through the sources, gathering notes on the text that failed."""

    def __init__(self, build: Build, entry: Entry) -> None:
        self.build = build
        self.entry = entry
        self.notes: list[str] = []
        self.creature = _published(build)
        read_creature = partial(bestiary.read_creature, edition=build.edition)
        self.likeness = self._entered("“weighs like”", entry.like, read_creature)
        published_size = self.creature.size if self.creature else None
        self.size = build.size or build.own_size or published_size
        self.own_size = build.own_size or self.size
        if build.spell_steps is not None and self.size and self.own_size:
            self.size = _size_under_spell(
                build.spell_steps, self.size, self.own_size, published_size
            )
        self.read_weight = partial(read_weight, units=build.units)
        self.read_height = partial(read_height, units=build.units)

    def body(self) -> Body:
        weight = (
            self._entered_weight()
            or self._entered_formula()
            or self._likeness_weight()
            or self._sheet_weight()
            or self._published_weight()
            or self._formula("formula")
            or self._lowest_of_size()
        )
        legs, legs_source = self._legs()
        too_small = self.size in TOO_SMALL_TO_COMMIT
        if not too_small:
            self._note_what_is_missing(weight)
        elif self.entry == _NO_ENTRY:
            # Whatever its sheet failed to say could not have earned it a bonus.
            self.notes.clear()
        notes = tuple(dict.fromkeys(self.notes))
        if not weight:
            detail = "too small to commit" if too_small else "no weight known"
            return Body(None, "unknown", detail, legs, legs_source, notes, too_small)
        pounds, detail = self._at_current_size(weight)
        return Body(pounds, weight.source, detail, legs, legs_source, notes, too_small)

    def _note_what_is_missing(self, weight: _Weight | None) -> None:
        if self.build.polymorphed and (not weight or weight.source == "size"):
            self.notes.append("Polymorphed: say in the roster what this form weighs.")
        elif not weight:
            self.notes.append("No weight is known: enter one on the sheet or in the roster.")

    def _entered_weight(self) -> _Weight | None:
        pounds = self._entered("weight", self.entry.weight, self.read_weight)
        return _Weight(pounds, "gm", "entered by the GM", self.own_size) if pounds else None

    def _entered_formula(self) -> _Weight | None:
        """The formula's weight, if the GM has entered any part of the formula."""
        inches = self._entered("height", self.entry.height, self.read_height)
        material = self._entered("material", self.entry.material, read_material)
        factor = self._entered("race factor", self.entry.race_factor, read_factor)
        if not (inches or material or factor):
            return None
        weight = self._formula("gm", inches, material, factor)
        if not weight and not inches:
            self.notes.append("A material or race factor needs a height: enter one in the roster.")
        return weight

    def _likeness_weight(self) -> _Weight | None:
        """The weight of the creature that it "weighs like", which their sizes do not scale."""
        if not (other := self.likeness):
            return None
        if pounds := published_pounds(other):
            return _Weight(pounds, "gm", f"like {other.name}", self.own_size)
        if other.size not in TOO_SMALL_TO_COMMIT or self.size not in TOO_SMALL_TO_COMMIT:
            self.notes.append(f"No weight is published for {other.name}: enter one instead.")
        return None

    def _sheet_weight(self) -> _Weight | None:
        pounds = self._read("The sheet's weight", unless_blank(self.build.weight), self.read_weight)
        return _Weight(pounds, "sheet", "from the sheet", self.own_size) if pounds else None

    def _sheet_height(self) -> float | None:
        height = unless_blank(self.build.height)
        if height and self.own_size not in (None, "fine", "dim", "tiny"):
            height = str(height)  # a 6 that the sheet stored as a number may well be feet
        return self._read("The sheet's height", height, self.read_height)

    def _published_weight(self) -> _Weight | None:
        creature = self.creature
        if not creature or not creature.pounds:
            return None
        detail = f"published for {creature.name}"
        return _Weight(creature.pounds, "published", detail, creature.size)

    def _formula(
        self,
        source: WeightSource,
        inches: float | None = None,
        material: str | None = None,
        factor: float | None = None,
    ) -> _Weight | None:
        build, creature = self.build, self.creature
        size, origin = self.own_size, ""
        inches = inches or self._sheet_height()
        if not inches and creature and creature.inches:
            inches, size, origin = (
                creature.inches,
                creature.size,
                f" (published for {creature.name})",
            )
        if not inches:
            return None
        if not material and build.material and build.material.strip():
            material = self._read("The material", build.material, read_material)
            if not material:
                return None
        material = material or (creature.material if creature else "flesh")
        factor = factor or race_factor(build.race)
        detail = f"formula: {show_height(inches)}{origin}, {material}"
        if factor != 1:
            detail += f", race ×{factor:g}"
        return _Weight(formula_weight(inches, read_density(material), factor), source, detail, size)

    def _lowest_of_size(self) -> _Weight | None:
        if self.size is None or self.size not in LOWEST_WEIGHT:
            return None
        detail = f"lowest for {SIZE_NAMES[self.size]}"
        return _Weight(float(LOWEST_WEIGHT[self.size]), "size", detail, self.size)

    def _at_current_size(self, weight: _Weight) -> tuple[float, str]:
        if not self.size or not weight.size or self.size == weight.size:
            return weight.pounds, weight.detail
        times = size_multiplier(weight.size, self.size)
        step = f"×{times.numerator:,}" if times > 1 else f"÷{times.denominator:,}"
        return weight.pounds * times, f"{weight.detail}, {step} for {SIZE_NAMES[self.size]}"

    def _legs(self) -> tuple[int, LegsSource]:
        if (entered := self._entered("legs", self.entry.legs, read_legs)) is not None:
            return entered, "gm"
        if self.likeness and self.likeness.legs is not None:
            return self.likeness.legs, "gm"
        if self.build.legs is not None:
            return self.build.legs, "sheet"
        if self.creature and self.creature.legs is not None:
            return self.creature.legs, "published"
        return 2, "default"

    def _entered(self, field: str, text: str, reader: Callable[[str], _Value]) -> _Value | None:
        return self._read(f"The GM's entry for {field}", text.strip() or None, reader)

    def _read(
        self, what: str, text: _Text | None, reader: Callable[[_Text], _Value]
    ) -> _Value | None:
        if text is None:
            return None
        try:
            return reader(text)
        except Unreadable as error:
            self.notes.append(f"{what} was not used. {error}")
            return None
