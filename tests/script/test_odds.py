import os
from pathlib import Path

import pytest

from heft.script.lines import BadRequest
from heft.script.odds import answer
from tests.script.run import answers, heft, lines

DOCS = Path(__file__).parents[2] / "docs"
# Hits on half the faces for 1 + 4, and has no critical.
SLAM = {"to_hit": 5, "dice": "1", "bonus": 4, "multiplier": 1}
OGRE = {
    "game": "d20",
    "attacker": {"name": "Ogre", "weight": 600},
    "target": {"ac": 16, "hp": 10},
    "attacks": [SLAM | {"commit": 50}],
}
HARN = {
    "game": "harn",
    "rules": {"table": "probability"},
    "attacker": {"strength": 18, "weight": 200},
    "strike": {"d6": 2, "weapon": 5},
}


def test_json_gives_the_commitments_as_requested():
    done = heft("odds", "--json", stdin=lines(OGRE, {}, OGRE | {"target": {"ac": 16}}, HARN))
    ogre, bad, no_hp, harn = answers(done)
    assert (ogre["mean_damage"], ogre["p_prone"], ogre["p_drop"]) == (5, 0.225, 0.5)
    assert (ogre["best"]["plan"], ogre["standard"]["mean_damage"]) == ([100], 2.5)
    assert "game" in bad["error"]
    assert "p_drop" not in no_hp
    assert (harn["mean_damage"], harn["by_d6"]["4"]) == (10.5 + 5, 17.5 + 5)
    assert done.returncode == 1


def test_the_table():
    enemy = {"against_ac": 20, "attacks": [SLAM | {"bonus": 19}]}
    done = heft("odds", stdin=lines(OGRE | {"enemy": enemy}, HARN, {}))
    rows = [" ".join(line.split()) for line in done.stdout.decode().splitlines()]
    assert rows[:2] == [
        "Ogre (600 lb, +10) against AC 16, 10 hp",
        "Damage Drops Falls Attacks lost Invites Lands Down",
    ]
    assert "Commit 0% 2.5 0% 0% 0.00 +0.0 2.5 0%" in rows
    assert "Commit 100% 7.5 50% 35% 0.00 +9.4 7.5 50%" in rows
    assert "As requested 15.5" in rows
    assert "Error in line 3: game: should be 'd20' or 'harn'" in rows


def test_a_name_cannot_upset_the_terminal():
    request = OGRE | {"attacker": {"name": "鬼\x1b[2J"}}
    done = heft("odds", stdin=lines(request), env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.stdout[:6], done.returncode) == (b"? [2J ", 0)


@pytest.mark.parametrize(("extra", "mean"), [(3, 4), ("2d6", 6), ("1d4+1", 4.25)])
def test_extra_is_a_number_or_dice(extra, mean):
    assert answer(OGRE | {"attacks": [SLAM | {"extra": extra}]})["mean_damage"] == mean


def test_what_lands_stands_beside_what_is_dealt():
    # 5 and 1d4 fire. DR takes the 5, and the fire is 1, 3, 4 or 6 on a creature of cold.
    sword = SLAM | {"types": ["Slashing"], "energy": {"fire": "1d4"}}
    target = {"ac": 16, "hp": 4, "dr": "5/silver", "subtypes": ["cold"]}
    request = {"game": "d20", "target": target, "attacks": [sword]}
    names = "mean_damage", "p_drop", "mean_landed", "p_down"

    def figures(**changes):
        found = answer(request | changes)
        return [found[name] for name in names]

    assert figures() == [3.75, 0.5, 1.75, 0.125]
    assert figures(target=target | {"type": "undead"}) == [3.75, 0.5, 1.75, 0.25]
    assert figures(attacks=[sword | {"material": "silver"}]) == [3.75, 0.5, 4.25, 0.5]
    assert figures(target=target | {"dr": "see text"}) == [3.75, 0.5, None, None]
    assert "see text" in answer(request | {"target": target | {"dr": "see text"}})["notes"][0]


def test_a_flanking_rogue_has_her_sneak_attack():
    rogue = {"game": "d20", "attacker": {"sneak": "2d6"}, "target": {"ac": 16}}
    means = [
        answer(rogue | {"attacks": [SLAM | {"flanking": f}]})["mean_landed"] for f in (False, True)
    ]
    assert means == [2.5, 6]


def test_notes_say_what_did_not_count():
    attacks = [SLAM | {"commit": 50, "balance_roll": 1}, SLAM | {"commit": 100}]
    ignored, unused = answer(OGRE | {"attacks": attacks, "rules": {"once_per_turn": True}})["notes"]
    assert ignored.startswith("Attack 2: Thrown Weight is ignored")
    assert "balance_roll" in unused


@pytest.mark.parametrize(
    ("attack", "message"),
    [({"natural": 5}, r"attacks\[0\].natural"), ({"dice": "200d1000"}, "attacks: .* limit")],
)
def test_refusals(attack, message):
    with pytest.raises(BadRequest, match=message):
        answer(OGRE | {"attacks": [SLAM | attack]})


def printed(name):
    """Each of the command's tables for an example file, as the cells of each row by its label."""
    output = heft("odds", str(DOCS / "examples" / f"{name}.jsonl")).stdout.decode()
    tables = []
    for block in output.replace("\r", "").strip().split("\n\n"):
        title, _heads, *rows, _plan = block.splitlines()
        tables.append({"title": title} | {row[:16].strip(): row[16:].split() for row in rows})
    return tables


def test_the_settings_page_shows_what_the_command_prints():
    def pair(table, row):
        return "{} ({})".format(*table[row])

    expected = [
        [
            t["title"],
            pair(t, "Standard rules"),
            pair(t, "Commit 0%"),
            pair(t, "Best plan"),
            t["Best plan"][2],
        ]
        for t in printed("creatures")
    ]
    limits, criticals = printed("limits"), printed("criticals")
    for tables in (limits[:3], limits[3:]):
        expected.append(
            [tables[0]["title"].split(" (")[0], *(pair(t, "Best plan") for t in tables)]
        )
    for tables in (criticals[at : at + 4] for at in range(0, len(criticals), 4)):
        title = tables[0]["title"].replace(" (weight unknown)", "")
        expected.append(
            [title, tables[0]["Standard rules"][0], *(t["Commit 0%"][0] for t in tables)]
        )
    page = (DOCS / "choosing-settings.md").read_text(encoding="utf-8").splitlines()
    figures = [line.strip("| ").split(" | ") for line in page if line.startswith("|")]
    assert [row for row in figures if row[-1][0].isdigit()] == expected
