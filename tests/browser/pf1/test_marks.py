"""What is said once for many rolls, and the marks on a player's own creature."""

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets

VAMPIRE = {"hp": 200, "dr": [sheets.resist(10, "alchemicalSilver")]}
SWITCH = """(token, name, active) =>
    token.actor.items.getName(name).update({ 'system.active': active })"""
ASK = """(token, values) =>
    game.socket.emit('module.heft', { action: 'marks', key: token.actor.uuid, values })"""
LISTEN = "() => { window.heard = []; game.socket.on('module.heft', (data) => heard.push(data)); }"


def palette(tab, token):
    tab.open_hud(token).get_by_role("button", name="Heft", exact=True).click()
    return tab.page.locator(".heft-palette")


def labels(dialog):
    return dialog.form.locator(".heft-declare button:not(.heft-stakes)").all_inner_texts()


def lands(t, attack):
    before = t.hp(t.ogre)
    t.game.resolved(attack())
    return before - t.hp(t.ogre)


def test_a_smite_and_silver_arrows_are_said_once(duel):
    smite = sheets.feat("Smite Evil", subType="classFeat")
    paladin = sheets.fighter(sheets.longsword(), sheets.longbow(), smite, bab=5, weight="150 lb")
    t = duel(paladin, sheets.ogre(**VAMPIRE))

    def sword():
        return play.attack(t.player, t.fighter, "Longsword", dice={"d20": [12]})

    def bow():
        return play.attack(t.player, t.fighter, "Longbow", dice={"d20": [15]})

    assert (lands(t, sword), lands(t, bow)) == (12 - 10, 0)
    palette(t.player, t.fighter).get_by_role("button", name="Silver").click()
    assert (lands(t, sword), lands(t, bow)) == (12 - 10, 8)

    dialog = play.open_dialog(t.player, t.fighter, "Longsword")
    assert labels(dialog) == ["Smite", "Flat-footed", "Touch", "Cover +2", "Cover +4"]
    dialog.form.get_by_role("button", name="Smite").click()
    assert lands(t, lambda: dialog.single([12])) == 12

    t.player.reload()
    t.player.target(t.ogre)
    t.turn("nextRound")
    assert lands(t, sword) == 12
    t.player.run("(token) => token.actor.performRest({ restoreHealth: false })", t.fighter)
    assert (lands(t, sword), lands(t, bow)) == (12 - 10, 8)


def test_a_mounted_lance_charge_deals_double_and_ghost_touch_lands_in_full(duel):
    lance = sheets.weapon("Lance", types=["piercing"], multiplier=3, enh=1)
    t = duel(sheets.fighter(lance, bab=5, weight="150 lb"), sheets.ogre(hp=200))

    def thrust(*buttons, charge=True):
        dialog = play.open_dialog(t.player, t.fighter)
        if charge:
            dialog.set("charge")
        for name in buttons:
            dialog.form.get_by_role("button", name=name).click()
        return lands(t, lambda: dialog.single([15]))

    assert (thrust(), thrust("Mounted"), thrust(), thrust(charge=False)) == (13, 26, 26, 13)
    t.gm.run("(token) => token.actor.setCondition('incorporeal', true)", t.ogre)
    assert (thrust(charge=False), thrust("Ghost touch", charge=False)) == (6, 13)


def test_a_braced_spear_sneak_attack_switched_off_and_a_coup_de_grace(duel):
    spear = sheets.weapon("Spear", multiplier=3, count=1, system={"properties": {"brc": True}})
    t = duel(sheets.fighter(spear, *sheets.rogue(1), weight="150 lb"), sheets.ogre(hp=200))
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.set("flanking")
    for name in ("No sneak", "Set against a charge"):
        dialog.form.get_by_role("button", name=name).click()
    assert lands(t, lambda: dialog.single([15])) == 2 * (8 + 4)

    t.gm.run("(token) => token.actor.setCondition('helpless', true)", t.ogre)
    t.server.dice(5)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.get_by_label("Kind of attack").select_option("coup_de_grace")
    assert lands(t, lambda: dialog.single([1])) == 3 * 8 + 4 + 5


def test_a_riders_stumble_is_limited_by_the_speed_of_the_mount(duel):
    def saddle(table):
        horse = table.world.add_actor("Horse", owner="player", **sheets.ogre(speed=50))
        table.world.add_token(horse, at=(8, 4), size=2, disposition=1)
        table.world.update(table.fighter, {"x": 1600})

    t = duel(sheets.fighter(weight="300 lb", speed=20), prepare=saddle)
    t.move(t.fighter, 8, 4)
    t.server.dice(1)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.get_by_role("button", name="Riding Horse").click()
    dialog.form.locator(".heft-stakes").last.click()
    t.game.resolved(dialog.single([2]))
    # Half of the 40 ft moved. Its own speed of 20 would have left none.
    assert t.square(t.fighter) == (8 - 4, 4)


def test_a_player_marks_their_own_creature_and_no_other(duel):
    images = sheets.buff("Mirror Image", active=False)
    t = duel(
        sheets.fighter(sheets.longsword(), images, hp=200),
        first="ogre",
        prepare=lambda table: table.world.add_user("other"),
    )
    other = t.world.open("other")
    other.run(LISTEN)
    other.run(ASK, t.fighter, {"marked_miss_chance": 50})
    t.player.run(ASK, t.ogre, {"marked_miss_chance": 50})

    t.player.run(SWITCH, t.fighter, "Mirror Image", True)
    question = t.player.page.locator("#heft-reminders")
    expect(question).to_contain_text("How many mirror images?")
    expect(other.page.locator("#heft-reminders")).to_be_empty()
    question.get_by_role("button", name="3").click()
    expect(question).to_be_empty()

    marks = palette(t.player, t.fighter).locator(".heft-marks")
    expect(marks.locator("output")).to_have_text("3")
    expect(marks.locator("[aria-pressed=true]")).to_have_count(0)
    expect(marks.get_by_role("button", name="Immune to criticals")).to_have_count(0)
    marks.get_by_role("button", name="20%").click()
    expect(marks.locator("[aria-pressed=true]")).to_have_text("20%")
    assert t.results(t.smash(15, balance=[21, 1])) == ["Struck an image"]
    overheard = other.run("() => heard")
    answers = [one for one in overheard if one["action"] == "answer"]
    assert [one["error"]["code"] for one in answers] == ["not_owner"]
    assert t.world.stored(t.fighter)["actorId"] not in str(overheard)
    ogres = palette(t.gm, t.ogre).locator(".heft-marks")
    expect(ogres.locator("output")).to_have_text("0")
    expect(ogres.locator("[aria-pressed=true]")).to_have_count(0)
    t.gm.page.keyboard.press("Escape")

    t.player.run(SWITCH, t.fighter, "Mirror Image", False)
    t.world.delete(t.combat)
    t.game.settle()
    t.smash(15, balance=[1, 1])
    assert t.hp(t.fighter) < 200
