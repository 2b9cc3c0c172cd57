"""Rays and touch spells. The caster is of 7th level, and its attack roll's total is the die."""

import pytest
from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.systems.pf1.sheets import ogre, resist

READY = {"spellbook": "primary", "atWill": True}


def caster(*spells, more=()):
    def build(stock):
        items = (stock(name, **READY) for name in spells)
        return sheets.with_caster_level(sheets.creature(*items, *more), 7)

    return build


def test_spells_are_the_systems_until_the_gm_says_and_then_rays_find_two_targets(duel):
    def with_devil(table):
        sheet = ogre(hp=60, eres=[resist(10, "fire")], dr=[resist(10)])
        devil = table.world.add_actor("Devil", **sheet)
        table.devil = table.world.add_token(devil, at=(6, 6), disposition=-1, displayName=50)

    t = duel(caster("Scorching Ray", "Magic Missile"), ogre(hp=60), prepare=with_devil)
    dialog = play.open_dialog(t.player, t.fighter, "Scorching Ray")
    expect(dialog.form.locator(".heft-declare")).to_have_count(0)
    dialog.full({"d20": [15, 15]})
    t.game.settle()
    assert ("heft" in t.world.messages[0]["flags"], t.hp(t.ogre)) == (False, 60)

    # Touch AC is 8, and AC 17.
    t.game.configure(spells="rolled")
    t.player.target(t.ogre, t.devil)
    dialog = play.open_dialog(t.player, t.fighter, "Scorching Ray")
    expect(dialog.form.locator(".heft-stakes, .heft-declare select")).to_have_count(0)
    for ray, foe in enumerate((t.ogre, t.devil), start=1):
        dialog.form.locator(f'[data-heft-creature*="{foe.id}"]').nth(ray).click()
    key = t.game.resolved(dialog.full({"d20": [8, 9], "d6": [1, 2, 3, 4, 6, 6, 5, 1]}))
    assert (60 - t.hp(t.ogre), 60 - t.hp(t.devil)) == (10, 18 - 10)
    expect(play.damage_link(t.gm, key)).to_have_count(0)
    expect(t.game.card(t.player, key)).to_contain_text("Ray #2")
    t.game.click(key, "Undo")
    assert (t.hp(t.ogre), t.hp(t.devil)) == (60, 60)

    # Half of 24, and a margin of 3.
    t.game.configure(spells="base")
    t.player.target(t.ogre)
    assert t.results(t.full_attack(11, 7, item="Scorching Ray")) == ["Hit", "Miss"]
    assert 60 - t.hp(t.ogre) == 12 + 3

    missile = play.attack(t.player, t.fighter, "Magic Missile", dice={"d20": [2] * 4})
    expect(play.damage_link(t.gm, missile)).to_have_count(1)
    t.game.settle()
    expect(t.gm.message(missile).locator(".heft-returned")).to_have_count(0)
    assert (t.world.messages[-1]["_id"], t.hp(t.ogre)) == (missile, 45)


