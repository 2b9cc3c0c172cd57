"""Rulings that players ask for. Against AC 15, a 10 deals 7 and a 14 deals 11."""

import pytest

from heft.errors import Refused, Stale
from heft.protocol.proposals import Proposed
from tests.referee.night import WORLD
from tests.referee.table import Actor

BLESS = {"add_attack": 1, "every": True}
SHIELD = {"add_ac": 4}


def propose(night, key, edit, user="roller", **fields):
    night.referee.propose(WORLD, Proposed(key=key, user=user, user_name=user, edit=edit, **fields))
    night.table.sync()
    return night.record(key).proposals[-1]


def test_a_proposal_does_nothing_until_one_click_accepts_it(night, table, ogre, fighter):
    key = table.attack(fighter, ogre, 9, 10)
    card = table.cards[key]
    proposal = propose(night, key, BLESS, note="bless")
    assert (ogre.hp, night.record(key).revision, table.cards[key]) == (93, 1, card)
    assert proposal.label == "+1 attack on every attack"

    record = night.rule(key, "accept", proposal=proposal.id)
    assert (100 - ogre.hp, record.proposals, record.reason) == (7 + 8, [], "bless")
    assert night.revisions(key)[-1].change == "+1 attack on every attack, as roller proposed"
    with pytest.raises(Stale):
        night.decide(key, "accept", proposal=proposal.id)


def test_accepting_does_no_more_than_the_proposal_says(night, table, ogre, fighter):
    key = table.attack(fighter, ogre, 14)
    night.rule(key, result="miss")
    proposal = propose(night, key, {"add_damage": 1, "result": None})
    night.rule(key, "accept", proposal=proposal.id)
    assert (proposal.label, ogre.hp) == ("+1 damage", 100)


def test_a_declined_reroll_rolls_nothing(night, table, ogre, fighter):
    key = table.attack(fighter, ogre, 1)
    night.dice = [20]
    record = night.rule(key, "decline", proposal=propose(night, key, {"reroll": "attack"}).id)
    assert (record.proposals, record.badge, ogre.hp, night.dice) == ([], "", 100, [20])


def test_the_targets_owner_proposes_a_shield(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 10)
    proposal = propose(night, key, SHIELD, user="owner", owns=[fighter.uuid])
    night.rule(key, "accept", proposal=proposal.id)
    assert fighter.hp == 100


@pytest.mark.parametrize(
    ("audience", "hold", "user", "owns"),
    [
        pytest.param({}, "never", "other", ["Actor.Ogre"], id="an owner of somebody else"),
        pytest.param({"whisper": ["gm"]}, "never", "owner", ["Actor.Fighter"], id="a private roll"),
        pytest.param({}, "always", "owner", ["Actor.Fighter"], id="a result that is held"),
        pytest.param({"whisper": ["gm"], "blind": True}, "never", "roller", [], id="a blind roll"),
    ],
)
def test_who_may_not_propose(night, table, ogre, fighter, audience, hold, user, owns):
    night.configure(hold=hold)
    key = table.attack(ogre, fighter, 10, audience={"author": "roller"} | audience)
    with pytest.raises(Refused, match="Only the roller, or an owner of the target"):
        propose(night, key, SHIELD, user=user, owns=owns)


@pytest.mark.parametrize(
    "edit",
    [{}, {"damage": 99}, {"result": "miss"}, {"target": "Actor.Ogre"}, {"add_damage": 51}],
    ids=str,
)
def test_only_the_quick_fixes_can_be_proposed(night, table, ogre, fighter, edit):
    key = table.attack(fighter, ogre, 10)
    with pytest.raises(Refused):
        propose(night, key, edit)
    assert night.record(key).proposals == []


def test_a_player_has_three_proposals_on_a_card_and_none_twice(night, table, ogre, fighter):
    key = table.attack(fighter, ogre, 10)
    for bonus in (1, 2, 3):
        propose(night, key, {"add_damage": bonus})
    for bonus, why in ((1, "proposed that already"), (4, "3 proposals")):
        with pytest.raises(Refused, match=why):
            propose(night, key, {"add_damage": bonus})


def test_a_shield_does_not_follow_its_attack_to_another_target(night, table, ogre, fighter):
    cleric = Actor("Cleric", player=True)
    table.actors[cleric.uuid] = cleric
    key = table.attack(ogre, fighter, 10)
    proposal = propose(night, key, SHIELD, user="owner", owns=[fighter.uuid])
    night.rule(key, target=cleric.uuid)
    with pytest.raises(Refused, match="another target"):
        night.rule(key, "accept", proposal=proposal.id)
    assert not night.rule(key, "decline", proposal=proposal.id).proposals
    assert (fighter.hp, cleric.hp) == (100, 93)
