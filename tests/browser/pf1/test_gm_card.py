"""The GM's last word, from the chat card."""

from playwright.sync_api import expect

from tests.browser.game import unfolded
from tests.foundry.systems.pf1 import sheets


def test_each_control_edits_the_same_card_and_the_hit_points_follow(duel):
    t = duel(ogre=sheets.ogre(dr=[sheets.resist(2)]))
    key = t.swing(10)
    assert t.hp(t.ogre) == 30 - (11 - 2)
    for label, hp in (
        ("+2", 30 - (9 - 2)),
        ("+4", 30),
        ("+4", 21),
        ("½", 30 - (5 - 2)),
        ("Miss", 30),
        ("Undo", 27),
        ("Redo", 30),
        ("Hit", 27),
    ):
        t.game.click(key, label)
        assert t.hp(t.ogre) == hp, label
    t.game.type(key, "damage", 13)
    assert t.hp(t.ogre) == 17
    assert "GM's ruling" in t.text(key)
    assert len(t.world.messages) == 2


def test_a_double_click_is_one_ruling_and_a_number_never_entered_is_dropped(duel):
    t = duel()
    key = t.swing(9)
    card, mouse = t.game.card(t.gm, key), t.gm.page.mouse
    for label, hp in (("½", 25), ("Miss", 30), ("Undo", 25)):
        unfolded(card.get_by_role("button", name=label, exact=True, include_hidden=True)).hover()
        revision = card.get_attribute("data-revision")
        for count in (1, 2):
            mouse.down(click_count=count)
            mouse.up(click_count=count)
            expect(card).not_to_have_attribute("data-revision", revision)
            t.game.settle()
        assert t.hp(t.ogre) == hp, label

    box = card.locator("input[data-heft-field=damage]")
    box.fill("20")
    box.blur()
    expect(box).to_have_value("")


def test_a_critical_made_a_miss_and_a_hit_again_is_a_critical(duel):
    t = duel()
    key = t.swing(19, 1)
    t.game.click(key, "Miss")
    t.game.click(key, "Hit")
    assert t.results(key) == ["Critical"]


def test_undo_gives_back_what_was_taken_and_healing_survives(duel):
    t = duel()
    t.set_hp(t.ogre, 22)
    key = t.swing(9)
    t.set_hp(t.ogre, 15)
    t.game.click(key, "Undo")
    assert t.hp(t.ogre) == 25
    assert "Undone by the GM" in t.text(key)
    t.game.click(key, "Redo")
    assert t.hp(t.ogre) == 15


def test_halving_a_wound_that_has_healed_does_not_reopen_it(duel):
    t = duel()
    key = t.swing(9)
    t.set_hp(t.ogre, 30)
    t.game.click(key, "½")
    assert t.hp(t.ogre) == 30


def test_a_new_target_moves_the_damage(duel):
    t = duel()
    second = t.add_ogre((9, 4))
    key = t.swing(9)
    t.gm.target(second)
    t.game.click(key, "Retarget")
    assert (t.hp(t.ogre), t.hp(second)) == (30, 20)


def test_a_committed_miss_made_a_hit_stands_up_moves_back_and_restores_lost_attacks(duel):
    ogre = sheets.ogre(sheets.greatclub(), sheets.natural("Bite"))
    t = duel(sheets.fighter(hp=100), ogre, first="ogre", ogre_at=(0, 4))
    t.move(t.ogre, 6, 4)
    key = t.smash(2, share=100, balance=[3])
    bite = t.smash(19, item="Bite")

    t.game.click(key, "Hit")
    assert (t.square(t.ogre), t.is_prone(t.ogre), t.ac(t.ogre)) == ((6, 4), False, 9)
    assert t.results(bite) == ["Hit"]
    assert t.hp(t.fighter) == 100 - (8 + 7 + 10) - (8 + 5)

    t.game.click(key, "Undo")
    assert (t.square(t.ogre), t.is_prone(t.ogre), t.hp(t.fighter)) == ((9, 4), True, 100)


def test_undo_leaves_a_move_and_a_fall_made_since(duel):
    t = duel(first="ogre", ogre_at=(0, 4))
    t.move(t.ogre, 6, 4)
    key = t.smash(2, share=100, balance=[3])
    t.move(t.ogre, 12, 8)
    for prone in ("false", "true"):
        t.gm.run(f"(token) => token.actor.setCondition('prone', {prone})", t.ogre)
    t.game.click(key, "Undo")
    assert (t.square(t.ogre), t.is_prone(t.ogre), t.ac(t.ogre)) == ((12, 8), True, 17)


def test_an_attack_on_a_penalty_that_is_now_gone_is_only_flagged(duel):
    t = duel(first="ogre")
    smash = t.smash(15, share=100)
    t.turn()
    reply = t.swing(3)
    assert t.hp(t.ogre) == 30 - 12

    t.game.click(smash, "Undo")
    expect(t.game.card(t.gm, reply)).to_contain_text("has been changed since")
    assert t.hp(t.ogre) == 18
    t.game.click(reply, "Resolve again")
    assert (t.results(reply), t.hp(t.ogre)) == (["Miss"], 30)


def test_a_held_killing_blow_shows_the_player_nothing_until_approved(duel):
    t = duel(sheets.fighter(hp=20), first="ogre")
    t.game.configure(hold="dropping")
    t.smash(11)
    assert t.hp(t.fighter) == 5

    key = t.smash(11, share=50)
    assert (t.hp(t.fighter), t.ac(t.ogre)) == (5, 13)
    expect(t.game.card(t.player, key)).to_have_count(0)
    assert "drops" not in str(t.world.messages)
    expect(t.game.card(t.gm, key)).to_contain_text("Fighter would drop.")

    t.game.click(key, "Approve")
    assert t.hp(t.fighter) == 5 - 20
    expect(t.game.card(t.player, key)).to_contain_text("Fighter drops.")
