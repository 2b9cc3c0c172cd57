"""What lands, by the printed rules. Defences are given as a stat block prints them."""

import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from heft.rules.blow import DefenceStep
from heft.rules.damage import Hit, Part
from heft.rules.damage_types import ELEMENTS, QUALITIES, WEAPON_TYPES
from heft.rules.defences import (
    MUNDANE,
    NO_DEFENCES,
    Defences,
    Pool,
    Reduction,
    Resistance,
    Weapon,
    combined,
    fired,
    wielded,
)
from heft.rules.health import Health
from heft.rules.landing import UNHURT, Landing, TargetSoFar, land, land_unless_stopped
from heft.rules.questions import SPELL, choices
from heft.sheets.defences import read_immunity as immune
from heft.sheets.defences import read_reduction as dr
from heft.sheets.defences import read_regeneration as regeneration
from heft.sheets.defences import read_resistance as resist
from heft.sheets.defences import read_vulnerability as vulnerable

PF, D35 = "pathfinder", "3.5"
MAGIC = Weapon(1)
WRAITH = Defences(types=("incorporeal", "undead"))
RATS, WASPS = (Defences(types=("swarm",), size=size) for size in ("tiny", "dim"))
TROLL = regeneration("5 (acid or fire)")


def hit(nonlethal=False, **parts):
    """`slashing=12, fire=6`. Two underscores join the types of one part."""
    typed = (Part(amount, tuple(name.split("__"))) for name, amount in parts.items())
    return Hit(tuple(typed), (), nonlethal)


SWORD, FLAMING = hit(slashing=12), hit(slashing=12, fire=6)


def of(*qualities, **others):
    return Weapon(qualities=qualities, **others)


def lands(blow, defences, weapon=MUNDANE, edition=PF, so_far=UNHURT, answers=None):
    landing = land(edition, [blow], weapon, defences, so_far, answers or {})
    if not landing.questions:
        assert blow.total + sum(step.amount for step in landing.steps) == landing.total
    return landing


def along(blows, defences, weapon=MUNDANE):
    so_far, found = UNHURT, []
    for blow in blows:
        found.append(lands(blow, defences, weapon, so_far=so_far))
        so_far = so_far.after(found[-1])
    return [landing.total for landing in found], so_far


@pytest.mark.parametrize(
    ("text", "weapon", "in_pathfinder", "in_35"),
    [
        ("5/magic; 5/—", MUNDANE, 7, 7),
        ("10/magic; 3/—", MAGIC, 9, 9),
        ("15/—", Weapon(9), 0, 0),
        ("5/slashing", MUNDANE, 12, 12),
        ("10/magic and silver", of("silver"), 2, 2),
        ("10/magic and silver", of("silver", enhancement=1), 12, 12),
        ("10/good or silver", of("good"), 12, 12),
        ("10/cold iron", Weapon(2), 2, 2),
        ("10/cold iron and silver", Weapon(3), 12, 2),
        ("10/adamantine", Weapon(3), 2, 2),
        ("10/adamantine", Weapon(4), 12, 2),
        ("10/lawful", Weapon(4), 2, 2),
        ("10/lawful", Weapon(5), 12, 2),
        ("10/epic", Weapon(5), 2, 2),
        ("10/epic", Weapon(6), 12, 12),
        ("10/magic", of("epic"), 12, 12),
        ("10/—", Weapon(ignores_dr=True), 12, 12),
        ("10/—", Weapon(spell=True), 12, 12),
        ("10/magic", fired(MAGIC), 12, 12),
        ("10/good and silver", fired(of("good", enhancement=1), of("silver")), 12, 12),
        ("10/silver", fired(of("silver", enhancement=3)), 2, 2),
        ("10/silver", fired(MUNDANE, Weapon(3)), 12, 2),
        ("10/evil", wielded(MUNDANE, Defences(types=("evil",))), 12, 12),
        ("10/magic", wielded(Weapon(natural=True), dr("5/magic and silver")), 12, 12),
        ("10/silver", wielded(Weapon(natural=True), dr("5/magic and silver")), 2, 2),
        ("10/epic", wielded(Weapon(natural=True), dr("5/epic")), 12, 12),
        ("10/magic", wielded(MUNDANE, dr("5/magic")), 2, 2),
        ("10/silver", Weapon(penetrating=1), 7, 7),
        ("10/—", Weapon(penetrating=1), 2, 2),
        ("15/silver", Weapon(penetrating=2), 7, 7),
        ("10/—", Weapon(penetrating=2), 7, 7),
        ("10/silver; 8/—", Weapon(penetrating=1), 4, 4),
    ],
)
def test_damage_reduction_against_12_slashing(text, weapon, in_pathfinder, in_35):
    assert lands(SWORD, dr(text), weapon, PF).lethal == in_pathfinder
    assert lands(SWORD, dr(text), weapon, D35).lethal == in_35


