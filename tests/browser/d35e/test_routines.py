"""Claw, claw, bite. The dire bear weighs 8,000 lb, so 100% is +52; its claws are +18 for 2d4+10."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.d35e.duel import fighter, ogre
from tests.foundry.systems.d35e import actors, items, play, records
from tests.shared_data import shared_text

# Before 3.1 the system started each swing without waiting for the last one's card.
OVERLAP_SWINGS = """({ actor }) => {
  const { prototype } = actor.items.getName("Claw").uses.constructor;
  const { useAttack } = prototype;
  prototype.useAttack = async function (...args) {
    return { ...(await useAttack.apply(this, args)), roll: undefined };
  };
}"""
# As a slow animation does: the next card is posted a second late.
DELAY_NEXT_CARD = """() => {
  const create = ChatMessage.create;
  ChatMessage.create = async function (...args) {
    ChatMessage.create = create;
    await new Promise((wake) => setTimeout(wake, 1000));
    return create.apply(this, args);
  };
}"""


def bear_duel(duel, **options):
    return duel(fighter(hp=500), actors.dire_bear(), **{"first": "monster"} | options)


@pytest.mark.parametrize("generation", [13, 14])
def test_a_dire_bear_commits_its_published_weight_to_claw_claw_bite(duel, generation):
    t = bear_duel(duel, generation=generation)
    controls = t.dialog(t.gm, t.monster, "Full Attack", d20=[10, 10, 10])
    stakes = controls.locator(".heft-stakes").last
    expect(stakes).to_contain_text("+52 damage, −8 AC, DC 15")
    stakes.click()
    for _ in range(3):
        expect(stakes).to_have_attribute("aria-pressed", "true")
        play.answer(t.gm)
    keys = t.answered(t.gm, cards=3)

    # The bite is secondary: 23 against AC 18 is base 8 + margin 5, and half Strength.
    assert t.damage(*keys) == [8 + 10 + 52, 8 + 10 + 52, 13 + 5 + 52]
    assert t.hp(t.fighter) == 500 - 210
    assert [t.ac(t.monster, kind) for kind in ("normal", "touch", "flatFooted")] == [9, 2, 8]
    t.turn("nextRound")
    assert t.ac(t.monster) == 17


@pytest.mark.parametrize(("generation", "first"), [(13, "monster"), (14, "monster"), (14, None)])
def test_a_first_miss_and_a_failed_check_lose_the_other_two(duel, generation, first):
    t = bear_duel(duel, generation=generation, first=first)
    other = t.add_monster((6, 8))
    t.hud(t.gm, t.monster, "100%")
    keys = t.maul(1, 15, 15, item="Full Attack", cards=3, balance=[9])

    assert t.results(*keys) == ["Miss", "Lost", "Lost"]
    # Dexterity +1, and +4 for four legs.
    assert "Balance 14 against DC 15 (rolled 9): falls" in t.text(keys[0])
    assert (t.hp(t.fighter), t.ac(t.monster), t.conditions(t.monster)) == (500, 9, {"prone"})
    assert (t.ac(other), t.conditions(other)) == (17, set())

    t.game.click(keys[0], "Hit")
    assert t.results(*keys) == ["Hit", "Hit", "Hit"]
    assert (t.hp(t.fighter), t.conditions(t.monster)) == (500 - 67 - 70 - 73, set())


def test_the_bestiarys_own_dire_bear_does_the_same(duel):
    creatures = json.loads(shared_text("data/d35e-monsters.json"))["creatures"]
    [bear] = [creature for creature in creatures if creature["name"] == "Dire Bear"]
    t = duel(fighter(hp=500), records.creature_from_record(bear), first="monster")
    t.hud(t.gm, t.monster, "100%")
    keys = t.maul(18, 18, 18, item="Full Attack", cards=3)
    # That sheet has the bite as its primary attack, and the claws as secondary.
    assert t.damage(*keys) == [8 + 5 + 52, 8 + 5 + 52, 16 + 10 + 52]


@pytest.mark.parametrize("first", ["monster", None])
def test_the_hud_covers_the_whole_routine(duel, first):
    t = bear_duel(duel, first=first)
    t.hud(t.gm, t.monster, "50%")
    t.hud(t.gm, t.monster, "Heft")
    t.gm.page.locator(".heft-palette").get_by_role("button", name="Cover +2").click()
    for key in t.maul(10, 10, 10, item="Full Attack", cards=3):
        assert "50% weight cover" in t.text(key)

    [after] = t.maul(10, item="Claw")
    assert "cover" not in t.text(after)
    assert ("50% weight" in t.text(after)) == bool(first)


def test_swings_count_in_the_order_rolled_though_their_cards_come_out_of_order(duel):
    t = bear_duel(duel)
    t.hud(t.gm, t.monster, "100%")
    t.gm.run(OVERLAP_SWINGS, t.monster)
    t.gm.run(DELAY_NEXT_CARD)
    keys = t.maul(1, 15, 15, item="Full Attack", cards=3, balance=[2])
    assert t.results(*keys) == ["Lost", "Lost", "Miss"]
    assert t.hp(t.fighter) == 500


def test_a_turn_that_ends_while_the_dice_roll_still_owns_its_routine(duel):
    t = bear_duel(duel, dice_so_nice=1)
    t.hud(t.gm, t.monster, "100%")
    play.use(t.gm, t.monster, "Full Attack", d20=[10, 10, 10])
    t.gm.target()
    t.turn()
    t.world.until(lambda: len(play.attack_cards(t.gm)) == 3)
    for card in play.attack_cards(t.gm):
        assert "Hit 100% weight" in t.text(t.game.resolved(card["id"]))


def test_a_swing_that_the_system_cannot_roll_does_not_hold_up_the_next(duel):
    claw, bite = items.natural("Claw", "1d6+NaN"), items.natural("Bite", "1d6")
    t = duel(monster=ogre(claw, bite, items.full_attack((claw, 1), (bite, 1))), first="monster")
    t.gm.run(OVERLAP_SWINGS, t.monster)
    assert t.results(*t.maul(15, 15, item="Full Attack")) == ["Hit"]
    [error] = t.world.take_errors()
    assert "NaN" in error


def test_each_iterative_has_its_own_share_even_behind_haste(duel):
    t = duel(fighter(weight="400 lb"))
    play.give(t.player, t.fighter, items.haste())
    controls = t.dialog(t.player, t.fighter, "Longsword", d20=[5, 5, 10])
    controls.locator(".heft-attack").last.get_by_role("button", name="100%").click()
    play.answer(t.player, full=True)
    assert t.damage(*t.answered(t.player)) == [8, 8, 8 + 6]


def test_the_penalty_follows_the_worst_commitment_and_its_undoing(duel):
    t = duel(first="monster")
    t.hud(t.gm, t.monster, "50%")
    t.maul(15)
    assert t.ac(t.monster) == 12
    t.hud(t.gm, t.monster, "100%")
    [key] = t.maul(15)
    assert (t.ac(t.monster), t.effects(t.monster)) == (8, {"Thrown Weight (−8 AC)"})
    t.game.click(key, "Undo")
    assert (t.ac(t.monster), t.effects(t.monster)) == (12, {"Thrown Weight (−4 AC)"})


def test_outside_combat_the_penalty_lasts_a_minute_or_until_its_buff_is_deleted(duel):
    t = duel(first=None)
    for _ in range(2):
        t.hud(t.gm, t.monster, "100%")
        t.maul(15)
        assert t.ac(t.monster) == 8
        assert t.results(t.swing(2)) == ["Hit"]

        delete = "(token, id) => token.actor.deleteEmbeddedDocuments('Item', [id])"
        t.gm.run(delete, t.monster, t.item(t.monster, "Thrown Weight")["_id"])
        t.game.settle()
        assert t.ac(t.monster) == 16
        assert t.results(t.swing(2)) == ["Miss"]

    t.hud(t.gm, t.monster, "100%")
    before = time.time()
    t.maul(15)
    penalty = t.item(t.monster, "Thrown Weight")
    assert before <= penalty["flags"]["heft"]["penalty"]["expiry"]["deadline"] - 60 <= time.time()
    nearly_over = """async (token, id) => {
        const deadline = { "flags.heft.penalty.expiry.deadline": Date.now() / 1000 + 1 };
        await token.actor.items.get(id).update(deadline, { stopUpdates: true });
    }"""
    t.gm.run(nearly_over, t.monster, penalty["_id"])
    t.gm.page.wait_for_function(
        "(id) => canvas.tokens.get(id).actor.system.attributes.ac.normal.total === 16",
        arg=t.gm.run("(token) => token.id", t.monster),
    )


def test_a_failed_charge_stumbles_falls_and_opens_the_guard(duel):
    t = duel(first="monster", prepare=lambda t: t.world.update(t.monster, {"x": 0}))
    t.turn("nextRound")
    t.gm.run("(token) => token.move({ x: 600, y: 400 })", t.monster)
    t.server.dice(5)
    t.dialog(t.gm, t.monster, "Greatclub", d20=[2]).locator(".heft-stakes").last.click()
    play.answer(t.gm, {"charge": True})
    [key] = t.answered(t.gm)
    assert t.world.stored(t.monster)["x"] == 900
    assert "May take an attack of opportunity: Fighter." in t.text(key)

    # 12 against 16, − 8, − 4 prone and − 2 for the charge.
    t.turn()
    expect(t.game.card(t.gm, t.swing(2))).to_contain_text("10 margin")


def test_a_shapechanged_creature_weighs_what_its_form_does(duel):
    t = duel(fighter(weight="400 lb"))
    form = items.buff("Wild Shape", sizeOverride="lg", buffType="shapechange")
    play.give(t.player, t.fighter, form)
    t.game.settle()
    # The lowest weight of a Large creature is 500 lb. Enlarged, it would be 3,200.
    expect(t.dialog(t.player, t.fighter, "Longsword")).to_contain_text("+8 damage, −8 AC")


def test_the_gm_gets_the_odds_of_the_whole_routine(duel):
    t = bear_duel(duel)
    t.dialog(t.gm, t.monster, "Full Attack")
    expect(t.gm.page.locator(".heft-advice")).to_contain_text("Bite +13 against Fighter")
