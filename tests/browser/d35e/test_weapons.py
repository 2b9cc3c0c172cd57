"""What the attacker brings to a hit. The fighter's 6 just hits AC 16, and 10 reaches the cap."""

import pytest
from playwright.sync_api import expect

from heft.sheets.systems import d35e
from tests.browser.d35e.duel import dummy, fighter, ogre
from tests.foundry.systems.d35e import items, play


@pytest.mark.parametrize("generation", [13, 14])
def test_a_hit_lands_once_and_the_systems_card_loses_its_damage(duel, generation):
    poison = [["1d4", "", "damage-untyped"]]
    t = duel(fighter(items.longsword(alternative=poison)), generation=generation)
    key = t.swing(8, d4=[3])
    assert (t.damage(key), t.hp(t.monster)) == ([4 + 2 + 4], 90)
    for tab in (t.gm, t.player):
        expect(tab.message(key).locator(".dice-total")).to_have_text(["18", "3"])
        expect(play.apply_buttons(tab, {"id": key})).to_have_text(["Apply Alt"])

    t.gm.reload()
    t.game.connected(t.gm)
    t.game.settle()
    assert (t.hp(t.monster), len(t.world.messages)) == (90, 2)


def test_with_the_dialog_skipped_every_iterative_finds_the_target(duel):
    t = duel()
    [card] = play.roll(t.player, t.fighter, "Longsword", d20=[10, 11])
    assert t.damage(t.game.resolved(card["id"])) == [12, 8]


def test_a_blind_roll_gets_a_blind_card(duel):
    t = duel()
    key = t.swing(10, fields={"rollMode": "blindroll"})
    expect(t.game.card(t.gm, key)).to_be_visible()
    expect(t.game.card(t.player, key)).to_have_count(0)


def test_two_handed_power_attack_keeps_its_figures_and_the_weight_is_unscaled(duel):
    t = duel(fighter(items.greatsword(), items.feat("Power Attack"), weight="400 lb"))
    t.dialog(t.player, t.fighter, "Greatsword", d20=[10]).locator(".heft-stakes").last.click()
    play.answer(t.player, {"power-attack": 3})
    # Margin 1, Strength and a half, twice the 3 points, and the weight.
    assert t.damage(*t.answered(t.player)) == [7 + 6 + 6 + 6]


def test_bonuses_and_extra_dice_keep_the_systems_names(duel):
    flame = [["attack", "", "", "&featDamage.energy-fire", "1d6"]]
    feats = items.feat("Power Attack"), items.feat("Inner Fire", combatChanges=flame)
    t = duel(fighter(items.longsword(), *feats))
    t.swing(10, 10, fields={"power-attack": 3}, full=True)
    facts = t.world.messages[0]["flags"]["heft"]["stamp"]["attack"]["facts"]
    first, second = d35e.read_attack(facts).swings
    assert (first.label, second.label) == ("Attack", "Attack 2")
    assert first.attack.damage.named_bonuses == (("Strength", 4), ("Power Attack", 3))
    [extra] = first.attack.damage.extras
    assert (extra.label, extra.types) == ("Inner Fire", ("fire",))


def test_two_open_dialogs_of_one_weapon_each_keep_their_own_choices(duel):
    t = duel()
    t.dialog(t.player, t.fighter, "Longsword", d20=[10, 10]).locator(".heft-stakes").last.click()
    expect(t.dialog(t.player, t.fighter, "Longsword")).to_have_count(2)
    for _ in range(2):
        t.player.page.locator(f"{play.DIALOG} [data-button=normal]").first.dispatch_event("click")
        t.game.settle()
    assert t.damage(*t.answered(t.player, cards=2)) == [12 + 2, 12]


def test_a_burst_follows_hefts_verdict_on_the_critical(duel):
    sword = items.longsword(extra=[items.FLAMING_BURST], enh=1)
    t = duel(fighter(sword), dummy(ac=29))
    # The system confirms this one, but a margin of 1 is short of the cap.
    assert t.damage(t.swing(19, 20, d6=[3, 6], d10=[7])) == [5 + 5 + 3]
    t.change(t.monster, "attributes.conditions.prone", True)
    assert t.damage(t.swing(19, 1, d6=[3, 6], d10=[7])) == [16 + 5 + 3 + 7]