@pytest.mark.parametrize(
    ("blow", "defences", "weapon", "expected"),
    [
        (FLAMING, dr("15/—"), MUNDANE, 6),
        (hit(slashing=3, precision=9), dr("10/—"), MUNDANE, 2),
        (hit(slashing__silver=12), dr("10/silver"), MUNDANE, 12),
        (hit(fire=6), dr("10/—"), MUNDANE, 6),
        (FLAMING, vulnerable("fire"), MUNDANE, 21),
        (hit(fire=5), vulnerable("fire"), MUNDANE, 7),
        (hit(fire=6), combined(vulnerable("fire"), resist("fire 5")), MUNDANE, 4),
        (FLAMING, combined(vulnerable("fire"), immune("fire")), MUNDANE, 12),
        (FLAMING, resist("fire 2, fire 5, cold 10"), MUNDANE, 13),
        (hit(fire=3, fire__precision=4), resist("fire 5"), MUNDANE, 2),
        (hit(fire=6, cold=6), Defences(types=("fire",)), MUNDANE, 9),
        (hit(fire=4, cold=6), Defences(types=("cold",)), MUNDANE, 6),
        (hit(slashing=12, fire=5), Defences(halved=("fire",)), MUNDANE, 14),
        (FLAMING, immune("weapon damage"), MAGIC, 6),
        (SWORD, immune("slashing and piercing damage"), MUNDANE, 0),
        (hit(slashing__bludgeoning=12), immune("slashing and piercing damage"), MUNDANE, 12),
        (FLAMING, Defences(hardness=8), MUNDANE, 10),
        (FLAMING, combined(dr("15/—"), Defences(hardness=5)), MUNDANE, 1),
        (SWORD, Defences(hardness=19), of("adamantine"), 12),
        (hit(slashing=25), Defences(hardness=20), of("adamantine"), 5),
        (SWORD, Defences(hardness=10), Weapon(4), 2),
        (FLAMING, WRAITH, MUNDANE, 0),
        (hit(slashing=12, force=5), WRAITH, MUNDANE, 5),
        (hit(slashing=13, fire=5, force=5), WRAITH, MAGIC, 6 + 2 + 5),
        (FLAMING, WRAITH, of("ghost_touch"), 18),
        (FLAMING, WRAITH, wielded(MUNDANE, WRAITH), 18),
        (SWORD, combined(WRAITH, dr("5/—")), MAGIC, 1),
        (hit(fire=9), WRAITH, Weapon(spell=True), 4),
        (hit(slashing=13, fire=6), RATS, MUNDANE, 12),
        (hit(piercing__bludgeoning=13), RATS, MUNDANE, 13),
        (FLAMING, WASPS, Weapon(5), 6),
        (hit(fire__area=5), WASPS, MUNDANE, 7),
        (hit(fire=9), RATS, Weapon(spell=True), 0),
        (replace(SWORD, exact=True), combined(WASPS, dr("see text")), MUNDANE, 12),
    ],
)
def test_each_defence_in_its_order(blow, defences, weapon, expected):
    landing = lands(blow, defences, weapon)
    assert (landing.lethal, landing.nonlethal, landing.questions) == (expected, 0, ())


def test_in_35_a_magic_weapon_that_finds_an_incorporeal_creature_deals_it_all():
    assert [lands(FLAMING, WRAITH, one, D35).total for one in (MUNDANE, MAGIC)] == [0, 18]


def test_the_working_names_each_defence_and_is_storable():
    defences = combined(dr("5/magic; 10/silver"), resist("fire 5"), vulnerable("fire"))
    landing = lands(FLAMING, defences)
    assert landing.steps == (
        DefenceStep("reduction", -10, "weapon", Reduction(10, (("silver",),))),
        DefenceStep("vulnerability", 3, "fire"),
        DefenceStep("resistance", -5, "fire"),
    )
    assert lands(SWORD, defences, Weapon(3)).steps[0].key == "bypassed"
    stored = TypeAdapter(tuple[Landing, Defences])
    assert stored.validate_json(stored.dump_json((landing, defences))) == (landing, defences)


