"""Resolves a hit: its threat, fortification, its extra dice and its damage."""

from dataclasses import replace
from typing import Literal, NamedTuple

from heft.rules import anatomy, base_damage, damage
from heft.rules.contact import Check, percent_check
from heft.rules.d20 import Attack, Damage, Extra, Target
from heft.rules.damage import Hit
from heft.rules.dice import Roller
from heft.rules.precision import Precision
from heft.rules.settings import D20Rules

# What became of a threat: short of the cap, not confirmed, or negated by the target.
Threat = Literal["critical", "short", "unconfirmed", "immune", "fortified"]


class Wound(NamedTuple):
    """The part of an outcome that only a hit has. `cap` is None where the dice were rolled."""

    margin: int = 0
    cap: int | None = None
    threat: Threat | None = None
    multiplier: int = 1
    checks: tuple[Check, ...] = ()
    hits: tuple[Hit, ...] = ()
    sneak_dice: tuple[int, ...] = ()
    precise: Precision = Precision(allowed=True)
    counted: tuple[str, ...] = ()


NO_WOUND = Wound()


def sneak_die(index: int) -> str:
    """The key of one of the sneak attack dice."""
    return f"sneak_{index}"


def _threat(rules: D20Rules, attack: Attack, target: Target, ac: int, margin: int) -> Threat | None:
    if attack.verdict.result is not None:
        return "critical" if attack.verdict.result == "crit" else None
    threatens = attack.roll.natural >= attack.threat and attack.multiplier >= 2
    if not threatens and attack.kind != "coup_de_grace":
        return None
    if anatomy.immune_to_criticals(rules.edition, attack, target):
        return "immune"
    if attack.kind == "coup_de_grace":
        return "critical"
    if rules.base_damage:
        reached = base_damage.threat_is_critical(rules.crit, attack.damage.maximum, margin)
        return "critical" if reached else "short"
    return "critical" if attack.confirmation and attack.confirmation.beats(ac) else "unconfirmed"


def _extras(blow: Damage, critical: bool, precise: Precision) -> tuple[Extra, ...]:
    return tuple(
        extra
        for extra in blow.extras
        if (critical or not extra.critical_only)
        and (precise.allowed or not extra.precision)
        and (precise.sneak == "rolled" or not extra.sneak)
    )


def inflict(
    rules: D20Rules,
    attack: Attack,
    target: Target,
    ac: int,
    precise: Precision,
    coup: bool,
    weight_bonus: int,
    roll: Roller,
) -> Wound:
    """What an attack that has reached its target deals. `coup`: as a coup de grace."""
    verdict = attack.verdict
    if base_damage.covers(rules, attack) != rules.base_damage:
        rules = replace(rules, base_damage=not rules.base_damage)
    margin = max(0, attack.roll.total - ac)
    threat = _threat(rules, attack, target, ac, margin)
    counted: tuple[str, ...] = precise.counted
    checks: tuple[Check, ...] = ()
    deals_precision = precise.heft_rolls or any(
        extra.precision for extra in _extras(attack.damage, True, precise)
    )
    at_stake = threat == "critical" or deals_precision
    if target.fortification and verdict.result != "crit" and at_stake:
        checks = (percent_check("fortification", target.fortification, "fortification", roll),)
        counted += ("fortification",)
        if checks[0].spared:
            precise = Precision(False) if deals_precision else precise
            threat = "fortified" if threat == "critical" else threat

    critical = threat == "critical"
    multiplier = max(2, attack.multiplier) if critical else 1
    extras = _extras(attack.damage, critical, precise)
    sneak_dice: tuple[int, ...] = ()
    if attack.sneak and precise.heft_rolls:
        sides = attack.sneak.sides
        sneak_dice = tuple(roll(sneak_die(n), sides) for n in range(attack.sneak.count))
        extras += (Extra(sum(sneak_dice), f"sneak attack {attack.sneak}", precision=True),)
    counted += ("sneak_attack",) if precise.sneak else ()
    counted += ("times",) if attack.times > 1 else ()

    weapon = attack.damage
    if coup and critical:
        weapon, margin = damage.finishing(rules, weapon, multiplier, roll)
    helpings = damage.further_helpings(rules, weapon, margin, attack.times, roll)
    more = damage.adjusted(rules, verdict.damage_bonus, multiplier, attack.times)
    hits = damage.deal(rules, weapon, extras, margin, multiplier, weight_bonus, helpings, more)
    for arrow in attack.further_arrows:
        own = _extras(arrow, False, Precision(False))
        hits += damage.deal(rules, arrow, own, margin, adjustment=verdict.damage_bonus)
    if verdict.damage is not None:
        hits = (damage.typed(attack.damage, verdict.damage),)
    if verdict.half:
        hits = tuple(damage.halved(hit) if hit.total else hit for hit in hits)

    cap = attack.damage.maximum if rules.base_damage else None
    return Wound(margin, cap, threat, multiplier, checks, hits, sneak_dice, precise, counted)
