"""One d20 attack from roll to consequence, with its working."""

from dataclasses import dataclass, replace
from typing import Literal

from heft.rules import anatomy, armour_class, base_damage, damage, precision, sight, thrown_weight
from heft.rules.contact import Check, Contact, contact, percent_check
from heft.rules.d20 import Attack, Attacker, Damage, Extra, Target, Term
from heft.rules.damage import Hit
from heft.rules.dice import Roller
from heft.rules.precision import NoSneak, Precision, Sneak
from heft.rules.settings import D20Rules
from heft.rules.thrown_weight import Balance, Ignored, Stakes
from heft.rules.waivers import without_waived

COUP_DE_GRACE_DC = 10

Result = Literal["hit", "crit", "miss", "image", "lost"]
# What became of a threat: short of the cap, not confirmed, or negated by the target.
Threat = Literal["critical", "short", "unconfirmed", "immune", "fortified"]
Doubt = Literal["attacker_invisible", "invisible", "helpless"]
"""What an outcome takes to be so, and only the GM can confirm: that the attacker, or the target,
is still invisible after attacking, or that the target of a coup de grace is helpless."""

# Terms that the GM changes by other means than a waiver, or by waiving what caused them.
_NOT_FACTORS = frozenset({"cover", "no_dexterity"})


@dataclass(frozen=True)
class Outcome:
    """What an attack does, before the target's damage reduction and other defences.

    total: the roll's total with `attack_terms`, which are what Heft added to it.
    counted: each thing that bore on it and that the GM can waive: a `Factor`, or a bonus's name.
    coup_de_grace: it was delivered as one, so a target that survives must save.
    """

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
    attack_terms: tuple[Term, ...] = ()
    counted: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    sneak: Sneak | None = None
    no_sneak: NoSneak | None = None
    times: int = 1
    coup_de_grace: bool = False

    @property
    def damage(self) -> int:
        return sum(hit.total for hit in self.hits)

    @property
    def fell(self) -> bool:
        return self.balance is not None and not self.balance.kept

    def fortitude_dc(self, landed: int) -> int | None:
        """The save against death after a coup de grace."""
        return COUP_DE_GRACE_DC + landed if self.coup_de_grace else None


@dataclass(frozen=True)
class TurnSoFar:
    """What the attacker's earlier attacks of this turn mean for the next."""

    committed: bool = False
    fallen: bool = False
    attacked: bool = False

    def after(self, outcome: Outcome) -> "TurnSoFar":
        committed = self.committed or outcome.stakes is not None
        return TurnSoFar(committed, self.fallen or outcome.fell, attacked=True)


@dataclass(frozen=True)
class _Approach:
    """How an attack stands before any of Heft's dice. `attack` has Heft's bonus in its rolls."""

    attack: Attack
    attack_terms: tuple[Term, ...]
    ac: int
    ac_terms: tuple[Term, ...]
    view: sight.AttackersView
    denied_dexterity: bool
    counted: tuple[str, ...]


def sneak_die(index: int) -> str:
    """The key of one of the sneak attack dice."""
    return f"sneak_{index}"