@pytest.mark.parametrize("once", [False, True], ids=["on every attack", "on the first, as stock"])
def test_improved_critical_doubles_the_threat_and_the_odds_follow_the_other_feats(duel, once):
    feats = [
        items.weapon_feat("Improved Critical", "Longsword", "isKeen", 1, once),
        items.weapon_feat("Weapon Focus", "Longsword", "featAttackBonus", 1, once),
        items.weapon_feat("Weapon Specialization", "Longsword", "featDamageBonus", 2, once),
    ]
    t = duel(fighter(items.longsword(), *feats), dummy(hp=200))
    assert t.results(t.swing(16)) == ["Hit"]
    key = t.swing(17, 1, 17, 1, full=True)
    assert t.results(key) == ["Critical", "Critical"]

    [routine] = t.sheet(t.fighter).routines
    planned = [(one.to_hit, one.bonus, one.threat) for one in routine.attacks]
    assert planned == [(11, 6, 17), (5, 4, 17) if once else (6, 6, 17)]
    assert t.damage(key) == [2 * 8 + bonus for _, bonus, _ in planned]


def test_the_odds_know_which_attacks_roll_with_dexterity(duel):
    rapier = items.attack("Rapier", ["1d6", "Piercing", ""], attack_ability="dex")
    t = duel(fighter(items.longsword(), rapier), dummy())
    found = {one.name: one.attacks[0].by_dexterity for one in t.sheet(t.fighter).routines}
    assert found == {"Longsword": False, "Rapier": True}


def test_with_base_damage_off_the_rolled_dice_and_the_confirmation_count(duel):
    bite = items.natural("Bite", "${this.size > 3 ? '2d8' : '2d6'}")
    t = duel(fighter(items.longsword(), bite))
    t.game.configure(base_damage=False)
    assert t.damage(t.swing(19, 2, d8=[3, 5, 6])) == [3 + 4]
    assert t.damage(t.swing(19, 12, d8=[3, 5, 6])) == [5 + 6 + 8]
    # The system does not multiply this formula's dice.
    assert t.damage(t.swing(20, 12, item="Bite", d6=[2, 3, 1, 1])) == [2 * (5 + 6)]


def test_manyshots_arrows_share_the_margin_and_meet_reduction_separately(duel):
    archer = fighter(items.longbow(), items.feat("Manyshot"), dex=18)
    t = duel(archer, dummy(dr=[["2", "any"]]))
    key = t.swing(20, 1, item="Longbow", fields={"manyshot": True})
    assert (t.damage(key), t.hp(t.monster)) == ([24 + 8], 100 - 22 - 6)


def test_alternative_damage_is_never_read_as_the_weapons(duel):
    poison = [["1d4", "", "damage-untyped"]]
    archer = fighter(items.longbow(alternative=poison), items.feat("Manyshot"), dex=18)
    t = duel(archer)
    shot = {"item": "Longbow", "fields": {"manyshot": True}, "d4": [1] * 3}
    assert t.damage(t.swing(20, 1, **shot)) == [3 * 8 + 8]
    # As rolled: 2 is the ordinary damage, 3d8 the critical, and 7 the second arrow.
    t.game.configure(base_damage=False)
    assert t.damage(t.swing(20, 15, d8=[2, 4, 5, 6, 7], **shot)) == [4 + 5 + 6 + 7]


def test_sneak_attack_counts_once_whoever_rolls_it(duel):
    t = duel(fighter(items.longsword(), items.sneak_attack(), sneak_dice=2))
    for feats, sneak in (([], 12), (["Sneak Attack"], 3)):
        t.server.dice(6, 6)
        controls = t.dialog(t.player, t.fighter, "Longsword", d20=[10], d6=[1, 2] if feats else [])
        controls.get_by_role("button", name="Sneak 2d6").click()
        play.answer(t.player, feats=feats)
        assert t.damage(*t.answered(t.player)) == [12 + sneak]

    key = t.swing(10, feats=["Sneak Attack"], d6=[1, 2])
    for damage in (12, 15):
        t.game.click(key, "Sneak")
        assert t.damage(key) == [damage]


def test_nonlethal_comes_from_the_dialog_or_the_weapon(duel):
    sap = items.weapon("Sap", "1d6", "B", properties=["nnl"])
    t = duel(fighter(items.longsword(), sap, bab=5))
    t.swing(11, fields={"nonLethal": True})
    [card] = play.roll(t.player, t.fighter, "Sap", d20=[7])
    t.game.resolved(card["id"])
    assert (t.hp(t.monster), t.hp(t.monster, "nonlethal")) == (100, 8 + 7)


def test_the_least_damage_is_one_and_it_wounds(duel):
    t = duel(fighter(items.weapon("Dagger", "1d4", "P"), strength=2))
    t.swing(14, item="Dagger")
    assert (t.hp(t.monster), t.hp(t.monster, "nonlethal")) == (99, 0)


