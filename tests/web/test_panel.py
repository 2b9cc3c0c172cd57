"""The panel over plain HTTP: what it shows, and what its forms change."""

import csv
import html
import io
import re
import zipfile
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest

from tests.referee.table import Actor, Table, auth
from tests.web.tab import Refusal, Tab

WORLD = "/w/test.uid1"


class Night:
    """The Ogre and the Fighter: AC 15, and a longsword on which a 10 deals 7 and a 14 deals 11."""

    def __init__(self, server):
        self.server, self.tab = server, Tab.paired(server)
        self.ogre, self.fighter = Actor("Ogre"), Actor("Fighter", player=True, x=1)
        self.table = Table(self.tab.call, self.ogre, self.fighter)
        self.table.sync()
        self.token = re.search(r'name="csrf-token" content="([^"]+)"', server.get("/setup"))[1]

    def add(self, actor):
        self.table.actors[actor.uuid] = actor
        self.table.sync()
        return actor

    def post(self, path, fields=None):
        """The status and the words of the answer, once the table has applied what follows."""
        body, headers = urlencode(fields or {}).encode(), {"X-CSRF-Token": self.token}
        try:
            answer = urlopen(Request(self.server.address + path, body, headers), timeout=20)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            status, words = answer.status, answer.read().decode()
        self.table.sync()
        return status, words

    def rule(self, key, fields):
        revision = re.search(r'data-revision="(\d+)"', self.server.get(f"/attack/{key}"))[1]
        return self.post(f"{WORLD}/attacks/{key}", {"revision": revision, **fields})

    def text(self, path):
        return as_text(self.server.get(path))

    def keys(self, query=""):
        return re.findall(r'id="attack-(\w+)"', self.server.get(f"{WORLD}/feed{query}"))

    def older(self, query):
        """The query of the link at the foot of this page of the feed."""
        link = re.search(r'id="older" href="[^?]*([^"]+)', self.server.get(f"{WORLD}/feed{query}"))
        return link and html.unescape(link[1])


def as_text(page):
    inline = re.sub(r"</?(strong|a|code)\b[^>]*>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", inline)).split())


@pytest.fixture
def night(server):
    playing = Night(server)
    yield playing
    playing.tab.close()


def test_the_front_door_leads_to_set_up_and_then_to_the_world_in_play(server):
    assert "<h1>Set up Heft" in server.get("/")
    night = Night(server)
    assert "<h1>Attacks" in server.get("/")
    night.tab.close()
    with pytest.raises(HTTPError) as missing:
        server.get("/attack/nothing")
    assert "no such attack" in missing.value.read().decode()


def test_each_field_of_the_editor_overrides_its_own_thing(night):
    key = night.table.attack(night.ogre, night.fighter, 10)
    for field, value, damage in (
        ("number.ac", " 13 ", 9),
        ("number.total", "+ 14", 8),
        ("choice.commit", "50", 13),
        ("choice.result", '"crit"', 16 + 3 + 5),
        ("number.damage", "30 HP", 30),
        ("choice.discarded", "true", 0),
        ("number.total", "−2", 0),
    ):
        assert night.rule(key, {field: value}) == (204, "")
        assert night.fighter.hp == 100 - damage, field


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"number.damage": "1d6"}, "“1d6” is not a whole number."),
        ({"number.damage": "-3"}, "Final damage cannot be less than 0."),
        ({"number.ac": "5,000"}, "AC cannot be more than 1,000."),
        ({"number.damage": "50%"}, "“50%” is not a whole number."),
        ({"number.damage": "none"}, "“none” is not a whole number."),
        ({"number.damage": "1,5"}, "“1,5” is not a whole number."),
        ({"choice.target": '"Actor.Nobody"'}, "not in the roster"),
        ({"choice.result": "{"}, "not one of the choices"),
        ({"number.ac": ""}, "Nothing was changed"),
        ({"action": "explode"}, "not one of the choices"),
    ],
)
def test_a_bad_ruling_is_explained_and_changes_nothing(night, fields, words):
    key = night.table.attack(night.ogre, night.fighter, 10)
    status, answer = night.rule(key, fields)
    assert (status, night.fighter.hp) == (422, 93)
    assert words in answer


def test_a_reason_can_follow_a_ruling_and_is_not_a_step_to_undo(night):
    key = night.table.attack(night.ogre, night.fighter, 10)
    night.rule(key, {"choice.half": "true"})
    night.rule(key, {"number.ac": "", "reason": "Shield other"})
    assert "Shield other" not in night.table.cards[key]["html"]
    night.rule(key, {"action": "undo"})
    assert night.fighter.hp == 93
    assert "Gave a reason → hit for 3 Shield other" in night.text(f"/attack/{key}")


