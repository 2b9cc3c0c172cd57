"""The lease, receipts, and worlds or ledgers that go back to a backup."""

import shutil

import pytest

from heft import cards
from heft.errors import Refused, Stale
from heft.referee import records
from heft.referee.reconciler import Reconciler
from heft.referee.restores import attacks_in_doubt
from tests.referee.night import WORLD
from tests.referee.table import Actor, Table


def in_doubt(night):
    with night.referee.reading(WORLD) as world:
        return {night.ledger.attacks.row(seq).key for seq in attacks_in_doubt(world)}


def test_a_repeated_report_changes_nothing(night, table, ogre, fighter):
    fighter.dr = 5
    report = table.report(ogre, fighter, [14])
    for _ in range(3):
        table.drain(table.call("attack", **report))
    assert (fighter.hp, len(night.records())) == (94, 1)


def test_only_the_lease_holder_is_heard(night, table, ogre, fighter):
    second = night.connect("tab2")
    message = table.message(**table.report(ogre, fighter, [10]))
    assert night.send("attack", message, second) == {"lease": False, "effects": []}
    assert night.records() == []
    night.referee.leave(night.connection.id)
    assert night.send("attack", message, second)["effects"]


def test_each_world_has_its_own_history_and_settings(night, table, ogre, fighter):
    night.configure(thrown_weight=False)
    connection = night.connect("tab2", world="other")
    giant, knight = Actor("Ogre"), Actor("Fighter")
    other = Table(lambda event, message: night.send(event, message, connection), giant, knight)
    other.attack(giant, knight, 10, commit=100)
    assert (knight.hp, night.records()) == (83, [])


def test_a_dismissed_hit_is_never_written_again(night, table, ogre, fighter):
    report = table.report(ogre, fighter, [10])
    table.call("attack", **report)
    night.switch_tab("tab2")
    table.sync()
    assert night.record(report["key"]).state.progress == "failed"
    night.rule(report["key"], "dismiss")
    night.rule(report["key"], half=True)
    assert fighter.hp == 100


def kinds(answer):
    return [order["kind"] for order in answer["effects"]]


def answer_to(table, answer, **fields):
    orders = answer["effects"]
    return table.call("receipts", key=orders[0]["key"], receipts=table.apply(orders), **fields)


def test_a_routine_that_goes_as_planned_takes_two_calls_and_one_drawing(
    night, table, ogre, fighter, monkeypatch
):
    report = table.report(ogre, fighter, [10] * 6, commit=50)
    answer = table.call("attack", **report)
    assert kinds(answer) == ["claim", *["hit"] * 6, "penalty", "card"]
    monkeypatch.delattr(cards, "render")
    assert kinds(answer_to(table, answer)) == []
    assert (night.record(report["key"]).state.progress, table.notices) == ("landed", [])


def test_an_attack_that_went_as_planned_is_stored_as_resolving_it_again_would(
    night, table, ogre, fighter
):
    fighter.hp, fighter.temp, fighter.dr = 60, 4, 3
    for naturals, commit in ([10], 0), ([2, 14], 0), ([20, 20, 10], 50), ([14] * 6, 0):
        key = table.attack(ogre, fighter, *naturals, commit=commit)
        stored = night.record(key)
        with night.referee.reading(WORLD) as world:
            again = records.load(world, key)
            Reconciler(world, night.throw, lambda: night.time).reconcile(again, again.summary())
        assert night.record(key).model_dump() == stored.model_dump()
        assert table.call("sync")["effects"] == []
        table.next_turn(2)


@pytest.mark.parametrize("surprise", ["a wound", "a ruling"])
def test_a_card_is_corrected_if_things_changed_while_it_was_written(
    night, table, ogre, fighter, surprise
):
    report = table.report(ogre, fighter, [14, 14])
    answer = table.call("attack", **report)
    if surprise == "a wound":
        fighter.hp = 5
    else:
        night.decide(report["key"], index=1, result="miss")
    table.drain(answer)
    # Either way, only the first blow's 11 points stay.
    assert fighter.hp == (5 if surprise == "a wound" else 100) - 11
    assert table.cards[report["key"]]["html"] != answer["effects"][-1]["html"]


def test_the_card_waits_for_a_stumble_and_a_hit_for_the_one_it_replaces(
    night, table, ogre, fighter
):
    key = table.attack(fighter, ogre, 14)
    night.decide(key, half=True)
    answer = table.call("sync")
    assert [bool(order.get("reverses")) for order in answer["effects"]] == [True]
    answer = answer_to(table, answer)
    assert kinds(answer) == ["hit", "card"]
    table.drain(answer)

    night.dice = [1]
    charge = {"commit": 100, "moved": 30, "heading": {"x": 1, "y": 0}}
    answer = table.call("attack", **table.report(ogre, fighter, [2], **charge))
    assert kinds(answer) == ["claim", "penalty", "move", "prone"]
    assert kinds(answer_to(table, answer)) == ["card"]


