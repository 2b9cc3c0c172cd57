"""Defences as stat blocks, importers and people write them."""

import random

import pytest

from heft.rules.damage_types import KNOWN
from heft.rules.defences import NO_DEFENCES, Defences, Reduction, Regeneration, Resistance
from heft.rules.questions import choices
from heft.sheets import defences as read
from heft.sheets.vocabulary import creature_types, damage_types, qualities

GOOD_OR_SILVER = (("good",), ("silver",))


def reductions(*rows):
    return Defences(reductions=tuple(Reduction(*row) for row in rows))


@pytest.mark.parametrize(
    ("texts", "rows"),
    [
        (["", " ", "-", "—", "none", "0", "0/magic", "N/A"], []),
        (["5/-", "5/—", "5 / –", "DR 5/−", "dr5/--", "5/", "5/none", "5\\-", "５／－"], [(5,)]),
        (
            [
                *("10/good or silver", "DR: 10/Good Or Silver.", "10/goodorsilver"),
                *("10/good/silver", "10/ good  or\u00a0alchemicalSilver", "10/holy or silvered"),
                *(
                    "Damage Reduction 10/good or silver;",
                    "10/good, or silver",
                    "10/(good or silver)",
                ),
            ],
            [(10, GOOD_OR_SILVER)],
        ),
        (
            ["10/cold iron and good", "10/coldIron & good", "10/cold-iron+good", "10/coldirongood"],
            [(10, (("cold_iron", "good"),))],
        ),
        (["10/magic, silver and good"], [(10, (("magic", "silver", "good"),))]),
        (["10/good, silver or epic"], [(10, (*GOOD_OR_SILVER, ("epic",)))]),
        (
            [
                *("5/magic; 3/—", "5/magic, 3/-", "DR 5/magic DR 3/-", "5/magic and 3/—"),
                *("5/magic\n3/-", "5/magic, DR 3/-", "5/magic;3/-;5/magic;", "5/magic 3/-"),
            ],
            [(5, (("magic",),)), (3,)],
        ),
        (["10/adamantine (130 points)", "10.5/adamantine"], [(10, (("adamantine",),))]),
    ],
)
def test_damage_reduction(texts, rows):
    assert {text: read.read_reduction(text) for text in texts} == dict.fromkeys(
        texts, reductions(*rows)
    )


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (read.reduction_row(5, ["slashing", ""], True), reductions((5, (("slashing",),)))),
        (read.reduction_row("5", ["good", "silver"], True), reductions((5, GOOD_OR_SILVER))),
        (read.reduction_row(2.5, ["any"]), reductions((2,))),
        (read.reduction_row(9, ["epiclawful"]), reductions((9, (("epic", "lawful"),)))),
        (read.reduction_row(None, ["magic"], pool="p"), reductions((None, (("magic",),), "p"))),
        (read.reduction_row(0, ["vorpal"]), NO_DEFENCES),
        (read.resistance_row(None, "energy-fire"), Defences(immune=("fire",))),
        (
            read.resistance_row(None, "energy-electric", "p"),
            Defences(resistances=(Resistance("electricity", None, "p"),)),
        ),
        (read.read_hardness("Hardness 5"), Defences(hardness=5)),
        (read.read_hardness(""), NO_DEFENCES),
        (read.read_regeneration("fast healing 5"), NO_DEFENCES),
        (read.read_feature("Swarm traits"), Defences(types=("swarm",))),
        (read.read_feature("Incorporeal (Ex)"), Defences(types=("incorporeal",))),
        (read.read_feature("Fire"), NO_DEFENCES),
        (read.read_feature("Regeneration Domain"), NO_DEFENCES),
        (
            read.read_feature("Regeneration 2 (chaotic)"),
            Defences(regeneration=Regeneration(2, (("chaotic",),))),
        ),
    ],
)
def test_rows_and_features(found, expected):
    assert found == expected


@pytest.mark.parametrize(
    "text",
    [
        *("cold 10, fire 10", "Cold 10;Fire 10;Cold 10;", "cold and fire 10", "10 cold, 10 fire"),
        *(
            "Resist cold 10 fire 10",
            "cold, fire 10",
            "cold: 10\nFIRE10",
            "cold resistance 10 & fire 10",
        ),
        *(
            "cold 10 / fire 10",
            "10/cold; 10/fire",
            "cold (10), fire (10)",
            "cold 10, fire 10, SR 15",
        ),
    ],
)
def test_resistance(text):
    assert read.read_resistance(text) == Defences(
        resistances=(Resistance("cold", 10), Resistance("fire", 10))
    )


@pytest.mark.parametrize(
    ("text", "immune", "types"),
    [
        ("Fire absorption; ELECTRIC", ("fire", "electricity"), ()),
        ("electricity and poison, undead traits", ("electricity", "poison"), ("undead",)),
        ("Weapon Damage;Critical Hits", ("weapon", "critical"), ()),
        ("all energy", ("acid", "cold", "electricity", "fire", "sonic"), ()),
        ("slashing weapons", ("slashing",), ()),
        ("damage to physical ability scores, death from massive damage", (), ()),
        ("bludgeoning and piercing damage", ("bludgeoning", "piercing"), ()),
        (
            "mind-affecting effects, magic missile, deathEffects, negative levels",
            ("energy_drain",),
            (),
        ),
    ],
)
def test_immunity(text, immune, types):
    assert read.read_immunity(text) == Defences(immune=immune, types=types)


