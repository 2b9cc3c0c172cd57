"""Each fight's recap, and what the players' version leaves out. A 10 deals 7 and a 14 deals 11."""

import csv
import io
import re

from tests.referee.table import Actor
from tests.web.test_panel import WORLD, as_text, night

__all__ = ["night"]


def part(night, name, path="/fights"):
    page = night.server.get(WORLD + path)
    ends = {"recap": 'id="for-players"', "for-players": "<nav"}
    return as_text(page.partition(f'id="{name}"')[2].partition(ends[name])[0])


def in_combat(table, combat):
    """From now on the table plays in another combat."""
    clock, report = type(table).clock, type(table).report
    table.clock = lambda: clock(table) | {"combats": [clock(table)["combats"][0] | {"id": combat}]}

    def moved(*arguments, **fields):
        made = report(table, *arguments, **fields)
        return made | {"turn": made["turn"] and made["turn"] | {"combat": combat}}

    table.report = moved
    table.sync()


def test_a_recap_counts_what_is_on_the_sheets(night):
    table, ogre, fighter = night.table, night.ogre, night.fighter
    assert "No fight yet" in night.text(f"{WORLD}/fights")
    ogre.dr, ogre.hp = 5, 10
    table.attack(ogre, fighter, 10, 2)
    table.next_turn()
    night.rule(table.attack(fighter, ogre, 14), {"action": "undo"})
    table.attack(fighter, ogre, 14, away=True)
    table.next_turn()
    night.server.dice(1)
    table.attack(ogre, fighter, 2, commit=100)
    table.next_turn()
    table.attack(fighter, ogre, 14, 14)

    recap = part(night, "recap")
    assert (fighter.hp, ogre.hp) == (100 - 7, 10 - 12)
    assert "1 of its attacks is not counted" in recap
    assert "Rounds 2 The party dealt 12 damage Everyone else dealt 7 damage" in recap
    assert "Biggest hit 7 Ogre on Fighter, round 1" in recap
    assert "Round The party Everyone else 0 0 0 1 0 7 2 12 7" in recap
    assert "Fighter party 2 of 2 12 7 Ogre 1 of 3 7 12" in recap
    assert "Round 2 Ogre dropped to Fighter’s Longsword. Round 2 Ogre missed, and fell" in recap
    # The players are not told what the ogre's hide stopped.
    assert "Fighter 2 of 2 22 7 Ogre 1 of 3 7 22" in part(night, "for-players")


def test_the_players_version_has_no_private_roll_hidden_token_or_secret_figure(night):
    table, ogre, fighter = night.table, night.ogre, night.fighter
    stalker, spy = night.add(Actor("Stalker", x=2)), night.add(Actor("Spy", x=3))

    def hide(actor):
        facts = actor.facts
        actor.facts = lambda: facts() | {"place": facts()["place"] | {"hidden": True}}
        table.sync()

    table.attack(ogre, fighter, 14, audience={"whisper": ["gm"]})
    assert "They saw nothing" in part(night, "for-players")
    hide(stalker)
    table.attack(stalker, fighter, 14)
    table.attack(fighter, stalker, 14)
    del stalker.facts
    table.attack(spy, fighter, 14)
    hide(spy)
    night.post(f"{WORLD}/settings", {"choice.secrecy": '"words"'})
    table.attack(fighter, ogre, 10)

    public = part(night, "for-players")
    assert "Who Hits Fighter 1 of 1 Ogre – Only what" in public
    assert all(name in part(night, "recap") for name in ("Stalker", "Spy"))


def test_creatures_that_hide_their_names_keep_one_number_each(night):
    table, fighter = night.table, night.fighter
    imps = [Actor("Imp", x=2), Actor("Quasit", x=3)]
    for imp in imps:
        imp.facts = lambda imp=imp: Actor.facts(imp) | {"name_hidden": True}
        table.attack(night.add(imp), fighter, 10)
    table.attack(fighter, imps[1], 14)
    public = part(night, "for-players")
    assert "Creature 1 1 of 1 7 0 Creature 2 1 of 1 7 11" in public
    assert "by Fighter on Creature 2" in public
    assert not re.search("Imp|Quasit", public)


def test_each_combat_is_a_fight_in_the_list_and_in_the_log(night):
    table, ogre, fighter = night.table, night.ogre, night.fighter
    for number in range(14):
        in_combat(table, f"combat{number}")
        table.attack(ogre, fighter, *[2] * (number + 1))
        table.attack(ogre, fighter, 2, turn=None)

    def listed(path):
        page = night.server.get(WORLD + path)
        earlier = re.search(r'fights(\?before=\d+)">Earlier', page)
        return re.findall(r'<li><a href="[^"]+(/fights/\d+)', page), earlier and earlier[1]

    latest, earlier = listed("/fights")
    older, more = listed(f"/fights{earlier}")
    assert (len(latest), len(older), more) == (12, 2, None)
    assert "Ogre 0 of 14 " in part(night, "recap")
    assert "Ogre 0 of 1 " in part(night, "recap", older[-1])

    rows = list(csv.DictReader(io.StringIO(night.server.get(f"{WORLD}/log.csv").lstrip("\ufeff"))))
    assert [row["Fight"] for row in rows[:2]] == [rows[0]["Time"], ""]


def test_nothing_is_posted_without_foundry(night):
    night.table.attack(night.ogre, night.fighter, 10)
    night.tab.close()
    night.table.sync = lambda: None
    for path in ("/fights/1/chat", "/handout/journal"):
        status, words = night.post(WORLD + path)
        assert (status, words.startswith("Foundry")) == (422, True)
