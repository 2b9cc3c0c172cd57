"""The answers of `heft odds`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from heft.odds.advice import Choice, Enemy, advice, choice
from heft.odds.faces import D20, as_rolled
from heft.odds.impact import TABLE_DICE, impact_odds
from heft.odds.opponent import Opponent
from heft.odds.plan import SHARES
from heft.odds.routine import (
    RoutineOdds,
    TooLarge,
    check_size,
    landed_odds,
    routine_odds,
    standard,
    with_plan,
)
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker, D20Roll, Target
from heft.rules.health import Health
from heft.rules.planned import PlannedAttack, PlannedPart
from heft.rules.settings import D20Rules
from heft.script.lines import BadRequest
from heft.script.requests import (
    AttackerFields,
    HarnRequest,
    OddsRequest,
    UnrolledAttack,
    read_request,
)
from heft.script.resolve import (
    DIE_FIELDS,
    JsonObject,
    attacker_notes,
    doubt,
    harn_answer,
    ignored_note,
    weight_figures,
)
from heft.script.spells import check_spells, what_may_stop
from heft.sheets.formula import weapon_dice
from heft.sheets.vocabulary import damage_types

_ROLLED_FIELDS = {"rolled", "confirmed", *DIE_FIELDS.values()}


def answer(fields: dict[str, Any]) -> JsonObject:
    request = read_request(fields, OddsRequest)
    if isinstance(request, HarnRequest):
        return _harn_odds(request)
    try:
        return _d20_odds(request)
    except TooLarge as error:
        raise BadRequest(f"attacks: {error}") from None


def _harn_odds(request: HarnRequest) -> JsonObject:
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


def _d20_odds(request: OddsRequest) -> JsonObject:
    rules, attacker = request.rules, request.attacker.value()
    attacks = _planned("attacks", rules, request.attacker, request.attacks)
    target, hp = request.target.value(rules.edition), request.target.hp
    opponent = Opponent(target, None if hp is None else Health(hp))
    enemy = None
    if request.enemy:
        enemy_attacks = _planned("enemy.attacks", rules, AttackerFields(), request.enemy.attacks)
        enemy = Enemy(Attacker(), enemy_attacks, Opponent(Target(request.enemy.against_ac)))
    advised = advice(rules, attacker, attacks, opponent, enemy)
    requested = choice(rules, attacker, attacks, opponent, enemy)
    printed = standard(rules)
    uncommitted = with_plan(attacks, advised.by_share[0].plan)
    as_printed = choice(printed, attacker, uncommitted, opponent, enemy)
    every = (requested, as_printed, *advised.choices)
    unread = (doubt(question) for each in every for question in each.odds.questions)
    doubts = dict.fromkeys((*unread, *_what_may_stop_spells(request, attacks, target)))

    def figures(chosen: Choice, played_by: D20Rules = rules) -> JsonObject:
        dealt = routine_odds(played_by, attacker, with_plan(attacks, chosen.plan), target, hp)
        return _figures(chosen, dealt, settled=not doubts)

    return {
        "game": "d20",
        "name": request.attacker.name,
        "ac": target.ac,
        "touch_ac": target.touch_ac if any(attack.touch for attack in attacks) else None,
        "hp": hp,
        **figures(requested),
        "standard": figures(as_printed, printed),
        "by_share": {
            str(share): figures(each) for share, each in zip(SHARES, advised.by_share, strict=True)
        },
        "best": figures(advised.best),
        **weight_figures(rules, request.attacker),
        "notes": [
            *attacker_notes(request.attacker),
            *_ignored_notes(rules, attacker, attacks),
            *_unused_notes(request.attacks),
            *(f"What lands is the GM's to settle: {reason}." for reason in doubts),
        ],
    }


def _planned(
    path: str, rules: D20Rules, attacker: AttackerFields, attacks: Sequence[UnrolledAttack]
) -> tuple[PlannedAttack, ...]:
    check_spells(path, rules, attacks)
    planned = tuple(_planned_attack(rules, attacker, one, len(attacks) > 1) for one in attacks)
    try:
        check_size(planned)
    except TooLarge as error:
        raise BadRequest(f"{path}: {error}") from None
    return planned


def _planned_attack(
    rules: D20Rules, attacker: AttackerFields, fields: UnrolledAttack, full_attack: bool
) -> PlannedAttack:
    # The face is of no account: the odds try every one.
    attack = fields.value(rules.edition, attacker, full_attack, D20Roll(1, 1 + fields.to_hit))
    dice, tail = weapon_dice(fields.dice)
    return PlannedAttack(
        name="",
        to_hit=fields.to_hit,
        dice=dice,
        bonus=fields.bonus + tail,
        extra=fields.extra.flat,
        extra_dice=fields.extra.dice,
        threat=attack.threat,
        multiplier=attack.multiplier,
        kind=attack.kind,
        touch=attack.touch,
        commit=attack.commit,
        types=attack.damage.types,
        parts=tuple(
            PlannedPart(damage_types(name), formula.dice, formula.flat)
            for name, formula in (fields.energy or {}).items()
        ),
        weapon=attack.weapon,
        sneak=attack.sneak,
        flanking=attack.flanking,
        distance=attack.distance,
        times=attack.times,
        seeking=attack.seeking,
    )


def _what_may_stop_spells(
    request: OddsRequest, attacks: Sequence[PlannedAttack], target: Target
) -> Iterator[str]:
    """As in play, nothing is asked about a spell that could land nothing anyway."""
    attacker = request.attacker.value()
    for fields, attack in zip(request.attacks, attacks, strict=True):
        may_stop = what_may_stop(fields, request.target, target.defences)
        if (
            may_stop
            and landed_odds(request.rules, attacker, [attack], Opponent(target)).mean_landed
        ):
            yield may_stop


def _figures(chosen: Choice, dealt: RoutineOdds, settled: bool) -> JsonObject:
    """What lands is null unless it is `settled`. Any other figure that is not known is left out."""
    odds = chosen.odds
    figures = {
        "plan": chosen.plan,
        "mean_damage": dealt.mean_damage,
        "p_drop": dealt.p_drop,
        "mean_landed": odds.mean_landed,
        "p_down": odds.p_down,
        "p_prone": odds.p_prone,
        "attacks_lost": odds.attacks_lost,
        "invited_damage": chosen.invited_damage,
    }
    unknown = () if settled else ("mean_landed", "p_down")
    return {
        name: None if name in unknown else figure
        for name, figure in figures.items()
        if figure is not None
    }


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
