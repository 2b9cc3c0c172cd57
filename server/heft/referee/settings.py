"""What the GM has chosen: for a world, and for single creatures in its roster."""

from typing import Annotated, Literal

from pydantic import Field

from heft.rules.settings import CritRule, Scope, StrengthTable
from heft.sheets.raw import Name, Percent, Raw
from heft.sheets.weights import Entry

Hold = Literal["never", "dropping", "always"]
Secrecy = Literal["results", "full", "words"]
# The parts of an entry that change during a fight, and belong to one token alone.
MARKS = frozenset({"miss_chance", "images", "crit_immune"})


class Settings(Raw):
    """`chosen`: the GM has looked the rules over, which the first-run checklist asks for."""

    base_damage: bool = True
    crit: CritRule = "gated"
    multiply_bonuses: bool = False
    thrown_weight: bool = True
    max_bonus: Annotated[int, Field(ge=0, le=1000)] | None = None
    once_per_turn: bool = False
    strength: bool = True
    table: StrengthTable = "impact"
    scope: Scope = "melee"
    hold: Hold = "never"
    secrecy: Secrecy = "results"
    chosen: bool = False


class RosterEntry(Raw):
    """The GM's word on an actor or a single token. Blank text and None leave a thing alone."""

    weight: Name = ""
    height: Name = ""
    material: Name = ""
    race_factor: Name = ""
    legs: Name = ""
    polymorphed: bool | None = None
    form_weight: Name = ""
    form_legs: Name = ""
    base_damage: bool | None = None
    thrown_weight: bool | None = None
    strength: bool | None = None
    crit_immune: bool | None = None
    miss_chance: Percent | None = None
    images: Annotated[int, Field(ge=0, le=20)] | None = None
    images_since: int | None = None
    """The next attack when they were set, which tells this casting from an earlier one."""

    def over(self, actor: "RosterEntry") -> "RosterEntry":
        """This token's entry, with the actor's wherever it says nothing."""
        said = {field: value for field, value in self if value is not None and value != ""}
        if self.height or self.material or self.race_factor:
            said.setdefault("weight", "")
        return actor.model_copy(update=said)

    def own_body(self) -> Entry:
        return Entry(self.weight, self.height, self.material, self.race_factor, self.legs)

    def form_body(self) -> Entry:
        return Entry(weight=self.form_weight, legs=self.form_legs)


def switched_on(for_creature: bool | None, for_world: bool) -> bool:
    return for_world if for_creature is None else for_creature