def test_a_live_attack_goes_before_a_backlog(night, table, ogre, fighter):
    backlog = [table.attack(ogre, fighter, 10, away=True) for _ in range(3)]
    night.referee.rule_on_all(WORLD, "returned", "apply")
    answer = answer_to(table, table.call("sync"), live=backlog[0])
    assert (kinds(answer), answer["more"]) == ([], True)
    live = table.attack(Actor("Orc"), fighter, 14)
    assert list(table.cards) == [backlog[0], live, *backlog[1:]]
    assert fighter.hp == 100 - 3 * 7 - 11


@pytest.mark.parametrize(("written", "hp"), [(True, 82), (False, 100)])
def test_a_new_holder_retries_no_hit_of_a_batch(night, table, ogre, fighter, written, hp):
    report = table.report(ogre, fighter, [10, 14])
    orders = table.call("attack", **report)["effects"]
    table.apply(orders if written else orders[:1])
    night.switch_tab("tab2")
    table.sync()
    waits = night.record(report["key"]).attention == "failed"
    assert (fighter.hp, waits, len(table.notices)) == (hp, not written, not written)
    if waits:
        night.rule(report["key"], "retry")
    assert fighter.hp == 82


def test_a_batch_whose_claim_is_refused_is_dropped_and_can_be_applied(night, table, ogre, fighter):
    report = table.report(ogre, fighter, [10, 14])
    answer = table.call("attack", **report)
    table.claims[report["key"]] = "returned"
    table.drain(answer)
    assert (night.record(report["key"]).attention, fighter.hp, table.cards) == ("returned", 100, {})
    assert (night.rule(report["key"], "apply").attention, fighter.hp) == (None, 82)


def test_a_restored_world_gets_nothing_until_the_gm_chooses(night, table, ogre, fighter):
    old = table.attack(ogre, fighter, 10)
    backup = table.backup()
    lost = table.attack(ogre, fighter, 14)
    night.decide(old, half=True)
    table.restore(backup)
    fighter = table.actors[fighter.uuid]

    assert table.sync()["restored"] == "world"
    assert fighter.hp == 93
    with pytest.raises(Refused, match="older copy"):
        night.decide(lost, "undo")
    night.referee.decide_restore(WORLD, retry=True)
    with pytest.raises(Refused, match="backup"):
        night.decide(lost, "undo")
    assert table.sync()["restored"] is None
    assert fighter.hp == 97


def test_an_older_copy_costs_nothing_once_the_current_world_is_back(night, table, ogre, fighter):
    older = table.backup()
    key = table.attack(ogre, fighter, 14)
    night.decide(key, half=True)
    current = table.backup()
    table.restore(older)
    for _ in range(2):
        assert table.sync()["restored"] == "world"
    night.restart()
    assert (table.actors[fighter.uuid].hp, night.record(key).state.stage) == (100, "live")

    table.restore(current)
    assert table.sync()["restored"] is None
    assert table.actors[fighter.uuid].hp == 95
    with pytest.raises(Stale):
        night.referee.decide_restore(WORLD, retry=False)
    for _ in range(2):
        night.rule(key, "undo")
    assert table.actors[fighter.uuid].hp == 100


def test_a_spare_tab_that_lags_voids_nothing(night, table, ogre, fighter):
    behind = table.counter
    key = table.attack(ogre, fighter, 14)
    night.switch_tab("spare")
    assert table.call("sync", counter=behind)["restored"] == "world"
    assert table.sync()["restored"] is None
    assert (night.rule(key, "undo").attention, fighter.hp) == (None, 100)


def test_play_goes_on_in_a_doubted_world_and_survives_the_gms_choice(night, table, ogre, fighter):
    backup, night.dice = table.backup(), [1]
    fall = table.attack(ogre, fighter, 2, commit=100)
    table.restore(backup)
    ogre, fighter = table.actors.values()
    new = table.attack(ogre, fighter, 10, commit=100)
    assert (fighter.hp, ogre.ac_penalty, table.sync()["restored"]) == (83, -8, "world")
    night.referee.decide_restore(WORLD, retry=True)
    assert (table.sync()["restored"], fighter.hp) == (None, 83)
    assert night.record(fall).state.stage == "void"
    night.rule(new, "undo")
    assert (fighter.hp, ogre.penalty) == (100, None)


