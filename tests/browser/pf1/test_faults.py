"""A fault with one attack costs that attack alone."""

from playwright.sync_api import expect


def test_play_goes_on_at_half_a_hit_point_and_after_a_receipt_that_makes_no_sense(duel):
    t = duel()
    # 19 against AC 17 deals 10.
    first = t.swing(9)
    t.set_hp(t.ogre, 12.5)
    t.game.click(first, "Undo")
    assert t.hp(t.ogre) == 22.5

    t.set_hp(t.ogre, -5_000_000)
    t.game.click(first, "Redo")
    card = t.game.card(t.gm, first)
    expect(card).to_contain_text("The damage may not have landed")
    expect(card).to_contain_text("hit points must be within 1,000,000")

    t.set_hp(t.ogre, 30)
    # Its status follows a moment later, and until then it is defeated, and so no target.
    t.player.until("() => !game.combat.combatants.some(({ defeated }) => defeated)")
    t.swing(9)
    assert t.hp(t.ogre) == 20
    assert str(t.gm.notifications).count("may not have landed") == 1
    card.get_by_role("button", name="Dismiss").click()
    expect(card).not_to_contain_text("may not have landed")


# Spoils messages on their way out: the first hit's receipt grows past the size limit, and then
# three syncs lose their counter.
SPOIL_MESSAGES = """async () => {
  const { link } = await import("/modules/heft/module/gm/link.js");
  const call = link.call.bind(link);
  link.call = (event, message) => {
    const hit = Object.entries(message.receipts ?? {}).find(([, receipt]) => receipt.after);
    if (hit && globalThis.syncsToSpoil === undefined) {
      globalThis.syncsToSpoil = 3;
      message.receipts[hit[0]] = { ...hit[1], system: { padding: "x".repeat(1_000_000) } };
    } else if (event === "sync" && globalThis.syncsToSpoil) {
      globalThis.syncsToSpoil -= 1;
      message.counter = undefined;
    }
    return call(event, message);
  };
}"""


def test_a_receipt_that_cannot_be_sent_and_a_repeating_fault_each_give_one_notice(duel):
    t = duel()
    t.gm.run(SPOIL_MESSAGES)
    first = t.swing(9)
    t.gm.until("() => globalThis.syncsToSpoil === 0", timeout=20)
    card = t.game.card(t.gm, first)
    expect(card).to_contain_text("may not have landed: check the sheet. The attack is past")

    t.swing(9)
    assert t.hp(t.ogre) == 10
    card.get_by_role("button", name="Retry").click()
    expect(card).not_to_contain_text("may not have landed")
    assert t.hp(t.ogre) == 10
    notices = str(t.gm.notifications)
    assert (notices.count("size limit"), notices.count(" is missing")) == (1, 1)