def resolve_attack(
    rules: D20Rules,
    attacker: Attacker,
    attack: Attack,
    target: Target,
    roll: Roller,
    turn: TurnSoFar,
) -> Outcome:
    if turn.fallen:
        return Outcome("lost", attack.roll.natural, attack.roll.total)
    if turn.attacked and attacker.traits.invisibility:
        attacker = replace(attacker, traits=attacker.traits.after_attacking())
    attacker, attack, target = without_waived(attacker, attack, target)

    stakes = ignored = None
    if attack.commit:
        ignored = thrown_weight.why_ignored(rules, attacker, attack, turn.committed)
        stakes = None if ignored else thrown_weight.stakes(rules, attacker, attack.commit)

    doubts: list[Doubt] = []
    immune = anatomy.immune_to_criticals(rules.edition, attack, target)
    coup = attack.kind == "coup_de_grace" and not immune and attack.verdict.result in (None, "crit")
    if coup and not target.traits.has("helpless"):
        target = replace(target, traits=target.traits.under("helpless"))
        doubts.append("helpless")

    approach = _approach(rules, attacker, attack, target)
    attack, view = approach.attack, approach.view
    if coup:
        reached = Contact("hit")
    else:
        reached = contact(rules.edition, attacker.traits, attack, target, approach.ac, view, roll)
    counted = [*approach.counted, *(check.source for check in reached.checks if check.source)]
    if reached.image_lost:
        counted.append("mirror_image")

    blow = balance = None
    if reached.result == "hit":
        precise = precision.judge(
            rules.edition, attacker.traits, attack, target, view, approach.denied_dexterity
        )
        weight_bonus = stakes.bonus if stakes else 0
        blow = _blow(rules, attack, target, approach.ac, precise, coup, weight_bonus, roll)
        counted += blow.counted
    elif stakes and reached.result == "miss":
        kept = None if attack.verdict.balance is None else attack.verdict.balance == "kept"
        balance = thrown_weight.balance_check(attacker, stakes.dc, roll, kept)

    if attacker.traits.invisibility == "doubtful" and "attacker_invisible" in counted:
        doubts.append("attacker_invisible")
    if target.traits.invisibility == "doubtful" and "invisible" in counted:
        doubts.append("invisible")
    outcome = blow or Outcome(reached.result, attack.roll.natural, attack.roll.total)
    return replace(
        outcome,
        ac=approach.ac,
        ac_terms=approach.ac_terms,
        attack_terms=approach.attack_terms,
        checks=reached.checks + outcome.checks,
        image_lost=reached.image_lost,
        stakes=stakes,
        ignored=ignored,
        balance=balance,
        counted=tuple(dict.fromkeys(counted)),
        doubts=tuple(doubts),
    )


def _approach(rules: D20Rules, attacker: Attacker, attack: Attack, target: Target) -> _Approach:
    edition = rules.edition
    targets_view = sight.targets_view(edition, attacker.traits, attack, target.traits)
    view = sight.attackers_view(attacker.traits, attack, target)
    footing = armour_class.footing(edition, attacker, attack, target, targets_view)
    denied = bool(footing.denied_by)
    ac_terms = armour_class.armour_class(
        edition, attacker, attack, target, targets_view.blind, denied
    )
    attack_terms = sight.unseen_bonus(attacker.traits, targets_view)
    if bonus := sum(term.amount for term in attack_terms):
        confirmation = attack.confirmation and attack.confirmation.plus(bonus)
        attack = replace(attack, roll=attack.roll.plus(bonus), confirmation=confirmation)
    counted = (
        *filter(None, (targets_view.unseen,)),
        *targets_view.helped_by,
        *footing.denied_by,
        *footing.kept_by,
        *(term.name or term.key for term in ac_terms[1:] if term.key not in _NOT_FACTORS),
        *view.helped_by,
    )
    ac = sum(term.amount for term in ac_terms)
    return _Approach(attack, attack_terms, ac, ac_terms, view, denied, counted)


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


def _blow(
    rules: D20Rules,
    attack: Attack,
    target: Target,
    ac: int,
    precise: Precision,
    coup: bool,
    weight_bonus: int,
    roll: Roller,
) -> Outcome:
    """The part of an outcome that only a hit has."""
    verdict, maximum = attack.verdict, attack.damage.maximum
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
    hits = damage.deal(rules, weapon, extras, margin, multiplier, weight_bonus, helpings)
    for arrow in attack.further_arrows:
        hits += damage.deal(rules, arrow, _extras(arrow, False, Precision(False)), margin)
    if target.nonlethal_immune:
        hits = tuple(damage.shrugged_off(hit) if hit.nonlethal else hit for hit in hits)
    if verdict.damage is not None:
        hits = (damage.typed(attack.damage, verdict.damage),)
    if verdict.half:
        hits = tuple(damage.halved(hit) if hit.total else hit for hit in hits)

    return Outcome(
        "crit" if critical else "hit",
        attack.roll.natural,
        attack.roll.total,
        margin=margin,
        base=base_damage.base(maximum) if rules.base_damage else None,
        cap=maximum if rules.base_damage else None,
        threat=threat,
        multiplier=multiplier,
        checks=checks,
        hits=hits,
        sneak_dice=sneak_dice,
        precision_lost=not precise.allowed,
        counted=counted,
        sneak=precise.sneak,
        no_sneak=precise.no_sneak,
        times=attack.times,
        coup_de_grace=coup and critical,
    )
