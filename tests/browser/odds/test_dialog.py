"""Advice in the attack dialog.

The ogre's +7 hits AC 18 on 11 to 20. Faces 11 to 19 deal 8 to 16 and a 20 deals 32, each with +7:
(108 + 32 + 70) / 20 = 10.5. Half the blows land, so +5 and +10 add 2.5 and 5. At Dexterity −1 it
fails DC 10 on 10 faces and DC 15 on 15, after the other half. Against 30 hit points only the
critical is enough, until +10 brings faces 17 to 19 past 30, which only disables.
"""

import re

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets


def advice(dialog):
    return dialog.tab.page.locator(".attack-dialog .heft-advice")


def figures(dialog):
    table = advice(dialog).locator("table")
    table.wait_for()
    rows = (row.locator("th, td").all_inner_texts() for row in table.locator("tr").all())
    return {label: cells for label, *cells in rows}


def test_the_gm_sees_the_odds_of_each_share(duel):
    table = duel(sheets.fighter(hp=30), first="ogre")
    dialog = play.open_dialog(table.gm, table.ogre)
    shown = figures(dialog)
    assert shown["Expected damage"] == ["10.5", "13.0", "15.5"]
    assert shown["Drops the target"] == ["5%", "5%", "20%"]
    assert shown["Falls prone"] == ["0%", "25%", "38%"]
    assert shown["Attacks lost"] == ["0.00", "0.00", "0.00"]
    none, half, whole = map(float, shown["Damage invited"])
    assert none == 0 < half < whole
    expect(advice(dialog)).to_contain_text("Most damage: commit 100%.")


def test_the_advice_counts_being_prone_and_follows_a_click_on_smite(duel):
    paladin = sheets.fighter(sheets.longsword(), sheets.feat("Smite Evil", subType="classFeat"))
    table = duel(paladin, sheets.ogre(dr=[sheets.resist(100)], creatureSubtypes=["evil"]))
    table.gm.run(
        "async (token) => void (await token.actor.setCondition('prone', true))", table.fighter
    )
    table.gm.target(table.ogre)
    dialog = play.open_dialog(table.gm, table.fighter)
    assert figures(dialog)["Expected damage"] == ["0.0"] * 3
    expect(advice(dialog)).to_contain_text("Longsword +6/+1 against Ogre")
    dialog.form.get_by_role("button", name="Smite").click()
    expect(advice(dialog).locator("td").first).not_to_have_text("0.0")


def test_a_mixed_plan_has_its_own_column_in_a_narrow_dialog_and_names_stay_text(duel):
    claws = sheets.natural("<b>Claw</b>", "2d6", count=3)
    table = duel(ogre=sheets.ogre(claws, weight="300 lb"), first="ogre")
    dialog = play.open_dialog(table.gm, table.ogre)
    assert figures(dialog)["Committed"] == ["0%", "50%", "100%", "Best"]
    box = advice(dialog)
    expect(box).to_contain_text("<b>Claw</b> +7/+7/+7 against Fighter")
    expect(box).to_contain_text("commit 100% on the last attack only")
    narrow = """(box) => {
      box.closest(".attack-dialog").style.width = "300px";
      return box.closest(".attack-dialog").getBoundingClientRect().right
        - box.querySelector("table").getBoundingClientRect().right;
    }"""
    assert box.evaluate(narrow) > 0


def test_nothing_of_the_target_reaches_a_player(duel):
    table = duel(ogre=sheets.ogre(ac=37, hp=7319))
    heard = []
    watcher = table.player.page.context.new_cdp_session(table.player.page)
    watcher.on("Network.webSocketFrameReceived", lambda e: heard.append(e["response"]))
    watcher.on("Network.webSocketCreated", lambda e: heard.append(e["url"]))
    watcher.on("Network.requestWillBeSent", lambda e: heard.append(e["request"]["url"]))
    watcher.send("Network.enable")

    # Foundry's default: the token shows its name to nobody.
    table.world.update(table.ogre, {"displayName": 0})
    table.game.settle()
    # The GM's advice on the very same pair is the thing that could leak.
    table.gm.target(table.ogre)
    assert "Drops the target" in figures(play.open_dialog(table.gm, table.fighter))
    dialog = play.open_dialog(table.player, table.fighter)
    table.turn()
    controls = dialog.form.locator(".heft-declare")
    # Dexterity +1 makes DC 10 on 12 faces and DC 15 on 7.
    expect(controls.locator(".heft-stakes small")).to_contain_text(["60%", "35%"])
    expect(advice(dialog)).to_have_count(0)
    assert not re.search(r"Ogre|\b(37|7319)\b", controls.evaluate("(box) => box.outerHTML"))
    assert heard
    assert not re.search(f"Expected damage|p_down|:{table.server.port}", str(heard))


def test_the_dialog_never_waits_for_a_frozen_server(duel):
    table = duel(first="ogre")
    table.server.freeze()
    dialog = play.open_dialog(table.gm, table.ogre)
    stakes = dialog.form.locator('.heft-stakes:has(strong:text-is("100%"))')
    stakes.click()
    expect(stakes).to_have_attribute("aria-pressed", "true")
    assert advice(dialog).count() == 0
    key = dialog.full({"d20": [11]})
    assert any(message["_id"] == key for message in table.world.messages)


def test_late_advice_moves_no_button_and_a_redraw_leaves_one_table(duel):
    table = duel(first="ogre")
    table.server.freeze()
    dialog = play.open_dialog(table.gm, table.ogre)
    roll = dialog.form.locator("button[name=attack_full]")
    place = roll.bounding_box()
    table.server.thaw()
    advice(dialog).wait_for()
    assert roll.bounding_box() == place
    dialog.set("charge").set("charge", False)
    table.game.settle()
    expect(advice(dialog)).to_have_count(1)
