"""The Strength Damage Modifier on the system's cards and its injury roll."""

from playwright.sync_api import expect

from tests.browser.hm3.bout import person, wiry
from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import creature, missile, strength_effect, weapon


def test_a_strength_20_brawlers_2d6_becomes_3d6(bout):
    table = bout(person("Fighter", strength=20))
    key = table.strike(4, 1, weapon="Fist", heft=[6])
    assert "strikes for 3d6+0 impact" in table.shown(key)
    assert "0 + (4 + 1 + 6) = 11" in table.shown(key)
    assert "4 1 kept 6 d6 added Strength 20: +1d6." in table.text(key)
    assert table.injure(key) == 11


def test_a_strength_6_dagger_strike_of_2d6_deals_only_the_blades_4(bout):
    table = bout(person("Fighter", strength=6))
    key = table.strike(6, 5, weapon="Dagger")
    assert "6 5 removed +4 weapon Strength 6: −2d6." in table.text(key)
    assert "strikes for 4 impact" in table.shown(key)
    assert table.injure(key) == 4


def test_every_defence_loses_the_last_die_whatever_it_shows(bout):
    table = bout(person("Fighter", strength=9))
    for defence, dice in {"dodge": (1, 6), "block": (6, 1), "ignore": (2, 3, 4)}.items():
        key = table.strike(*dice, defence=defence)
        assert table.injure(key) == 5 + sum(dice[:-1])


def test_the_injury_button_fires_once_and_survives_a_reload(bout):
    table = bout(guard=person("Guard", strength=16))
    key = table.strike(3, 3, by="guard", heft=[4])
    table.player.reload()
    button = play.button(table.player, key, "injury")
    expect(button).to_have_attribute("data-impact", "15")

    (injury,) = table.posted(lambda: button.evaluate("(it) => { it.click(); it.click(); }"))
    assert "Eff Impact: 15 " in table.shown(injury)
    for tab in (table.player, table.gm):
        expect(play.button(tab, key, "injury")).to_have_text("Injury rolled")
        play.button(tab, key, "injury").evaluate("(it) => { it.disabled = false; it.click(); }")
    table.game.settle()
    assert table.injuries(table.fighter) == 1


def test_both_sides_of_a_counterstrike_use_their_own_striker(bout):
    def add_bystander(table):
        table.bystander = table.add(person("Bystander", strength=3), at=(9, 9))

    table = bout(wiry(), person("Guard", strength=24, weight="70 lb"), prepare=add_bystander)
    card = table.attack()
    table.gm.select(table.bystander)
    table.server.dice(4, 8)

    def counterstrike():
        play.answer(table.gm, "weapon", {"weapon": "Dagger"})
        table.brace(table.gm, "Hold")
        play.answer(table.gm, "aim")

    play.start_defence(table.gm, card, "counterstrike", impact=[2, 5], counter=[6, 4])
    attack, reply = map(table.game.resolved, table.posted(counterstrike, count=2))
    assert "4 d4 added" in table.text(attack)
    assert "8 d8 added" in table.text(reply)

    assert table.injure(attack) == 5 + 7 + 4
    assert (table.injuries(table.guard), table.injuries(table.fighter)) == (1, 0)
    assert table.injure(reply, table.player) == 4 + 10 + 8
    assert (table.injuries(table.fighter), table.injuries(table.bystander)) == (1, 0)


def test_a_victim_without_hit_locations_still_shows_the_impact(bout):
    table = bout(person("Fighter", strength=20), person("Guard", locations=[]))
    key = table.strike(4, 1, heft=[6])
    play.button(table.gm, key, "injury").click()
    assert "Guard has no hit locations" in table.gm.notifications[-1]["text"]
    assert "= 16" in table.shown(key)
    expect(play.button(table.gm, key, "injury")).to_be_enabled()
    assert "Hit" in table.text(table.strike(2, 2))


def test_without_the_strikers_token_there_is_a_warning_and_the_button_stays(bout):
    table = bout(person("Fighter", strength=20))
    key = table.strike(4, 1, heft=[6])
    token = table.world.stored(table.fighter)
    table.world.delete(table.fighter)
    table.game.settle()
    play.button(table.gm, key, "injury").click()
    assert "the striker's token is gone" in table.gm.notifications[-1]["text"]

    table.world.create("Token", token, table.world.scene)
    table.game.settle()
    assert (table.injure(key), table.injuries(table.guard)) == (16, 1)


def test_only_an_injury_uses_the_button_up(bout):
    table = bout(person("Fighter", strength=20))
    key = table.strike(4, 1, heft=[6])
    # A player who owns an actor sees this button for each of its tokens, even for the GM's.
    play.button(table.player, key, "injury").dispatch_event("click")
    assert "Only the GM or an owner of Guard" in table.player.notifications[-1]["text"]

    # As another module may, for reasons that Heft cannot know.
    table.gm.run("() => Hooks.once('hm3.preInjuryRoll', () => false)")
    play.button(table.gm, key, "injury").click()
    table.world.until(lambda: "posted no injury" in str(table.gm.notifications))
    assert (table.injure(key), table.injuries(table.guard)) == (16, 1)
    expect(play.button(table.gm, key, "injury")).to_have_text("Injury rolled")