def test_a_dagger_takes_weight_in_the_hand_and_none_when_thrown(duel):
    dagger = items.thrown_and_melee(items.weapon("Dagger", "1d4", "P", properties=["thr"]))
    t = duel(fighter(*dagger))
    t.hud(t.player, t.fighter, "100%")
    assert "100% weight" in t.text(t.swing(15, item="Dagger"))
    assert "barred on ranged attacks" in t.text(t.swing(15, item="Dagger (Thrown)"))


def test_rocks_rakes_and_touches_resolve_and_a_spell_is_left_alone(duel):
    blunt = ["2d6", None, "damage-bludg"]
    at_will = {"preparation": {"mode": "atwill"}, "atWill": True}
    gear = [
        items.attack("Rock", blunt, actionType="rsak"),
        items.attack("Rake", blunt, attackType="misc"),
        items.natural("Touch", "2d6", touch=True, damage_ability=""),
        items.attack("Ray", blunt, actionType="rsak", attackType="misc", type="spell", **at_will),
    ]
    t = duel(monster=ogre(*gear), first="monster")
    keys = [t.maul(11, item=name)[0] for name in ("Rock", "Rake", "Touch")]
    assert t.damage(*keys) == [7 + 5, 7 + 5, 12]

    t.dialog(t.gm, t.monster, "Ray", d20=[15])
    expect(t.gm.page.locator(play.DIALOG)).to_be_visible()
    expect(t.gm.page.locator(".heft-declare")).to_have_count(0)
    play.answer(t.gm, full=True)
    t.world.until(lambda: len(play.attack_cards(t.gm)) == 4)
    assert not any("heft" in message["flags"] for message in t.world.messages[6:])


def test_with_the_server_stopped_only_a_hit_that_took_hit_points_counts_as_applied(duel):
    t = duel(fighter(items.longsword(alternative=[["1d4", "", "damage-untyped"]])))
    t.server.stop()
    t.world.until(lambda: not t.world.setting("heft.desk"))
    [card] = play.roll(
        t.player, t.fighter, "Longsword", {}, full=True, d20=[2, 15], d8=[1, 3], d4=[2, 2]
    )
    expect(t.player.message(card["id"])).to_contain_text("Heft is away.")
    miss, alternative, hit, _ = play.apply_buttons(t.gm, card).all()
    defence = t.gm.page.locator(".dialog:has([data-button=vsNormal])")

    t.gm.target()
    miss.click()
    t.gm.target(t.monster)
    for answer in (".close", "[data-button=vsNormal]"):
        miss.click()
        defence.locator(answer).click()
        defence.wait_for(state="hidden")
    alternative.click(modifiers=["Shift"])
    t.world.until(lambda: t.hp(t.monster) == 100 - 2)
    t.world.settle()
    assert set(t.world.messages[0]["flags"]["heft"]) == {"stamp", "returned"}

    hit.click()
    defence.locator("[data-button=vsNormal]").click()
    t.world.until(lambda: t.world.messages[0]["flags"]["heft"].get("applied"))
    assert t.world.messages[0]["flags"]["heft"]["applied"] == {"1": True}
    assert t.hp(t.monster) == 100 - 2 - (3 + 4)


def test_a_fault_in_heft_never_stops_the_systems_roll(duel):
    t = duel()
    spoil = """() => Hooks.on("D35E.ItemRolls.postRollDamage", (_item, parts) => {
      Object.defineProperty(parts[0].roll, "formula", { get: () => null.formula });
    })"""
    t.player.run(spoil)
    [card] = play.roll(t.player, t.fighter, "Longsword", {}, d20=[10])
    expect(t.player.message(card["id"])).to_contain_text("Heft could not read this roll")
    expect(play.apply_buttons(t.gm, card)).to_have_count(1)

    t.player.run(
        "(token) => { token.actor.getActiveTokens = (linked) => (linked ? null : []) }", t.fighter
    )
    [card] = play.roll(t.player, t.fighter, "Longsword", d20=[10, 10])
    expect(play.apply_buttons(t.gm, card)).to_have_count(2)
    assert t.hp(t.monster) == 100


def test_an_old_system_gets_one_notice(new_game):
    gm = new_game("D35E", system_version="2.4.3").open_gm(pair=False)
    gm.until("() => standIn.notifications.some(({ type }) => type === 'error')")
    [notice] = [each["text"] for each in gm.notifications if each["type"] == "error"]
    assert "3.0 or later" in notice