def test_sneak_attack_counts_once_and_a_save_or_spell_resistance_takes_one_click(among):
    bolt = sheets.spell_action("1d6 + 3", ["cold"])
    features = [
        sheets.feat(name, subType="classFeat", abilityType=kind, actions=[bolt])
        for name, kind in (("Frost Ray", "sp"), ("Ice Splinter", "su"))
    ]
    t = among(
        caster("Scorching Ray", "Inflict Light Wounds", more=[*sheets.rogue(3), *features]),
        lambda _stock: {
            "Ogre": ogre(hp=200),
            "Imp": ogre(hp=200, di=["fire"]),
            "Drow": sheets.with_spell_resistance(ogre(hp=200), 18),
        },
    )
    t.game.configure(spells="rolled")
    fours = {"d6": [4] * 8}

    def sneak(dialog):
        dialog.form.get_by_role("button", name="Sneak 2d6").click()

    assert t.lands("Scorching Ray", "Ogre", 15, 15, dice=fours, heft=[5, 6], clicks=sneak) == 43
    # Sneak attack dice are of the spell's own energy.
    assert t.lands("Scorching Ray", "Imp", 15, 15, dice=fours, heft=[5, 6], clicks=sneak) == 0

    assert t.lands("Inflict Light Wounds", "Ogre", 15, dice={"d8": [8]}) == 0
    expect(t.gm_reads()).to_contain_text("Will half")
    t.game.click(t.last, "Half: 6")
    assert t.hit_points("Ogre")["value"] == 200 - 43 - (8 + 5) // 2

    assert t.lands("Ice Splinter", "Drow", 15, dice={"d6": [4]}) == 7
    assert t.lands("Frost Ray", "Drow", 2) == 0
    assert t.lands("Scorching Ray", "Drow", 15, 15, dice=fours) == 0
    t.game.click(t.last, "Takes it: 32")
    assert t.hit_points("Drow")["value"] == 200 - 7 - 32


def test_other_items_that_cast_and_a_casting_that_is_blind_unaimed_or_made_with_heft_away(duel):
    def consumable(name, kind, action):
        uses = {"per": "charges", "value": 9, "maxFormula": "9"}
        return sheets.item(
            name, "consumable", subType=kind, quantity=1, uses=uses, actions=[action]
        )

    light = sheets.spell_action("1d6", ["untyped"])
    gear = [
        sheets.item("Light Ray", "attack", subType="racialAbility", actions=[light]),
        consumable("Scroll", "scroll", sheets.spell_action()),
        consumable("Wand", "wand", sheets.spell_action("1d4", ["piercing"], kind="twak")),
    ]
    t = duel(caster(more=gear), sheets.with_spell_resistance(ogre(hp=60), 18))

    def cast(item, **options):
        dice = {"d20": [15], "d6": [3] * 4}
        return play.attack(t.player, t.fighter, item, dice=dice, **options)

    def keeps_its_buttons(key):
        expect(play.damage_link(t.gm, key)).to_have_count(1)
        return t.game.card(t.gm, key).count() == 0

    for spells in ("system", "rolled"):
        t.game.configure(spells=spells)
        coin = cast("Wand")
        t.game.settle()
        assert keeps_its_buttons(coin)

    t.game.click(t.game.resolved(cast("Light Ray")), "Takes it: 3")
    blind = t.game.resolved(cast("Scroll", mode="blindroll"))
    t.game.click(blind, "Takes it: 12")
    assert (t.hp(t.ogre), t.game.card(t.player, blind).count()) == (60 - 3 - 12, 0)

    t.player.target()
    expect(t.game.card(t.player, t.game.resolved(cast("Scroll")))).to_contain_text("No target")

    t.player.target(t.ogre)
    t.server.stop()
    t.world.until(lambda: not t.world.setting("heft.desk"))
    assert keeps_its_buttons(cast("Scroll"))
    assert t.hp(t.ogre) == 45


@pytest.mark.real_only("The imitation has no arcane spell failure.")
def test_a_spell_that_armour_has_spoilt_lands_nothing(duel):
    def in_armour(stock):
        mail = sheets.item("Mail", "equipment", subType="armor", equipped=True, spellFailure=30)
        sheet = caster("Scorching Ray", more=[mail])(stock)
        books = sheet["system"]["attributes"]["spells"]["spellbooks"]
        books["primary"]["arcaneSpellFailure"] = True
        return sheet

    t = duel(in_armour, ogre(hp=60))
    t.game.configure(spells="rolled")
    dice = {"d20": [15, 2], "d6": [3] * 8}
    spoilt = play.attack(t.player, t.fighter, "Scorching Ray", dice=dice | {"d100": [30]})
    t.game.resolved(play.attack(t.player, t.fighter, "Scorching Ray", dice=dice | {"d100": [31]}))
    assert (t.game.claim(spoilt), t.hp(t.ogre)) == ("returned", 60 - 12)
