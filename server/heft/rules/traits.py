"""A creature's conditions, feats, features and senses, as far as the rules know them."""

from dataclasses import dataclass, replace
from typing import Literal

Condition = Literal[
    "blind",
    "cowering",
    "dazed",
    "denied_dexterity",  # for a reason that has no key of its own
    "flat_footed",
    "grappled",
    "helpless",  # bound, asleep, paralysed or unconscious
    "nauseated",
    "panicked",
    "pinned",
    "stunned",
    # Buffs.
    "blink",
    "blur",
    "displacement",
    "mirror_image",  # `Target.images` has their number
    "protection_from_arrows",
]

Ability = Literal[
    "all_around_vision",  # or a body with no front or back, such as an ooze's
    "blind_fight",
    "clustered_shots",
    "combat_reflexes",
    "diehard",
    "ferocity",
    "greater_penetrating_strike",
    "improved_precise_shot",
    "improved_uncanny_dodge",
    "natural_invisibility",
    "penetrating_strike",
    "power_attack",
    "rend",
    "see_invisibility",
    "shadow_strike",  # or an unchained rogue's sneak attack
    "smite",  # of either kind
    "smite_good",
    "spirited_charge",
    "thrown_weight",
    "uncanny_dodge",
]

Invisibility = Literal["ordinary", "lasting", "unknown", "doubtful"]
"""`ordinary` ends with an attack. `doubtful` is `unknown` after an attack: it may have ended."""

Included = Literal[
    "attacker_invisible",
    "blind",
    "cowering",
    "no_dexterity",
    "pathfinder_grapple",
    "pinned",
    "stunned",
]
"""A term that a game system may have put in its own totals. `attacker_invisible` is the +2 in the
attack roll, `no_dexterity` the −5 of a Dexterity of 0, `pathfinder_grapple` that game's penalties
in a 3.5 creature's attack roll, and the rest are their conditions' AC."""

TRUE_SEEING_FEET = 120


@dataclass(frozen=True)
class Traits:
    """What a creature is under, and what it can do, whether it attacks or is attacked.

    included: the terms that its sheet's totals or its rolls hold already, which Heft does not add.
    withheld_dexterity: the Dexterity and dodge bonuses that its sheet has taken out of its AC and
        touch AC because of a condition. They count again wherever the rules do not deny them.
    own_dex_mod: its Dexterity modifier, if its sheet has set the score to 0 for being helpless.
    blindsight, true_seeing: their ranges in feet.
    rogue_level: the levels that give it sneak attack, and `uncanny_level` those that give it
        improved uncanny dodge. 0 if the sheet does not say.
    """

    conditions: frozenset[Condition] = frozenset()
    abilities: frozenset[Ability] = frozenset()
    invisibility: Invisibility | None = None
    included: frozenset[Included] = frozenset()
    blindsight: int = 0
    true_seeing: int = 0
    rogue_level: int = 0
    uncanny_level: int = 0
    withheld_dexterity: int = 0
    own_dex_mod: int | None = None

    def has(self, key: Condition | Ability) -> bool:
        return key in self.conditions or key in self.abilities

    def under(self, *conditions: Condition) -> "Traits":
        """With these conditions as well."""
        return replace(self, conditions=self.conditions.union(conditions)) if conditions else self

    def after_attacking(self) -> "Traits":
        """As they are once the creature has made an attack."""
        if self.invisibility == "ordinary":
            return replace(self, invisibility=None)
        if self.invisibility == "unknown":
            return replace(self, invisibility="doubtful")
        return self


NO_TRAITS = Traits()
