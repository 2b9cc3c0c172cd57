"""The HârnMaster system's traps, which the imitation must share, and the helpers that play it."""

import pytest
from playwright.sync_api import expect

from tests.foundry.packages import find_system
from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import (
    character,
    creature,
    fist,
    missile,
    strength_effect,
    weapon,
)

each_release = pytest.mark.parametrize("generation", [12, 13, 14])


class Duel:
    """The player's Fighter next to the GM's Ogre."""

    def __init__(self, foundry, generation, linked=False, **ogre):
        self.world = world = play.hm3_world(foundry, generation, module=False)
        arms = weapon("Sword", edged=5, quality=12), fist(), missile("Javelin")
        fighter = world.add_actor(**character("Fighter", *arms), owner="player")
        beast = world.add_actor(**creature("Ogre", weapon("Club", blunt=4, quality=9), **ogre))
        self.fighter = world.add_token(fighter, at=(1, 1), linked=linked)
        self.ogre = world.add_token(beast, at=(2, 1))
        self.gm = world.open("gm")

    def attack(self, arm="Sword"):
        return play.attack(self.gm, self.fighter, self.ogre, arm)

    def items(self, token, kind):
        items = self.world.stored_actor(token)["items"]
        return [item["system"] for item in items if item["type"] == kind]

    def note_results(self, hook):
        self.gm.run(
            "(hook) => { window.seen = []; Hooks.on(hook, (r) => { seen.push(r); }); }", hook
        )


@each_release
def test_a_player_strikes_and_only_owners_see_the_buttons(foundry, generation):
    duel = Duel(foundry, generation, linked=True)
    duel.world.add_combat(duel.fighter, duel.ogre)
    gm, player = duel.gm, duel.world.open("player")
    card = play.attack(player, duel.fighter, duel.ogre, "Sword", {"aim": "Low"})
    expect(play.button(player, card, "dodge")).to_have_css("display", "none")

    hit, reply = play.defend(gm, card, "counterstrike", impact=[2, 5], counter=[6, 4])
    expect(player.message(hit).locator(".flexcol > .value")).to_have_text("5 + (2 + 5) = 12")
    expect(play.button(player, hit, "injury")).to_have_css("display", "none")
    rolls = gm.run("(id) => game.messages.get(id).rolls.length", hit)
    assert rolls == (play.release(generation) != play.ORIGINAL)

    # The button is never spent.
    play.injure(player, reply)
    play.injure(player, reply)
    duel.world.until(lambda: len(duel.items(duel.fighter, "injury")) == 2)
    assert [injury["injuryLevel"] for injury in duel.items(duel.fighter, "injury")] == [4, 4]


@each_release
def test_a_player_cannot_attack_out_of_turn(foundry, generation):
    duel = Duel(foundry, generation)
    duel.world.add_combat(duel.ogre, duel.fighter)
    player = duel.world.open("player")
    play.start_attack(player, duel.fighter, duel.ogre, "Sword")
    duel.world.until(lambda: [note for note in player.notifications if "Fighter" in note["text"]])
    expect(play.dialog(player, "aim")).to_have_count(0)


@each_release
def test_helpers_reach_every_count_of_dice_and_a_stumble(foundry, generation):
    duel = Duel(foundry, generation)
    gm, card = duel.gm, duel.attack("Fist")
    for defence, count in [("ignore", 1), ("dodge", 2), ("block", 3), ("counterstrike", 4)]:
        result = play.defend(gm, card, defence, impact=[2] * count)[0]
        expect(gm.message(result)).to_contain_text(f"Attacker strikes for {count}d6+0 impact.")
        expect(play.button(gm, result, "injury")).to_have_attribute("data-impact", str(2 * count))
    (miss,) = play.defend(gm, card, "dodge")
    expect(gm.message(miss).locator(".result-desc")).to_have_text("Attack misses.")
    expect(gm.message(miss).locator(".card-buttons")).to_have_count(0)
    (slip,) = play.defend(gm, card, "dodge", outcome="atkStumble")
    expect(gm.message(play.stumble(gm, slip, [4, 4, 3])).locator(".card-footer")).to_have_text(
        "Success"
    )


@each_release
def test_a_missile_allows_no_counterstrike(foundry, generation):
    duel = Duel(foundry, generation)
    gm, card = duel.gm, duel.attack("Javelin")
    expect(gm.message(card).locator(".card-buttons button")).to_have_text(
        ["Dodge", "Block", "Ignore"]
    )
    (result,) = play.defend(gm, card, "dodge", impact=[3, 4])
    expect(play.button(gm, result, "injury")).to_have_attribute("data-impact", "13")


