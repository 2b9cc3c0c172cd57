"""Resolves one d20 attack: whether it hits, what it deals, and any balance check."""

from dataclasses import dataclass, field, replace
from operator import not_
from typing import Literal, NamedTuple

from heft.rules import anatomy, armour_class, base_damage, grapple, precision, sight, thrown_weight
from heft.rules.contact import Check, Contact, contact
from heft.rules.d20 import Attack, Attacker, Target, Term
from heft.rules.damage import Hit
from heft.rules.dice import Roller
from heft.rules.precision import NoSneak, Sneak
from heft.rules.settings import D20Rules
from heft.rules.thrown_weight import Balance, Ignored, Stakes
from heft.rules.waivers import without_waived
from heft.rules.wound import NO_WOUND, Threat, inflict

COUP_DE_GRACE_DC = 10

Result = Literal["hit", "crit", "miss", "image", "lost"]
Assumption = Literal["attacker_invisible", "invisible", "helpless"]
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
    spell_sneaked: it is a spell's, and has used up its casting's one sneak attack.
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
    doubts: tuple[Assumption, ...] = ()
    sneak: Sneak | None = None
    no_sneak: NoSneak | None = None
    times: int = 1
    coup_de_grace: bool = False
    spell_sneaked: bool = field(default=False, metadata={"exclude_if": not_})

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
    spell_sneaked: bool = False

    def after(self, outcome: Outcome) -> "TurnSoFar":
        committed = self.committed or outcome.stakes is not None
        sneaked = self.spell_sneaked or outcome.spell_sneaked
        return TurnSoFar(committed, self.fallen or outcome.fell, True, sneaked)


class _Approach(NamedTuple):
    """What is known of an attack before Heft rolls a die. `attack` has Heft's bonus added."""

    attack: Attack
    attack_terms: tuple[Term, ...]
    ac: int
    ac_terms: tuple[Term, ...]
    view: sight.AttackersView
    denied_dexterity: bool
    counted: tuple[str, ...]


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

    doubts: list[Assumption] = []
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

    wound, balance, spell_sneaked = NO_WOUND, None, False
    if reached.result == "hit":
        spent = attack.weapon.spell and turn.spell_sneaked
        precise = precision.judge(
            rules.edition, attacker.traits, attack, target, view, approach.denied_dexterity, spent
        )
        # It is used up even if fortification then turns it.
        spell_sneaked = attack.weapon.spell and precise.sneak is not None
        weight_bonus = stakes.bonus if stakes else 0
        wound = inflict(rules, attack, target, approach.ac, precise, coup, weight_bonus, roll)
        counted += wound.counted
    elif stakes and reached.result == "miss":
        kept = None if attack.verdict.balance is None else attack.verdict.balance == "kept"
        balance = thrown_weight.balance_check(
            attacker, stakes.dc, roll, kept, attack.verdict.balance_die
        )

    if attacker.traits.invisibility == "doubtful" and "attacker_invisible" in counted:
        doubts.append("attacker_invisible")
    if target.traits.invisibility == "doubtful" and "invisible" in counted:
        doubts.append("invisible")
    critical = wound.threat == "critical"
    return Outcome(
        "crit" if critical else reached.result,
        attack.roll.natural,
        attack.roll.total,
        approach.ac,
        approach.ac_terms,
        wound.margin,
        base=None if wound.cap is None else base_damage.base(wound.cap),
        cap=wound.cap,
        threat=wound.threat,
        multiplier=wound.multiplier,
        checks=reached.checks + wound.checks,
        hits=wound.hits,
        sneak_dice=wound.sneak_dice,
        precision_lost=not wound.precise.allowed,
        image_lost=reached.image_lost,
        stakes=stakes,
        ignored=ignored,
        balance=balance,
        attack_terms=approach.attack_terms,
        counted=tuple(dict.fromkeys(counted)),
        doubts=tuple(doubts),
        sneak=wound.precise.sneak,
        no_sneak=wound.precise.no_sneak,
        times=attack.times if wound.hits else 1,
        coup_de_grace=coup and critical,
        spell_sneaked=spell_sneaked,
    )


def _approach(rules: D20Rules, attacker: Attacker, attack: Attack, target: Target) -> _Approach:
    edition = rules.edition
    targets_view = sight.targets_view(edition, attacker.traits, attack, target.traits)
    view = sight.attackers_view(attacker.traits, attack, target)
    dexterity = armour_class.dexterity(edition, attacker, attack, target, targets_view)
    denied = bool(dexterity.denied_by)
    ac_terms = armour_class.armour_class(
        edition, attacker, attack, target, targets_view.blind, denied
    )
    attack_terms = sight.unseen_bonus(attacker.traits, targets_view)
    attack_terms += grapple.corrections(attacker.traits, attack)
    if attack.verdict.attack_bonus:
        attack_terms += (Term("adjusted", attack.verdict.attack_bonus),)
    if bonus := sum(term.amount for term in attack_terms):
        confirmation = attack.confirmation and attack.confirmation.plus(bonus)
        attack = replace(attack, roll=attack.roll.plus(bonus), confirmation=confirmation)
    counted = (
        *filter(None, (targets_view.unseen,)),
        *(term.key for term in attack_terms if term.key == "attacker_grappled"),
        *targets_view.helped_by,
        *dexterity.denied_by,
        *dexterity.kept_by,
        *(term.name or term.key for term in ac_terms[1:] if term.key not in _NOT_FACTORS),
        *view.helped_by,
    )
    if attack.verdict.ac_bonus:
        ac_terms += (Term("adjusted", attack.verdict.ac_bonus),)
    ac = sum(term.amount for term in ac_terms)
    return _Approach(attack, attack_terms, ac, ac_terms, view, denied, counted)
