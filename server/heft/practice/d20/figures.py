"""A d20 creature at the practice table: its stat block, and what has happened to it."""

from typing import Literal

from pydantic import BaseModel

from heft.practice.encounter import Figure
from heft.protocol.expiry import Expiry
from heft.rules.body import Size
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.sheets.formula import Formula, read_formula, weapon_dice

WeaponKind = Literal["melee", "natural", "ranged"]
DAMAGE_TYPES = ("bludgeoning", "piercing", "slashing")
# What else can overcome damage reduction.
QUALITIES = ("magic", "silver", "cold iron", "adamantine", "good", "evil", "lawful", "chaotic")
CREATURE_TYPES = (
    "aberration",
    "animal",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "giant",
    "humanoid",
    "magical beast",
    "monstrous humanoid",
    "ooze",
    "outsider",
    "plant",
    "undead",
    "vermin",
)


class Weapon(BaseModel):
    """The first dice of `damage` are the weapon's own. `traits` are its damage types, its
    qualities, and "nonlethal"."""

    name: str
    kind: WeaponKind = "melee"
    to_hit: tuple[int, ...]
    damage: str
    threat: int = 20
    multiplier: int = 2
    traits: tuple[str, ...] = ()

    @property
    def formula(self) -> Formula:
        return Formula(*weapon_dice(read_formula(self.damage)))

    @property
    def types(self) -> list[str]:
        return [trait for trait in self.traits if trait in DAMAGE_TYPES]


class Reduction(BaseModel):
    """Overcome by any of `by`, or with `needs_all` only by all of them."""

    amount: int
    by: tuple[str, ...] = ()
    needs_all: bool = False

    def stops(self, traits: set[str]) -> bool:
        return not (set(self.by) <= traits if self.needs_all else set(self.by) & traits)

    def __str__(self) -> str:
        return f"{self.amount}/{(' and ' if self.needs_all else ' or ').join(self.by) or '—'}"


class Penalty(BaseModel):
    value: int
    period: int
    expiry: Expiry


class Stumble(BaseModel):
    attack: str
    feet: int


class Routine(BaseModel):
    """What a creature attacks with in one go: each attack's weapon and bonus."""

    name: str
    attacks: list[tuple[Weapon, int]]


class D20Figure(Figure):
    """The three ACs are without the penalty. A `stumble` is shown for as long as that lasts."""

    size: Size = "med"
    type: str = "humanoid"
    ac: int
    touch_ac: int
    flat_footed_ac: int
    max_hp: int
    health: Health
    dex_mod: int = 0
    bab: int = 0
    speed: int = 30
    feats: tuple[str, ...] = ()
    reduction: Reduction | None = None
    sneak: Dice | None = None
    weapons: tuple[Weapon, ...] = ()
    penalty: Penalty | None = None
    stumble: Stumble | None = None

    @property
    def out(self) -> bool:
        return self.health.down

    @property
    def ac_penalty(self) -> int:
        return self.penalty.value if self.penalty else 0

    def mend(self) -> None:
        self.health = Health(self.max_hp, self.health.temp)

    def routines(self) -> list[Routine]:
        """The natural attacks together, then each weapon's full attack and its single one."""
        natural = [weapon for weapon in self.weapons if weapon.kind == "natural"]
        together = [(weapon, bonus) for weapon in natural for bonus in weapon.to_hit]
        found = []
        if len(together) > 1:
            name = ", ".join(weapon.name for weapon, _ in together)
            found.append(Routine(name=name, attacks=together))
        for weapon in self.weapons:
            attacks = [(weapon, bonus) for bonus in weapon.to_hit]
            if len(attacks) > 1 and weapon.kind != "natural":
                found.append(Routine(name=f"{weapon.name}, full attack", attacks=attacks))
            found.append(Routine(name=weapon.name, attacks=attacks[:1]))
        return found
