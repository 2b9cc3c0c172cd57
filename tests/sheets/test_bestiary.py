import json
import re

import pytest

from heft.sheets.bestiary import by_name, by_source, creatures
from heft.sheets.measures import Unreadable, read_size, read_weight
from heft.sheets.weights import Build, weigh
from tests.shared_data import shared_text


@pytest.mark.parametrize(
    ("token", "creature"),
    [
        *((token, "Ogre") for token in ("Ogre 3", "Ogre #2", "Ogre B", "ogre3", "OGRE IV")),
        *((token, "Ogre") for token in ("Ogre (Copy)", "Ogre (Copy) (2)", "Ogre\u00a0No. 2")),
        *((token, "Dire Bear") for token in ("Dire Bear (2)", "Bear, Dire", "Bear (Dire) 2")),
        ("Brown Bear", "Bear, Brown"),
        ("Grizzly Bear", "Bear, Brown"),
        ("Hell Hound", "Hellhound"),
        ("Direwolf 2", "Dire Wolf"),
        ("Will-o’-Wisp", "Will-O'-Wisp"),
        ("Large Earth Elemental", "Earth Elemental, Large"),
        ("Hydra, 12-headed", "Twelve-Headed Hydra"),
        ("Young Adult Red Dragon", "Red Dragon, Young adult"),
        ("Ogre Mage 2", "Ogre Mage"),
        ("Ogre Zombie", "Ogre Zombie"),
    ],
)
def test_names_as_gms_give_them(token, creature):
    assert by_name(token).name == creature


@pytest.mark.parametrize(
    "token",
    ["Young Ogre", "Ogre Chief 2", "Ogre (Skeleton)", "Half-Ogre", "Ogress", "Dire", "3", "", None],
)
def test_a_near_name_matches_nothing(token):
    assert by_name(token) is None


@pytest.mark.parametrize(
    ("name", "size", "pounds", "legs"),
    [
        ("Ogre", "lg", 650, 2),
        ("Tyrannosaurus 2", "grg", 14_000, 2),
        ("T-Rex", "grg", 14_000, 2),
        ("Advanced Dire Tiger", "lg", 6000, 4),
        ("Dire Tiger (Fiendish, Advanced) B", "lg", 6000, 4),
        ("Half-Fiend Troll", "lg", 1000, 2),
        ("Advanced Ogre", "huge", 8 * 650, 2),
        ("Adult Red Dragon", "huge", 4000, 4),
    ],
)
def test_pathfinder_has_its_own_figures(name, size, pounds, legs):
    body = weigh(Build(name=name, size=size, edition="pathfinder"))
    assert (body.pounds, body.legs) == (pounds, legs)


def test_every_pathfinder_creature_has_its_published_weight():
    for monster in json.loads(shared_text("data/pf1-bestiary.json")):
        size = read_size(monster["size"])
        body = weigh(Build(name=f"{monster['name']} 2", size=size, edition="pathfinder"))
        if "weight_lb" in monster:
            assert (body.pounds, body.source) == (monster["weight_lb"], "published")
        assert body.pounds or size not in ("lg", "huge", "grg", "col")


def test_every_name_alias_and_source_finds_its_own_row():
    for creature in creatures("3.5"):
        for name in (creature.name, *creature.aliases):
            assert by_name(name) is by_name(f"{name} (2)") is creature
        assert by_source(f"Compendium.D35E.bestiary.Actor.{creature.id}") is creature
        assert by_source(f"Compendium.D35E.bestiary.{creature.id}") is creature
    assert by_source("Compendium.world.monsters.Actor.0000000000000000") is None


@pytest.mark.parametrize(
    ("name", "legs"),
    [("Horse", 4), ("Centaur", 4), ("Xorn", 3), ("Behir", 12), ("Wyvern", 2), ("Purple Worm", 0)],
)
def test_legs(name, legs):
    assert by_name(name).legs == legs


def test_every_bestiary_creature_has_its_own_figures():
    monsters = json.loads(shared_text("data/d35e-monsters.json"))["creatures"]
    assert len(monsters) == len(creatures("3.5")) == 645
    for monster in monsters:
        row = by_name(monster["name"])
        longest = max(monster.get("height_in", 0), monster.get("length_in", 0))
        assert (row.size, row.inches or 0) == (monster["size"], longest)
        body = weigh(Build(name=f"{monster['name']} 2", size=monster["size"]))
        assert (body.source == "published") == ("weight_lb" in monster)
        if "weight_lb" in monster:
            stated = re.sub(r"^(up to|as much as|no more than|almost) ", "", monster["weight_text"])
            assert body.pounds == monster["weight_lb"] == read_weight(stated)
        if monster["size"] in ("lg", "huge", "grg", "col"):
            assert body.pounds


def test_pathfinder_characters_heights_and_weights():
    rows = json.loads(shared_text("data/pf1-samples.json"))["height_weight"]
    assert rows
    for row in rows:
        assert weigh(Build(**row)).pounds == row["weight"]
        feet, inches = map(int, re.findall(r"\d+", row["height"]))
        factor = 1.5 if row["race"] == "Halfling" else 1
        expected = (feet * 12 + inches) ** 3 * 0.0000107 * 47 * factor
        assert weigh(Build(**row | {"weight": ""})).pounds == pytest.approx(expected)


def test_harnmaster_weight_cells():
    actors = json.loads(shared_text("data/hm3-samples.json"))["actors"]
    cells = {cell for actor in actors for cell in actor["weight_cell"].values() if cell}
    odd = {"1,500 lbs.": 1500, "1.7–2.1 oz": 1.7 / 16, "9–75 lb": 9, "40-60 lb": 40}
    assert cells > odd.keys()
    for cell in cells:
        if re.search(r"\d", cell):
            assert read_weight(cell) == (odd.get(cell) or int(cell.split()[0]))
        else:
            with pytest.raises(Unreadable):
                read_weight(cell)
