"""The odds pages, the handout and the dialog's advice, as the real server gives them."""

import html
import json
import re
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest

from tests.browser.odds import cast
from tests.browser.odds.cast import FIGHTER, OGRE, WORLD, d20, gm_with_roster, weapon
from tests.sheets.d35e import part
from tests.sheets.test_d35e import weapon as weapon_35

# Hits on all but a 1, for 6 under Base Damage, and has no critical.
SLAMS = weapon("Slam", [40, 40], "1d6", threat=21)
TITAN = d20("Titan", 38, 370, "7 tons", weapon("Maul", [37] * 4, "40d20"))


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def read(server, path, **query):
    page = server.get(f"{WORLD}/{path}?{urlencode(query)}")
    return words(page[page.index("<main") :])


def switch(server, creature, **rules):
    """As the roster's form does."""
    token = re.search(r'name="csrf-token" content="([^"]+)"', server.get("/setup"))[1]
    fields = urlencode({f"choice.{rule}": json.dumps(on) for rule, on in rules.items()})
    address = f"{server.address}{WORLD}/roster?subject={creature['uuid']}"
    urlopen(Request(address, fields.encode(), {"X-CSRF-Token": token}), timeout=20).close()


def test_dangerous_rows_come_first_and_copies_count_once(server):
    goblin = d20("Goblin", 15, 5, "45 lb", weapon("Club", [2], "1d4"))
    copies = [OGRE | {"uuid": f"Token.{n}", "name": f"Ogre {n}"} for n in (1, 2, 3)]
    with gm_with_roster(server, [FIGHTER, goblin, *copies]):
        shown = read(server, "odds")
    assert re.findall(r"(Goblin|Ogre \d ×\d) against Fighter", shown) == ["Ogre 1 ×3", "Goblin"]


def test_the_preview_takes_the_hardest_routine_against_a_rested_character(server):
    worn = {"health": {"hp": 1}, "ac": 10}
    fighter = FIGHTER | {"sheet": FIGHTER["sheet"] | worn, "penalty": -8, "prone": "mark"}
    ogre = OGRE | {"sheet": OGRE["sheet"] | {"weapons": [cast.DAGGER, *OGRE["sheet"]["weapons"]]}}
    with gm_with_roster(server, [fighter, ogre]):
        row = "Greatclub +7 · AC 18, 30 hp 2% to drop, 8.4 damage 20% to drop, 15.5 damage"
        assert row in read(server, "odds")


def test_the_preview_and_advice_count_defences_and_name_what_they_cannot_read(server):
    # Each of the two slams deals 6 in 19 cases out of 20. The angel's subtype makes them good.
    guarded = FIGHTER | {"sheet": FIGHTER["sheet"] | {"dr": ["4/good", "5/Silber"]}}
    golem = d20("Golem", 20, 90, "90 lb", SLAMS)
    angel = d20("Angel", 20, 90, "90 lb", SLAMS, creature_types=["good"])
    with gm_with_roster(server, [guarded, golem, angel]):
        preview = read(server, "odds")
        advice = read(server, "odds/advice", attacker="0 Actor.Golem")
    assert re.findall(r"([\d.]+) damage", preview)[1::3] == ["11.4", "3.8"]
    assert "Expected damage after defences 3.8 " in advice
    unread = "Not counted until you have said what it means: “5/Silber”."
    assert unread in preview
    assert unread in advice


def test_protection_from_evil_counts_against_the_evil_alone(server):
    def in_35(name, **more):
        return d20(name, 15, 30, "90 lb", size="med", **more)

    # +9 for 1 damage, with no critical: it hits AC 15 on 15 faces, and AC 17 on 13.
    pin = weapon_35("Pin", to_hit=[9] * 4, parts=[part("(1)", 1)], ability_mod=0, multiplier=1)
    ward = {"item": "Protection from Evil", "amount": 2, "optional": True}
    foes = [in_35(name, alignment=name, weapons=[pin]) for name in ("CE", "LG")]
    with gm_with_roster(server, [in_35("Cleric", player=True, ac_changes=[ward]), *foes], "D35E"):
        preview = read(server, "odds")
        advice = read(server, "odds/advice", attacker="0 Actor.CE")
    assert re.findall(r"([\d.]+) damage", preview)[1::3] == ["3.0", "2.6"]
    assert "Expected damage after defences 2.6 " in advice


