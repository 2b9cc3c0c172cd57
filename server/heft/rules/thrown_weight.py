"""Thrown Weight: body weight committed to a blow, and what it costs."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.d20 import Attack, Attacker, Share, Term
from heft.rules.dice import Roller
from heft.rules.settings import D20Rules

MINIMUM_POUNDS = 200
# From this weight, this bonus, and +2 for each further step of so many pounds.
BANDS = ((2000, 28, 500), (1000, 18, 200), (MINIMUM_POUNDS, 2, 100))
PENALTY = {50: -4, 100: -8}
PENALTY_WITH_FEAT = {50: -2, 100: -4}
BALANCE_DC = {50: 10, 100: 15}
MANY_LEGS_BONUS = 4

Ignored = Literal[
    "off",
    "ranged",
    "grapple",
    "disarm",
    "trip",
    "opportunity",
    "coup_de_grace",
    "spell",
    "no_hit_points",
    "weight_unknown",
    "no_bonus",
    "once_per_turn",
]
"""Why a declaration counts for nothing."""

Prerequisite = Literal["power_attack", "base_attack", "weight"]


@dataclass(frozen=True)
class Stakes:
    share: Share
    bonus: int
    penalty: int
    dc: int


@dataclass(frozen=True)
class Balance:
    die: int
    modifiers: tuple[Term, ...]
    total: int
    dc: int
    kept: bool
    stumble: int


def full_bonus(rules: D20Rules, pounds: float | None) -> int:
    if pounds is None or not rules.thrown_weight:
        return 0
    for start, bonus, step in BANDS:
        if pounds >= start:
            full = bonus + 2 * (int(pounds - start) // step)
            return full if rules.max_bonus is None else min(full, rules.max_bonus)
    return 0


def unmet_prerequisites(attacker: Attacker) -> tuple[Prerequisite, ...] | None:
    """What the attacker lacks for the feat on its sheet; None if the sheet has no such feat."""
    if not attacker.traits.has("thrown_weight"):
        return None
    prerequisites: dict[Prerequisite, bool] = {
        "power_attack": attacker.traits.has("power_attack"),
        "base_attack": attacker.bab >= 1,
        "weight": (attacker.pounds or 0) >= MINIMUM_POUNDS,
    }
    return tuple(key for key, met in prerequisites.items() if not met)


def has_feat(attacker: Attacker) -> bool:
    return unmet_prerequisites(attacker) == ()


def stakes(rules: D20Rules, attacker: Attacker, share: Share) -> Stakes | None:
    """What committing this share gains and risks; None if it would gain nothing."""
    bonus = full_bonus(rules, attacker.pounds) * share // 100
    if not bonus:
        return None
    penalties = PENALTY_WITH_FEAT if has_feat(attacker) else PENALTY
    return Stakes(share, bonus, penalties[share], BALANCE_DC[share])


def why_ignored(
    rules: D20Rules, attacker: Attacker, attack: Attack, committed: bool
) -> Ignored | None:
    """Why this attack's declaration counts for nothing. `committed`: earlier in this turn."""
    if not rules.thrown_weight:
        return "off"
    if attacker.grappling:
        return "grapple"
    if attack.weapon.spell:
        return "spell"
    if not attack.damage.takes_hit_points:
        return "no_hit_points"
    if attack.kind != "melee":
        return attack.kind
    if attack.ranged:
        return "ranged"
    if attacker.pounds is None:
        return "weight_unknown"
    if stakes(rules, attacker, attack.commit) is None:
        return "no_bonus"
    if rules.once_per_turn and committed:
        return "once_per_turn"
    return None


def balance_modifiers(attacker: Attacker) -> tuple[Term, ...]:
    dexterity = Term("dexterity", attacker.dex_mod)
    if attacker.legs > 2:
        return dexterity, Term("many_legs", MANY_LEGS_BONUS)
    return (dexterity,)


def stumble(attacker: Attacker) -> int:
    """Feet onward: half the move, within twice the speed for both, rounded down to a square."""
    speed = attacker.speed if attacker.mount_speed is None else attacker.mount_speed
    feet = min(attacker.moved // 2, 2 * speed - attacker.moved)
    return max(0, feet) // 5 * 5


def balance_check(
    attacker: Attacker, dc: int, roll: Roller, kept: bool | None = None, die: int | None = None
) -> Balance:
    """An ability check, so a natural 1 or 20 is nothing special. `kept` and `die` are the GM's."""
    die = die or roll("balance", 20)
    modifiers = balance_modifiers(attacker)
    total = die + sum(term.amount for term in modifiers)
    if kept is None:
        kept = total >= dc
    return Balance(die, modifiers, total, dc, kept, 0 if kept else stumble(attacker))
