"""The roster page over plain HTTP: whom it warns of, groups and finds, and what its forms set."""

import re
from contextlib import closing

import pytest

from tests.browser.odds.cast import d20, gm_with_roster, harn
from tests.ledger.panel import Page
from tests.web.test_panel import WORLD, Night


@pytest.fixture
def night(server):
    evening = Night(server)
    with closing(evening.tab):
        yield evening


def token(actor, number, **sheet):
    uuid = f"Scene.s.Token.t{number}.{actor['uuid']}"
    sheet = actor["sheet"] | {"actor_name": actor["name"]} | sheet
    return actor | {"uuid": uuid, "name": f"{actor['name']} {number}", "sheet": sheet}


def report(night, *creatures):
    night.table.call("sync", creatures=list(creatures))


def enter(night, subject, **fields):
    address = f"{WORLD}/roster?subject={subject}"
    return night.post(address, {name.replace("_", ".", 1): text for name, text in fields.items()})


def rows(night, query=""):
    """Each row's words, by its creature's uuid. A group's is its first token's, after "like-"."""
    page = Page(night.server.get(f"{WORLD}/roster{query}"))
    return page.starting("creature-")


def headings(night, query=""):
    page = night.server.get(f"{WORLD}/roster{query}")
    return [re.sub("<.*?>", "", words) for words in re.findall("<h2>(.*?)</h2>", page)]


def test_only_a_weight_that_could_earn_a_bonus_is_missed(night):
    small = {"size": 3, "own_size": "sm"}
    report(
        night,
        d20("Sprig", 15, 5, None, **small),
        d20("Twig", 15, 5, "varies", **small),
        d20("Shade", 15, 5, None, creature_types=["incorporeal"]),
        d20("Thug", 15, 5, None),
        d20("Hexed", 15, 5, None, size=4, own_size="sm"),
    )

    def warned():
        return set(Page(night.server.get(f"{WORLD}/roster")).starting("notes-"))

    assert warned() == {"Actor.Thug", "Actor.Hexed"}
    assert "Not needed too small to commit" in rows(night)["Actor.Sprig"]
    enter(night, "Actor.Thug", choice_thrown_weight="false", choice_base_damage="true")
    assert warned() == {"Actor.Hexed"}
    assert "Base Damage on Thrown Weight off" in rows(night)["Actor.Thug"]


def test_like_tokens_share_a_row_that_shows_what_is_set_for_each(night):
    thug = d20("Thug", 15, 5, None)
    tokens = [token(thug, 1), token(thug, 2, health={"hp": 1}), token(thug, 3), token(thug, 4)]
    report(night, *tokens, token(thug, 5, weight="300 lb"))
    enter(night, tokens[1]["uuid"], choice_marked_miss_chance="20", choice_crit_immune="true")
    enter(night, tokens[3]["uuid"], text_legs="1")
    assert headings(night) == ["Thug ×3", "Thug 4", "Fighter", "Ogre", "Thug 5"]
    shown = rows(night)
    assert "Thug 2 20% miss immune to criticals No weight" in shown[f"like-{tokens[0]['uuid']}"]
    assert "1 of 5 hp" in shown[tokens[1]["uuid"]]
    assert "No weight" not in shown[tokens[1]["uuid"]]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("eowyn", ["Éowyn"]),
        ("+OGR+", ["Ogre"]),
        ("guard", ["Guard ×2"]),
        ("bob+guard", ["Bob"]),
        ("wolf", ["No creature matches"]),
    ],
)
def test_search(night, typed, found):
    guard = d20("Guard", 15, 5, "170 lb")
    bob = token(guard, 2) | {"name": "Bob"}
    report(night, d20("Éowyn", 15, 5, "130 lb"), token(guard, 1), bob)
    assert headings(night, f"?search={typed}") == found


def test_like_tokens_share_a_row_in_harnmaster_too(server):
    guard = harn("Guard", 12, "170 lb", player=False)
    copies = [token(guard, n) | {"sheet": guard["sheet"]} for n in (1, 2)]
    with gm_with_roster(server, copies, "hm3"):
        group, *tokens = Page(server.get(f"{WORLD}/roster")).starting("creature-").values()
    assert group.startswith("Guard ×2 The GM’s Weight 170 lb")
    assert len(tokens) == 2


def test_saving_for_every_token_reaches_one_whose_mark_was_switched_on_and_off(night):
    thug = d20("Thug", 15, 5, "170 lb")
    today, released, chosen = (token(thug, n)["uuid"] for n in (1, 2, 3))
    report(night, *(token(thug, n) for n in (1, 2, 3)))
    for value in ("20", "null"):
        enter(night, today, choice_marked_miss_chance=value)
    enter(night, released, choice_miss_chance="0")
    enter(night, thug["uuid"], number_miss_chance="25")
    # Typed against the actor's 25%, this 0 is meant.
    enter(night, chosen, number_miss_chance="0")
    enter(night, thug["uuid"], number_miss_chance="30")
    shown = rows(night)
    assert ["30% miss" in shown[uuid] for uuid in (today, released, chosen)] == [True, True, False]


def test_a_creature_weighs_like_a_published_one_and_a_token_like_another(night):
    thug = d20("Thug", 15, 5, "170 lb")
    tokens = token(thug, 1), token(thug, 2)
    report(night, *tokens)
    status, refusal = enter(night, thug["uuid"], text_like="dire baer")
    assert status == 422
    assert re.match("“dire baer” is not a published creature: try .*“Bear, Dire”", refusal)
    enter(night, thug["uuid"], text_weight="250")
    enter(night, tokens[1]["uuid"], text_like="dire bear")
    light, heavy = (rows(night)[one["uuid"]] for one in tokens)
    assert "250 lb entered" in light
    assert re.search("8,000 lb like Bear, Dire .* Legs, feat 4", heavy)
    assert '<option value="Bear, Dire">8,000 lb' in night.server.get(f"{WORLD}/roster?open=x")


def druid(*buffs):
    return d20("Druid", 15, 30, "150 lb", player=True, size=5 if buffs else 4, buffs=buffs)


@pytest.mark.parametrize(
    ("buff", "chosen"), [("Wild Shape", {}), ("Tiergestalt", {"choice_form_buff": '"Tiergestalt"'})]
)
def test_a_form_ends_with_its_buff(night, buff, chosen):
    report(night, druid("Bless", buff))
    enter(night, "Actor.Druid", text_form_like="dire bear", **chosen)
    report(night, druid(buff))
    assert "8,000 lb like" in rows(night)["Actor.Druid"]
    report(night, druid())
    assert "150 lb from the sheet" in rows(night)["Actor.Druid"]
    report(night, druid("Wild Shape"))
    assert "500 lb lowest for Large" in rows(night)["Actor.Druid"]


def test_a_form_that_is_entered_beforehand_waits_for_its_buff(night):
    report(night, druid())
    enter(night, "Actor.Druid", text_form_weight="1,800 lb")
    assert "form ready Weight 150 lb" in rows(night)["Actor.Druid"]
    report(night, druid("Beast Shape II"))
    assert "1,800 lb entered" in rows(night)["Actor.Druid"]
    report(night, druid("Wild Shape (Dire Bear)"))
    assert "8,000 lb published" in rows(night)["Actor.Druid"]
