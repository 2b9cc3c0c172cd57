"""What each reader's card says. The players' view holds no secret, so no template can show one."""

import re

import pytest

from heft.cards.views import Viewer
from heft.games.d20.view import view
from tests.referee.accounts import Onlooker, buttons, words
from tests.referee.table import Actor

# The ogre's AC is 23, and a 19 hits it by 1 for 8.
SECRETS = {"its name": "Ogre", "its AC": "23", "the margin": "margin", "the damage": "damage=8"}


@pytest.mark.parametrize(
    ("viewer", "seen"),
    [
        (Viewer(gm=True, secrecy="words"), set(SECRETS)),
        (Viewer(gm=False, secrecy="full"), {"its AC", "the margin", "the damage"}),
        (Viewer(gm=False, secrecy="results"), {"the damage"}),
        (Viewer(gm=False, secrecy="words"), set()),
    ],
)
def test_what_a_view_of_a_hit_on_a_hidden_ogre_holds(night, table, ogre, fighter, viewer, seen):
    ogre.ac = 23
    report = table.report(fighter, ogre, [19])
    report["targets"][0]["place"]["hidden"] = True
    table.drain(table.call("attack", **report))
    held = repr(view(night.record(report["key"]), viewer))
    assert {secret for secret, text in SECRETS.items() if text in held} == seen


def test_players_are_not_told_a_name_that_its_token_hides(night, table, ogre, fighter):
    table.actors["Actor.Troll"] = troll = Actor("Troll", x=2, name_hidden=True)
    ogre.name_hidden = True
    table.next_turn(3)
    report = table.report(fighter, [troll, ogre], [15, 2])
    report["declared"] = [{"target": troll.uuid}, {"target": ogre.uuid, "commit": 100}]
    night.dice[:] = [1]
    table.drain(table.call("attack", **report))
    record = night.record(report["key"])
    players = view(record, Viewer(gm=False, secrecy="results"))
    assert [line.target.name for line in players.lines] == ["creature 1", "creature 2"]
    assert "opportunity: <strong>2 creatures" in players.consequences[-1]
    assert not re.search("Ogre|Troll", re.sub(r"Actor\.\w+", "", repr(players)))
    for viewer in (Viewer(gm=True, secrecy="words"), Viewer(gm=False, secrecy="full")):
        assert [line.target.name for line in view(record, viewer).lines] == ["Troll", "Ogre"]

    key = table.attack(ogre, fighter, 15)
    assert "A creature → Fighter" in words(table.cards[key]["html"])
    ogre.hp = 1
    table.next_turn(3)
    fighter.prone = None
    card = words(table.cards[table.attack(fighter, ogre, 15, 15)]["html"])
    assert re.search("→ a creature.*A creature drops.*A creature is already down", card)


def fight(night, table, attacker, target, sheet, *naturals, own=None):
    """One roll, with these facts added to the target's sheet and `own` to the attacker's."""
    report = table.report(attacker, target, naturals)
    report["targets"][0]["sheet"] |= sheet
    report["attacker"]["sheet"] |= own or {}
    table.drain(table.call("attack", **report))
    return report["key"]


def gm_card(night, key):
    return night.referee.systems["pf1"].game.gm_card(night.record(key))


def click(night, key, label):
    found = re.search(rf"<button ([^>]*)>{re.escape(label)}</button>", gm_card(night, key))
    ((action, index, edit),) = buttons(found[0])
    night.rule(key, action, index, **edit)


TROLL = {"dr": ["3/magic"], "regeneration": "5 (acid or fire)", "conditions": ["helpless"]}


def test_players_learn_no_defence_condition_or_hit_points_of_the_gms_creature(
    night, table, ogre, fighter
):
    key = fight(night, table, fighter, ogre, TROLL, 14)
    secrets = ["DR 3/magic", "8 lands, of 11 dealt", "100 → 92 hp", "regenerates 5", "helpless"]
    gms, players = words(gm_card(night, key)), table.cards[key]["html"]
    assert [secret for secret in secrets if secret not in gms] == []
    assert not re.search("DR|magic|8|92|100|margin|regenerat|helpless", players)
    assert "Not all of it lands." in players
    assert "19 natural 14" in words(players)
    assert "+ 3 bonuses" in words(players)


def test_players_see_their_own_defences_but_no_hit_points(night, table, ogre, fighter):
    players = words(table.cards[fight(night, table, ogre, fighter, TROLL, 14)]["html"])
    assert "8 = 11 dealt − 3 DR 3/magic" in players
    assert "hp" not in players


def test_one_click_takes_off_what_was_counted_and_another_puts_it_back(night, table, ogre, fighter):
    key = fight(night, table, fighter, ogre, {"dr": ["3/magic"], "conditions": ["helpless"]}, 10)
    lost = [100 - ogre.hp]
    for label in ("DR 3/magic", "helpless", "DR 3/magic", "Ignore DR", "×2"):
        click(night, key, label)
        lost.append(100 - ogre.hp)
    # A 10 meets AC 15 exactly, for 4 + 3. It beats the helpless by 4 or more, for 8 + 3.
    assert lost == [11 - 3, 11, 7, 7 - 3, 7, 14]


