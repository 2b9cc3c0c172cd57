"""What a d20 attack is made of: who swings, at what, and what the dice showed."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.dice import Dice

Share = Literal[0, 50, 100]
Kind = Literal["melee", "ranged", "grapple", "disarm", "trip", "opportunity"]


@dataclass(frozen=True)
class Attacker:
    pounds: float | None = None
    legs: int = 2
    dex_mod: int = 0
    bab: int = 0
    feats: tuple[str, ...] = ()
    speed: int = 30
    moved: int = 0
    grappling: bool = False


@dataclass(frozen=True)
class Target:
    """The three ACs are the sheet's without Heft's own penalty, which stands apart."""

    ac: int
    touch_ac: int | None = None
    flat_footed_ac: int | None = None
    penalty: int = 0
    prone: bool = False
    charged: bool = False
    crit_immune: bool = False
    precision_immune: bool = False
    nonlethal_immune: bool = False
    fortification: int = 0
    miss_chance: int = 0
    incorporeal: bool = False
    images: int = 0
    image_ac: int = 10


@dataclass(frozen=True)
class Extra:
    """Damage beside the weapon's own, already rolled: flaming, sneak attack, Vital Strike."""

    amount: int
    label: str = "extra dice"
    types: tuple[str, ...] = ()
    critical_only: bool = False
    precision: bool = False
    sneak: bool = False


@dataclass(frozen=True)
class Damage:
    """One blow or arrow. `rolled` is the game system's weapon dice plus flat bonuses."""

    dice: tuple[Dice, ...]
    bonus: int = 0
    types: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    nonlethal: bool = False
    rolled: int = 0
    rolled_critical: int | None = None

    @property
    def maximum(self) -> int:
        return sum(dice.maximum for dice in self.dice)


@dataclass(frozen=True)
class D20Roll:
    """An attack roll. `misfire`: the natural roll is within a firearm's misfire value."""

    natural: int
    total: int
    misfire: bool = False

    @property
    def automatic_miss(self) -> bool:
        return self.natural == 1 or self.misfire

    def beats(self, ac: int) -> bool:
        return not self.automatic_miss and (self.natural == 20 or self.total >= ac)


@dataclass(frozen=True)
class Verdict:
    """What the GM decides in place of the dice. None leaves it to them."""

    ac: int | None = None
    result: Literal["hit", "miss", "crit"] | None = None
    damage: int | None = None
    half: bool = False
    balance: Literal["kept", "fell"] | None = None


@dataclass(frozen=True)
class Attack:
    """`passes_through` is the miss chance that an incorporeal target has against it, in 3.5."""

    roll: D20Roll
    damage: Damage
    further_arrows: tuple[Damage, ...] = ()
    threat: int = 20
    multiplier: int = 2
    confirmation: D20Roll | None = None
    kind: Kind = "melee"
    ranged: bool = False
    touch: bool = False
    commit: Share = 0
    flat_footed: bool = False
    cover: int = 0
    sneak: Dice | None = None
    verdict: Verdict = Verdict()
    passes_through: int = 50

    @property
    def sneak_rolled(self) -> bool:
        """Whether the game system has rolled sneak attack dice itself."""
        return any(extra.sneak for extra in self.damage.extras)


TermKey = Literal[
    "ac",
    "touch_ac",
    "flat_footed_ac",
    "flat_footed_touch_ac",
    "ruled_ac",
    "cover",
    "prone",
    "charged",
    "thrown_weight",
    "rolled",
    "weapon",
    "bonuses",
    "minimum",
    "halved",
    "nonlethal_immune",
    "ruled_damage",
    "dexterity",
    "many_legs",
    "extra",
]


@dataclass(frozen=True)
class Term:
    """One number in a sum that the card shows. Only an `extra` has a `name`, from its source."""

    key: TermKey
    amount: int
    name: str = ""