def test_attacks_made_in_an_older_copy_are_doubted_in_the_current_world(
    night, table, ogre, fighter
):
    older = table.backup()
    real = table.attack(ogre, fighter, 14)
    current = table.backup()
    table.restore(older)
    stray = table.attack(*table.actors.values(), 10)

    table.restore(current)
    fighter = table.actors[fighter.uuid]
    assert (table.sync()["restored"], in_doubt(night)) == ("world", {stray})
    with pytest.raises(Refused, match="older copy"):
        night.decide(stray, "undo")
    night.referee.decide_restore(WORLD, retry=True)
    assert (table.sync()["restored"], fighter.hp) == (None, 89)
    assert night.record(stray).state.stage == "void"
    night.rule(real, "undo")
    assert fighter.hp == 100


def test_each_copy_of_a_world_is_doubted_for_what_it_lacks(night, table, ogre, fighter):
    def play():
        return table.attack(*table.actors.values(), 10), table.backup()

    def lacking(copy):
        table.restore(copy)
        night.restart()
        table.sync()
        return in_doubt(night)

    backup = table.backup()
    lost, _ = play()
    assert lacking(backup) == {lost}
    first, after_first = play()
    second, after_second = play()
    assert lacking(after_second) == {lost}
    assert lacking(after_first) == {lost, second}
    assert lacking(after_second) == {lost}
    assert lacking(backup) == {lost, first, second}

    kept, _ = play()
    night.referee.decide_restore(WORLD, retry=True)
    stages = [night.record(key).state.stage for key in (lost, first, second, kept)]
    assert stages == ["void", "void", "void", "live"]
    assert (table.sync()["restored"], table.actors[fighter.uuid].hp) == (None, 93)


def test_an_attack_that_a_lagging_tab_reports_is_not_doubted(night, table, ogre, fighter):
    table.attack(ogre, fighter, 14)
    key = table.attack(ogre, fighter, 10, counter=0)
    assert (table.sync()["restored"], fighter.hp) == (None, 82)
    night.rule(key, "undo")
    assert fighter.hp == 89


def test_the_players_hear_of_a_failure_until_it_is_dismissed(night, table, ogre, fighter):
    def second_fails(order):
        return {"status": "failed"} if fighter.hp < 100 else Table._hit(table, order)

    table._hit = second_fails
    key = table.attack(ogre, fighter, 10, 14)
    assert (fighter.hp, table.claims[key], night.record(key).attention) == (93, "owned", "failed")
    assert "Not all of this has landed" in table.cards[key]["html"]
    night.rule(key, "dismiss")
    assert "Not all of this has landed" not in table.cards[key]["html"]


def test_a_restored_ledger_does_not_land_its_pending_hit_again(
    night, table, ogre, fighter, tmp_path
):
    answer = table.call("attack", **table.report(ogre, fighter, [10]))
    night.ledger.close()
    shutil.copytree(night.folder, tmp_path / "backup")
    night.start()
    table.drain(answer)
    fighter.receipts.clear()

    night.ledger.close()
    night.folder = tmp_path / "backup"
    night.start()
    assert table.sync()["restored"] == "ledger"
    night.referee.decide_restore(WORLD, retry=False)
    table.sync()
    assert fighter.hp == 93


def test_dismissing_a_failed_reversal_does_not_double_the_hit(night, table, ogre, fighter):
    key = table.attack(ogre, fighter, 14)
    del table.actors[fighter.uuid]
    night.rule(key, half=True)
    table.actors[fighter.uuid] = fighter
    assert "leaves that part to you" in night.rule(key, "dismiss").gm_notes[-1]
    assert fighter.hp == 89


def test_restoring_a_world_brings_back_no_lost_attack(night, table, ogre, fighter):
    night.dice = [1]
    fall, lost = table.attack(ogre, fighter, 2, commit=100), table.attack(ogre, fighter, 14)
    backup = table.backup()
    night.rule(fall, cover=2)
    table.restore(backup)
    table.sync()
    night.referee.decide_restore(WORLD, retry=False)
    table.sync()
    assert (table.actors[fighter.uuid].hp, night.record(lost).headline()) == (100, "lost")


def test_what_landed_after_the_worlds_backup_can_be_landed_again(night, table, ogre, fighter):
    night.configure(hold="always")
    key = table.attack(ogre, fighter, 14)
    backup = table.backup()
    night.rule(key, "approve")
    table.restore(backup)
    table.sync()
    assert table.actors[fighter.uuid].hp == 100
    night.referee.decide_restore(WORLD, retry=True)
    table.sync()
    assert table.actors[fighter.uuid].hp == 89


def test_a_hold_in_a_restored_ledger_warns_that_it_may_have_landed(night, table, ogre, fighter):
    night.configure(hold="always")
    key = table.attack(ogre, fighter, 14)
    table.counter += 5
    table.sync()
    assert "may have landed already" in night.record(key).gm_notes[-1]
