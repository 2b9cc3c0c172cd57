"""Results that wait for the GM. Against AC 15, a 10 deals 7 and a 14 deals 11."""

import pytest

from heft.protocol.messages import Assignment
from tests.referee.night import WORLD
from tests.referee.table import Actor


def test_a_hold_delays_the_damage_but_not_the_attackers_fall(night, table, ogre, fighter):
    night.configure(hold="always")
    night.dice = [1]
    key = table.attack(ogre, fighter, 10, 2, commit=100)
    assert (fighter.hp, ogre.ac_penalty, bool(ogre.prone)) == (100, -8, True)
    assert table.cards[key]["held"]
    assert "17" not in table.cards[key]["html"]
    night.rule(key, "approve")
    assert (fighter.hp, table.cards[key]["held"]) == (83, False)


def test_later_attacks_on_that_target_queue_behind_a_hold(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp = 9
    killing = table.attack(ogre, fighter, 14)
    light = table.attack(ogre, fighter, 10)
    assert (fighter.hp, night.record(light).state.stage) == (9, "queued")

    night.rule(killing, "undo")
    assert (fighter.hp, night.record(light).state.stage) == (2, "live")
    assert table.cards[killing]["held"]


def test_an_override_that_spares_the_character_releases_the_hold(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp, ogre.hp = 9, 1
    night.rule(table.attack(ogre, fighter, 14), half=True)
    table.attack(fighter, ogre, 14)
    assert (fighter.hp, ogre.hp) == (4, -10)


def test_each_queued_blow_is_judged_on_the_hit_points_that_it_would_meet(
    night, table, ogre, fighter
):
    night.configure(hold="dropping")
    fighter.hp = 10
    blows = zip((ogre, Actor("Orc"), Actor("Wolf")), (14, 14, 10), strict=True)
    first, second, third = (table.attack(who, fighter, natural) for who, natural in blows)
    night.rule(first, result="miss")
    night.rule(second, "approve")
    assert (fighter.hp, night.record(third).state.stage) == (-1, "held")


@pytest.mark.parametrize("hold", ["dropping", "always"])
def test_choosing_a_target_does_not_skip_the_hold(night, table, ogre, fighter, hold):
    night.configure(hold=hold)
    fighter.hp = 10
    table.sync()
    record = night.rule(table.attack(ogre, [], 14), target=fighter.uuid)
    assert (fighter.hp, record.state.stage) == (10, "held")


def test_discarding_a_left_over_attack_holds_nothing_again(night, table, ogre, fighter):
    night.configure(hold="always")
    ogre.hp = 5
    key = table.attack(fighter, ogre, 14, 14)
    night.rule(key, "approve")
    night.referee.assign(WORLD, Assignment(key=key, user="roller", index=1, target=None))
    assert night.record(key).state.stage == "live"


def test_approving_lands_only_what_the_gm_saw(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp = 10
    key = table.attack(ogre, fighter, 14, 14)
    fighter.hp = 15
    night.rule(key, "approve")
    assert fighter.hp == 4
