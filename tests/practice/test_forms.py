from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heft.practice.d20.weapons import split_damage
from heft.sheets.quantity import Unreadable
from heft.web.panel.forms import FormError, read_face
from heft.web.panel.practice import d20_creature, d20_weapons

ACS = {"ac": 16, "touch_ac": 8, "flat_footed_ac": 15}


@pytest.mark.parametrize(
    "typed",
    ["17", " 17 ", "17.", "17!", "nat 17", "Natural 17", "a nat17", "d20: 17", "１７", "seventeen"],
)
def test_a_die_as_people_type_it(typed):
    assert read_face(typed, 20) == 17


@pytest.mark.parametrize("typed", ["0", "21", "-3", "12+5", "1 7", "1.7", "1²", "d20", "1d20", "x"])
def test_what_is_no_face_is_refused(typed):
    with pytest.raises(Unreadable, match="type 1 to 20, with no bonus"):
        read_face(typed, 20)


@pytest.mark.parametrize(
    ("reader", "typed", "expected"),
    [
        (d20_weapons.read_to_hit, "+11/+6/+1", (11, 6, 1)),
        (d20_weapons.read_to_hit, "4, –1", (4, -1)),
        (d20_weapons.read_to_hit, "+8 +8", (8, 8)),
        (d20_weapons.read_critical, "19–20/×2", (19, 2)),
        (d20_weapons.read_critical, "18-20", (18, 2)),
        (d20_weapons.read_critical, "X3", (20, 3)),
        (d20_weapons.read_critical, "20/x4", (20, 4)),
        (d20_weapons.read_traits, "B/P", ("bludgeoning", "piercing")),
        (d20_weapons.read_traits, "Slashing and Cold Iron", ("slashing", "cold iron")),
        (d20_weapons.read_traits, "+2 Ghost-Touch, P", ("+2", "ghost touch", "piercing")),
        (d20_weapons.read_to_hit, "+6/+1 melee", (6, 1)),
        (d20_weapons.read_damage, "1d8+4/19–20", ("1d8+4", (19, 2))),
        (d20_weapons.read_damage, "(2d8+7/19-20/×3 plus grab)", ("2d8+7 plus grab", (19, 3))),
        (d20_weapons.read_damage, "1d8+4, 19-20", ("1d8+4", (19, 2))),
        (d20_weapons.read_damage, "1d8+4; 18–20/x3", ("1d8+4", (18, 3))),
        (d20_weapons.read_damage, "1d8+4/19-20x2", ("1d8+4", (19, 2))),
        (d20_weapons.read_damage, "1d8+4 (20/x4) plus trip", ("1d8+4 plus trip", (20, 4))),
        (d20_weapons.read_damage, "1d6+4 plus grab", ("1d6+4 plus grab", None)),
        (split_damage, "4 + 1D10 + 2", ("4 + 1D10 + 2", "", (), ())),
        (split_damage, "1d8+1d6 plus 1d6", ("1d8+1d6+1d6", "", (), ())),
        (split_damage, "2d6+1+1d6 fire+2 Str", ("2d6+1", "", (("1d6", "fire"), ("2", "Str")), ())),
        (
            split_damage,
            "2d6+4 cold plus 1d4+1 acid and Grab",
            ("2d6+4", "cold", (("1d4+1", "acid"),), ("grab",)),
        ),
        (d20_creature.read_hit_points, "47 (5d10+20)", 47),
        (d20_creature.read_hit_points, "HP 1,047", 1047),
        (d20_creature.read_hit_points, "4d8+11 (29 hp)", 29),
        (d20_creature.read_base_attack, "+6/+1", 6),
        (d20_creature.read_speed, "40 ft. (8 squares), fly 90 ft. (good)", 40),
        (d20_creature.read_armour, "16 (–1 size, +7 natural), touch 8, flat-footed 15", ACS),
        (d20_creature.read_armour, "AC 16, touch 8, flat-footed 15 (+1 Dex, +6 natural)", ACS),
    ],
)
def test_stat_block_text(reader, typed, expected):
    assert reader(typed) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "Melee 2 claws +9 (1d6+5) Ranged rock +6 (1d8+7)",
        "Full Attack: 2 claws +9 melee (1d6+5) or rock +6 ranged (1d8+7)",
    ],
)
def test_a_line_of_attacks_may_keep_its_headings(typed):
    weapons, faults = d20_weapons.read_attack_line(typed)
    read = [(one.name, one.kind, one.to_hit) for one in weapons]
    assert (read, faults) == ([("Claws", "natural", (9, 9)), ("Rock", "ranged", (6,))], {})


def test_every_fault_of_a_form_is_named_and_nothing_is_saved(d20):
    typed = {
        "name": " ",
        "weight": "1.200",
        "ac": "high",
        "hp": "30",
        "reduction": "5/silvr",
        "resist": "lots",
        "con": "0",
        "damage__1": "1d8 plus 1d6 custard",
        "sneak": "3d8",
        "to_hit__0": "lots",
        "damage__0": "999999d6",
        "critical__0": "3",
        "traits__1": "pointy",
    }
    with pytest.raises(FormError) as refused:
        d20.edit("Ogre", speed="40", **typed)
    assert set(refused.value.fields) == {name.replace("__", "-") for name in typed}
    assert d20["Ogre"].speed == 30


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789 +-–/×xd,.²٣bpsandor()", max_size=12) | st.text(max_size=150))
def test_any_text_is_read_or_refused(text):
    readers = (
        d20_weapons.read_to_hit,
        d20_weapons.read_critical,
        d20_weapons.read_traits,
        partial(d20_creature.checked_defence, "reduction"),
        d20_creature.read_con,
        d20_creature.read_sneak,
        d20_weapons.read_damage,
        d20_weapons.read_attack_line,
        d20_creature.read_armour,
        d20_creature.read_hit_points,
        d20_creature.read_speed,
    )
    for reader in readers:
        try:
            reader(text)
        except Unreadable as error:
            assert error.cause  # noqa: PT017
