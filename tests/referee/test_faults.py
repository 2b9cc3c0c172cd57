"""Whatever goes wrong with one attack costs that attack alone. A 10 deals 7 and a 14 deals 11."""

import pytest

from heft import cards
from heft.games.d20.record import D20Record
from heft.protocol.messages import Change
from heft.referee.effects import Logged
from heft.rules import damage
from tests.referee.night import WORLD
from tests.referee.table import Actor


def broken(*arguments, **options):
    raise RuntimeError("injected")


def test_half_a_hit_point_on_a_sheet_is_kept(night, table, ogre, fighter):
    fighter.hp = 99.5
    key = table.attack(ogre, fighter, 10)
    assert fighter.hp == 92.5
    assert (night.rule(key, "undo").attention, fighter.hp, table.notices) == (None, 99.5, [])


@pytest.mark.parametrize(("action", "waits"), [("retry", "failed"), ("dismiss", None)])
def test_a_receipt_that_makes_no_sense_waits_for_the_gm(night, table, ogre, fighter, action, waits):
    fighter.hp = -(10**6)
    report = table.report(ogre, fighter, [10])
    report["targets"][0]["sheet"]["health"]["hp"] = 100
    table.drain(table.call("attack", **report))
    key = report["key"]
    (problem,) = night.record(key).state.problems
    assert "may not have landed" in problem
    assert "hit points must be within 1,000,000" in problem
    assert len(table.notices) == 1
    assert table.lands_a_plain_attack()
    assert night.rule(key, action).attention == waits


def test_a_card_that_cannot_be_drawn_stops_no_damage(night, table, ogre, fighter, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cards, "render", broken)
        key = table.attack(ogre, fighter, 10, 14)
        assert (fighter.hp, len(table.notices), table.cards[key]["held"]) == (82, 1, True)
        assert "could not draw" in night.record(key).state.problems[0]
        night.rule(key, result="miss")
        assert fighter.hp == 89
    assert night.rule(key, "retry").attention is None
    assert not table.cards[key]["held"]


@pytest.mark.parametrize("action", ["retry", "dismiss"])
def test_a_fault_over_the_receipts_stops_that_attack_alone(
    night, table, ogre, fighter, monkeypatch, action
):
    from_the_table = Logged.landed
    report = table.report(ogre, fighter, [10, 14])
    key = report["key"]

    def breaks_on_a_hit(effect):
        if effect.row.kind == "hit" and effect.row.attack == 1 and effect.receipt:
            broken()
        return from_the_table.fget(effect)

    with monkeypatch.context() as patch:
        patch.setattr(Logged, "landed", property(breaks_on_a_hit))
        table.drain(table.call("attack", **report))
        assert (fighter.hp, night.record(key).attention) == (82, "failed")
        assert len(table.notices) == 1
        assert table.lands_a_plain_attack()
        assert night.rule(key, action).attention == ("failed" if action == "retry" else None)
    if action == "retry":
        night.rule(key, "retry")
    assert (fighter.hp, night.record(key).attention) == (82, None)


def test_a_hold_that_meets_a_fault_frees_its_queue(night, table, ogre, fighter, monkeypatch):
    night.configure(hold="dropping")
    fighter.hp = 10
    held = table.attack(ogre, fighter, 14)
    table.attack(Actor("Orc"), fighter, 10)
    resolve = D20Record.resolve
    monkeypatch.setattr(
        D20Record,
        "resolve",
        lambda one, context: (broken if one.key == held else resolve)(one, context),
    )
    assert night.rule(held, "approve").state.problems
    assert (fighter.hp, len(table.notices)) == (3, 1)
    assert (night.rule(held, "dismiss").attention, fighter.hp) == (None, 3)


def test_an_attack_that_cannot_be_resolved_is_handed_back(night, table, ogre, fighter, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(damage, "deal", broken)
        answer = table.call("attack", **table.report(ogre, fighter, [10], commit=100))
    assert "fault of its own" in answer["handed_back"]["why"]
    table.attack(ogre, fighter, 10, commit=50)
    assert (fighter.hp, ogre.ac_penalty) == (88, -4)


@pytest.mark.parametrize(("action", "hp"), [("retry", 89), ("dismiss", 93)])
def test_what_is_pending_can_be_retried_or_dismissed(night, table, ogre, fighter, action, hp):
    key = table.attack(ogre, fighter, 10, 2)
    night.decide(key, index=1, damage=4)
    assert (night.rule(key, action).attention, fighter.hp) == (None, hp)


def test_a_creature_or_a_combat_that_makes_no_sense_is_left_out(night, table, ogre, fighter):
    message = table.message(
        creatures=[ogre.facts() | {"name": 3}, fighter.facts() | {"name": "Al"}]
    )
    message["clock"]["combats"].append({"id": "other", "round": None})
    night.send("sync", message)
    with night.referee.reading(WORLD) as world:
        assert [creature.name for creature in world.creatures.values()] == ["Ogre", "Al"]


def test_a_listener_that_raises_undoes_nothing(night, table):
    night.referee.listeners.append(broken)
    assert table.lands_a_plain_attack()


def test_dismissing_an_unreadable_hold_frees_its_queue(night, table, ogre, fighter):
    night.configure(hold="always")
    held, queued = table.attack(ogre, fighter, 10), table.attack(ogre, fighter, 14)
    night.rule(queued, "approve")
    with night.ledger.transaction():
        row = night.ledger.attacks.row(night.record(held).seq)
        night.ledger.attacks.update(row._replace(record="{"))
    night.referee.rule(WORLD, Change(key=held, revision=1, action="dismiss"))
    table.sync()
    assert fighter.hp == 89


def test_play_goes_on_however_many_combats_were_never_ended(table, ogre, fighter):
    clock = table.clock()
    clock["combats"] += [clock["combats"][0] | {"id": f"old{n}"} for n in range(80)]
    table.clock = lambda: clock
    table.attack(ogre, fighter, 10)
    assert fighter.hp == 93
