from dataclasses import replace

import pytest

from heft.sheets import bestiary
from heft.sheets.entry import Entry, check_entry
from heft.sheets.measures import Unreadable
from heft.sheets.weights import Build, weigh

OGRE = Build(name="Ogre 3", size="lg")
OGRE_UUID = "Compendium.D35E.bestiary.Actor.8pi0OYGiIDg7jGdE"
FIGHTER = Build(name="Fighter", size="med", weight="240 lb", height="100 in")


def weight(build, **entry):
    body = weigh(build, Entry(**entry))
    return body.pounds, body.source


def test_the_first_source_that_exists_is_used():
    build = replace(OGRE, weight="700", height="100 in")
    assert weight(build, weight="900") == (900, "gm")
    assert weight(build) == (700, "sheet")
    build = replace(build, weight=None)
    assert weight(build) == (600, "published")
    build = replace(build, name="Brute")
    assert weight(build) == (502.9, "formula")
    build = replace(build, height=None)
    assert weight(build) == (500, "size")
    assert weight(replace(build, size="med")) == (None, "unknown")


@pytest.mark.parametrize(("size", "pounds"), [("huge", 4000), ("grg", 32_000), ("col", 250_000)])
def test_lowest_weight_of_a_size(size, pounds):
    assert weight(Build(size=size, own_size="med")) == (pounds, "size")


def test_an_unknown_weight_says_what_to_do():
    assert weigh(Build()).notes == ("No weight is known: enter one on the sheet or in the roster.",)


@pytest.mark.parametrize("blank", [None, "", " \u00a0", 0, "0", "—"])
def test_an_unfilled_sheet_is_passed_over_in_silence(blank):
    body = weigh(replace(OGRE, weight=blank, height=blank))
    assert (body.pounds, body.notes) == (600, ())


def test_unreadable_text_is_named_and_the_next_source_used():
    body = weigh(replace(OGRE, weight="1.200 kg"), Entry(weight="heavy", legs="lots"))
    assert (body.pounds, body.source, body.legs_source) == (600, "published", "published")
    entry, sheet, legs = body.notes
    assert "GM's entry for weight" in entry
    assert "“heavy”" in entry
    assert "sheet's weight" in sheet
    assert "“1.200 kg” could mean 1.2 or 1200" in sheet
    assert "“lots”" in legs


def test_an_unknown_material_is_not_taken_for_flesh():
    body = weigh(Build(size="lg", height=144, material="mithral"))
    assert (body.pounds, body.source) == (500, "size")
    assert "“mithral”" in body.notes[0]


def test_a_small_number_for_a_big_creatures_height_is_not_taken_for_inches():
    assert "feet or inches" in weigh(Build(size="med", height=6)).notes[0]
    assert weight(Build(size="tiny", height=10)) == (0.5029, "formula")


def test_size_steps_count_from_the_size_that_a_figure_belongs_to():
    enlarged = replace(FIGHTER, size="lg", own_size="med")
    assert weight(enlarged) == (1920, "sheet")
    assert weight(enlarged, weight="250") == (2000, "gm")
    assert weight(replace(enlarged, weight=None)) == (4023.2, "formula")
    assert weight(replace(enlarged, size="sm")) == (30, "sheet")
    advanced = replace(OGRE, size="huge")
    assert weight(advanced) == (4800, "published")
    assert weigh(advanced).detail == "published for Ogre, ×8 for Huge"
    assert weight(advanced, weight="5000") == (5000, "gm")
    assert weight(replace(advanced, own_size="lg")) == (4800, "published")


def test_a_name_alone_brings_the_published_size():
    assert weight(Build(name="Ogre")) == (600, "published")
    assert weight(Build(name="Elephant")) == (4000, "size")


def test_a_published_length_feeds_the_formula_unless_the_sheet_has_one():
    assert weight(Build(name="Giant Crocodile")) == (6952.0896, "formula")
    assert weight(Build(name="Giant Crocodile", height="200 in")) == (4023.2, "formula")


def test_race_and_units_reach_the_formula():
    dwarf = Build(height="254", race="Hill Dwarf", units="metric")
    assert weight(dwarf) == (890.133, "formula")