@pytest.mark.parametrize(
    "text",
    ["cold", "vulnerableToCold", "vulnerabilityToCold", "Cold Vulnerability; light sensitivity"],
)
def test_vulnerability(text):
    assert read.read_vulnerability(text) == Defences(vulnerable=("cold",))


@pytest.mark.parametrize(
    ("text", "bypass"),
    [
        ("5 (acid or fire)", (("acid",), ("fire",))),
        ("Regeneration 5 (acid and fire)", (("acid",), ("fire",))),
        ("5 (good and silver)", (("good", "silver"),)),
        ("5 (fire or good spells)", (("fire",), ("good", "spell"))),
        ("5 (good spells and weapons, silver", (("good", "spell"), ("good",), ("silver",))),
    ],
)
def test_regeneration(text, bypass):
    assert read.read_regeneration(text) == Defences(regeneration=Regeneration(5, bypass))


@pytest.mark.parametrize(
    ("reader", "text", "about"),
    [
        *((read.read_reduction, text, "bypass") for text in ("15/vorpal", "10/Silber", "10/+1")),
        *((read.read_reduction, text, "bypass") for text in ("10", "5/?", "5/slashing, piercing")),
        (read.read_reduction, "?", "reduction"),
        (read.read_resistance, "fire 50%", "resistance"),
        (read.read_reduction, "10/nonmagical weapons", "bypass"),
        (read.read_reduction, "10/magic and silver or good", "bypass"),
        (read.read_reduction, "5/— (while raging)", "reduction"),
        (read.read_reduction, "@level/2/magic", "reduction"),
        (read.read_reduction, "1d4/magic", "reduction"),
        (read.read_reduction, "-5/magic", "reduction"),
        (read.read_resistance, "Cold Or Electricity 5", "resistance"),
        (read.read_resistance, "fire", "resistance"),
        (read.read_resistance, "fire 2d6", "resistance"),
        (read.read_resistance, "fire 10 (in water)", "resistance"),
        (read.read_immunity, "electricity (partial)", "immunity"),
        (read.read_immunity, "nonmagical weapons", "immunity"),
        (read.read_immunity, "magic weapons", "immunity"),
        (read.read_immunity, "non-magical attacks", "immunity"),
        (read.read_immunity, "energy spells", "immunity"),
        (read.read_vulnerability, "susceptible to cold", "vulnerability"),
        (read.read_vulnerability, "Empfindlichkeit gegen Feuer", "vulnerability"),
        (read.read_hardness, "8 (or more)", "hardness"),
    ],
)
def test_what_does_not_fit_is_kept_as_a_question_and_counts_for_nothing(reader, text, about):
    found = reader(text)
    assert [(one.about, one.text) for one in found.unread] == [(about, text)]
    assert found == Defences(unread=found.unread)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("damage-bludg", "bludgeoning"),
        ("damage-piercing-or-bludgeoning", "bludgeoning piercing slashing"),
        ("P, B or S", "piercing bludgeoning slashing"),
        ("energy-electric", "electricity"),
        ("Negative Energy", "negative"),
        ("untyped", ""),
        ("Str", "strength"),
        ("Con drain", "constitution ability_drain"),
        ("Ability Damage", "ability_damage"),
        ("Non-Lethal", "nonlethal"),
        ("1 negative level", "energy_drain"),
        ("Bleed 1d4", "bleed"),
        ("Con drain each round", "constitution ability_drain"),
        ("Feuer", "Feuer"),
        ("constrict", "constrict"),
    ],
)
def test_damage_types(name, keys):
    assert damage_types(name) == tuple(keys.split())


def test_a_key_reads_as_itself():
    assert {key: damage_types(key) for key in KNOWN} == {key: (key,) for key in KNOWN}


def test_materials_and_creature_types():
    assert qualities("steel", "Cold Iron", "Ghost Touch", "mithral") == ("cold_iron", "ghost_touch")
    assert qualities("mithral", mithral_is_silver=True) == ("silver",)
    assert creature_types("Undead (Evil, Incorporeal, Extraplanar)") == (
        *("evil", "incorporeal", "undead"),
    )
    assert creature_types("Humanoid (fire giant)", "augmented undead") == ()


def test_any_text_gives_defences_or_questions_that_can_be_answered():
    pick = random.Random(1)
    pieces = [*"/;,()—-&+@.\n ²", "5", "10", " or ", " and ", "fire", "magic", "DR", "x", "9" * 30]
    readers = [getattr(read, name) for name in dir(read) if name.startswith("read_")]
    asked = 0
    for _ in range(400):
        text = "".join(pick.choices(pieces, k=pick.randint(0, 8)))
        for reader in readers:
            for question in reader(text).unread:
                assert len(choices(question)) > 1, text
                asked += 1
    assert asked > 400
