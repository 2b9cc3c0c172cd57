"""What a d20 attack is made of: who swings, at what, and what the dice showed."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.damage_types import NAMED
from heft.rules.defences import MUNDANE, NO_DEFENCES, Defences, Weapon
from heft.rules.dice import Dice
from heft.rules.situational import Bonus
from heft.rules.traits import NO_TRAITS, Traits

Share = Literal[0, 50, 100]
Kind = Literal["melee", "ranged", "grapple", "disarm", "trip", "opportunity", "coup_de_grace"]


@dataclass(frozen=True)
class Attacker:
    """`mount_speed` is that of the creature that it rides, if it rides."""

    pounds: float | None = None
    legs: int = 2
    dex_mod: int = 0
    bab: int = 0
    speed: int = 30
    moved: int = 0
    grappling: bool = False
    traits: Traits = NO_TRAITS
    mount_speed: int | None = None


@dataclass(frozen=True)
class Target:
    """The three ACs are the sheet's without Heft's own penalty, which stands apart.

    miss_chance: concealment that no sense defeats. Blur, displacement and blink are `traits`.
    missile_miss_chance: one against ranged attacks only, which is no concealment.
    fighting_defensively, combat_expertise, total_defence: dodge bonuses that the sheet leaves out.
    bonuses: others that it leaves out, and that count against this attacker.
    """

    ac: int
    touch_ac: int | None = None
    flat_footed_ac: int | None = None
    penalty: int = 0
    prone: bool = False
    charged: bool = False
    crit_immune: bool = False
    precision_immune: bool = False
    fortification: int = 0
    miss_chance: int = 0
    images: int = 0
    image_ac: int = 10
    traits: Traits = NO_TRAITS
    defences: Defences = NO_DEFENCES
    dex_mod: int = 0
    fighting_defensively: int = 0
    combat_expertise: int = 0
    total_defence: int = 0
    bonuses: tuple[Bonus, ...] = ()
    missile_miss_chance: int = 0

    @property
    def incorporeal(self) -> bool:
        return "incorporeal" in self.defences.types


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
    """One blow or arrow. `rolled` is the game system's weapon dice plus flat bonuses.

    `named_bonuses` are those parts of `bonus` that the roll names, such as ("Strength", 4).
    """

    dice: tuple[Dice, ...]
    bonus: int = 0
    types: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    nonlethal: bool = False
    rolled: int = 0
    rolled_critical: int | None = None
    named_bonuses: tuple[tuple[str, int], ...] = ()

    @property
    def maximum(self) -> int:
        return sum(dice.maximum for dice in self.dice)

    @property
    def takes_hit_points(self) -> bool:
        """A shadow's touch does not: its dice are Strength damage."""
        return NAMED.isdisjoint(self.types)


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

    def showing(self, natural: int) -> "D20Roll":
        """The same roll with another die. Only one that is no higher is known to misfire too."""
        misfire = self.misfire and natural <= self.natural
        return D20Roll(natural, self.total - self.natural + natural, misfire)

    def plus(self, bonus: int) -> "D20Roll":
        return D20Roll(self.natural, self.total + bonus, self.misfire)


@dataclass(frozen=True)
class Verdict:
    """What the GM decides in place of the dice. None leaves it to them.

    `waived`: those of an outcome's `counted` that are not to count. The bonuses are ones that the
    roll or the sheet left out, and `damage_bonus` counts as any flat bonus does.
    """

    ac: int | None = None
    result: Literal["hit", "miss", "crit"] | None = None
    damage: int | None = None
    half: bool = False
    balance: Literal["kept", "fell"] | None = None
    waived: frozenset[str] = frozenset()
    attack_bonus: int = 0
    damage_bonus: int = 0
    ac_bonus: int = 0
    balance_die: int | None = None


@dataclass(frozen=True)
class Attack:
    """One attack roll, with what the roller has said of it.

    weapon: what it counts as against defences.
    sneak: the attacker's sneak attack dice. `sneak_choice` switches them; None leaves it to Heft.
    flanking: the roller's box, whose +2 is in the roll.
    distance: feet to the target, if known.
    times: the damage multiplier of a lance, a Spirited Charge or a readied spear.
    seeking: the weapon ignores concealment.
    by_dexterity: Dexterity is the ability in its roll. `rake`: it is that special attack.
    struck_image: whether it struck a mirror image, if something else has rolled for that.
    """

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
    weapon: Weapon = MUNDANE
    sneak_choice: bool | None = None
    flanking: bool = False
    distance: int | None = None
    times: int = 1
    seeking: bool = False
    struck_image: bool | None = None
    by_dexterity: bool = False
    rake: bool = False

    @property
    def ghost_touch(self) -> bool:
        return "ghost_touch" in self.weapon.qualities or "ghost_touch" in self.damage.types

    @property
    def sneak_rolled(self) -> bool:
        """Whether the game system has rolled sneak attack dice itself."""
        return any(extra.sneak for extra in self.damage.extras)


Factor = Literal[
    # The attacker's.
    "attacker_invisible",
    "attacker_blind",
    "attacker_blink",
    "attacker_blind_fight",
    "attacker_blindsight",
    "attacker_grappled",
    "attacker_see_invisibility",
    "attacker_true_seeing",
    "improved_precise_shot",
    "seeking",
    "shadow_strike",
    "sneak_attack",
    "times",
    # The target's.
    "all_around_vision",
    "blind",
    "blind_fight",
    "blindsight",
    "blink",
    "blur",
    "charged",
    "combat_expertise",
    "concealment",
    "cowering",
    "denied_dexterity",
    "displacement",
    "fighting_defensively",
    "flat_footed",
    "fortification",
    "grappled",
    "helpless",
    "improved_uncanny_dodge",
    "incorporeal",
    "invisible",
    "mirror_image",
    "missile_miss_chance",
    "pinned",
    "prone",
    "see_invisibility",
    "stunned",
    "thrown_weight",
    "total_defence",
    "true_seeing",
    "uncanny_dodge",
]
"""A thing that Heft can count in an attack, and the GM can waive."""

TermKey = Literal[
    "ac",
    "touch_ac",
    "flat_footed_ac",
    "flat_footed_touch_ac",
    "ruled_ac",
    "adjusted",
    "cover",
    "prone",
    "charged",
    "thrown_weight",
    "blind",
    "stunned",
    "cowering",
    "helpless",
    "pinned",
    "no_dexterity",
    "fighting_defensively",
    "combat_expertise",
    "total_defence",
    "situational",
    "attacker_invisible",
    "attacker_blink",
    "attacker_seen",
    "attacker_grappled",
    "pathfinder_grapple",
    "times",
    "rolled",
    "weapon",
    "bonuses",
    "minimum",
    "halved",
    "nonlethal_immune",  # only in stored outcomes
    "ruled_damage",
    "dexterity",
    "many_legs",
    "extra",
]


@dataclass(frozen=True)
class Term:
    """One number in a sum that the card shows. `name` is an `extra` or `situational` source's."""

    key: TermKey
    amount: int
    name: str = ""
