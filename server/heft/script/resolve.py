"""The answers of `heft resolve`."""

import random
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from heft import labels
from heft.rules import base_damage, routine, thrown_weight
from heft.rules.attack import Outcome
from heft.rules.d20 import Attack, D20Roll, Damage, Extra, Kind, Term
from heft.rules.defences import Question
from heft.rules.dice import Dice, Roller
from heft.rules.health import Health
from heft.rules.landing import Landing, TargetSoFar, land, land_unless_stopped
from heft.rules.questions import SPELL
from heft.rules.settings import D20Rules
from heft.rules.strength import resolve_strike
from heft.rules.thresholds import Thresholds
from heft.rules.thrown_weight import Balance, Ignored
from heft.rules.wound import sneak_die
from heft.script.lines import BadRequest
from heft.script.requests import (
    AttackerFields,
    HarnRequest,
    ResolveRequest,
    RolledAttack,
    read_request,
)
from heft.script.spells import check_spells, what_may_stop
from heft.sheets.formula import weapon_dice
from heft.sheets.vocabulary import damage_types

JsonObject = dict[str, Any]

# The field that gives each die which the rules ask for.
DIE_FIELDS = {
    "balance": "balance_roll",
    "miss_chance": "miss_roll",
    "attacker_blink": "miss_roll",
    "incorporeal": "miss_roll",
    "blind_fight": "blind_fight_roll",
    "mirror_image": "image_roll",
    "fortification": "fortification_roll",
}


def answer(fields: dict[str, Any]) -> JsonObject:
    request = read_request(fields, ResolveRequest)
    return harn_answer(request) if isinstance(request, HarnRequest) else _d20_answer(request)


def harn_answer(request: HarnRequest) -> JsonObject:
    striker = request.attacker
    impact = resolve_strike(request.rules, striker.value(), request.strike.value())
    notes = list(striker.body().notes if striker.weight else ())
    if impact.in_scope and impact.weight_cap is None:
        notes.append("The striker's weight is unknown, so Strength is not capped.")
    return asdict(impact) | {"notes": notes}


def weight_figures(rules: D20Rules, attacker: AttackerFields) -> JsonObject:
    body = attacker.body()
    return {
        "weight_lb": body.pounds,
        "weight_source": body.detail,
        "weight_bonus": thrown_weight.full_bonus(rules, body.pounds),
    }


def attacker_notes(attacker: AttackerFields) -> list[str]:
    # A request that gives no weight needs no reminder of it; an ignored declaration says so itself.
    weight_notes = attacker.body().notes if attacker.weight or attacker.height else ()
    return [*weight_notes, *labels.feat_notes(attacker.value())]


def ignored_note(index: int, reason: Ignored) -> str:
    return f"Attack {index + 1}: Thrown Weight is ignored because {labels.IGNORED[reason]}."


def _d20_answer(request: ResolveRequest) -> JsonObject:
    rules, hp = request.rules, request.target.hp
    target = request.target.value(rules.edition)
    check_spells("attacks", rules, request.attacks)
    attacks = [_attack(request, index) for index in range(len(request.attacks))]
    outcomes = routine.resolve_routine(
        rules,
        request.attacker.value(),
        attacks,
        target,
        lambda index: _roller(index, request.attacks[index], request.attacker.sneak),
    )
    notes, workings, settled = attacker_notes(request.attacker), [], True
    so_far = TargetSoFar(Health(hp or 0))
    for index, (attack, outcome) in enumerate(zip(attacks, outcomes, strict=True)):
        fields = request.attacks[index]
        may_stop = what_may_stop(fields, request.target, target.defences)
        lands = land_unless_stopped if may_stop else land
        landing = lands(rules.edition, outcome.hits, attack.weapon, target.defences, so_far)
        so_far, settled = so_far.after(landing), settled and not landing.questions
        workings.append(_working(outcome, landing))
        notes += _attack_notes(index, fields, outcome, landing, may_stop)
    state = {} if hp is None else {"target_state": None, "target_hp": None}
    if state and settled:
        thresholds = so_far.thresholds(rules.edition, target.defences)
        state = _target_state(thresholds, so_far.health)
    return {
        "attacks": workings,
        **state,
        **weight_figures(rules, request.attacker),
        "ac_penalty": routine.ac_penalty(outcomes),
        "prone": any(outcome.fell for outcome in outcomes),
        "overshoot": routine.overshoot(outcomes),
        "notes": notes,
    }


def _target_state(thresholds: Thresholds, health: Health) -> JsonObject:
    status = thresholds.status(health.hp)
    # A vampire at 0 is beaten, but neither dying nor dead.
    beaten = status == "up" and thresholds.is_defeated(health.hp)
    return {"target_state": "disabled" if beaten else status, "target_hp": health.hp}