def test_clustered_shots_meet_reduction_once_and_resistance_every_time():
    arrows = [hit(piercing=6, fire=6)] * 3
    defences = combined(dr("10/—"), resist("fire 5"))
    assert along(arrows, defences)[0] == [1, 1, 1]
    assert along(arrows, defences, Weapon(clustered=True))[0] == [1, 3, 7]
    assert land(PF, arrows, Weapon(clustered=True), defences).total == 11


def test_stoneskin_stops_ten_a_hit_until_its_points_are_gone():
    skin = Defences((Reduction(10, (("adamantine",),), "skin"),), pools=(Pool("skin", 24),))
    totals, after = along([SWORD, hit(slashing=7), SWORD, SWORD], combined(skin, dr("3/—")))
    assert (totals, after.drained) == ([2, 0, 5, 9], (Pool("skin", 24),))
    assert lands(SWORD, skin, of("adamantine")).drained == ()
    assert lands(SWORD, combined(skin, dr("10/—"))).drained == ()


def test_protection_from_fire_takes_what_resistance_and_hardness_leave():
    ward = Defences(resistances=(Resistance("fire", None, "ward"),), pools=(Pool("ward", 10),))
    assert along([FLAMING] * 3, ward)[0] == [12, 14, 18]
    landing = lands(
        hit(slashing=1, fire=12), combined(ward, resist("fire 5"), Defences(hardness=3))
    )
    assert (landing.total, landing.drained) == (0, (Pool("ward", 5),))
    assert lands(hit(fire=6, slashing=12), combined(ward, Defences(hardness=5))).total == 7


@pytest.mark.parametrize(
    ("blow", "defences", "weapon", "edition", "expected"),
    [
        (hit(True, bludgeoning=8, fire=3), NO_DEFENCES, MUNDANE, PF, (3, 8)),
        (hit(slashing=8, precision__nonlethal=3), NO_DEFENCES, MUNDANE, PF, (8, 3)),
        (hit(True, bludgeoning=8, fire=3), Defences(types=("undead",)), MUNDANE, D35, (3, 0)),
        (hit(True, bludgeoning=8), Defences(con=None), MUNDANE, PF, (0, 0)),
        (hit(True, bludgeoning=8), dr("5/—"), MUNDANE, PF, (0, 3)),
        (hit(slashing=12, fire=6, cold=2), TROLL, MUNDANE, D35, (6, 14)),
        (FLAMING, TROLL, MUNDANE, PF, (18, 0)),
        *(
            (FLAMING, regeneration(f"5 (fire{between}acid)"), MUNDANE, D35, (6, 12))
            for between in ("/", " & ", " ")
        ),
        (SWORD, regeneration("5 (good and silver)"), of("silver"), D35, (0, 12)),
        (SWORD, regeneration("5 (good and silver)"), of("silver", "good"), D35, (12, 0)),
    ],
)
def test_what_is_lethal_and_what_is_not(blow, defences, weapon, edition, expected):
    landing = lands(blow, defences, weapon, edition)
    assert (landing.lethal, landing.nonlethal) == expected


@pytest.mark.parametrize(
    ("edition", "defences", "expected"),
    [(PF, NO_DEFENCES, (5, 3)), (PF, TROLL, (0, 8)), (D35, NO_DEFENCES, (0, 8))],
)
def test_in_pathfinder_nonlethal_damage_past_the_maximum_is_lethal(edition, defences, expected):
    bruised = TargetSoFar(Health(20, nonlethal=17), max_hp=20)
    landing = lands(hit(True, bludgeoning=8), defences, edition=edition, so_far=bruised)
    assert (landing.lethal, landing.nonlethal) == expected


def test_a_pathfinder_troll_can_die_only_once_fire_has_reached_it():
    assert along([SWORD], TROLL)[1].thresholds(PF, TROLL).status(-40) == "dying"
    assert along([FLAMING, SWORD], TROLL)[1].thresholds(PF, TROLL).status(-40) == "dead"
    assert not lands(FLAMING, combined(TROLL, resist("fire 10"))).stops_regeneration
    assert not lands(SWORD, regeneration("5 (cold iron)"), Weapon(3)).stops_regeneration


