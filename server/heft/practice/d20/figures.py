"""A d20 creature at the practice table: its stat block, and what has happened to it."""

from dataclasses import dataclass

from heft.practice.d20.weapons import D20Weapon
from heft.practice.encounter import Figure
from heft.protocol.expiry import Expiry
from heft.rules.body import Size
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.thresholds import Status, Thresholds
from heft.sheets.stat_block import StatBlock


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
    """The three ACs are without the penalty. A `stumble` is shown for as long as that lasts.

    Its defences are text, as a stat block prints them. `thresholds` are those of the last hit that
    it took; where there are none, the table puts in its own.
    """

    size: Size = "med"
    type: str = "humanoid"
    subtypes: str = ""
    ac: int
    touch_ac: int
    flat_footed_ac: int
    max_hp: int
    health: Health
    dex_mod: int = 0
    con: int | None = 10
    bab: int = 0
    speed: int = 30
    feats: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    reduction: str = ""
    resist: str = ""
    immune: str = ""
    vulnerable: str = ""
    regeneration: str = ""
    hardness: int = 0
    spell_resistance: int = 0
    sneak: Dice | None = None
    weapons: tuple[D20Weapon, ...] = ()
    penalty: ActivePenalty | None = None
    stumble: Stumbled | None = None
    thresholds: Thresholds | None = None

    @property
    def status(self) -> Status:
        return self.thresholds.status(self.health.hp) if self.thresholds else "up"

    @property
    def helpless(self) -> bool:
        return self.out or "helpless" in self.conditions

    @property
    def stat_block(self) -> StatBlock:
        return StatBlock(
            size=self.size,
            kinds=(self.type, self.subtypes),
            dex_mod=self.dex_mod,
            con=self.con,
            dr=self.reduction,
            resist=self.resist,
            immune=self.immune,
            vulnerable=self.vulnerable,
            regeneration=self.regeneration,
            hardness=self.hardness,
            conditions=(*self.conditions, "helpless") if self.out else self.conditions,
            feats=self.feats,
        )

    @property
    def out(self) -> bool:
        return self.thresholds is not None and self.thresholds.is_down(self.health)

    @property
    def ac_penalty(self) -> int:
        return self.penalty.value if self.penalty else 0

    def heal(self) -> None:
        self.health = Health(self.max_hp, self.health.temp)
        self.thresholds = None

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
                whole = f"{len(attacks)} attacks" if weapon.spell else "full attack"
                found.append(WeaponRoutine(name=f"{weapon.name}, {whole}", attacks=attacks))
            found.append(WeaponRoutine(name=weapon.name, attacks=attacks[:1]))
        return found
