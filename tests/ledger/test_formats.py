"""A large ledger that a release wrote opens whole. formats/README.md says what is in it."""

import json
import lzma
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY
from urllib.error import HTTPError

import pytest

from heft.ledger import Ledger
from tests.ledger.panel import WorldPanel, text_of
from tests.ledger.table import AnyGameTable
from tests.referee.cast import ray
from tests.referee.table import Actor, auth, hello
from tests.rigged import RiggedServer
from tests.web.tab import Tab

FORMATS = Path(__file__).with_name("formats")
RELEASED = json.loads(lzma.decompress((FORMATS / "1.json.xz").read_bytes()))
WORLDS = RELEASED["worlds"]
PLAYED = ["ashford.uid1", "barrow.uid1", "coast.uid1"]
PRACTICE = [world for world in WORLDS if world.startswith("practice")]
# The released words that have since been changed on purpose, and today's for them.
REWORDED = {
    # Those who had no weight are Small, and need none.
    "Weight Unknown no weight known": "Weight Not needed",
    "No weight is known: enter one on the sheet or in the roster.": "",
    "is near enough for an attack of opportunity.": "can take an attack of opportunity.",
    "The target's defence has been changed since, which alters this attack.": (
        "An earlier attack has been changed since, which alters this one."
    ),
}
HEFTS_OWN_DICE = "Balance|Sneak dice|miss chance|image|Stumble|added|quality"


def unpack(folder):
    folder.mkdir()
    ledger = folder / "ledger.sqlite"
    ledger.write_bytes(lzma.decompress((FORMATS / "1.sqlite.xz").read_bytes()))
    return ledger


class Heft(RiggedServer):
    def __init__(self, folder):
        super().__init__(folder)
        self.tabs = []

    def table(self, world):
        """That world's table as it was left, with its old token. A practice world needs none."""
        if world in PRACTICE:
            return None
        system = WORLDS[world]["system"]
        greeting = hello(world=world.partition(".")[0], system=system)
        self.tabs.append(Tab(self, auth(token=RELEASED["token"], hello=greeting)))
        return AnyGameTable.recorded(self.tabs[-1].call, WORLDS[world]["table"], system)

    def close(self):
        self.stop()
        for tab in self.tabs:
            tab.close()
        assert "Traceback" not in self.output, self.output


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    ledger = unpack(tmp_path_factory.mktemp("format1") / "heft")
    Ledger(ledger.parent).close()
    return ledger


@pytest.fixture
def heft(upgraded, tmp_path):
    (tmp_path / "heft").mkdir()
    shutil.copy(upgraded, tmp_path / "heft")
    with closing(Heft(tmp_path / "heft").start()) as server:
        yield server


def assert_still_says(today, released):
    """Each text has all its released words and figures, in order. It may have gained some."""
    assert today.keys() >= released.keys()
    for name, text in released.items():
        for old, new in REWORDED.items():
            text = text.replace(old, new)
        words = iter(today[name].split())
        assert all(word in words for word in text.split()), f"{name}:\n{text}\n{today[name]}"


def outcomes(feed):
    return {key: attack["outcome"] for key, attack in feed.items()}


def columns(rows, like, without=()):
    return [{name: row[name] for name in like[0] if name not in without} for row in rows]


def true_log(released):
    """The release said "landed" of a blow that was held, and of one that the GM had dismissed.

    A hit that was still on its way has met no defences, so unless the table has its receipt,
    it waits for the GM to retry it.
    """
    left = [one for one in released["feed"].values() if "You dismissed part" in one["outcome"]]
    rows = []
    for row in released["log"]:
        landed = {name: "" for name in row if name.endswith(" landed")}
        dismissed = left and row["Status"] == "Landed" and row.get("Lethal landed") == ""
        if dismissed and row["Result"] == "hit":
            rows.append(row | {"Status": "Left to you"})
        elif row["Status"] == "Pending" and "Lethal landed" in row:
            rows.append(row | dict.fromkeys([*landed, "Status"], ANY))
        else:
            rows.append(row | landed if row["Status"] == "Held" else row)
    return rows


def catch_up(panel, table, released):
    """Foundry describes its creatures anew, and the GM retries the hits that were on their way."""
    table.sync()
    for key in (key for key, one in released["feed"].items() if one["status"] == "Pending"):
        page = panel.page(f"feed?attack={key}")
        if "Heft was updated" in page.texts["all"]:
            panel.rule(key, page.revisions[key], "retry")
    table.sync()


def schema(path):
    with closing(sqlite3.connect(path)) as db:
        names = db.execute("SELECT type, name FROM sqlite_schema ORDER BY name").fetchall()
        pragmas = {"table": ("table_xinfo", "foreign_key_list"), "index": ("index_xinfo",)}
        return {
            name: [db.execute(f"PRAGMA {pragma}({name})").fetchall() for pragma in pragmas[kind]]
            for kind, name in names
        }


