from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from heft.rules import thrown_weight
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Extra, Target, Verdict
from heft.rules.dice import Dice
from heft.rules.settings import D20Rules, HarnRules
from heft.rules.strength import Strike, Striker, resolve_strike
from tests.rules.table import resolve

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

pounds = st.floats(1, 300_000) | st.floats(1, 3_000)
rules = st.builds(
    D20Rules,
    crit=st.sampled_from(["gated", "open", "overflow"]),
    multiply_bonuses=st.booleans(),
    max_bonus=st.none() | st.integers(0, 40),
    edition=st.sampled_from(["pathfinder", "3.5"]),
)
attacks = st.builds(
    Attack,
    st.builds(D20Roll, st.integers(1, 20), st.integers(0, 45)),
    st.builds(
        Damage,
        st.tuples(st.builds(Dice, st.integers(1, 4), st.integers(1, 12))),
        st.integers(-8, 15),
        extras=st.lists(st.builds(Extra, st.integers(-2, 20)), max_size=2).map(tuple),
    ),
    threat=st.integers(15, 20),
    multiplier=st.integers(1, 4),
    commit=st.sampled_from([0, 50, 100]),
)


def outcome(rules, attack, ac=15, pounds=600):
    return resolve(attack, Target(ac), rules, Attacker(pounds), balance=12)


@seeded
@given(rules, attacks)
def test_a_higher_total_never_does_less(rules, attack):
    rolls = [D20Roll(attack.roll.natural, total) for total in range(10, 45)]
    damage = [outcome(rules, replace(attack, roll=roll)).damage for roll in rolls]
    assert damage == sorted(damage)


@seeded
@given(rules, attacks, st.integers(-10, 25))
def test_a_higher_face_never_does_less(rules, attack, to_hit):
    rolls = [D20Roll(face, face + to_hit) for face in range(1, 21)]
    damage = [outcome(rules, replace(attack, roll=roll)).damage for roll in rolls]
    assert damage == sorted(damage)


@seeded
@given(rules, attacks, st.integers(-20, 20))
def test_only_the_gap_between_total_and_ac_matters(rules, attack, shift):
    shifted = replace(attack, roll=D20Roll(attack.roll.natural, attack.roll.total + shift))
    assert outcome(rules, shifted, 15 + shift).hits == outcome(rules, attack).hits


@seeded
@given(rules, attacks, st.booleans())
def test_a_hit_deals_at_least_1_and_its_working_adds_up(rules, attack, half):
    [hit] = outcome(rules, replace(attack, verdict=Verdict(result="hit", half=half))).hits
    assert hit.total == sum(term.amount for term in hit.terms) >= 1
    assert min(part.amount for part in hit.parts) >= 0


@seeded
@given(rules, attacks)
def test_overflow_never_beats_gated_nor_gated_open(rules, attack):
    rules = replace(rules, multiply_bonuses=False)
    damage = [outcome(replace(rules, crit=c), attack).damage for c in ("overflow", "gated", "open")]
    assert damage == sorted(damage)


@seeded
@given(rules, pounds, pounds)
def test_more_weight_never_gives_a_smaller_bonus(rules, one, other):
    bonuses = [thrown_weight.full_bonus(rules, weight) for weight in sorted((one, other))]
    assert bonuses == sorted(bonuses)


@seeded
@given(st.integers(0, 120), st.integers(0, 300))
def test_a_stumble_is_whole_squares_within_the_limit(speed, moved):
    feet = thrown_weight.stumble(Attacker(speed=speed, moved=moved))
    assert feet % 5 == 0
    assert 0 <= feet <= min(moved / 2, max(0, 2 * speed - moved))


@seeded
@given(st.sampled_from(["impact", "probability"]), st.floats(1, 400), st.integers(0, 4))
def test_more_strength_never_means_less_impact(table, weight, d6):
    impacts = [resolve_strike(HarnRules(table), Striker(n, weight), Strike(d6)) for n in range(40)]
    rolls = [(impact.d6, impact.bonus_die) for impact in impacts]
    assert rolls == sorted(rolls)