def test_a_prone_attacker_in_35_has_the_penalty_that_its_dialog_will_tick(server):
    pin = weapon_35("Pin", to_hit=[9], parts=[part("(1)", 1)])
    fallen = d20("Thug", 15, 30, "90 lb", pin, size="med", conditions=["prone"])
    with gm_with_roster(server, [fallen, d20("Cleric", 15, 30, "90 lb", size="med")], "D35E"):
        assert "Pin +5 · AC 15" in read(server, "odds/advice")


@pytest.mark.parametrize(
    ("more", "in_the_roll", "printed"),
    [({}, -2, -4), ({"attack_ability": "dex"}, -4, -4), ({"arms": {"item": "Rake"}}, -2, 0)],
)
def test_in_a_35_grapple_an_attack_is_at_minus_four_and_a_rake_is_not(
    server, more, in_the_roll, printed
):
    # +9 for 1 damage, with no critical: unhindered, it hits AC 15 on 15 faces.
    hit = {"parts": [part("(1)", 1)], "ability_mod": 0, "multiplier": 1}
    pin = weapon_35("Pin", to_hit=[9 + in_the_roll] * 4, **hit, **more)
    lion = d20("Lion", 15, 30, "90 lb", pin, size="med", conditions=["grappled"])
    with gm_with_roster(server, [lion, d20("Cleric", 15, 30, "90 lb", size="med")], "D35E"):
        advice = read(server, "odds/advice", attacker="0 Actor.Lion")
    assert f"Expected damage after defences {4 * (15 + printed) / 20:.1f} " in advice


def test_a_penalty_makes_committing_free_only_in_the_turn_that_took_it(server):
    def invited(gm, current):
        order = [{"id": n, "creature": f"Actor.{n}", "name": n} for n in ("Ogre", "Fighter")]
        combat = {"id": "c", "round": 1, "current": current, "order": order}
        gm.call("sync", {"clock": {"combats": [combat]}, "counter": 0})
        shown = read(server, "odds/advice", attacker="0 Actor.Ogre")
        return float(re.search(r"Damage invited from .*? 0 (\S+)", shown)[1])

    with gm_with_roster(server, [FIGHTER, OGRE]) as gm:
        rested = invited(gm, "Fighter")
        cast.report(gm, [FIGHTER, OGRE | {"penalty": -4, "sheet": OGRE["sheet"] | {"ac": 13}}])
        assert invited(gm, "Fighter") == rested
        # Only the risk of a fall is new.
        assert 0 < invited(gm, "Ogre") < rested / 2


def test_no_creature_is_set_against_itself(server):
    with gm_with_roster(server, [OGRE]) as gm:
        assert "Nobody to advise" in read(server, "odds/advice")
        cast.report(gm, cast.MONSTERS[:2])
        both = dict.fromkeys(("target", "enemy"), "Actor.Ogre")
        shown = read(server, "odds/advice", attacker="0 Actor.Ogre", **both)
    assert "Ogre against Dire Bear" in shown
    assert "from Dire Bear’s" in shown
    assert "left the roster" not in shown


def test_the_preview_leaves_a_marked_miss_chance_out_and_names_the_others(server):
    with gm_with_roster(server, [FIGHTER, OGRE]) as gm:
        switch(server, FIGHTER, marked_miss_chance=50)
        assert "30 hp 2% to drop, 8.4 damage" in read(server, "odds")
        cast.report(gm, [FIGHTER | {"sheet": FIGHTER["sheet"] | {"buffs": ["Blur"]}}, OGRE])
        assert re.search(r"30 hp, blurred \S+ to drop, 6.7 damage", read(server, "odds"))
        switch(server, FIGHTER, miss_chance=25)
        assert re.search(r"25% miss chance, blurred \S+ to drop, 6.3 damage", read(server, "odds"))