def _attack_notes(
    index: int, fields: RolledAttack, outcome: Outcome, landing: Landing, may_stop: str
) -> Iterator[str]:
    """Raises BadRequest for a hit whose dice the game rolls, if the request has no figure."""
    number = f"Attack {index + 1}"
    if outcome.ignored:
        yield ignored_note(index, outcome.ignored)
    if outcome.hits and outcome.base is None:
        if fields.rolled is None:
            raise BadRequest(f"attacks[{index}].rolled: a hit needs it when its dice are rolled")
        if fields.confirmed and outcome.result != "crit":
            yield (
                f"{number} is confirmed but is no critical: "
                "check that its rolled damage is that of an ordinary hit."
            )
    if _kind(fields) == "coup_de_grace" and outcome.ac_terms and not outcome.coup_de_grace:
        yield f"{number} is no coup de grace: the target is spared criticals."
    if "helpless" in outcome.doubts:
        yield f"{number} is a coup de grace, so the target is taken to be helpless."
    if outcome.no_sneak:
        yield f"{number} has no sneak attack: {labels.NO_SNEAK[outcome.no_sneak]}."
    for part in landing.named:
        what = " ".join(part.types).replace("_", " ")
        yield f"{number} also deals {part.amount} {what}, which is not hit points."
    for question in landing.questions:
        reason = may_stop if question == SPELL else doubt(question)
        yield f"{number} is the GM's to settle: {reason}."


def doubt(question: Question) -> str:
    if question.about == "swarm":
        return "a swarm needs the size of its creatures, which is Fine, Diminutive or Tiny"
    return f"Heft cannot read “{question.text}”, which could change what lands"


def _kind(fields: RolledAttack) -> Kind:
    return "coup_de_grace" if fields.coup_de_grace else fields.kind


def _attack(request: ResolveRequest, index: int) -> Attack:
    rules, fields = request.rules, request.attacks[index]
    roll = D20Roll(fields.natural, fields.total)
    attack = replace(
        fields.value(rules.edition, request.attacker, len(request.attacks) > 1, roll),
        # A natural 20 confirms against any AC.
        confirmation=D20Roll(20, 20) if fields.confirmed else None,
        kind=_kind(fields),
        sneak_choice=fields.sneak,
    )
    energies = (fields.energy or {}).items()
    extras = tuple(Extra(amount, name, damage_types(name)) for name, amount in energies)
    # Without `dice`, any die will do to learn whether they were needed.
    dice, tail = weapon_dice(fields.dice) if fields.dice else ((Dice(1, 6),), 0)
    all_extras = (Extra(fields.extra), *extras) if fields.extra else extras
    by_dice = replace(
        attack, damage=Damage(dice, fields.bonus + tail, attack.damage.types, all_extras)
    )
    if base_damage.covers(rules, by_dice):
        if not fields.dice:
            raise BadRequest(f"attacks[{index}].dice: is missing")
        return by_dice
    # `rolled` is the whole of it, a critical's and a multiplier's dice included.
    rolled = fields.rolled or 0
    damage = replace(attack.damage, extras=extras, rolled=rolled, rolled_critical=rolled)
    return replace(attack, damage=damage)


def _sneak_faces(index: int, total: int | None, dice: Dice | None) -> dict[str, int]:
    """Faces for the sneak attack dice that add up to the total, if one is given."""
    if total is None or dice is None:
        return {}
    if not dice.count <= total <= dice.maximum:
        limits = f"from {dice.count} to {dice.maximum} for {dice}"
        raise BadRequest(f"attacks[{index}].sneak_roll: should be {limits}")
    return {sneak_die(n): (total + n) // dice.count for n in range(dice.count)}


def _roller(index: int, fields: RolledAttack, sneak: Dice | None) -> Roller:
    sneak_faces = _sneak_faces(index, fields.sneak_roll, sneak)

    @cache
    def roll(name: str, sides: int) -> int:
        field = DIE_FIELDS.get(name)
        given = getattr(fields, field) if field else sneak_faces.get(name)
        face: int = given or random.randint(1, sides)
        if face > sides:
            raise BadRequest(f"attacks[{index}].{field}: should be from 1 to {sides} here")
        return face

    return roll


def _term(term: Term) -> JsonObject:
    return {"label": labels.of_term(term), "amount": term.amount}


def _balance(balance: Balance) -> JsonObject:
    return asdict(balance) | {"modifiers": [_term(term) for term in balance.modifiers]}


def _working(outcome: Outcome, landing: Landing) -> JsonObject:
    lands = None if landing.questions else landing.total
    answer = {
        "result": outcome.result,
        "damage": outcome.damage,
        "lands": lands,
        "fortitude_dc": None if lands is None else outcome.fortitude_dc(lands),
    }
    if outcome.result == "lost":
        return answer
    return answer | {
        "natural": outcome.natural,
        "total": outcome.total,
        "ac": outcome.ac,
        "attack_terms": [_term(term) for term in outcome.attack_terms],
        "ac_terms": [_term(term) for term in outcome.ac_terms],
        "counted": [labels.of_counted(key) for key in outcome.counted],
        "margin": outcome.margin,
        "base": outcome.base,
        "max": outcome.cap,
        "threat": outcome.threat,
        "multiplier": outcome.multiplier,
        "terms": [_term(term) for hit in outcome.hits for term in hit.terms],
        "nonlethal": any(
            hit.nonlethal or "nonlethal" in part.types for hit in outcome.hits for part in hit.parts
        ),
        "lands_nonlethal": None if lands is None else landing.nonlethal,
        "defences": [
            {"step": step.key, "part": step.kind or None, "amount": step.amount}
            for step in landing.steps
        ],
        "checks": [
            asdict(check) | {"name": labels.CHECKS[check.name], "spared": check.spared}
            for check in outcome.checks
        ],
        "image_lost": outcome.image_lost,
        "stakes": outcome.stakes and asdict(outcome.stakes),
        "balance": outcome.balance and _balance(outcome.balance),
    }
