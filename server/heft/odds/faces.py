"""Puts one attack through the live resolver for every way that its d20s and checks can fall."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from heft.rules import thrown_weight
from heft.rules.attack import Outcome, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Share, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

D20 = range(1, 21)

_Value = TypeVar("_Value")
_FIRST_ATTACK = TurnSoFar()


class Landing(NamedTuple):
    """What the odds need of an outcome. `multiplier` is 0 unless the blow landed."""

    multiplier: int
    damage: int
    fell: bool
    image_lost: bool
    checks: int  # tells a hit lost to a miss chance from a plain miss


def keep_feet(attacker: Attacker, share: Share) -> float:
    """The chance to pass the balance check after a miss. It needs nothing of the target."""
    return _faces_kept(attacker, thrown_weight.BALANCE_DC[share]) / len(D20) if share else 1.0


def as_rolled(attack: PlannedAttack, natural: int) -> Attack:
    """The attack on this face, without its extra dice, which no verdict depends on."""
    return Attack(
        D20Roll(natural, natural + attack.to_hit),
        Damage(attack.dice, attack.bonus),
        threat=attack.threat,
        multiplier=attack.multiplier,
        kind=attack.kind,
        ranged=attack.kind == "ranged",
        touch=attack.touch,
        commit=attack.commit,
    )


def landings(
    rules: D20Rules, attacker: Attacker, attack: PlannedAttack, target: Target
) -> dict[Landing, int]:
    """In how many ways each landing comes up."""
    # Divisible by the sides of every die that can follow the attack roll.
    ways = len(D20) * 100 * 100 * (target.images + 1)

    def on_face(natural: int) -> dict[Landing, int]:
        found: dict[Landing, int] = {}
        rolled = as_rolled(attack, natural)
        for outcome, count in _forks(rules, attacker, rolled, target, {}, ways):
            landing = Landing(
                outcome.multiplier if outcome.hits else 0,
                outcome.damage,
                outcome.fell,
                outcome.image_lost,
                len(outcome.checks),
            )
            found[landing] = found.get(landing, 0) + count
        return found

    counts: dict[Landing, int] = {}
    for found, faces in _runs(on_face):
        for landing, count in found.items():
            counts[landing] = counts.get(landing, 0) + count * faces
    return counts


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
    rules: D20Rules,
    attacker: Attacker,
    attack: Attack,
    target: Target,
    faces: Mapping[str, int],
    ways: int,
) -> Iterator[tuple[Outcome, int]]:
    """Shares out `ways`. Each further die passes or fails, so its two end faces stand for all."""
    outcome = resolve_attack(
        rules, attacker, attack, target, lambda name, sides: faces.get(name, sides), _FIRST_ATTACK
    )
    dice: list[tuple[str, int, int]] = [(c.name, c.sides, c.up_to) for c in outcome.checks]
    if outcome.balance:
        dice.append(("balance", len(D20), len(D20) - _faces_kept(attacker, outcome.balance.dc)))
    if outcome.threat == "unconfirmed" and not attack.confirmation:
        to_hit = attack.roll.total - attack.roll.natural
        confirming = sum(D20Roll(face, face + to_hit).beats(outcome.ac) for face in D20)
        for face, count in ((D20[-1], confirming), (D20[0], len(D20) - confirming)):
            confirmed = replace(attack, confirmation=D20Roll(face, face + to_hit))
            yield from _forks(rules, attacker, confirmed, target, faces, ways * count // len(D20))
        return
    for name, sides, low_faces in dice:
        if name not in faces:
            if low := ways * min(low_faces, sides) // sides:
                yield from _forks(rules, attacker, attack, target, {**faces, name: 1}, low)
            faces, ways = {**faces, name: sides}, ways - low
    if ways:
        yield outcome, ways


@lru_cache(maxsize=256)
def _faces_kept(attacker: Attacker, dc: int) -> int:
    def kept(face: int) -> bool:
        return thrown_weight.balance_check(attacker, dc, lambda _name, _sides: face).kept

    return sum(map(kept, D20))