def test_it_gets_the_tables_of_a_new_ledger(upgraded, tmp_path):
    Ledger(tmp_path).close()
    assert schema(upgraded) == schema(tmp_path / "ledger.sqlite")


def test_an_attack_in_combat_names_its_fight(upgraded):
    with closing(sqlite3.connect(upgraded)) as db:
        turns = [json.loads(text)["turn"] for (text,) in db.execute("SELECT record FROM attacks")]
    assert {(turn["round"] is None, turn.get("combat") is None) for turn in turns} <= {
        (True, True),
        (False, False),
    }
    assert any(turn.get("combat") for turn in turns)


def test_the_panel_shows_what_it_showed(tmp_path):
    with closing(Heft(unpack(tmp_path / "heft").parent).start()) as heft:
        for origin in RELEASED["pairings"]:
            assert origin in heft.get("/connection")
        for world, released in WORLDS.items():
            panel = WorldPanel(heft, world)
            assert columns(panel.log(), released["log"]) == true_log(released)
            feed = panel.feed()
            assert list(feed) == list(released["feed"])
            assert_still_says(outcomes(feed), outcomes(released["feed"]))
            assert dict(panel.page("settings").fields).items() >= released["settings"].items()
            roster = panel.page("roster?" + "&".join(f"open={one}" for one in released["roster"]))
            assert_still_says(roster.starting("creature-"), released["roster"])
            assert [one for one in roster.fields if one in released["entries"]] == released[
                "entries"
            ]


def test_foundry_gets_the_cards_that_it_got(heft):
    for world in WORLDS.keys() - PRACTICE:
        released, cards = WORLDS[world]["gm_cards"], {}
        table = heft.table(world)
        for start in range(0, len(released), 100):
            cards |= table.send("cards", {"keys": list(released)[start : start + 100]})["cards"]
        assert_still_says({key: text_of(html) for key, html in cards.items()}, released)


def test_the_practice_tables_stand_as_they_were_left(heft):
    for world in PRACTICE:
        panel, released = WorldPanel(heft, world), WORLDS[world]
        assert panel.page("table").texts["turn"] == released["turn"]
        creatures = panel.creatures()
        assert list(creatures) == list(released["creatures"])
        for one, was in released["creatures"].items():
            assert creatures[one]["form"].items() >= was["form"].items()
            # The released tile called the dying and the dead alike "Down".
            tile = creatures[one]["tile"].replace("Dying", "Down").replace("Dead", "Down")
            assert_still_says({one: tile}, {one: was["tile"]})


@pytest.mark.parametrize("world", PLAYED)
def test_what_was_pending_or_waiting_lands_once(heft, world):
    panel, released = WorldPanel(heft, world), WORLDS[world]
    table = heft.table(world)
    assert table.sheets() != released["sheets"]["caught up"]
    catch_up(panel, table, released)
    assert table.sheets() == released["sheets"]["caught up"]
    for key, action in released["decisions"]:
        panel.rule(key, panel.page(f"feed?attack={key}").revisions[key], action)
        table.catch_up()
    assert table.sheets() == released["sheets"]["decided"]
    assert {"Pending", "Held", "Queued", "Did not land", "Handed back"}.isdisjoint(
        row["Status"] for row in panel.log()
    )


def test_an_old_world_leaves_spells_to_the_system_until_the_gm_says(heft):
    world = PLAYED[0]
    panel, table = WorldPanel(heft, world), heft.table(world)
    catch_up(panel, table, WORLDS[world])
    mage, foe = Actor("New mage"), Actor("New foe")
    table.actors |= {mage.uuid: mage, foe.uuid: foe}
    table.sync()
    table.attack(mage, foe, 10, attack=ray(10))
    assert foe.hp == 100
    panel.post("settings", {"choice.spells": '"rolled"'})
    table.attack(mage, foe, 10, attack=ray(10))
    assert foe.hp == 100 - 14


@pytest.mark.parametrize("world", PLAYED[:2])
def test_an_old_attack_moves_no_hit_points_until_the_gm_acts(heft, world):
    panel, table = WorldPanel(heft, world), heft.table(world)
    key = next(key for key, one in WORLDS[world]["feed"].items() if one["status"] == "Held")
    revision = WORLDS[world]["feed"][key]["revision"]
    with pytest.raises(HTTPError, match="422"):
        panel.rule(key, revision, "approve")

    # Nor is it enough that a large roster has begun to arrive.
    table.call("sync", creatures=[Actor("Passer-by").facts()], present=list(table.actors))
    with pytest.raises(HTTPError, match="422"):
        panel.rule(key, revision, "approve")

    before = {name: actor.hp for name, actor in table.actors.items()}
    for actor in table.actors.values():
        actor.dr = 1000
    table.sync()
    panel.rule(key, revision, "approve")
    table.sync()
    assert {name: actor.hp for name, actor in table.actors.items()} == before
    assert "from before Heft counted defences" in panel.page(f"feed?attack={key}").texts["all"]