def test_once_per_turn_can_be_tried(server):
    with gm_with_roster(server, [FIGHTER, d20("Golem", 20, 90, "600 lb", SLAMS)]):
        shown = read(server, "odds", **{"choice.once_per_turn": "true"})
    # A committed slam is worth 0.95 × 16, and the first ends the turn in 0.05 × 0.7 of cases.
    assert re.findall(r"([\d.]+) damage", shown)[1:] == ["29.9", "20.9"]


def test_a_creatures_own_switches_count(server):
    with gm_with_roster(server, [FIGHTER, OGRE]):
        switch(server, OGRE, thrown_weight=False)
        assert re.findall(r"([\d.]+) damage", read(server, "odds")) == ["8.4", "10.5", "10.5"]
        assert "nothing to commit : the rule is switched off" in read(server, "odds/advice")
        switch(server, OGRE, thrown_weight=True)
        server.post(f"{WORLD}/settings", {"thrown_weight": False})
        assert re.findall(r"([\d.]+) damage", read(server, "odds")) == ["8.4", "15.5", "15.5"]


def test_damage_invited_is_by_the_enemys_own_rules(server):
    squire = d20("Squire", 18, 30, "150 lb", weapon("Spear", [6], "1d7", threat=21), player=True)
    with gm_with_roster(server, [squire, OGRE]):
        switch(server, squire, base_damage=False)
        shown = read(server, "odds/advice")
    # Each point of AC lost is 4 / 20 of rolled damage. At 50% it loses 4, and 4 more in the
    # quarter of turns that end prone. At 100% it loses 8, and prone only one face is left to gain.
    assert "Squire’s Spear +6 0 +1.0 +1.7 " in shown


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ({"number.max_bonus": "-1"}, "The largest weight bonus cannot be less than 0."),
        ({"choice.crit": '"brutal"'}, "The critical rule is not one of the choices."),
    ],
)
def test_a_bad_proposal_is_named_and_the_present_figures_stay(server, query, fault):
    with gm_with_roster(server, [FIGHTER, OGRE]):
        shown = read(server, "odds", **query)
    assert fault in shown
    assert re.findall(r"([\d.]+) damage", shown) == ["8.4", "15.5", "15.5"]


def test_whoever_is_left_out_is_named(server):
    broken = OGRE | {"uuid": "Actor.Blob", "name": "Blob", "sheet": {}}
    with gm_with_roster(server, [FIGHTER, OGRE, TITAN, d20("Sheep", 10, 4, "90 lb"), broken]):
        shown = read(server, "odds")
        assert "the limit for exact odds" in read(server, "odds/advice", attacker="0 Actor.Titan")
        assert "the limit for exact odds" in read(server, "odds/criticals", weapon="0 Actor.Titan")
    assert "Ogre against Fighter" in shown
    assert re.findall(r"Left out \(.*?\): (\w+)", shown) == ["Sheep", "Titan", "Blob"]


def test_the_charts_have_their_numbers(server):
    axeman = d20("Guard", 15, 9, "170 lb", weapon("Battleaxe", [0], "1d8", multiplier=3))
    with gm_with_roster(server, [FIGHTER, OGRE, axeman]):
        spread = read(server, "odds/advice", attacker="0 Actor.Ogre", share=0)
        by_ac = read(server, "odds/criticals", weapon="0 Actor.Guard")
    assert "0 50.0% 100.0% 15 5.0% 50.0% 16 5.0% 45.0%" in spread
    assert "23 5.0% 10.0% 39 5.0% 5.0%" in spread
    # Only a 20 hits AC 20: 4.5 × 1.1 when rolled, the base of 4, or three times that.
    assert "AC Standard Gated Open Overflow" in by_ac
    assert " 20 0.25 0.20 0.60 0.20 " in by_ac


