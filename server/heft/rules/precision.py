"""Sneak attack and other precision damage: when it is earned, and what bars it."""

from dataclasses import dataclass
from typing import Literal

from heft.rules import anatomy
from heft.rules.d20 import Attack, Factor, Target
from heft.rules.settings import Edition
from heft.rules.sight import TOTAL, AttackersView
from heft.rules.traits import Traits

SNEAK_FEET = 30
# A rogue this many levels above its foe flanks it in spite of improved uncanny dodge.
OUTRANKS_BY = 4

Sneak = Literal["flanking", "denied_dexterity", "declared", "rolled"]
"""Why a hit has sneak attack dice. `rolled`: they came with the game system's roll."""
NoSneak = Literal["immune", "concealed", "too_far", "not_flanked", "declined", "offered", "once"]
"""Why it has none, though there was a case for them. `offered`: it has earned them, but its roll
holds precision dice that may be the same ones. `once`: another ray of its casting had them."""


@dataclass(frozen=True)
class Precision:
    """`allowed`: whether precision dice count at all. `counted`: what decided it."""

    allowed: bool
    sneak: Sneak | None = None
    no_sneak: NoSneak | None = None
    counted: tuple[Factor, ...] = ()

    @property
    def heft_rolls(self) -> bool:
        return self.sneak not in (None, "rolled")


_NONE_AT_STAKE = Precision(True)


def judge(
    edition: Edition,
    attacker: Traits,
    attack: Attack,
    target: Target,
    view: AttackersView,
    denied_dexterity: bool,
    spent: bool = False,
) -> Precision:
    """What becomes of a hit's precision damage, before fortification.

    `spent`: it is a ray of a casting that has dealt sneak attack already.
    """
    precise = _on_its_own(edition, attacker, attack, target, view, denied_dexterity)
    if spent and (precise.sneak or precise.no_sneak == "offered"):
        return Precision(True, no_sneak="once", counted=precise.counted)
    return precise


def _on_its_own(
    edition: Edition,
    attacker: Traits,
    attack: Attack,
    target: Target,
    view: AttackersView,
    denied_dexterity: bool,
) -> Precision:
    in_the_roll = any(extra.precision for extra in attack.damage.extras)
    if not (attack.sneak or in_the_roll):
        return _NONE_AT_STAKE
    said = attack.sneak_choice
    flanks = attack.flanking and not attack.ranged
    if not (in_the_roll or said or flanks or denied_dexterity):
        return _NONE_AT_STAKE
    if anatomy.immune_to_precision(edition, attack, target):
        return Precision(False, no_sneak="immune")

    # Whoever switches it on may know of something that the sheet does not hold.
    if said and (attack.sneak or attack.sneak_rolled):
        return Precision(True, "rolled" if attack.sneak_rolled else "declared")
    # A splash weapon strikes no vital spot.
    if "area" in attack.damage.types:
        return Precision(False)
    counted: tuple[Factor, ...] = ()
    if hidden := view.concealment:
        if hidden.percent >= TOTAL or not attacker.has("shadow_strike"):
            return Precision(False, no_sneak="concealed", counted=(hidden.source,))
        counted = ("shadow_strike",)
    if said is False:
        return Precision(True, no_sneak="declined", counted=counted)
    if attack.sneak_rolled:
        return Precision(True, "rolled", counted=counted)
    if not attack.sneak or not (flanks or denied_dexterity):
        return Precision(True, counted=counted)
    if attack.ranged and (attack.distance or 0) > SNEAK_FEET:
        return Precision(True, no_sneak="too_far", counted=counted)
    if not denied_dexterity and (guard := _guards_its_flanks(attacker, attack, target)):
        return Precision(True, no_sneak="not_flanked", counted=(*counted, guard))
    if in_the_roll:
        return Precision(True, no_sneak="offered", counted=counted)
    return Precision(True, "denied_dexterity" if denied_dexterity else "flanking", counted=counted)


def _guards_its_flanks(attacker: Traits, attack: Attack, target: Target) -> Factor | None:
    traits = target.traits
    if traits.has("all_around_vision"):
        return "all_around_vision"
    if not traits.has("improved_uncanny_dodge"):
        return None
    # A rogue has a die at level 1, and one more at every second level.
    level = attacker.rogue_level or (2 * attack.sneak.count - 1 if attack.sneak else 0)
    outranked = traits.uncanny_level and level >= traits.uncanny_level + OUTRANKS_BY
    return None if outranked else "improved_uncanny_dodge"