@pytest.mark.parametrize(
    ("types", "defences", "named"),
    [
        ("strength", NO_DEFENCES, True),
        ("constitution__ability_drain", dr("15/—"), True),
        ("slashing__bleed", NO_DEFENCES, True),
        ("negative", Defences(types=("undead",)), True),
        ("positive", NO_DEFENCES, True),
        ("wisdom", Defences(types=("undead",)), True),
        ("strength", Defences(types=("undead",)), False),
        ("wisdom__ability_drain", Defences(types=("undead",)), False),
        ("wisdom", Defences(types=("construct",)), False),
        ("bleed", immune("bleed"), False),
        ("strength", Defences(types=("incorporeal",)), False),
    ],
)
def test_what_is_not_hit_point_damage_is_only_named(types, defences, named):
    blow = hit(**{types: 4})
    landing = lands(blow, defences)
    assert (landing.total, landing.named) == (0, blow.parts if named else ())


@pytest.mark.parametrize(
    ("blow", "defences", "weapon", "asks"),
    [
        (SWORD, dr("15/vorpal"), MUNDANE, True),
        (SWORD, dr("see text"), MUNDANE, True),
        (SWORD, dr("15/vorpal"), Weapon(ignores_dr=True), False),
        (hit(fire=6), dr("see text"), MUNDANE, False),
        (SWORD, dr("5/vorpal; 10/—"), MUNDANE, False),
        (SWORD, dr("10/good or Silber"), of("good"), False),
        (SWORD, dr("5/wood and piercing"), MUNDANE, False),
        (hit(piercing=12), dr("5/wood and piercing"), MUNDANE, True),
        (SWORD, dr("@level/magic"), MAGIC, False),
        (SWORD, combined(WASPS, dr("see text")), MUNDANE, False),
        (SWORD, resist("Feuer 10"), MUNDANE, False),
        (FLAMING, resist("Feuer 10"), MUNDANE, True),
        (FLAMING, immune("electricity (partial)"), MUNDANE, False),
        (FLAMING, immune("Feuer"), MUNDANE, True),
        (FLAMING, combined(immune("poison"), vulnerable("sunlight")), MUNDANE, False),
        (hit(slashing=12, Stärke=6), NO_DEFENCES, MUNDANE, True),
        (hit(slashing=12, Feuer=6), resist("fire 5"), MUNDANE, True),
        (hit(slashing=12, Feuer=6), vulnerable("Feuer"), MUNDANE, True),
        (hit(fire__cold=6), resist("acid 5"), MUNDANE, False),
        (hit(fire__cold=6), resist("cold 5"), MUNDANE, True),
        (SWORD, Defences(types=("swarm",), size="lg"), MUNDANE, True),
        (SWORD, immune("magic"), MAGIC, False),
    ],
)
def test_the_gm_is_asked_only_what_could_change_this_blow(blow, defences, weapon, asks):
    assert bool(lands(blow, defences, weapon).questions) == asks


def test_regeneration_with_no_exception_listed_is_a_question_in_35_only_for_a_likely_blow():
    troll = regeneration("5")
    assert lands(SWORD, troll, edition=D35).nonlethal == 12
    assert lands(FLAMING, troll, edition=PF).lethal == 18
    [question] = lands(FLAMING, troll, edition=D35).questions
    landing = lands(FLAMING, troll, edition=D35, answers={question.key: "acid or fire"})
    assert (landing.lethal, landing.nonlethal) == (6, 12)


def test_in_pathfinder_it_is_a_question_once_the_answer_decides_whether_the_blow_kills():
    troll, felled = regeneration("5"), TargetSoFar(Health(-5), max_hp=63)
    assert not lands(FLAMING, troll, so_far=TargetSoFar(Health(63), max_hp=63)).questions
    assert not lands(SWORD, troll, so_far=felled).questions
    [question] = lands(FLAMING, troll, so_far=felled).questions
    assert lands(FLAMING, troll, so_far=felled, answers={question.key: "fire"}).stops_regeneration


@pytest.mark.parametrize(
    ("blow", "defences", "answer", "expected"),
    [
        (SWORD, dr("10/Silber"), "applies", 2),
        (SWORD, dr("10/Silber"), "ignored", 12),
        (SWORD, dr("see text"), "5", 7),
        (SWORD, dr("5/— (while raging)"), "applies", 7),
        (FLAMING, resist("Feuer 5"), "fire 5", 13),
        (FLAMING, resist("fire or cold 5"), "applies", 13),
        (FLAMING, immune("Feuer"), "fire", 12),
        (FLAMING, vulnerable("susceptible to fire"), "applies", 21),
        (SWORD, Defences(types=("swarm",)), "half", 6),
        (hit(slashing=12, Feuer=6), resist("fire 5"), "fire", 13),
        (hit(slashing=12, Stärke=6), NO_DEFENCES, "not_hit_points", 12),
    ],
)
def test_one_answer_settles_it(blow, defences, answer, expected):
    [question] = lands(blow, defences).questions
    assert answer in choices(question)
    landing = lands(blow, defences, answers={question.key: answer})
    assert (landing.total, landing.questions) == (expected, ())


