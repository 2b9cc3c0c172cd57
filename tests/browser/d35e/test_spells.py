"""Rays and touch spells, cast by the player's character with the system's own spells.

The caster has level 11 and +6 to hit. Each dummy has touch AC 10, under AC 16.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.d35e.duel import Duel, dummy, fighter
from tests.browser.game import card_id
from tests.foundry.systems.d35e import actors, items, play, stock

RAY = "Scorching Ray"
CAST_FROM = """async ({ actor }, kind, spell) => {
  const ev = new MouseEvent("click", { shiftKey: true });
  if (kind === "attack") {
    await actor.createAttackSpell(spell);
    const copy = actor.items.find(({ type, name }) => type === kind && name === spell.name);
    await copy.use({ ev, skipDialog: true });
    return;
  }
  const [staff] = await actor.createEmbeddedDocuments("Item", [{ name: "Staff", type: "weapon" }]);
  await staff.enhancements.createEnhancementSpell(spell, "charges");
  const stored = await staff.enhancements.getEnhancementItem("scorchingRay");
  // The system reads the click from this global.
  window.event = ev;
  await staff.enhancements.useEnhancementItem(stored);
}"""


def table(new_game, *gear, monster=None):
    game = new_game("D35E")
    known = [stock.spell(game.world, name) for name in (RAY, "Chill Touch", "Enervation")]
    known.append(stock.spell(game.world, "Fireball", measureTemplate={"type": ""}))
    for name, feat in (("Empowered", "empowered"), ("Maximized", "maximized")):
        changed = stock.spell(game.world, RAY, clOffset=-8, metamagicFeats={feat: True})
        known.append(changed | {"name": name, "_id": name.ljust(16, "0")})
    caster = fighter(*known, *gear, strength=10, caster_level=11, sneak_dice=2)
    return Duel(game, caster, monster or dummy(), first=None)


def add(t, actor, at):
    return t.world.add_token(t.world.add_actor(**actor), at=at, disposition=-1)


def is_left_alone(t, name, **dice):
    """Whether a casting keeps the system's buttons, with no card and no word from Heft."""
    [card] = play.roll(t.player, t.fighter, name, **dice)
    t.game.settle()
    expect(play.apply_buttons(t.gm, card).first).to_be_visible()
    words = t.gm.message(card["id"]).locator(".heft-returned").count()
    return not words and not t.gm.message(card_id(card["id"])).count()


def is_stamped(t):
    return "stamp" in t.world.messages[-1]["flags"].get("heft", {})


def test_rays_on_two_targets(new_game):
    t = table(new_game)
    warded = add(t, dummy(resistances=[actors.resistance("fire", 10)], dr=[["5", "any"]]), (9, 6))
    t.open()

    controls = t.dialog(t.player, t.fighter, RAY, d20=[10, 10, 10])
    expect(t.player.page.locator(play.DIALOG)).to_be_visible()
    expect(controls).to_have_count(0)
    play.dismiss(t.player)
    assert is_left_alone(t, RAY, d20=[10, 10, 10])
    assert not is_stamped(t)

    t.game.configure(spells="rolled")
    assert is_left_alone(t, "Fireball")
    assert not is_stamped(t)
    assert is_left_alone(t, "Enervation", d20=[10])

    # The 4 meets touch AC exactly, and the 3 misses it.
    t.player.target(t.monster, warded)
    controls = t.dialog(t.player, t.fighter, RAY, d20=[4, 3, 12], d6=[3] * 8 + [4] * 4)
    expect(controls.get_by_role("button", name="Touch")).to_have_count(0)
    expect(controls.locator(".heft-stakes, select")).to_have_count(0)
    for ray, target in enumerate((0, 0, 1), start=1):
        controls.get_by_role("group", name=f"Attack {ray}").get_by_role("button").nth(
            target
        ).click()
    play.answer(t.player, full=True)
    [key] = t.answered(t.player)
    assert (t.hp(t.monster), t.hp(warded)) == (100 - 12, 100 - (16 - 10))
    expect(play.apply_buttons(t.gm, {"id": key})).to_have_count(0)
    t.game.click(key, "Undo")
    assert (t.hp(t.monster), t.hp(warded)) == (100, 100)

    # Every ray finds it flat-footed, and only the first is a sneak attack.
    t.player.target(t.monster)
    t.server.dice(5, 6, 5, 6, 5, 6)
    controls = t.dialog(t.player, t.fighter, RAY, d20=[10, 10, 10], d6=[1] * 12)
    controls.get_by_role("button", name="Flat-footed").click()
    play.answer(t.player, full=True)
    t.answered(t.player)
    assert t.hp(t.monster) == 100 - 3 * 4 - 11


