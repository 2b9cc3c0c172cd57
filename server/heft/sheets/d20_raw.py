"""The raw facts that the adapter of every d20 system sends: dice, attack rolls and a sheet."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from heft.rules.body import Size
from heft.rules.d20 import D20Roll, Target
from heft.rules.dice import Dice
from heft.rules.settings import Edition
from heft.sheets.d20 import Sheet, completed, read_spell_resistance
from heft.sheets.dexterity import RawDexterity
from heft.sheets.formula import MAX_DICE, MAX_SIDES
from heft.sheets.items import Items
from heft.sheets.measures import Units
from heft.sheets.raw import Amount, Face, HitPoints, Name, Names, Number, Raw
from heft.sheets.weights import Build

# Why an attack is handed back when its weapon's dice cannot be told.
NOT_FIRST = "The damage formula does not start with the weapon's dice."
NOT_ADDED = "The weapon's dice are multiplied or subtracted in its damage formula."
NO_MAXIMUM = "The weapon's dice are kept, dropped or exploded, so they have no maximum."


class RawDice(Raw):
    number: Annotated[int, Field(ge=0, le=MAX_DICE)]
    faces: Annotated[int, Field(ge=1, le=MAX_SIDES)]
    modifiers: Names = ()

    def read(self) -> Dice:
        return Dice(self.number, self.faces)

    @property
    def keeps_its_maximum(self) -> bool:
        """Rerolls and minimums do; keeping, dropping and exploding dice do not."""
        return all(modifier.startswith(("r", "min")) for modifier in self.modifiers)


class RawD20(Raw):
    natural: Face
    total: Number
    misfire: bool = False

    def read(self) -> D20Roll:
        return D20Roll(self.natural, self.total, self.misfire)


class RawSheet(Raw):
    actor_name: Name = ""
    source: Name | None = None
    source_name: Name | None = None
    weight: Name | float | None = None
    height: Name | float | None = None
    units: Units = "imperial"
    race: Name | None = None
    own_size: Size
    quadruped: bool | None = None
    ac: Number
    touch_ac: Number
    flat_footed_ac: Number
    health: HitPoints
    max_hp: Number
    dex_mod: Number = 0
    dexterity: RawDexterity | None = None  # only while the sheet shows a score of 0
    bab: Number = 0
    speed: Number = 30
    con: Number | None = 10
    feats: Items = ()
    conditions: Names = ()
    spell_resistance: Amount | Name | None = None

    def build(self, size: Size, form: str = "") -> Build:
        """`form` is the name of a buff that has polymorphed it."""
        return Build(
            source=self.source,
            source_name=self.source_name,
            actor_name=self.actor_name,
            weight=self.weight,
            height=self.height,
            race=self.race,
            size=size,
            own_size=self.own_size,
            # An unticked box says nothing: whole bestiaries leave it so, horses included.
            legs=4 if self.quadruped else None,
            polymorphed=bool(form),
            form=form,
            units=self.units,
        )

    def read(self, edition: Edition, build: Build, target: Target, reach: int) -> Sheet:
        """`target` has the three ACs, and the `traits` and `defences` that the reader has found."""
        grappling = self.has("grappled", "pinned")
        return Sheet(
            build=replace(build, edition=edition),
            target=completed(edition, target, build.size, self.dex_mod, self.con),
            health=self.health,
            max_hp=self.max_hp,
            dex_mod=self.dex_mod,
            bab=self.bab,
            speed=self.speed,
            grappling=grappling,
            reach=reach,
            threatens="swarm" not in target.defences.types,
            dead=self.has("dead"),
            spell_resistance=read_spell_resistance(self.spell_resistance),
        )

    def has(self, *conditions: str) -> bool:
        return any(condition in self.conditions for condition in conditions)