@each_release
def test_breakage_needs_its_setting_and_judges_the_weaker_weapon_first(foundry, generation):
    duel = Duel(foundry, generation)
    gm, card = duel.gm, duel.attack()
    assert len(play.defend(gm, card, "block", outcome="block")) == 1

    duel.world.set_setting("hm3.weaponDamage", True)
    duel.world.settle()
    sword, club, result = play.defend(gm, card, "block", outcome="block", breakage=[6] * 6)
    expect(gm.message(sword).locator(".value")).to_have_text(["12 / 18", "Fighter's Sword OK"])
    for broken in (club, result):
        expect(gm.message(broken).locator(".weapon-broke")).to_have_text("Ogre's Club broke!")
    assert [item["isEquipped"] for item in duel.items(duel.ogre, "weapongear")] == [False]
    assert all(item["isEquipped"] for item in duel.items(duel.fighter, "weapongear"))


@each_release
def test_a_victim_without_hit_locations_gets_no_injury_card(foundry, generation):
    duel = Duel(foundry, generation, locations=[])
    injure = """({ actor }) => game.hm3.macros.injuryRoll(actor,
      { items: actor.items, impact: 9, aspect: "Edged", aim: "Mid" })"""
    assert duel.gm.run(injure, duel.ogre) is None
    assert duel.world.messages == []
    assert duel.gm.run(injure, duel.fighter)["injuryLevelText"] == "S3"


@each_release
def test_generic_damage_has_no_weapon(foundry, generation):
    duel = Duel(foundry, generation)
    card = play.roll_damage(duel.gm, duel.ogre, None, [2, 6], {"addlWeaponImpact": 1})
    expect(duel.gm.message(card).locator(".title")).to_have_text("Other Weapon Damage")
    expect(duel.gm.message(card).locator(".flexcol > .value")).to_have_text("0 + 1 + (2 + 6) = 9")


@each_release
def test_closing_a_dialog_rejects_in_1_6_3_and_gives_null_later(foundry, generation):
    duel = Duel(foundry, generation)
    duel.note_results("hm3.onMeleeAttack")
    play.start_attack(duel.gm, duel.fighter, duel.ogre, "Sword")
    play.dismiss(duel.gm, "aim")
    if play.release(generation) == play.ORIGINAL:
        assert duel.world.until(duel.world.take_errors)
        assert duel.gm.run("() => seen") == []
    else:
        assert duel.gm.until("() => seen.length && seen") == [None]


@each_release
def test_effects_raise_modified_strength_and_only_owners_count_the_load(foundry, generation):
    world = play.hm3_world(foundry, generation, module=False)
    sheet = character("Fighter", weapon("Maul", blunt=7, weight=24), strength=14, fatigue=1, age=30)
    actor = world.add_actor(**sheet, effects=[strength_effect(2, generation)])
    read = "({ system }) => [system.abilities.strength, 'age' in system]"
    for user, effective in [("gm", 13), ("player", 15)]:
        strength, keeps_undeclared = world.open(user).run(read, actor)
        assert strength == {"base": 14, "modified": 16, "effective": effective}
        assert keeps_undeclared == (play.release(generation) == play.ORIGINAL)


@each_release
def test_a_button_gives_up_silently_unless_both_tokens_are_on_the_viewed_scene(foundry, generation):
    duel = Duel(foundry, generation)
    gm, card = duel.gm, duel.attack()
    (result,) = play.defend(gm, card, "dodge", impact=[4, 1])
    known = gm.notifications
    duel.note_results("hm3.preIgnoreResume")
    elsewhere = duel.world.add_scene("Elsewhere")
    duel.world.settle()
    gm.view(elsewhere)
    play.button(gm, card, "ignore").click()
    assert gm.run("() => seen.length") == 0

    gm.view(duel.world.scene)
    duel.note_results("hm3.preInjuryRoll")
    duel.world.delete(duel.fighter)
    duel.world.settle()
    play.button(gm, result, "injury").click()
    assert (gm.run("() => seen.length"), gm.notifications) == (0, known)


@pytest.mark.parametrize(("generation", "version"), [(13, play.ORIGINAL), (12, play.FORK)])
def test_the_card_buttons_are_dead_on_the_wrong_foundry(foundry, generation, version):
    if find_system("hm3").is_real and play.release(generation) != version:
        pytest.skip(f"needs HârnMaster {version}")
    world = foundry("hm3", generation, system_version=version, module=False)
    fighter, ogre = (
        world.add_token(world.add_actor(**character("Fighter", fist())), at=(x, 1)) for x in (1, 2)
    )
    gm = world.open("gm")
    if version == play.ORIGINAL:
        assert "html.on" in str(world.until(world.take_errors))
    gm.run("() => void Hooks.on('hm3.preIgnoreResume', () => { window.heard = true; })")
    play.button(gm, play.attack(gm, fighter, ogre, "Fist"), "ignore").click()
    assert gm.run("() => 'heard' in window") is False


@pytest.mark.imitation_only("no real release is started on a Foundry that it does not claim")
def test_1_6_3_fails_to_start_on_14(foundry):
    world = foundry(system="hm3", generation=14, module=False)
    world.open("gm")
    assert "TinyMCE" in str(world.until(world.take_errors))
