"""The slow, obvious odds: every face of every die, through the live resolver."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

from heft.rules.attack import TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, D20Roll, Damage, Extra
from heft.rules.landing import TargetSoFar, land
from heft.rules.routine import after_attack


class Unrolled(Exception):
    pass


def every_way(play, faces=None, ways=1):
    """Runs `play(roll)` again for each face of each die that it asks for."""
    faces = faces or {}

    def roll(name, sides):
        if name not in faces:
            raise Unrolled(name, sides)
        return faces[name]

    try:
        yield play(roll), ways
    except Unrolled as die:
        name, sides = die.args
        for face in range(1, sides + 1):
            yield from every_way(play, faces | {name: face}, ways * sides)


def play_attack(rules, attacker, planned, target, turn, roll):
    def d20(name):
        face = roll(name, 20)
        return D20Roll(face, face + planned.to_hit)

    def throw(name, dice):
        each = [group.sides for group in dice for _ in range(group.count)]
        return sum(roll((name, index), sides) for index, sides in enumerate(each))

    def resolve(confirmation=None, **rolled):
        attack = Attack(
            d20("attack"),
            Damage(planned.dice, planned.bonus, planned.types, **rolled),
            threat=planned.threat,
            multiplier=planned.multiplier,
            confirmation=confirmation,
            kind=planned.kind,
            ranged=planned.kind == "ranged",
            touch=planned.touch,
            commit=planned.commit,
            sneak=planned.sneak,
            weapon=planned.weapon,
            flanking=planned.flanking,
            times=planned.times,
        )
        return resolve_attack(rules, attacker, attack, target, roll, turn)

    # As at the table, confirmation and damage are rolled only when they are called for.
    confirmation = d20("confirmation") if resolve().threat == "unconfirmed" else None
    verdict = resolve(confirmation)
    if not verdict.hits:
        return verdict
    base = rules.spells == "base" if planned.weapon.spell else rules.base_damage
    times = range(0 if base else verdict.multiplier)
    weapon = sum(throw(("weapon", n), planned.dice) + planned.bonus for n in times)
    extras = (
        Extra(planned.extra + throw("extra", planned.extra_dice)),
        *(Extra(part.flat + throw(part, part.dice), types=part.types) for part in planned.parts),
    )
    return resolve(confirmation, rolled=weapon, rolled_critical=weapon, extras=extras)


@cache
def attack_chances(rules, attacker, planned, target, turn):
    counts = Counter()
    for outcome, ways in every_way(
        lambda roll: play_attack(rules, attacker, planned, target, turn, roll)
    ):
        penalty = outcome.stakes.penalty if outcome.stakes else 0
        state = turn.after(outcome), after_attack(target, outcome)
        counts[(outcome.damage, penalty, outcome.result == "lost", state), ways] += 1
    chances = Counter()
    for (what, ways), count in counts.items():
        chances[what] += Fraction(count, ways)
    return chances


def routine_chances(rules, attacker, attacks, target):
    """The chance of each (damage, penalty, attacks lost, prone)."""
    so_far = {(0, 0, 0, (TurnSoFar(), target)): Fraction(1)}
    for planned in attacks:
        before, so_far = so_far, Counter()
        for (damage, penalty, lost, (turn, now)), chance in before.items():
            found = attack_chances(rules, attacker, planned, now, turn)
            for (dealt, its_penalty, is_lost, state), its_chance in found.items():
                after = damage + dealt, min(penalty, its_penalty), lost + is_lost, state
                so_far[after] += chance * its_chance
    chances = Counter()
    for (damage, penalty, lost, (turn, _)), chance in so_far.items():
        chances[damage, penalty, lost, turn.fallen] += chance
    return chances


@cache
def outcome_chances(rules, attacker, planned, target, turn):
    """The chance of each attack's hits, with the state that it leaves."""
    counts = Counter()
    for outcome, ways in every_way(
        lambda roll: play_attack(rules, attacker, planned, target, turn, roll)
    ):
        hits = tuple(replace(hit, terms=()) for hit in outcome.hits)
        counts[(hits, turn.after(outcome), after_attack(target, outcome)), ways] += 1
    chances = Counter()
    for (what, ways), count in counts.items():
        chances[what] += Fraction(count, ways)
    return chances


def landed_chances(rules, attacker, attacks, target, health):
    """The chance of each (damage landed, whether the target is down), as play finds them."""
    so_far = {(0, TargetSoFar(health, health.hp), TurnSoFar(), target): Fraction(1)}
    for planned in attacks:
        before, so_far = so_far, Counter()
        for (total, hurt, turn, now), chance in before.items():
            found = outcome_chances(rules, attacker, planned, now, turn)
            for (hits, *state), its_chance in found.items():
                landing = land(rules.edition, hits, planned.weapon, target.defences, hurt)
                so_far[total + landing.total, hurt.after(landing), *state] += chance * its_chance
    chances = Counter()
    for (total, hurt, *_), chance in so_far.items():
        chances[total, hurt.is_down(rules.edition, target.defences)] += chance
    return chances
