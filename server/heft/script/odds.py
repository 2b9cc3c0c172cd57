"""The answers of `heft odds`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from heft.odds.advice import Choice, Enemy, advice, choice
from heft.odds.faces import D20, as_rolled
from heft.odds.impact import TABLE_DICE, impact_odds
from heft.odds.plan import SHARES
from heft.odds.routine import TooLarge, check_size, standard, with_plan
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from heft.script.lines import BadRequest
from heft.script.requests import HarnRequest, OddsRequest, UnrolledAttack, read_request
from heft.script.resolve import (
    DIE_FIELDS,
    Answer,
    attacker_notes,
    harn_answer,
    ignored_note,
    weight_figures,
)
from heft.sheets.formula import weapon_dice

_ROLLED_FIELDS = {"rolled", "confirmed", *DIE_FIELDS.values()}


def answer(fields: dict[str, Any]) -> Answer:
    request = read_request(fields, OddsRequest)
    if isinstance(request, HarnRequest):
        return _harn_odds(request)
    try:
        return _d20_odds(request)
    except TooLarge as error:
        raise BadRequest(f"attacks: {error}") from None


def _harn_odds(request: HarnRequest) -> Answer:
    rules, striker, strike = request.rules, request.attacker.value(), request.strike.value()
    resolved = harn_answer(request)
    return {
        "game": "harn",
        "mean_damage": impact_odds(rules, striker, strike).mean,
        # The chance to fail a Stumble roll depends on Agility, which a request does not give.
        "p_prone": None if resolved["stumble_roll"] else 0.0,
        "by_d6": {
            str(d6): impact_odds(rules, striker, replace(strike, d6=d6)).mean for d6 in TABLE_DICE
        },
        **resolved,
    }


def _d20_odds(request: OddsRequest) -> Answer:
    rules, attacker = request.rules, request.attacker.value()
    attacks = _planned("attacks", request.attacks)
    target, hp = request.target.value(rules.edition), request.target.hp
    enemy = None
    if request.enemy:
        enemy_attacks = _planned("enemy.attacks", request.enemy.attacks)
        enemy = Enemy(Attacker(), enemy_attacks, Target(request.enemy.against_ac))
    advised = advice(rules, attacker, attacks, target, hp, enemy)
    uncommitted = with_plan(attacks, advised.by_share[0].plan)
    return {
        "game": "d20",
        "name": request.attacker.name,
        "ac": target.ac,
        "hp": hp,
        **_figures(choice(rules, attacker, attacks, target, hp, enemy)),
        "standard": _figures(choice(standard(rules), attacker, uncommitted, target, hp, enemy)),
        "by_share": {
            str(share): _figures(each) for share, each in zip(SHARES, advised.by_share, strict=True)
        },
        "best": _figures(advised.best),
        **weight_figures(rules, request.attacker),
        "notes": [
            *attacker_notes(request.attacker),
            *_ignored_notes(rules, attacker, attacks),
            *_unused_notes(request.attacks),
        ],
    }


def _planned(path: str, attacks: Sequence[UnrolledAttack]) -> tuple[PlannedAttack, ...]:
    planned = []
    for fields in attacks:
        dice, tail = weapon_dice(fields.dice)
        planned.append(
            PlannedAttack(
                name="",
                to_hit=fields.to_hit,
                dice=dice,
                bonus=fields.bonus + tail,
                extra=fields.extra.flat,
                extra_dice=fields.extra.dice,
                threat=fields.threat,
                multiplier=fields.multiplier,
                kind=fields.kind,
                commit=fields.commit,
            )
        )
    try:
        check_size(planned)
    except TooLarge as error:
        raise BadRequest(f"{path}: {error}") from None
    return tuple(planned)


def _figures(chosen: Choice) -> Answer:
    odds = chosen.odds
    figures = {
        "plan": chosen.plan,
        "mean_damage": odds.mean_damage,
        "p_drop": odds.p_drop,
        "p_prone": odds.p_prone,
        "attacks_lost": odds.attacks_lost,
        "invited_damage": chosen.invited_damage,
    }
    return {name: figure for name, figure in figures.items() if figure is not None}


def _ignored_notes(
    rules: D20Rules, attacker: Attacker, attacks: Sequence[PlannedAttack]
) -> list[str]:
    notes, committed = [], False
    for index, attack in enumerate(attacks):
        if not attack.commit:
            continue
        reason = thrown_weight.why_ignored(rules, attacker, as_rolled(attack, D20[0]), committed)
        if reason:
            notes.append(ignored_note(index, reason))
        else:
            committed = True
    return notes


def _unused_notes(attacks: Sequence[UnrolledAttack]) -> list[str]:
    given = sorted(
        {name for attack in attacks for name in attack.model_fields_set & _ROLLED_FIELDS}
    )
    return (
        [f"The odds cover every roll, so these are not used: {', '.join(given)}."] if given else []
    )
