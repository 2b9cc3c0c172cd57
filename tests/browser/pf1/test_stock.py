"""Creatures, weapons and features as the system's compendiums have them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_self_test import self_test
from tests.foundry.systems.pf1 import play, sheets, stock
from tests.foundry.systems.pf1.sheets import fighter, longsword, ogre, resist

# With no Strength, Dexterity or base attack bonus, the total is the die.
PLAIN = {"strength": 10, "dex": 10, "bab": 0}


def test_a_stock_orc_falls_a_stock_greataxe_lands_and_undo_restores_it_all(duel):
    t = duel(
        lambda stock: fighter(stock("Greataxe"), weaponProf=["martial"]),
        lambda stock: stock("Orc", details={"weight": "210 lb"}),
        first="ogre",
    )
    assert (t.hp(t.ogre), t.ac(t.ogre)) == (6, 13)
    assert self_test(t.gm) == "The self-test passed."
    t.gm.page.locator("#heft-connection [data-action=close]").click()

    miss = t.smash(2, share=100, balance=[3], item="Falchion")
    assert t.results(miss) == ["Miss"]
    assert (t.is_prone(t.ogre), t.ac(t.ogre)) == (True, 13 - 8)

    # 12 against 13 − 8 − 4 prone caps the d12, and two hands add 6 for Strength.
    t.turn()
    hit = t.swing(2)
    assert t.hp(t.ogre) == 6 - (12 + 6)
    t.gm.reload()
    t.game.connected(t.gm)
    t.game.settle()
    assert t.hp(t.ogre) == 6 - (12 + 6)
    expect(play.damage_link(t.gm, hit)).to_have_count(0)

    t.game.click(hit, "Undo")
    t.game.click(miss, "Undo")
    assert (t.hp(t.ogre), t.is_prone(t.ogre), t.ac(t.ogre)) == (6, False, 13)
    assert (play.icons(t.gm, t.ogre), t.hp(t.fighter)) == ([], 50)


def test_alchemists_fire_hits_the_target_and_the_gm_deals_the_splash(duel):
    def with_ally(table):
        table.ally = table.world.add_token(table.world.add_actor("Ally", **fighter()), at=(5, 4))
        others = stock.entry(table.world, "Wasp Swarm"), ogre(di=["fire"]), ogre(di=["Feuer"])
        table.others = [
            table.world.add_token(table.world.add_actor(**sheet | {"name": name}), at=(5, 5))
            for name, sheet in zip(("Wasps", "Imp", "Teufel"), others, strict=True)
        ]

    t = duel(lambda stock: fighter(stock("Alchemist's Fire"), **PLAIN), prepare=with_ally)
    play.place_template_on(t.player, t.ally)
    key = t.swing(9)
    # Against touch AC 8: base 3 + margin 1.
    assert (t.hp(t.ogre), t.hp(t.ally)) == (30 - 4, 50)
    expect(t.player.message(key)).to_contain_text("The splash is left to the GM.")
    expect(t.player.message(key).locator(".heft-splash button")).to_have_count(0)

    splash = t.gm.message(key).locator(".heft-splash")
    t.gm.select(t.ally)
    splash.get_by_role("button").click()
    t.world.until(lambda: "Type the splash damage" in str(t.gm.notifications))
    splash.get_by_label("Splash damage").fill("1")
    splash.get_by_role("button").click()
    t.world.until(lambda: t.hp(t.ally) == 49)
    assert t.hp(t.ogre) == 30 - 4

    before = [t.hp(token) for token in t.others]
    t.gm.select(*t.others)
    splash.get_by_label("Splash damage").fill("4")
    splash.get_by_role("button").click()
    t.world.until(lambda: "defences of Teufel" in str(t.gm.notifications))
    assert [whole - t.hp(token) for whole, token in zip(before, t.others, strict=True)] == [6, 0, 0]


def test_a_musket_misfires_and_touch_ac_is_one_click(duel):
    def gunner(stock):
        gear = stock("Musket", proficient=True), stock("Firearm Bullet", quantity=5)
        return fighter(*gear, dex=22)

    # +12 to hit, against AC 10 and touch AC 8.
    t = duel(gunner, ogre(ac=10, hp=200))
    misfire = t.swing(2)
    assert (t.results(misfire), t.hp(t.ogre)) == (["Miss"], 200)
    assert "misfires" in t.text(misfire)
    t.game.click(misfire, "Hit")
    assert t.hp(t.ogre) == 200 - (6 + 4)
    t.game.click(misfire, "Touch")
    assert t.hp(t.ogre) == 200 - (6 + 6)

    t.set_hp(t.ogre, 200)
    dialog = play.open_dialog(t.player, t.fighter)
    dialog.form.get_by_role("button", name="Touch").click()
    t.game.resolved(dialog.single([3]))
    assert t.hp(t.ogre) == 200 - 12


@pytest.mark.parametrize(
    ("target", "immune_to"),
    [
        (lambda stock: ogre(stock("Ooze", hp=0), creatureTypes=[]), "criticals"),
        (ogre(ci=["critical hits"]), "criticals"),
        (lambda stock: ogre(stock("Undead", hp=0), creatureTypes=[]), "nonlethal"),
    ],
    ids=["ooze hit dice", "an imported immunity", "undead hit dice"],
)
def test_immunities_are_recognised(duel, target, immune_to):
    t = duel(fighter(sheets.sap()), target)
    key = t.swing(20, 20)
    expected = {"criticals": (["Hit"], 6 + 4), "nonlethal": (["Critical"], 0)}[immune_to]
    assert (t.results(key), t.hp(t.ogre, "nonlethal")) == expected


@pytest.fixture
def bane(duel):
    """A duel with an ogre whose DR 5/silver a +3 sword overcomes. The GM targets nobody."""

    def build(sword):
        werewolf = ogre(hp=200, dr=[resist(5, "alchemicalSilver")])
        t = duel(fighter(sword), werewolf)
        t.gm.target()
        return t

    return build


def test_what_a_weapon_counts_as_is_read_by_the_roller(bane):
    t = bane(longsword(enh=1))
    # As with a bane of Roll Bonuses, the bonus in each browser follows that user's targets.
    for tab in (t.gm, t.player):
        tab.run("""() => {
          const get = () => (game.user.targets.size ? 3 : 1);
          Object.defineProperty(pf1.components.ItemAction.prototype, "enhancementBonus", { get });
        }""")
    t.swing(15)
    assert 200 - t.hp(t.ogre) == 8 + 4 + 3


def test_a_stamp_from_the_first_release_still_bypasses_damage_reduction(bane):
    t = bane(longsword(enh=3))
    t.player.run("""() => { Hooks.on("pf1PreDisplayActionUse", ({ shared }) => {
      for (const key of ["bypass", "splash", "flanking", "routine"])
        delete shared.chatData.flags.heft.stamp.attack[key];
    }); }""")
    t.swing(15)
    assert 200 - t.hp(t.ogre) == 8 + 4 + 3
