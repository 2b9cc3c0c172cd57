"""One d20 attack from roll to consequence, with its working."""

from dataclasses import dataclass
from typing import Literal

from heft.rules import base_damage, damage, defence, thrown_weight
from heft.rules.d20 import Attack, Attacker, Damage, Extra, Target, Term
from heft.rules.damage import Hit
from heft.rules.defence import Check
from heft.rules.dice import Roller
from heft.rules.settings import D20Rules
from heft.rules.thrown_weight import Balance, Ignored, Stakes

Result = Literal["hit", "crit", "miss", "image", "lost"]
# What became of a threat: short of the cap, not confirmed, or negated by the target.
Threat = Literal["critical", "short", "unconfirmed", "immune", "fortified"]


@dataclass(frozen=True)
class Outcome:
    result: Result
    natural: int
    total: int
    ac: int = 0
    ac_terms: tuple[Term, ...] = ()
    margin: int = 0
    base: int | None = None
    cap: int | None = None
    threat: Threat | None = None
    multiplier: int = 1
    checks: tuple[Check, ...] = ()
    hits: tuple[Hit, ...] = ()
    sneak_dice: tuple[int, ...] = ()
    precision_lost: bool = False
    image_lost: bool = False
    stakes: Stakes | None = None
    ignored: Ignored | None = None
    balance: Balance | None = None

    @property
    def damage(self) -> int:
        return sum(hit.total for hit in self.hits)

    @property
    def fell(self) -> bool:
        return self.balance is not None and not self.balance.kept


@dataclass(frozen=True)
class TurnSoFar:
    """What the attacker's earlier attacks of this turn mean for the next."""

    committed: bool = False
    fallen: bool = False

    def after(self, outcome: Outcome) -> "TurnSoFar":
        return TurnSoFar(self.committed or outcome.stakes is not None, self.fallen or outcome.fell)


def _threat(rules: D20Rules, attack: Attack, target: Target, ac: int, margin: int) -> Threat | None:
    if attack.verdict.result is not None:
        if attack.verdict.result == "crit":
            return "critical"
        return None
    if attack.roll.natural < attack.threat or attack.multiplier < 2:
        return None
    if target.crit_immune:
        return "immune"
    if rules.base_damage:
        reached = base_damage.threat_is_critical(rules.crit, attack.damage.maximum, margin)
        return "critical" if reached else "short"
    return "critical" if attack.confirmation and attack.confirmation.beats(ac) else "unconfirmed"


def _extras(blow: Damage, critical: bool, precision: bool) -> tuple[Extra, ...]:
    return tuple(
        extra
        for extra in blow.extras
        if (critical or not extra.critical_only) and (precision or not extra.precision)
    )


def resolve_attack(
    rules: D20Rules,
    attacker: Attacker,
    attack: Attack,
    target: Target,
    roll: Roller,
    turn: TurnSoFar,
) -> Outcome:
    natural, total, verdict = attack.roll.natural, attack.roll.total, attack.verdict
    if turn.fallen:
        return Outcome("lost", natural, total)

    stakes = ignored = None
    if attack.commit:
        ignored = thrown_weight.why_ignored(rules, attacker, attack, turn.committed)
        stakes = None if ignored else thrown_weight.stakes(rules, attacker, attack.commit)

    ac_terms = defence.armour_class(attack, target)
    ac = sum(term.amount for term in ac_terms)
    contact = defence.contact(rules.edition, attack, target, ac, roll)
    if contact.result != "hit":
        balance = None
        if stakes and contact.result == "miss":
            kept = None if verdict.balance is None else verdict.balance == "kept"
            balance = thrown_weight.balance_check(attacker, stakes.dc, roll, kept)
        return Outcome(
            contact.result,
            natural,
            total,
            ac,
            ac_terms,
            checks=contact.checks,
            image_lost=contact.image_lost,
            stakes=stakes,
            ignored=ignored,
            balance=balance,
        )

    margin = max(0, total - ac)
    checks = contact.checks
    threat = _threat(rules, attack, target, ac, margin)
    has_precision = attack.sneak is not None or any(e.precision for e in attack.damage.extras)
    immune = target.precision_immune or (target.crit_immune and rules.edition == "3.5")
    precision = has_precision and not immune
    if target.fortification and verdict.result != "crit" and (threat == "critical" or precision):
        checks += (defence.percent_check("fortification", target.fortification, roll),)
        if checks[-1].spared:
            precision = False
            threat = "fortified" if threat == "critical" else threat

    critical = threat == "critical"
    multiplier = max(2, attack.multiplier) if critical else 1
    extras = _extras(attack.damage, critical, precision)
    sneak_dice: tuple[int, ...] = ()
    if attack.sneak and precision:
        sides = attack.sneak.sides
        sneak_dice = tuple(roll(f"sneak_{n}", sides) for n in range(attack.sneak.count))
        extras += (Extra(sum(sneak_dice), f"sneak attack {attack.sneak}", precision=True),)

    weight_bonus = stakes.bonus if stakes else 0
    hits = damage.deal(rules, attack.damage, extras, margin, multiplier, weight_bonus)
    for arrow in attack.further_arrows:
        hits += damage.deal(rules, arrow, _extras(arrow, False, False), margin)
    if target.nonlethal_immune:
        hits = tuple(damage.shrugged_off(hit) if hit.nonlethal else hit for hit in hits)
    if verdict.damage is not None:
        hits = (damage.typed(attack.damage, verdict.damage),)
    if verdict.half:
        hits = tuple(damage.halved(hit) if hit.total else hit for hit in hits)

    maximum = attack.damage.maximum
    return Outcome(
        "crit" if critical else "hit",
        natural,
        total,
        ac,
        ac_terms,
        margin,
        base=base_damage.base(maximum) if rules.base_damage else None,
        cap=maximum if rules.base_damage else None,
        threat=threat,
        multiplier=multiplier,
        checks=checks,
        hits=hits,
        sneak_dice=sneak_dice,
        precision_lost=has_precision and not precision,
        stakes=stakes,
        ignored=ignored,
    )