def test_paging_search_and_the_creature_filter(night):
    wolf = night.add(Actor("Würger"))
    oldest = night.table.attack(night.ogre, wolf, 2)
    later = [night.table.attack(night.ogre, night.fighter, 2) for _ in range(44)]
    seen, query = [], ""
    while query is not None:
        seen += night.keys(query)
        query = night.older(query)
    assert seen == [*reversed(later), oldest]
    assert night.keys("?" + urlencode({"search": " WÜR ogre"})) == [oldest]
    assert night.keys("?" + urlencode({"creature": wolf.uuid})) == [oldest]
    assert night.keys("?search=actor") == []


def test_a_search_goes_on_past_its_thousand_attacks_and_skips_none(night):
    wolf = night.add(Actor("Wolf"))
    far_back = night.table.attack(night.ogre, night.add(Actor("Éowyn")), 2)
    beyond, last_within = (night.table.attack(night.ogre, wolf, 2) for _ in range(2))
    for count in range(999):
        if count % 500 == 0:
            night.tab.reconnect()  # A fast machine would pass one connection's limit.
        night.table.attack(night.ogre, night.fighter, 2)
    for query in ("?search=wolf", "?" + urlencode({"creature": wolf.uuid})):
        assert night.keys(query) == [last_within]
        further = night.older(query)
        assert (night.keys(further), night.older(further)) == ([beyond], None)
    assert night.keys("?search=eowyn") == [far_back]


def test_an_attack_without_a_target_is_assigned_or_discarded(night):
    key = night.table.attack(night.ogre, [], 10, 14)
    assert night.keys("?waiting=unassigned") == [key]
    night.rule(key, {"index": 1, "choice.target": '"Actor.Fighter"'})
    night.rule(key, {"index": 0, "choice.discarded": "true"})
    assert (night.fighter.hp, night.keys("?waiting=unassigned")) == (89, [])


def test_what_did_not_land_is_retried(night):
    del night.table.actors[night.fighter.uuid]
    key = night.table.attack(night.ogre, night.fighter, 10)
    assert "The damage did not land. Gone. Retry Dismiss" in night.text(f"{WORLD}/feed")
    night.add(night.fighter)
    night.rule(key, {"action": "retry"})
    assert night.fighter.hp == 93


def test_a_restored_world_asks_the_gm_to_choose(night):
    backup = night.table.backup()
    night.table.attack(night.ogre, night.fighter, 10)
    night.table.restore(backup)
    night.table.sync()
    feed = night.text(f"{WORLD}/feed")
    assert "Has this world gone back to a backup?" in feed
    assert (feed.count("In doubt"), feed.count("Lost to a backup")) == (2, 0)
    night.post(f"{WORLD}/restored/dismiss")
    feed = night.text(f"{WORLD}/feed")
    assert (feed.count("In doubt"), feed.count("Lost to a backup")) == (0, 1)


def test_the_roster_puts_trouble_first_with_its_reason(night):
    vague, broken = Actor("Wolf").facts(), Actor("Zombie").facts()
    vague["sheet"]["weight"], broken["sheet"]["ac"] = "heavy", "high"
    night.table.call("sync", creatures=[vague, broken])
    page = night.server.get(f"{WORLD}/roster")
    assert re.findall(r"<h2>(\w+)", page) == ["Wolf", "Zombie", "Fighter", "Ogre"]
    assert "“heavy” is not a weight" in page
    assert "Heft cannot read this sheet (AC is" in page


def test_the_roster_takes_any_miss_chance(night):
    uuid = night.fighter.uuid
    assert 'name="number.miss_chance"' in night.server.get(f"{WORLD}/roster?open={uuid}")
    enter = f"{WORLD}/roster?subject={uuid}"
    too_high = night.post(enter, {"number.miss_chance": "150"})
    assert too_high == (422, "A miss chance cannot be more than 100.")
    night.post(enter, {"number.miss_chance": " 35 %"})
    for d100, hp in ((35, 100), (36, 93)):
        night.server.dice(d100)
        night.table.attack(night.ogre, night.fighter, 10)
        assert night.fighter.hp == hp


def test_the_cap_is_taken_off_with_the_word_that_its_empty_box_shows(night):
    for typed, shown in (("Ten", "10"), (" None", "")):
        night.post(f"{WORLD}/settings", {"number.max_bonus": typed})
        assert f'name="number.max_bonus" value="{shown}"' in night.server.get(f"{WORLD}/settings")