def test_base_damage_and_metamagic(new_game):
    """With a margin of 2."""
    t = table(new_game, monster=dummy(hp=500)).open()

    def lands(name):
        return t.lands(t.monster, 6, 1, 1, item=name, full=True, d6=[2, 2, 2, 1] * 3)

    t.game.configure(spells="rolled")
    assert (lands(RAY), lands("Maximized")) == (7, 24)
    t.game.configure(spells="base")
    assert (lands(RAY), lands("Empowered"), lands("Maximized")) == (12 + 2, 18 + 2, 24)


def test_a_save_and_spell_resistance_wait_for_one_click(new_game):
    t = table(new_game)
    demon = add(t, dummy(spell_resistance=18), (9, 6))
    t.open()
    t.game.configure(spells="rolled")

    # A threat, which the system's own chill touch would not roll to confirm.
    assert t.lands(t.monster, 20, 15, item="Chill Touch", full=True, d6=[3, 4]) == 0
    t.game.click(t.key, "Takes it: 7")
    assert t.hp(t.monster) == 100 - 7

    assert t.lands(demon, 10, 10, 2, item=RAY, full=True, d6=[2] * 12) == 0
    assert "18" in t.text(t.key, t.gm)
    t.game.click(t.key, "Takes it: 16")
    assert t.hp(demon) == 100 - 2 * 8


def test_a_conjured_weapon_gets_past_no_spell_resistance(new_game):
    sword = items.longsword() | {"name": "Flame Blade of Kings"}
    t = table(new_game, sword, monster=dummy(spell_resistance=18)).open()
    play.give(t.gm, t.fighter, stock.entry(t.world, "spell-items", "Flame Blade"))
    t.game.settle()
    assert is_left_alone(t, "Flame Blade", d20=[10, 10])

    t.game.configure(spells="rolled")
    assert is_left_alone(t, "Flame Blade", d20=[10, 10])
    # A margin of 6 gives the sword its 8.
    assert t.lands(t.monster, 16, item=sword["name"]) == 8

    spiritual = {"flags.D35E.conjured.behaviorId": "spiritual"}
    t.gm.run("(token, change) => token.actor.update(change)", t.fighter, spiritual)
    t.game.settle()
    assert is_left_alone(t, sword["name"], d20=[10, 10])


@pytest.mark.real_only("The imitation makes no staffs and copies no spells")
def test_a_staff_and_a_spell_that_was_copied_as_an_attack(new_game):
    t = table(new_game, monster=dummy(spell_resistance=18)).open()
    t.game.configure(spells="rolled")
    play.ready(t.player)
    for item in ("staff", "attack"):
        t.player.dice(d20=[10], d6=[3] * 4)
        before = len(play.attack_cards(t.player))
        t.player.run(CAST_FROM, t.fighter, item, t.world.stock("spells", RAY))
        t.world.until(lambda before=before: len(play.attack_cards(t.player)) > before)
        t.game.click(t.game.resolved(play.attack_cards(t.player)[-1]["id"]), "Takes it: 12")
    assert t.hp(t.monster) == 100 - 2 * 12


@pytest.mark.real_only("The imitation has no arcane spell failure")
def test_a_spell_lost_to_armour_is_left_alone(new_game):
    armour = items.item("Plate", "equipment", equipped=True, spellFailure=35)
    t = table(new_game, armour).open()
    t.game.configure(spells="rolled")
    for on_the_attacks_card in (False, True):
        t.world.set_setting("D35E.hideSpellDescriptionsIfHasAction", on_the_attacks_card)
        t.game.settle()
        assert is_left_alone(t, "Maximized", d20=[10], d100=[35])
    assert t.lands(t.monster, 10, item="Maximized", full=True, d100=[36]) == 24
