"""With the system's own creatures, weapons and buffs, wherever its scripts come from."""

import pytest
from playwright.sync_api import expect

from tests.browser.d35e.duel import Duel, fighter
from tests.foundry.systems.d35e import actors, play, stock


def state(t, token):
    """All that an attack can change."""
    actor = t.world.stored_actor(token)
    names = [sorted(each["name"] for each in actor[kind]) for kind in ("items", "effects")]
    return t.hp(token), t.ac(token), t.conditions(token), *names


@pytest.mark.parametrize("cdn", [False, True], ids=["at home", "from a CDN"])
def test_a_hit_lands_once_a_committed_miss_falls_and_undo_restores_it_all(new_game, cdn):
    game = new_game("D35E", cdn=cdn)
    hero = actors.character("Fighter", strength=18, bab=5, hp=40, ac=18)
    t = Duel(game, hero, stock.entry(game.world, "bestiary", "Ogre"), "fighter").open()
    play.wield(t.player, t.fighter, stock.entry(t.world, "weapons-and-ammo", "Longsword"))
    t.game.settle()
    before = [state(t, t.fighter), state(t, t.monster)]

    # 18 against AC 16: half the d8, a margin of 2, and Strength.
    hit = t.swing(9)
    assert (t.damage(hit), t.hp(t.monster)) == ([4 + 2 + 4], 29 - 10)
    expect(play.apply_buttons(t.gm, {"id": hit})).to_have_count(0)

    t.turn()
    t.hud(t.gm, t.monster, "100%")
    [miss] = t.maul(2, balance=[1])
    assert t.results(miss) == ["Miss"]
    assert state(t, t.monster)[:3] == (19, 16 - 8, {"prone"})
    assert t.effects(t.monster) == {"prone", "Thrown Weight (−8 AC)"}

    for key in (miss, hit):
        t.game.click(key, "Undo")
    assert [state(t, t.fighter), state(t, t.monster)] == before


def reload_after(tab, statement):
    """Reloads the page with a system that runs this JavaScript once it has started."""

    def serve(route):
        added = f'Hooks.once("setup", () => {{ {statement} }});'
        response = route.fetch()
        route.fulfill(response=response, body=response.text() + added)

    tab.page.route("**/D35E.js", serve)
    tab.reload()


def test_an_unpublished_class_is_imported_and_a_missing_method_is_reported(duel):
    t = duel()
    reload_after(t.gm, "delete game.D35E.ActorDamageHelper")
    t.game.connected(t.gm)
    t.swing(10)
    assert t.hp(t.monster) == 100 - 12

    item = 'new CONFIG.Item.documentClass({ name: "Club", type: "attack" })'
    reload_after(t.gm, f"delete {item}.uses.constructor.prototype.rollAttack")
    t.world.until(lambda: any("rollAttack is missing" in n["text"] for n in t.gm.notifications))
    expect(t.gm.page.locator("#heft-status")).to_have_text("Heft is off")


def test_a_spell_changes_the_weight_by_one_size(duel):
    t = duel(fighter(weight="240 lb"))
    # 1,920 lb, whether or not the buff sets the size; and with the two spells cancelled, 240.
    for name, more, stakes in (
        ("Enlarge Person", {}, "+26 damage"),
        ("Enlarge Person", {"sizeOverride": "lg"}, "+26 damage"),
        ("Reduce Person", {}, "+2 damage"),
    ):
        play.give(t.player, t.fighter, stock.buff(t.world, name, **more))
        t.game.settle()
        expect(t.dialog(t.player, t.fighter, "Longsword")).to_contain_text(f"{stakes}, −8 AC")
        play.dismiss(t.player)