def test_impact_follows_the_worlds_table_and_the_weight_cap(server):
    bear = cast.harn("Bear", 30, "900 lb", player=False, type="creature")
    with gm_with_roster(server, [*cast.HARN_PARTY, bear], "hm3"):
        assert "Smith Strength 18, +1d4 6.0 9.5 13.0 16.5" in read(server, "odds")
        server.post(f"{WORLD}/settings", {"table": "probability"})
        shown = read(server, "odds")
        with pytest.raises(HTTPError, match="404"):
            read(server, "odds/advice")
    assert "Smith Strength 18, +1d6 7.0 10.5 14.0 17.5" in shown
    assert "Wrestler Strength 16 (22 braced), +1d4" in shown
    assert "roster): Bear." in shown


def test_the_handout_has_each_characters_numbers_and_nothing_of_the_gms(server):
    with gm_with_roster(server, cast.PARTY + cast.MONSTERS):
        page = server.get(f"{WORLD}/handout")
    assert not [monster["name"] for monster in cast.MONSTERS if monster["name"] in page]
    shown = words(page)
    assert (
        "Fighter 200 lb +1 damage, −4 AC 60% to keep your feet +2 damage, −8 AC 35% to keep your"
        " feet Longsword 4–8 19–20/×2 Composite longbow 4–8 20/×3 Dagger 2–4 19–20/×2"
    ) in shown
    assert "Barbarian 320 lb, feat +2 damage, −2 AC 55% to keep your feet +4 damage, −4 AC" in shown
    assert "Wizard 130 lb Too light to commit Quarterstaff 3–6" in shown


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({}, "those hits deal 6 and 16", "once a turn"),
        ({"crit": "open"}, "those hits deal 12 and 16", "reaches the cap"),
        ({"crit": "overflow"}, "those hits deal 6 and 10", "Every threat"),
        ({"multiply_bonuses": True}, "A critical multiplies it", "count once"),
        ({"max_bonus": 1}, "No bonus +1 damage, −8 AC", "+2 damage"),
        ({"once_per_turn": True}, "only once a turn", "for each attack"),
        ({"base_damage": False}, "A critical multiplies it", "Longsword"),
        ({"thrown_weight": False}, "Longsword 4–8", "Thrown Weight"),
        (
            {"base_damage": False, "thrown_weight": False},
            "No house rule is in play",
            "Your numbers",
        ),
    ],
)
def test_the_handout_says_only_what_the_world_has_set(server, settings, said, unsaid):
    with gm_with_roster(server, [FIGHTER]):
        server.post(f"{WORLD}/settings", settings)
        shown = read(server, "handout")
    assert said in shown
    assert unsaid not in shown


def test_the_handout_tells_of_spells_only_when_heft_resolves_them(server):
    def handout(**settings):
        server.post(f"{WORLD}/settings", settings)
        return read(server, "handout")

    with gm_with_roster(server, [FIGHTER]):
        assert "spell" not in handout(spells="system")
        assert "A spell rolls its damage and confirms a threat" in handout(spells="rolled")
        alone = handout(spells="base", base_damage=False, thrown_weight=False, crit="open")
    assert "(4d6) deals a base of 12, plus 1 for each point" in alone
    assert "Every threat is a critical , and multiplies that hit’s damage" in alone
    assert "No house rule" not in alone