def test_a_coup_de_grace_gives_the_gm_its_dc(night, table, ogre, fighter):
    key = fight(night, table, fighter, ogre, {"conditions": ["helpless"]}, 2)
    click(night, key, "Coup de grace")
    assert f"Fortitude DC {10 + 100 - ogre.hp} or die" in words(gm_card(night, key))
    assert ogre.hp < 100
    assert "Fortitude" not in table.cards[key]["html"]


@pytest.mark.parametrize(
    "body", [{"regeneration": "5 (acid or fire)"}, {"creature_types": ["undead"]}], ids=str
)
def test_a_coup_de_grace_gives_no_dc_to_one_who_cannot_die_of_it(night, table, ogre, fighter, body):
    key = fight(night, table, fighter, ogre, {"conditions": ["helpless"], **body}, 2)
    click(night, key, "Coup de grace")
    assert (ogre.hp < 100, "Fortitude" in gm_card(night, key)) == (True, False)


def test_a_question_shows_the_sheets_text_as_text_and_one_click_answers(
    night, table, ogre, fighter
):
    key = fight(night, table, fighter, ogre, {"dr": ["5/<b>Silber</b> [[1d4]]"]}, 14)
    card = gm_card(night, key)
    assert "5/<b>Silber</b> [[1d4]]" in words(card)
    assert not re.search("<b>|Approve", card)
    assert (ogre.hp, "Silber" in str(table.cards)) == (100, False)
    click(night, key, "silver")
    assert (ogre.hp, "Silber" in str(table.cards)) == (100 - (11 - 5), False)
    click(night, key, "Ignore it")
    assert ogre.hp == 100 - 11


@pytest.mark.parametrize(("victim", "asked"), [("Ogre", "out of the fight"), ("Fighter", "itself")])
def test_an_attack_on_a_corpse_or_on_oneself_says_why_it_waits(
    night, table, ogre, fighter, victim, asked
):
    ogre.hp = -26
    key = table.attack(fighter, table.actors[f"Actor.{victim}"], 14)
    assert asked in words(gm_card(night, key))
    assert "11 would land" in words(gm_card(night, key))
    click(night, key, "Discard")
    assert (ogre.hp, fighter.hp, night.record(key).attention) == (-26, 100, None)


def with_a_part(table, attacker, target, amount, *types, **facts):
    """A hit for 11, with one more damage part on the weapon."""
    report = table.report(attacker, target, [14])
    dice = {"total": amount, "deterministic": False, "dice": [{"number": 1, "faces": 6}]}
    part = {"types": list(types), "total": amount, "terms": [dice | {"resolved": "1d6"}]}
    report["attack"]["rows"][0]["damage"].append(part | {"when": "nonCrit"})
    report["attack"] |= facts
    return report


def test_ability_damage_is_named_with_its_roll_and_takes_no_hit_points(night, table, ogre, fighter):
    report = with_a_part(table, ogre, fighter, 3, "Strength")
    table.drain(table.call("attack", **report))
    assert "To apply by hand: 3 Strength damage." in words(gm_card(night, report["key"]))
    assert fighter.hp == 100 - 11


def test_sneak_attack_is_offered_beside_precision_dice(night, table, ogre, fighter):
    report = with_a_part(table, fighter, ogre, 2, "precision", flanking=True)
    dice = {"number": 2, "faces": 6, "feature": {"name": "Sneak Attack"}}
    report["attacker"]["sheet"]["sneak"] = [dice]
    table.drain(table.call("attack", **report))
    assert ogre.hp == 100 - (11 + 2)
    click(night, report["key"], "Add sneak attack")
    assert ogre.hp == 100 - (11 + 2 + 6 + 6)


def test_a_grab_that_the_gms_creature_has_earned_is_for_the_gm_alone(night, table, ogre, fighter):
    report = table.report(ogre, fighter, [14])
    report["attack"]["item"] = {"name": "Bite", "remarks": ["plus grab"]}
    table.drain(table.call("attack", **report))
    assert "earns a free grab" in gm_card(night, report["key"])
    assert "grab" not in table.cards[report["key"]]["html"]


def test_one_hit_of_two_applied_by_hand_leaves_the_other_to_apply(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10, 14, away=True)
    table.sync(applied={key: [0]})
    onlooker = Onlooker(night)
    assert "Partly applied by hand" in onlooker.feed()[key].words
    night.rule(key, "apply")
    assert onlooker.feed()[key].words.count("Applied by hand") == 1
    assert (fighter.hp, onlooker.log()[0].most["Fighter"]) == (100 - 11, 11)