def test_manual_damage_is_amended_and_can_be_braced(bout):
    table = bout(wiry())
    table.server.dice(3, 9)
    fields = {"addlWeaponImpact": 1}
    key = play.roll_damage(table.player, table.fighter, "Sword", [2, 6], fields)
    assert "6 + (2 + 6 + 3) = 17" in table.shown(table.game.resolved(key))

    table.player.dice(d6=[1])
    macro = "({ actor }) => void game.hm3.macros.weaponDamageRoll('Sword', null, actor)"
    table.player.run(macro, table.fighter)
    table.brace(table.player, "Hold")
    (key,) = table.posted(lambda: play.answer(table.player, "damageDice"))
    assert "9 d10 added" in table.text(table.game.resolved(key))


def test_a_private_damage_roll_gets_a_private_card(bout, generation):
    table = bout(guard=person("Guard", strength=20))
    mode = ("messageMode", "gm") if generation >= 14 else ("rollMode", "gmroll")
    table.gm.run("(key, value) => game.settings.set('core', key, value)", *mode)
    key = table.game.resolved(play.roll_damage(table.gm, table.guard, "Sword", [2]))
    assert "d6 added" in table.text(key, table.gm)
    assert table.game.card(table.player, key).count() == 0


def test_missiles_and_damage_without_a_weapon_are_left_alone(bout):
    table = bout(person("Fighter", strength=20, gear=[missile("Javelin")]))
    card = play.attack(table.player, table.fighter, table.guard, "Javelin")
    table.world.settle()
    (result,) = play.defend(table.gm, card, "dodge", impact=[4, 1])
    play.roll_damage(table.player, table.fighter, None, [3])
    table.game.settle()
    assert table.world.messages[-1]["flags"] == {}
    assert table.injure(table.left_alone(result)) == 6 + 5


def test_a_beast_is_left_alone_until_the_gm_switches_it_on(bout, open_panel):
    bear = creature("Bear", weapon("Claw", edged=3, quality=0), strength=28, weight="600 lb")
    table = bout(guard=bear)
    key = table.left_alone(table.roll(2, 2, weapon="Claw", by="guard")[-1])
    assert table.injure(key, table.player) == 7

    table.game.configure(scope="unarmed")
    roster = open_panel(f"/w/{table.game.world_id}/roster")
    roster.creature("Bear").get_by_role("button", name="Use the rule").click()
    expect(roster.creature("Bear")).to_contain_text("+1d12")
    key = table.strike(2, 2, weapon="Claw", by="guard", heft=[12])
    assert table.injure(key, table.player) == 19


def test_an_unfilled_sheet_is_left_alone(bout):
    table = bout(person("Fighter", strength=0, others=0))
    assert table.injure(table.left_alone(table.roll(2, 2)[-1])) == 9


def test_the_scope_and_the_table_are_the_worlds(bout):
    table = bout(person("Fighter", strength=12))
    table.game.configure(scope="unarmed", table="probability")
    table.left_alone(table.roll(2, 2)[-1])
    assert "2 d2 added" in table.text(table.strike(2, 2, weapon="Fist", heft=[2]))


def test_strength_counts_magic_but_not_fatigue(bout, generation):
    sheet = person("Fighter", strength=14, fatigue=6)
    table = bout(sheet | {"effects": [strength_effect(2.5, generation)]})
    assert "Strength 16: +1d4." in table.text(table.strike(2, 2))


def test_with_no_weight_there_is_no_cap_and_the_gm_is_told(bout):
    table = bout(person("Fighter", strength=27, weight="Slight"))
    key = table.strike(2, 2)
    assert "Strength 27: +1d10." in table.text(key)
    card = table.game.card(table.gm, key)
    expect(card).to_contain_text("Fighter has no known weight")
    expect(card).to_contain_text("“Slight”")
    assert "weight" not in table.text(key)


def test_players_see_only_what_the_secrecy_allows(bout):
    table = bout(guard=wiry("Guard"))
    key = table.strike(2, 2, by="guard", heft=[3])
    assert "3 d4 added" in table.text(key)
    assert "86 lb" not in str(table.world.messages)
    expect(table.game.card(table.gm, key)).to_contain_text("capped at 17 by a weight of 86 lb")

    table.game.configure(secrecy="full")
    assert "86 lb" in table.text(table.strike(2, 2, by="guard"))

    table.game.configure(secrecy="words")
    key = table.strike(2, 2, by="guard", heft=[3])
    assert not any(sign.isdigit() for sign in table.text(key))
    assert "Known to the GM" in table.shown(key)
    assert table.injure(key, table.player) == 12