def test_the_settings_and_the_odds_show_what_each_choice_does_to_a_scorching_ray(server):
    ogre = OGRE | {"sheet": OGRE["sheet"] | {"touch_ac": 8}}
    with gm_with_roster(server, [ogre]):
        settings, odds = read(server, "settings"), read(server, "odds/spells")
        chosen = read(server, "odds/spells", spell="ray-of-frost", to_hit=0)
        assert read(server, "odds/spells", spell="wish", to_hit="many") == odds
        server.post(f"{WORLD}/settings", {"crit": "overflow"})
        overflowing = read(server, "settings")
    # At +6 against 8, faces 2 to 13 deal 12 to 23, 14 to 19 deal 24 and a 20 deals 48: 402 in all.
    assert "12 base + 10 margin = 22 . A ray averages 20.1 , and 37% of hits deal 24" in settings
    # The dice average 14 on 19 faces, and twice that on a 20 that is confirmed.
    assert settings.count("A ray averages 14.0 ,") == 2
    assert "8 Ogre 95% 14.0 20.1 37%" in odds
    # At +0, 1d3 deals 1 on an 8, 2 on a 9, 3 on ten faces and 6 on a 20: 11 of 13 hits are capped.
    assert f"8 Ogre 65% 1.4 {39 / 20:.1f} 85%" in chosen
    # Under overflow the 20 deals 12 + 18.
    assert f"A ray averages {(402 - 48 + 30) / 20:.1f} ," in overflowing


def test_the_harn_handout(server):
    with gm_with_roster(server, cast.HARN_PARTY, "hm3"):
        shown = read(server, "handout")
        server.post(f"{WORLD}/settings", {"table": "probability", "scope": "unarmed"})
        changed = read(server, "handout")
    assert "10–12 none 13–15 +1d2" in shown
    assert (
        "Wrestler 80 lb +1d4 impact Strength 16, breakage penalty 1"
        " +1d8 impact Strength 22, breakage penalty 3"
    ) in shown
    assert "10–11 none 12–14 +1d2" in changed
    assert "unarmed strikes only" in changed
    assert "breakage" not in changed


@pytest.mark.parametrize("world", ["practice-pf1.table", "practice-hm3.table"])
def test_the_practice_tables_have_the_same_pages(server, world):
    server.get(f"/w/{world}/table")
    assert "<tbody>" in server.get(f"/w/{world}/odds")
    assert "Your numbers" in server.get(f"/w/{world}/handout")


@pytest.mark.parametrize(
    ("attacker", "weapon_name", "said"),
    [
        (OGRE, "Greatclub", "Expected damage 10.5 13.0 15.5"),
        (OGRE, "Tree", "No odds: Heft cannot read this attack"),
        (TITAN, "Maul", "the limit for exact odds"),
    ],
)
def test_advice_is_acknowledged_and_then_sent(server, attacker, weapon_name, said):
    asked = {"id": "a1", "attacker": attacker, "target": FIGHTER, "weapon": weapon_name}
    with gm_with_roster(server, []) as gm:
        assert gm.call("advice", {"id": "a0"})["error"]["message"] == "The attacker is missing."
        assert gm.call("advice", asked) == {}
        while (event := gm.events.get(timeout=20))[0] != "advice":
            pass
        answer = event[1]
    assert answer["id"] == "a1"
    assert said in words(answer["html"])


@pytest.mark.parametrize(
    ("foe", "declared", "said"),
    [
        ({"dr": ["4/—"], "alignment": "ce"}, {}, "Expected damage 3.8 "),
        ({"dr": ["4/—"], "alignment": "ce"}, {"smite": ["Actor.Foe"]}, "Expected damage 11.4 "),
        ({"dr": ["4/—"], "alignment": "lg"}, {"smite": ["Actor.Foe"]}, "Expected damage 3.8 "),
        ({"dr": ["4/—"], "alignment": "ce"}, {"smite": ["Actor.Imp"]}, "Expected damage 3.8 "),
        ({"creature_types": ["incorporeal"]}, {"ghost_touch": True}, "Expected damage 11.4 "),
    ],
)
def test_advice_counts_a_smite_and_ghost_touch(server, foe, declared, said):
    paladin, foe = d20("Paladin", 20, 90, "90 lb", SLAMS), d20("Foe", 20, 90, "90 lb", **foe)
    asked = {"id": "a1", "attacker": paladin, "target": foe, "weapon": "Slam", "declared": declared}
    with gm_with_roster(server, []) as gm:
        gm.call("advice", asked)
        while (event := gm.events.get(timeout=20))[0] != "advice":
            pass
    assert said in words(event[1]["html"])