def test_an_answer_holds_for_other_weapons_until_the_text_changes():
    [question] = lands(SWORD, dr("10/Silber")).questions
    answers = {question.key: "silver"}
    totals = [
        lands(SWORD, dr("10/Silber"), w, answers=answers).total for w in (MAGIC, of("silver"))
    ]
    assert totals == [2, 12]
    assert lands(SWORD, dr("10/Kalteisen"), answers=answers).questions
    assert lands(SWORD, dr("10/Silber"), answers={question.key: "no such answer"}).questions


def any_defence(pick):
    keys = (*QUALITIES, *WEAPON_TYPES)
    bypass = tuple(tuple(pick.sample(keys, pick.randint(1, 2))) for _ in range(pick.randint(0, 2)))
    energy, amount, pool = pick.choice(ELEMENTS), pick.randint(1, 15), str(pick.random())
    pools = (Pool(pool, pick.randint(0, 20)),)
    return pick.choice(
        [
            *[Defences((Reduction(amount, bypass),))] * 3,
            Defences((Reduction(amount, bypass, pool),), pools=pools),
            Defences(resistances=(Resistance(energy, amount),)),
            Defences(resistances=(Resistance(energy, None, pool),), pools=pools),
            Defences(immune=(pick.choice((energy, "weapon", "nonlethal", *WEAPON_TYPES)),)),
            Defences(halved=(pick.choice((energy, "weapon")),)),
            Defences(hardness=amount),
            Defences(types=(pick.choice(("incorporeal", "swarm")),)),
        ]
    )


def any_case(pick):
    weak = Defences(vulnerable=(pick.choice(ELEMENTS),), size=pick.choice(("tiny", "dim")))
    defences = combined(weak, *(any_defence(pick) for _ in range(pick.randint(0, 4))))
    types = (pick.choice(WEAPON_TYPES), *pick.sample((*ELEMENTS, "force", "nonlethal"), 2))
    hits = [hit(**{key: pick.randint(0, 20) for key in types}) for _ in range(pick.randint(1, 2))]
    weapon = of(
        *pick.sample(QUALITIES, pick.randint(0, 2)),
        enhancement=pick.choice((0, 0, 1, 2, 3, 4, 5)),
        penetrating=pick.choice((0, 0, 1)),
    )
    return pick.choice((PF, D35)), hits, weapon, defences


def test_a_better_weapon_never_lands_less():
    pick, improved = random.Random(1), 0
    for _ in range(1500):
        edition, hits, weapon, defences = case = any_case(pick)
        better = [
            replace(weapon, enhancement=weapon.enhancement + 1),
            replace(weapon, penetrating=weapon.penetrating + 1),
            replace(weapon, ignores_dr=True),
            replace(weapon, clustered=True),
            weapon.also(pick.choice(QUALITIES)),
        ]
        totals = [land(edition, hits, one, defences).total for one in better]
        before = land(*case).total
        assert min(totals) >= before, case
        improved += max(totals) > before
    assert improved > 300


def test_another_defence_never_lets_more_through():
    pick, lessened = random.Random(2), 0
    for _ in range(3000):
        edition, hits, weapon, defences = case = any_case(pick)
        another = any_defence(pick)
        after = land(edition, hits, weapon, combined(defences, another)).total
        before = land(*case).total
        assert 0 <= after <= before, (case, another)
        lessened += after < before
    assert lessened > 600


@pytest.mark.parametrize(
    ("answer", "lands", "absorbed"), [("full", 5, 10), ("half", 0, 7), ("none", 0, 0)]
)
def test_a_spells_save_comes_before_protection_from_energy(answer, lands, absorbed):
    warded = Defences(resistances=(Resistance("fire", None, "ward"),), pools=(Pool("ward", 10),))
    ray = [Hit((Part(15, ("fire",)),), ())]
    landing = land_unless_stopped(
        "3.5", ray, Weapon(spell=True), warded, answers={SPELL.key: answer}
    )
    assert (landing.total, sum(pool.points for pool in landing.drained)) == (lands, absorbed)
