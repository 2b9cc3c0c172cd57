"""Puts one attack through the live resolver for every way that its d20s and checks can fall."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import gcd
from typing import TypeVar

from heft.rules.attack import Outcome, Result, TurnSoFar, resolve_attack
from heft.rules.contact import Check
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Target
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules

D20 = range(1, 21)

_Value = TypeVar("_Value")
_Resolver = Callable[[Attack, Mapping[str, int]], Outcome]
# A miss chance, Blind-Fight's second try, blink, an incorporeal target and fortification.
_PERCENT_DICE = 5


@dataclass(frozen=True)
class Case:
    """What the odds need of an outcome. Margins that give one weapon damage count as one."""

    result: Result
    multiplier: int
    weapon_damage: int
    sneak: bool
    spell_sneaked: bool
    image_lost: bool
    checks: int  # tells a hit lost to a miss chance from a plain miss
    margin: int = field(compare=False)

    @classmethod
    def of(cls, outcome: Outcome) -> "Case":
        return cls(
            outcome.result,
            outcome.multiplier,
            outcome.damage,
            bool(outcome.sneak_dice),
            outcome.spell_sneaked,
            outcome.image_lost,
            len(outcome.checks),
            outcome.margin,
        )


@lru_cache(maxsize=1024)
def as_rolled(attack: PlannedAttack, natural: int) -> Attack:
    """The attack on this face, without bonuses and extra dice, which no verdict depends on."""
    return Attack(
        D20Roll(natural, natural + attack.to_hit),
        Damage(attack.dice, types=attack.types),
        threat=attack.threat,
        multiplier=attack.multiplier,
        kind=attack.kind,
        ranged=attack.kind == "ranged",
        touch=attack.touch,
        commit=attack.commit,
        sneak=attack.sneak,
        weapon=attack.weapon,
        flanking=attack.flanking,
        distance=attack.distance,
        seeking=attack.seeking,
        by_dexterity=attack.by_dexterity,
        rake=attack.rake,
    )


@lru_cache(maxsize=1024)
def cases(
    rules: D20Rules, attacker: Attacker, attack: PlannedAttack, target: Target, turn: TurnSoFar
) -> Mapping[Case, int]:
    """In how many ways each case of an uncommitted attack comes up."""
    # Divisible by the sides of every die that can follow the attack roll.
    ways = len(D20) * 100**_PERCENT_DICE * (target.images + 1)

    def resolve(rolled: Attack, faces: Mapping[str, int]) -> Outcome:
        return resolve_attack(
            rules, attacker, rolled, target, lambda name, sides: faces.get(name, sides), turn
        )

    def on_face(natural: int) -> list[tuple[Case, int]]:
        forks = _forks(resolve, as_rolled(attack, natural), {}, ways)
        return [(Case.of(outcome), count) for outcome, count in forks]

    counts: dict[Case, int] = {}
    for _face, found, faces in _runs(on_face, len(D20)):
        for case, count in found:
            counts[case] = counts.get(case, 0) + count * faces
    common = gcd(*counts.values())
    return {case: count // common for case, count in counts.items()}


def _runs(on_face: Callable[[int], _Value], sides: int) -> Iterator[tuple[int, _Value, int]]:
    """Each value on a die: a face that gives it, the value, and how many faces in a row do.

    A higher roll never does worse, so the faces between two that agree need not be asked.
    """

    def above(
        low: int, at_low: _Value, high: int, at_high: _Value
    ) -> Iterator[tuple[int, _Value, int]]:
        if high - low == 1 or at_low == at_high:
            yield high, at_high, high - low
        else:
            middle = (low + high) // 2
            at_middle = on_face(middle)
            yield from above(low, at_low, middle, at_middle)
            yield from above(middle, at_middle, high, at_high)

    first = on_face(1)
    yield 1, first, 1
    if sides > 1:
        yield from above(1, first, sides, on_face(sides))


def _forks(
    resolve: _Resolver, attack: Attack, faces: Mapping[str, int], ways: int
) -> Iterator[tuple[Outcome, int]]:
    """Shares out `ways`. Each further die passes or fails, so a face or two stand for all.

    A die that is not among `faces` shows its highest.
    """
    outcome = resolve(attack, faces)
    if outcome.threat == "unconfirmed" and not attack.confirmation:
        to_hit = attack.roll.total - attack.roll.natural
        added = outcome.total - attack.roll.total
        confirming = sum(D20Roll(face, face + to_hit + added).beats(outcome.ac) for face in D20)
        for face, count in ((D20[-1], confirming), (D20[0], len(D20) - confirming)):
            confirmed = replace(attack, confirmation=D20Roll(face, face + to_hit))
            yield from _forks(resolve, confirmed, faces, ways * count // len(D20))
        return
    for check in outcome.checks:
        if check.name not in faces:
            share = ways // check.sides
            for face, count in _sparing(resolve, attack, faces, check).items():
                yield from _forks(resolve, attack, {**faces, check.name: face}, share * count)
                ways -= share * count
            faces = {**faces, check.name: check.sides}
    if ways:
        yield outcome, ways


def _sparing(
    resolve: _Resolver, attack: Attack, faces: Mapping[str, int], check: Check
) -> dict[int, int]:
    """The faces that stand for all that spare the target, each with how many it stands for."""
    sparing = min(check.up_to, check.sides)
    if sparing < 1 or check.name != "miss_chance":
        return {1: sparing} if sparing > 0 else {}
    # Blind-Fight rolls again for concealment, but not on the faces that a blink accounts for.
    runs = _runs(lambda face: len(resolve(attack, {**faces, check.name: face}).checks), sparing)
    found: dict[int, tuple[int, int]] = {}
    for face, dice, count in runs:
        found[dice] = face, found.get(dice, (0, 0))[1] + count
    return dict(found.values())