def live(feed):
    """The revision of each attack that is Heft's to change, newest first."""
    changeable = ("Landed", "Left to you", "Undone", "Pending", "Did not land", "Held", "Queued")
    return {key: one["revision"] for key, one in feed.items() if one["status"] in changeable}


@pytest.mark.parametrize("worlds", [PLAYED, PRACTICE], ids=["in Foundry", "in practice"])
def test_a_note_changes_nothing(heft, worlds):
    for world in worlds:
        released = WORLDS[world]
        panel, table = WorldPanel(heft, world), heft.table(world)
        before = panel.creatures() if table is None else None
        for key, revision in live(released["feed"]).items():
            panel.rule(key, revision, "explain", reason="Years later")
        expected = columns(true_log(released), released["log"], without=("Status", "Revisions"))
        assert columns(panel.log(), expected) == expected
        if table is None:
            assert panel.creatures() == before
            continue
        catch_up(panel, table, released)
        assert table.sheets() == released["sheets"]["caught up"]
        sent = {key: text_of(card["html"]) for key, card in table.cards.items()}
        # The release left this remark on a card after the GM had dismissed the failure.
        shown = {
            key: text.partition(" Not all of this has landed")[0]
            for key, text in released["players_cards"].items()
            if key in sent
        }
        assert shown
        assert_still_says(sent, shown)


def undo_whole(panel, key, revision):
    """Undoes each of its rulings and then the attack, until Heft has nothing left to undo."""
    with pytest.raises(HTTPError, match="422"):  # noqa: PT012
        for step in range(100):
            panel.rule(key, revision + step, "undo")


@pytest.mark.parametrize("world", [*PLAYED, "restored.uid1"])
def test_undoing_every_attack_gives_back_the_first_sheets(heft, world):
    panel, first = WorldPanel(heft, world), WORLDS[world]["sheets"]["at first"]
    table = heft.table(world)
    catch_up(panel, table, WORLDS[world])
    assert table.sheets() != first
    for key, revision in live(panel.feed()).items():
        undo_whole(panel, key, revision)
        table.catch_up()
    assert table.sheets() | {"impacts": {}} == first
    if table.impacts:
        rows = zip(reversed(WORLDS[world]["feed"]), panel.log(), strict=True)
        own = {key: row["System's impact"] for key, row in rows if row["Status"] == "Undone"}
        assert own == {key: str(table.impacts[key] or "") for key in own}


def test_undoing_every_practice_attack_gives_back_the_first_creatures(heft):
    for world in PRACTICE:
        panel = WorldPanel(heft, world)
        for key, revision in live(WORLDS[world]["feed"]).items():
            undo_whole(panel, key, revision)
        for one, creature in panel.creatures().items():
            first = WORLDS[world]["creatures_at_first"][one]
            assert creature["form"].items() >= first["form"].items()
            assert not re.search("Prone|Stumbled|Down|broken|−.* AC", creature["tile"])


def override_and_undo(panel, key, override):
    """The attack's outcome while the override is in force, if it was not so already."""
    page = panel.page(f"feed?attack={key}")
    if override.items() <= dict(page.fields).items():
        return None
    panel.rule(key, page.revisions[key], **override)
    overridden = panel.page(f"feed?attack={key}").texts[f"outcome-{key}"]
    panel.rule(key, page.revisions[key] + 1, "undo")
    return overridden


@pytest.mark.parametrize("worlds", [PLAYED, PRACTICE], ids=["in Foundry", "in practice"])
def test_an_override_rolls_no_die_again(heft, worlds):
    """An override and its undo end where they began, although every new die would be a 1."""
    heft.dice(*[1] * 1000)
    for world in worlds:
        released = WORLDS[world]
        override = (
            {"choice.brace": '"hold"'} if released["system"] == "hm3" else {"number.ac": "-9"}
        )
        rolled_for = {
            key: one["outcome"].partition(" Your reason")[0]
            for key, one in released["feed"].items()
            if one["status"] == "Landed" and re.search(HEFTS_OWN_DICE, one["outcome"])
        }
        panel, table = WorldPanel(heft, world), heft.table(world)
        if table:
            catch_up(panel, table, released)
        overridden = {override_and_undo(panel, key, override) for key in list(rolled_for)[:15]}
        assert overridden - {None, *rolled_for.values()}
        assert_still_says(outcomes(panel.feed()), rolled_for)
        if table:
            table.catch_up()
            assert table.sheets() == released["sheets"]["caught up"]


def test_play_goes_on(heft):
    table = heft.table("restored.uid1")
    assert table.sync()["restored"] is None
    scout, brute = table.actors["Actor.Scout"], table.actors["Actor.Hill Brute"]
    before = brute.hp
    table.attack(scout, brute, 14)
    assert brute.hp == before - 11