def test_a_part_of_the_formula_from_the_gm_outranks_the_sheet():
    assert weight(FIGHTER, height="200 in") == (4023.2, "gm")
    assert weight(FIGHTER, material="iron") == (4761.5, "gm")
    assert weight(FIGHTER, race_factor="2") == (1005.8, "gm")
    assert weight(FIGHTER, weight="300", material="iron") == (300, "gm")
    assert weight(Build(name="Iron Golem"), height="100 in") == (4761.5, "gm")


def test_a_material_with_no_height_says_why_it_does_nothing():
    body = weigh(replace(FIGHTER, height=None), Entry(material="iron"))
    assert body.pounds == 240
    assert "needs a height" in body.notes[0]


def test_a_polymorphed_creature_keeps_nothing_of_its_own_body():
    druid = replace(FIGHTER, name="Centaur", legs=4, size="lg", own_size="med", polymorphed=True)
    body = weigh(druid)
    assert (body.pounds, body.source, body.legs) == (500, "size", 2)
    assert "Polymorphed" in body.notes[0]
    assert weight(replace(druid, size="sm")) == (None, "unknown")
    body = weigh(druid, Entry(weight="1,800 lb", legs="4"))
    assert (body.pounds, body.legs, body.notes) == (1800, 4, ())


def test_a_likeness_stands_for_a_typed_weight():
    body = weigh(FIGHTER, Entry(like="dire bear"))
    assert (body.pounds, body.detail, body.legs) == (8000, "like Dire Bear", 4)
    assert weight(FIGHTER, like="dire bear", weight="300") == (300, "gm")
    assert weight(replace(FIGHTER, own_size="med", size="lg"), like="ogre") == (4800, "gm")
    assert weight(replace(FIGHTER, edition="pathfinder"), like="ogre") == (650, "gm")


def test_a_likeness_with_no_published_weight_says_so():
    body = weigh(FIGHTER, Entry(like="Allip"))
    assert body.pounds == 240
    assert body.notes == ("No weight is published for Allip: enter one instead.",)


@pytest.mark.parametrize("edition", ["3.5", "pathfinder"])
def test_every_creature_that_is_offered_is_found_as_itself(edition):
    offered = bestiary.choices(edition)
    assert len(offered) >= len({row.name for row in bestiary.creatures(edition)})
    assert [row.name for row in offered if bestiary.read_creature(row.name, edition) != row] == []


def test_the_formula_takes_any_density():
    assert weight(FIGHTER, material="100") == (1070, "gm")


def test_the_compendium_source_outranks_names():
    build = Build(name="Troll", actor_name="Ettin", source_name="Minotaur", source=OGRE_UUID)
    for field, pounds in (("source", 600), ("source_name", 700), ("actor_name", 5200)):
        assert weigh(build).pounds == pounds
        build = replace(build, **{field: None})
    assert weigh(build).pounds == 500


def test_a_nickname_does_not_make_a_person_a_beast():
    body = weigh(Build(name="Tiger", race="Halfling", size="sm"))
    assert (body.pounds, body.legs) == (None, 2)


@pytest.mark.parametrize(
    ("build", "entry", "expected"),
    [
        (Build(name="Dire Bear", legs=6), Entry(legs="none"), (0, "gm")),
        (Build(name="Dire Bear", legs=2), Entry(), (2, "sheet")),
        (Build(name="Dire Bear", weight=900), Entry(), (4, "published")),
        (FIGHTER, Entry(), (2, "default")),
    ],
)
def test_legs(build, entry, expected):
    body = weigh(build, entry)
    assert (body.legs, body.legs_source) == expected


def test_an_entry_is_read_back_to_the_gm():
    assert check_entry(Entry("17 st 2 lb", "6’2”", "Iron", "dwarf", "four"), "imperial") == {
        "weight": "240 lb",
        "height": "6 ft 2 in",
        "material": "iron",
        "race_factor": "×1.77",
        "legs": "4 legs",
    }
    assert check_entry(Entry(weight="90,7", legs=" "), "metric") == {"weight": "199.9 lb"}


@pytest.mark.parametrize("field", ["weight", "height", "material", "race_factor", "legs", "like"])
def test_a_bad_entry_is_quoted_whatever_its_field(field):
    with pytest.raises(Unreadable, match="“soup”"):
        check_entry(Entry(**{field: "soup"}), "imperial")