def test_the_log_is_safe_in_a_spreadsheet_and_complete(night):
    names = ["=1+1", " @SUM(1)", "x;-2", 'Ögre, "the" big']
    for name in names:
        night.table.attack(night.add(Actor(name)), night.fighter, 10)
    for _ in range(100):
        key = night.table.attack(night.ogre, night.fighter, 2)
    night.rule(key, {"number.total": "-3", "reason": "Cursed"})
    log = night.server.get(f"{WORLD}/log.csv")
    rows = list(csv.DictReader(io.StringIO(log.removeprefix("\ufeff"))))
    assert (log[0], len(rows)) == ("\ufeff", 104)
    assert [row["Attacker"] for row in rows[:4]] == ["'=1+1", "' @SUM(1)", "x;'-2", names[3]]
    assert (rows[0]["Target"], rows[0]["Result"], rows[0]["Damage"]) == ("Fighter", "hit", "7")
    assert (rows[-1]["Total"], rows[-1]["Revisions"]) == ("-3", "the GM attack total -3 (Cursed)")


def test_the_worked_examples_agree_with_the_rules(night):
    settings = night.text(f"{WORLD}/settings")
    for example in (
        "4 base + 2 margin + 3 = 9",
        "multiplied. Its threat deals 9 on a hit by 2, and 19 on a hit by 6",
        "weapon damage. Its threat deals 15 on a hit by 2, and 19 on a hit by 6",
        "past it. Its threat deals 9 on a hit by 2, and 13 on a hit by 6",
        "22 with this on, and 19 with it off",
        "gains +10 damage, takes −8 AC, and checks balance at DC 15",
        "gains +52 a hit. Capped at 10, it gains +10, or +5 at 50%",
        "+52 in all with this on, and +156 with it off",
    ):
        assert example in settings


@pytest.mark.parametrize(
    ("hold", "left"), [("never", [1, -3]), ("dropping", [1, 8]), ("always", [8, 8])]
)
def test_the_example_for_holding(night, hold, left):
    night.post(f"{WORLD}/settings", {"choice.hold": f'"{hold}"'})
    victims = [night.add(Actor(name, hp=8, player=True)) for name in ("Rogue", "Wizard")]
    for victim, natural in zip(victims, (10, 14), strict=True):
        night.table.attack(night.ogre, victim, natural)
    assert [victim.hp for victim in victims] == left


def test_the_example_for_secrecy(night):
    night.table.next_turn()
    shown = {}
    for secrecy in ("results", "full", "words"):
        night.post(f"{WORLD}/settings", {"choice.secrecy": f'"{secrecy}"'})
        card = as_text(night.table.cards[night.table.attack(night.fighter, night.ogre, 10)]["html"])
        shown[secrecy] = ("Hit" in card, "Hit 7" in card, "15 AC" in card)
    assert shown == {
        "results": (True, True, False),
        "full": (True, True, True),
        "words": (True, False, False),
    }


def test_harnmaster_is_asked_about_scope_and_has_its_own_examples(server):
    credentials = auth(code=server.pairing_code())
    credentials["hello"]["system"] = "hm3"
    with closing(Tab(server, credentials)):
        setup, settings = as_text(server.get("/setup")), as_text(server.get(f"{WORLD}/settings"))
    assert "Unarmed strikes only At STR 16, a sword’s 2d6 rolls 2d6 and a fist’s 2d6 + 1d4" in setup
    assert "rolls 2d6 + 1d4 at STR 16, and 1d6 at STR 8" in settings
    assert "sooner. At STR 12, a strike of 2d6 rolls 2d6 + 1d2" in settings
    assert "Thrown Weight" not in setup + settings


def test_the_zip_holds_the_module(server):
    with urlopen(f"{server.address}/setup/heft.zip", timeout=20) as response:
        assert "module.json" in zipfile.ZipFile(io.BytesIO(response.read())).namelist()


def test_the_troubleshooter_names_the_cause_of_a_refusal(night):
    server, token = night.server, night.tab.token
    unsupported = auth(token=token)
    unsupported["hello"] |= {"system": "dnd5e", "world": "other"}
    for credentials, cause in (
        (auth(), "The browser is not paired"),
        (auth(token=token) | {"protocol": 0}, "different versions"),
        (unsupported, "The game system is not supported"),
    ):
        with pytest.raises(Refusal):
            Tab(server, credentials)
        assert f"{cause} This is the cause" in night.text("/connection")
