"""What a round costs in clicks and in the chat log's height."""

from playwright.sync_api import expect

from tests.browser.game import card_id
from tests.browser.panel.panel import AXE
from tests.foundry.systems.pf1 import play, sheets

VIOLATIONS = """async (theme) => {
  for (const log of document.querySelectorAll(".themed")) {
    log.classList.remove("theme-light", "theme-dark");
    log.classList.add(`theme-${theme}`);
  }
  return (await axe.run(".heft-card")).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
COUNT_CLICKS = """() => {
  window.clicks = 0;
  document.addEventListener("click", () => window.clicks++, { capture: true });
}"""
WATCH_HOVER = """(token) => {
  token.object._onHoverIn = () => { window.lit = token.name; };
  token.object._onHoverOut = () => { window.lit = null; };
}"""


def assert_accessible(tab):
    tab.page.evaluate(AXE.read_text("utf-8"))
    for theme in ("dark", "light"):
        assert tab.page.evaluate(VIOLATIONS, theme) == [], theme


def test_a_forgotten_bless_takes_two_clicks_and_a_proposal_one(duel):
    t = duel(sheets.fighter(bab=11), sheets.ogre(hp=200))
    # +15/+10/+5 against AC 17: the first just hits, and the others miss by 1.
    key = t.full_attack(2, 6, 11)
    assert t.results(key) == ["Hit", "Miss", "Miss"]
    card, own = t.game.card(t.gm, key), t.game.card(t.player, key)
    t.gm.page.evaluate(COUNT_CLICKS)
    t.game.click(key, "+1 attack on every attack")
    assert (t.results(key), t.gm.page.evaluate("clicks")) == (["Hit"] * 3, 2)
    # Each deals 4 + 4, and the first a margin of 1.
    assert t.hp(t.ogre) == 200 - (3 * 8 + 1)

    card.get_by_role("button", name="+1 damage on every attack").click(click_count=3)
    expect(own).to_contain_text(f"In all: {3 * (8 + 3) + 1}")

    own.get_by_text("Propose a change").click()
    own.get_by_label("What to change").select_option("damage")
    own.get_by_label("Amount").fill("2")
    own.get_by_label("Why?").fill("<b>bard</b>")
    assert_accessible(t.player)
    own.get_by_role("button", name="Ask the GM").click()
    expect(card).to_contain_text("proposes +2 damage on every attack: <b>bard</b>")
    card.locator(".heft-glance").first.click()
    assert_accessible(t.gm)
    assert t.hp(t.ogre) == 200 - (3 * (8 + 3) + 1)
    t.gm.page.evaluate("clicks = 0")
    t.game.click(key, "Accept")
    assert (t.hp(t.ogre), t.gm.page.evaluate("clicks")) == (200 - (3 * (8 + 5) + 1), 1)


def test_a_smiting_paladin_and_a_flanking_rogue_cost_the_gm_no_click_against_a_vampire(duel):
    def with_a_rogue(table):
        sheet = sheets.fighter(sheets.longsword(), *sheets.rogue(3))
        rogue = table.world.add_actor("Rogue", owner="player", **sheet)
        table.rogue = table.world.add_token(rogue, at=(5, 4), linked=True, disposition=1)

    paladin = sheets.fighter(sheets.longsword(), sheets.feat("Smite Evil", subType="classFeat"))
    dr = [sheets.resist(10, "magic", "alchemicalSilver", both=True)]
    t = duel(paladin, sheets.ogre(hp=100, dr=dr, alignment="ce"), prepare=with_a_rogue)
    t.gm.page.evaluate(COUNT_CLICKS)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.get_by_role("button", name="Smite").click()
    t.game.resolved(dialog.single([15]))
    t.server.dice(6, 5)
    dialog = play.open_dialog(t.player, t.rogue, "Longsword")
    dialog.set("flanking")
    t.game.resolved(dialog.single([15]))
    assert t.hp(t.ogre) == 100 - (8 + 4) - (8 + 4 + 6 + 5 - 10)
    assert t.gm.page.evaluate("clicks") == 0


def test_a_hero_point_a_name_that_lights_its_token_and_a_roll_that_waits(duel):
    t = duel()
    key = t.swing(1)
    t.game.type(key, "natural", 9)
    assert (t.results(key), t.hp(t.ogre)) == (["Hit"], 30 - 10)

    t.player.run(WATCH_HOVER, t.ogre)
    name = t.game.card(t.player, key).locator(".heft-who strong").last
    for hidden, lit in ((False, "Ogre"), (True, None)):
        t.world.update(t.ogre, {"hidden": hidden})
        t.world.settle()
        name.hover()
        assert t.player.page.evaluate("window.lit") == lit
        t.player.page.mouse.move(0, 0)
        assert t.player.page.evaluate("window.lit") is None

    t.world.update(t.ogre, {"hidden": False})
    t.game.configure(hold="always")
    held = t.swing(9)
    expect(t.player.message(held)).to_contain_text("The result is with the GM.")
    t.game.click(held, "Approve")
    expect(t.player.message(held)).not_to_contain_text("with the GM")


def test_a_dragons_turn_is_short_and_totals_what_each_reader_may_see(duel):
    def party(table):
        table.party = [table.fighter]
        for name, y in (("Cleric", 5), ("Rogue", 6)):
            actor = table.world.add_actor(name, owner="player", **sheets.fighter(hp=200))
            table.party.append(table.world.add_token(actor, at=(8, y), linked=True))

    attacks = {"Bite": 1, "Claws": 2, "Wings": 2, "Tail": 1}
    natural = [sheets.natural(name, count=count) for name, count in attacks.items()]
    t = duel(sheets.fighter(hp=200), sheets.ogre(*natural), first="ogre", prepare=party)
    keys = []
    for (name, count), target in zip(attacks.items(), [*t.party, t.fighter], strict=True):
        t.gm.target(target)
        keys.append(t.game.resolved(play.attack(t.gm, t.ogre, name, dice={"d20": [15] * count})))
    log = t.gm.page.locator(".chat-message")
    expect(log.locator(".heft-card[data-revision]")).to_have_count(4)
    heights = log.evaluate_all("(all) => all.map((message) => message.offsetHeight)")
    # With nothing folded, the eight came to 1,430 pixels on the imitation's lean styles.
    assert len(heights) == 8
    assert sum(heights) <= 1430 / 2
    expect(log.locator(".heft-card :is(button, input):visible")).to_have_text(["Undo"] * 4)

    bite, tail = keys[0], keys[-1]
    # Foundry's header has the button that deletes a card.
    header = t.gm.message(card_id(bite)).locator(".message-header")
    expect(header).to_be_hidden()
    for is_shown in (True, False):
        t.game.card(t.gm, bite).locator("summary.heft-heading").click()
        expect(header).to_be_visible(visible=is_shown)
    roll = t.gm.message(bite)
    expect(roll.locator(".attack .inline-roll")).to_be_visible()
    expect(roll.locator(".attack-flavor")).to_be_hidden()
    roll.get_by_role("button", name="The whole roll").click()
    expect(roll.locator(".attack-flavor")).to_be_visible()

    def assert_the_tail_says(gm, player):
        for tab, total in ((t.gm, gm), (t.player, player)):
            words = [f"This turn: {total}"] if total else []
            expect(tab.page.locator(".heft-turn")).to_have_text(words)
            expect(t.game.card(tab, tail).locator(".heft-turn")).to_have_text(words)

    # The bite and the tail are alike, and both hit the fighter.
    each = (200 - t.hp(t.fighter)) // 2
    assert_the_tail_says(2 * each, 2 * each)
    t.game.type(bite, "damage", 30)
    assert_the_tail_says(30 + each, 30 + each)
    t.gm.run("(id) => game.messages.get(id).update({ whisper: [game.user.id] })", bite)
    assert_the_tail_says(30 + each, None)
    expect(t.gm.message(card_id(bite)).locator(".whisper-to")).to_be_visible()
    for _ruling_then_roll in range(2):
        t.game.click(bite, "Undo")
    assert_the_tail_says(None, None)
