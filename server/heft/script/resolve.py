"""The answers of `heft resolve`."""

import random
from dataclasses import asdict
from functools import cache
from typing import Any

from heft import labels
from heft.rules import routine, thrown_weight
from heft.rules.attack import Outcome
from heft.rules.d20 import Attack, D20Roll, Damage, Extra, Term
from heft.rules.dice import Roller
from heft.rules.settings import D20Rules
from heft.rules.strength import resolve_strike
from heft.rules.thrown_weight import Balance, Ignored
from heft.script.lines import BadRequest
from heft.script.requests import (
    AttackerFields,
    HarnRequest,
    ResolveRequest,
    RolledAttack,
    read_request,
)
from heft.sheets.formula import weapon_dice

Answer = dict[str, Any]

# The field that gives each die which the rules ask for.
DIE_FIELDS = {
    "balance": "balance_roll",
    "miss_chance": "miss_roll",
    "mirror_image": "image_roll",
    "fortification": "fortification_roll",
}


def answer(fields: dict[str, Any]) -> Answer:
    request = read_request(fields, ResolveRequest)
    return harn_answer(request) if isinstance(request, HarnRequest) else _d20_answer(request)


def harn_answer(request: HarnRequest) -> Answer:
    striker = request.attacker
    impact = resolve_strike(request.rules, striker.value(), request.strike.value())
    weight_notes = striker.body().notes if striker.weight else ()
    return asdict(impact) | {"notes": [*weight_notes, *impact.notes]}


def weight_figures(rules: D20Rules, attacker: AttackerFields) -> Answer:
    body = attacker.body()
    return {
        "weight_lb": body.pounds,
        "weight_source": body.detail,
        "weight_bonus": thrown_weight.full_bonus(rules, body.pounds),
    }


def attacker_notes(attacker: AttackerFields) -> list[str]:
    # A request that gives no weight needs no reminder of it; an ignored declaration says so itself.
    weight_notes = attacker.body().notes if attacker.weight or attacker.height else ()
    return [*weight_notes, *thrown_weight.feat_notes(attacker.value())]


def ignored_note(index: int, reason: Ignored) -> str:
    return f"Attack {index + 1}: Thrown Weight is ignored because {labels.IGNORED[reason]}."


def _d20_answer(request: ResolveRequest) -> Answer:
    rules = request.rules
    outcomes = routine.resolve_routine(
        rules,
        request.attacker.value(),
        [_attack(rules, index, fields) for index, fields in enumerate(request.attacks)],
        request.target.value(),
        lambda index: _roller(index, request.attacks[index]),
    )
    notes = attacker_notes(request.attacker)
    for index, (fields, outcome) in enumerate(zip(request.attacks, outcomes, strict=True)):
        if outcome.ignored:
            notes.append(ignored_note(index, outcome.ignored))
        if outcome.hits and not rules.base_damage:
            if fields.rolled is None:
                raise BadRequest(f"attacks[{index}].rolled: a hit needs it with Base Damage off")
            if fields.confirmed and outcome.result != "crit":
                notes.append(
                    f"Attack {index + 1} is confirmed but is no critical: "
                    "check that its rolled damage is that of an ordinary hit."
                )
    return {
        "attacks": [_working(outcome) for outcome in outcomes],
        **weight_figures(rules, request.attacker),
        "ac_penalty": routine.ac_penalty(outcomes),
        "prone": any(outcome.fell for outcome in outcomes),
        "overshoot": routine.overshoot(outcomes),
        "notes": notes,
    }


def _attack(rules: D20Rules, index: int, fields: RolledAttack) -> Attack:
    if not rules.base_damage:
        damage = Damage((), rolled=fields.rolled or 0, rolled_critical=fields.rolled)
    elif fields.dice:
        dice, tail = weapon_dice(fields.dice)
        extras = (Extra(fields.extra),) if fields.extra else ()
        damage = Damage(dice, fields.bonus + tail, extras=extras)
    else:
        raise BadRequest(f"attacks[{index}].dice: is missing")
    return Attack(
        D20Roll(fields.natural, fields.total),
        damage,
        threat=fields.threat,
        multiplier=fields.multiplier,
        # A natural 20 confirms against any AC.
        confirmation=D20Roll(20, 20) if fields.confirmed else None,
        kind=fields.kind,
        ranged=fields.kind == "ranged",
        commit=fields.commit,
    )


def _roller(index: int, fields: RolledAttack) -> Roller:
    @cache
    def roll(name: str, sides: int) -> int:
        field = DIE_FIELDS[name]
        face: int = getattr(fields, field) or random.randint(1, sides)
        if face > sides:
            raise BadRequest(f"attacks[{index}].{field}: should be from 1 to {sides} here")
        return face

    return roll


def _term(term: Term) -> Answer:
    return {"label": labels.of_term(term), "amount": term.amount}


def _balance(balance: Balance) -> Answer:
    return asdict(balance) | {"modifiers": [_term(term) for term in balance.modifiers]}


def _working(outcome: Outcome) -> Answer:
    answer = {"result": outcome.result, "damage": outcome.damage}
    if outcome.result == "lost":
        return answer
    return answer | {
        "natural": outcome.natural,
        "total": outcome.total,
        "ac": outcome.ac,
        "margin": outcome.margin,
        "base": outcome.base,
        "max": outcome.cap,
        "threat": outcome.threat,
        "multiplier": outcome.multiplier,
        "terms": [_term(term) for hit in outcome.hits for term in hit.terms],
        "nonlethal": any(hit.nonlethal for hit in outcome.hits),
        "checks": [
            asdict(check) | {"name": labels.CHECKS[check.name], "spared": check.spared}
            for check in outcome.checks
        ],
        "image_lost": outcome.image_lost,
        "stakes": outcome.stakes and asdict(outcome.stakes),
        "balance": outcome.balance and _balance(outcome.balance),
    }
