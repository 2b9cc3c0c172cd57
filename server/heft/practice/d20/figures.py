"""A d20 creature at the practice table: its stat block, and what has happened to it."""

from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True, kw_only=True)
class D20Weapon:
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
    def types(self) -> tuple[str, ...]:
        return tuple(trait for trait in self.traits if trait in DAMAGE_TYPES)


@dataclass(frozen=True, kw_only=True)
class Reduction:
    """Damage reduction. Any of `by` overcomes it, or with `needs_all` only all of them."""

    amount: int
    by: tuple[str, ...] = ()
    needs_all: bool = False

    def stops(self, traits: set[str]) -> bool:
        return not (set(self.by) <= traits if self.needs_all else set(self.by) & traits)

    def __str__(self) -> str:
        return f"{self.amount}/{(' and ' if self.needs_all else ' or ').join(self.by) or '—'}"


@dataclass(frozen=True, kw_only=True)
class ActivePenalty:
    value: int
    period: int
    expiry: Expiry


@dataclass(frozen=True, kw_only=True)
class Stumbled:
    """How far it stumbled, and the key of the attack that made it."""

    attack: str
    feet: int


@dataclass(frozen=True, kw_only=True)
class WeaponRoutine:
    """What a creature attacks with in one go: each attack's weapon and bonus."""

    name: str
    attacks: list[tuple[D20Weapon, int]]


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
    weapons: tuple[D20Weapon, ...] = ()
    penalty: ActivePenalty | None = None
    stumble: Stumbled | None = None

    @property
    def out(self) -> bool:
        return self.health.down

    @property
    def ac_penalty(self) -> int:
        return self.penalty.value if self.penalty else 0

    def heal(self) -> None:
        self.health = Health(self.max_hp, self.health.temp)

    def routines(self) -> list[WeaponRoutine]:
        """The natural attacks together, then each weapon's full attack and its single one."""
        natural = [weapon for weapon in self.weapons if weapon.kind == "natural"]
        together = [(weapon, bonus) for weapon in natural for bonus in weapon.to_hit]
        found = []
        if len(together) > 1:
            name = ", ".join(weapon.name for weapon, _ in together)
            found.append(WeaponRoutine(name=name, attacks=together))
        for weapon in self.weapons:
            attacks = [(weapon, bonus) for bonus in weapon.to_hit]
            if len(attacks) > 1 and weapon.kind != "natural":
                found.append(WeaponRoutine(name=f"{weapon.name}, full attack", attacks=attacks))
            found.append(WeaponRoutine(name=weapon.name, attacks=attacks[:1]))
        return found
