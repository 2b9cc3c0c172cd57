"""Puts one attack through the live resolver for every way that its d20s and checks can fall."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import gcd
from typing import TypeVar

from heft.rules.attack import Outcome, Result, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

D20 = range(1, 21)

_Value = TypeVar("_Value")
_ANYONE = Attacker()
_FIRST_ATTACK = TurnSoFar()


@dataclass(frozen=True)
class Landing:
    """What the odds need of an outcome. Margins that give one weapon damage count as one."""

    result: Result
    multiplier: int
    weapon_damage: int
    image_lost: bool
    checks: int  # tells a hit lost to a miss chance from a plain miss
    margin: int = field(compare=False)


def as_rolled(attack: PlannedAttack, natural: int) -> Attack:
    """The attack on this face, without bonuses and extra dice, which no verdict depends on."""
    return Attack(
        D20Roll(natural, natural + attack.to_hit),
        Damage(attack.dice),
        threat=attack.threat,
        multiplier=attack.multiplier,
        kind=attack.kind,
        ranged=attack.kind == "ranged",
        touch=attack.touch,
        commit=attack.commit,
    )


@lru_cache(maxsize=1024)
def landings(rules: D20Rules, attack: PlannedAttack, target: Target) -> Mapping[Landing, int]:
    """In how many ways each landing of an uncommitted attack comes up."""
    # Divisible by the sides of every die that can follow the attack roll.
    ways = len(D20) * 100 * 100 * (target.images + 1)

    def on_face(natural: int) -> list[tuple[Landing, int]]:
        return [
            (
                Landing(o.result, o.multiplier, o.damage, o.image_lost, len(o.checks), o.margin),
                count,
            )
            for o, count in _forks(rules, as_rolled(attack, natural), target, {}, ways)
        ]

    counts: dict[Landing, int] = {}
    for found, faces in _runs(on_face):
        for landing, count in found:
            counts[landing] = counts.get(landing, 0) + count * faces
    common = gcd(*counts.values())
    return {landing: count // common for landing, count in counts.items()}


def _runs(on_face: Callable[[int], _Value]) -> Iterator[tuple[_Value, int]]:
    """Each value on a d20, with how many faces in a row give it.

    A higher roll never does worse, so the faces between two that agree need not be asked.
    """

    def above(low: int, at_low: _Value, high: int, at_high: _Value) -> Iterator[tuple[_Value, int]]:
        if high - low == 1 or at_low == at_high:
            yield at_high, high - low
        else:
            middle = (low + high) // 2
            at_middle = on_face(middle)
            yield from above(low, at_low, middle, at_middle)
            yield from above(middle, at_middle, high, at_high)

    first = on_face(D20[0])
    yield first, 1
    yield from above(D20[0], first, D20[-1], on_face(D20[-1]))


def _forks(
    rules: D20Rules, attack: Attack, target: Target, faces: Mapping[str, int], ways: int
) -> Iterator[tuple[Outcome, int]]:
    """Shares out `ways`. Each further die passes or fails, so its two end faces stand for all."""
    outcome = resolve_attack(
        rules, _ANYONE, attack, target, lambda name, sides: faces.get(name, sides), _FIRST_ATTACK
    )
    if outcome.threat == "unconfirmed" and not attack.confirmation:
        to_hit = attack.roll.total - attack.roll.natural
        confirming = sum(D20Roll(face, face + to_hit).beats(outcome.ac) for face in D20)
        for face, count in ((D20[-1], confirming), (D20[0], len(D20) - confirming)):
            confirmed = replace(attack, confirmation=D20Roll(face, face + to_hit))
            yield from _forks(rules, confirmed, target, faces, ways * count // len(D20))
        return
    for check in outcome.checks:
        if check.name not in faces:
            if spared := ways * min(check.up_to, check.sides) // check.sides:
                yield from _forks(rules, attack, target, {**faces, check.name: 1}, spared)
            faces, ways = {**faces, check.name: check.sides}, ways - spared
    if ways:
        yield outcome, ways
