import pytest

from heft.rules.d20 import D20Roll, Damage, Extra, Target
from heft.rules.defences import Defences, Reduction, Weapon
from heft.rules.dice import Dice
from heft.rules.landing import land
from heft.rules.settings import D20Rules
from tests.rules.table import D8, D35, OGRE, RULES, blow, resolve

FLAMING = Extra(4, "flaming", ("fire",))
BURST = Extra(7, "flaming burst", ("fire",), critical_only=True)
SNEAK = Extra(9, "sneak attack", precision=True)


@pytest.mark.parametrize(
    ("natural", "total", "result", "damage"),
    [
        pytest.param(10, 14, "miss", 0, id="one short"),
        pytest.param(10, 15, "hit", 4, id="meeting AC deals the base"),
        pytest.param(10, 18, "hit", 7, id="each point of margin adds one"),
        pytest.param(10, 40, "hit", 8, id="stops at the max"),
        pytest.param(1, 40, "miss", 0, id="a natural 1 misses"),
        pytest.param(20, 5, "hit", 4, id="a natural 20 hits, with margin 0"),
    ],
)
def test_ordinary_attack(natural, total, result, damage):
    outcome = resolve(blow(natural, total))
    assert (outcome.result, outcome.damage) == (result, damage)


@pytest.mark.parametrize(
    ("dice", "base", "maximum"),
    [([(1, 1)], 1, 1), ([(1, 3)], 1, 3), ([(2, 6)], 6, 12), ([(1, 8), (1, 3)], 5, 11)],
)
def test_base_and_max_come_from_the_dice(dice, base, maximum):
    outcome = resolve(blow(10, 15, damage=Damage(tuple(Dice(*pair) for pair in dice))))
    assert (outcome.base, outcome.cap, outcome.damage) == (base, maximum, base)


@pytest.mark.parametrize(
    ("crit", "margin", "result", "damage"),
    [
        ("gated", 3, "hit", 7),
        ("gated", 4, "crit", 24),
        ("gated", 30, "crit", 24),
        ("open", -1, "miss", 0),
        ("open", 0, "crit", 12),
        ("open", 3, "crit", 21),
        ("open", 30, "crit", 24),
        ("overflow", 3, "hit", 7),
        ("overflow", 4, "crit", 8),
        ("overflow", 10, "crit", 14),
        ("overflow", 30, "crit", 24),
    ],
)
def test_a_threat_with_a_triple_d8(crit, margin, result, damage):
    outcome = resolve(blow(19, 15 + margin, threat=19, multiplier=3), rules=D20Rules(crit=crit))
    assert (outcome.result, outcome.damage) == (result, damage)


@pytest.mark.parametrize("crit", ["gated", "open", "overflow"])
def test_no_critical_below_the_threat_range(crit):
    outcome = resolve(blow(18, 40, threat=19), rules=D20Rules(crit=crit))
    assert (outcome.result, outcome.damage) == ("hit", 8)


@pytest.mark.parametrize(("multiply", "damage"), [(False, 16 + 3 + 4), (True, 16 + 6 + 4)])
def test_the_setting_multiplies_bonuses_but_never_extra_dice(multiply, damage):
    rules = D20Rules(multiply_bonuses=multiply)
    assert resolve(blow(20, 30, 3, (FLAMING,)), rules=rules).damage == damage


@pytest.mark.parametrize(
    ("total", "parts"),
    [
        pytest.param(18, [(7, "slashing"), (4, "fire")], id="a threat short of the max"),
        pytest.param(19, [(16, "slashing"), (4, "fire"), (7, "fire")], id="a critical"),
    ],
)
def test_extra_dice_keep_their_type_and_a_burst_follows_hefts_verdict(total, parts):
    [hit] = resolve(blow(20, total, 0, (FLAMING, BURST), confirmation=D20Roll(20, 40))).hits
    assert [(part.amount, *part.types) for part in hit.parts] == parts


@pytest.mark.parametrize(
    ("rules", "bonus", "extras", "expected"),
    [
        (RULES, -3, (), [(1, False)]),
        (RULES, -4, (), [(1, True)]),
        (D35, -9, (), [(1, False)]),
    ],
)
def test_weapon_and_bonuses_deal_at_least_1(rules, bonus, extras, expected):
    hits = resolve(blow(10, 15, bonus, extras), rules=rules).hits
    assert [(hit.total, hit.nonlethal) for hit in hits] == expected


def test_extra_dice_on_a_blow_raised_to_1_wound_and_meet_damage_reduction_with_it():
    hits = resolve(blow(10, 15, -9, (Extra(8),))).hits
    bare = land("pathfinder", hits, Weapon(), Defences())
    assert (bare.lethal, bare.nonlethal) == (8, 1)
    assert land("pathfinder", hits, Weapon(), Defences((Reduction(5),))).total == 1 + 8 - 5


@pytest.mark.parametrize(
    ("rules", "target", "result", "damage"),
    [
        (RULES, Target(15, crit_immune=True), "hit", 8 + 9),
        (D35, Target(15, crit_immune=True), "hit", 8),
        (RULES, Target(15, precision_immune=True), "crit", 16),
    ],
)
def test_immunity_by_each_games_rule(rules, target, result, damage):
    outcome = resolve(blow(20, 30, 0, (SNEAK, BURST)[: 1 + target.crit_immune]), target, rules)
    assert (outcome.result, outcome.damage) == (result, damage)


@pytest.mark.parametrize(("total", "arrows"), [(17, [6 + 2 + 9 + 4, 6 + 2 + 4]), (19, [39, 14])])
def test_manyshot_shares_the_margin_and_only_the_first_arrow_is_special(total, arrows):
    arrow = Damage(D8, 2, extras=(SNEAK, FLAMING))
    attack = blow(20, total, damage=arrow, further_arrows=(arrow,), multiplier=3, ranged=True)
    assert [hit.total for hit in resolve(attack).hits] == arrows


@pytest.mark.parametrize(
    ("confirmation", "result", "damage"),
    [
        (None, "hit", 6 + 10),
        (D20Roll(9, 14), "hit", 6 + 10),
        (D20Roll(1, 30), "hit", 6 + 10),
        (D20Roll(10, 15), "crit", 13 + 20),
    ],
)
def test_switched_off_the_games_dice_and_confirmation_stand(confirmation, result, damage):
    rolled = Damage(D8, rolled=6, rolled_critical=13)
    attack = blow(20, 25, damage=rolled, confirmation=confirmation, commit=100)
    outcome = resolve(attack, rules=D20Rules(base_damage=False), attacker=OGRE)
    assert (outcome.result, outcome.damage) == (result, damage)
