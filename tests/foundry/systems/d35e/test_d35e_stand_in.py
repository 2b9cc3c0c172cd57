"""What the imitation and the real system both do. Heft is not loaded."""

import json

import pytest

from tests.foundry.systems.d35e import actors, items, play

ROLL_EVERY_ATTACK = """async (token) => {
  const { ChatAttack } = await import("/systems/D35E/module/item/chat/chatAttack.js");
  const rolled = [];
  for (const item of token.actor.items.filter((each) => each.hasDamage)) {
    const data = { ...token.actor.getRollData(), item: item.getRollData() };
    const attack = new ChatAttack(item, "", token.actor, data);
    await attack.addDamage();
    await attack.addDamage({ critical: true });
    const dice = attack.rolls[0].dice.filter((die) => die.number);
    rolled.push([dice.map((die) => `${die.number}d${die.faces}`), attack.critDamage.total]);
  }
  return rolled;
}"""


@pytest.fixture
def world(foundry):
    return foundry(system="D35E", module=False)


def place(world, sheet):
    return world.add_token(world.add_actor(**sheet))


def totals(parts):
    return [part["roll"]["total"] for part in json.loads(parts)]


def swings(card):
    return [(attack["label"], attack["attack"]["total"]) for attack in card["attacks"]]


def attributes(world, token):
    return world.stored_actor(token)["system"]["attributes"]


@pytest.mark.parametrize("generation", [13, 14])
def test_a_critical_from_the_dialog_and_its_apply_button(foundry, generation):
    world = foundry(system="D35E", generation=generation, module=False)
    sword = items.greatsword(enh=1, extra=[items.FLAMING_BURST])
    feats = items.feat("Power Attack"), items.sneak_attack()
    fighter = place(
        world, actors.character("Fighter", sword, *feats, strength=18, bab=6, sneak_dice=2)
    )
    ogre = place(world, actors.npc("Ogre", hp=100, temp=3, ac=16))
    gm = world.open("gm")
    gm.target(ogre)

    fields = {"power-attack": 3, "charge": True, "rollMode": "blindroll"}
    dice = {"d20": [19, 10], "d6": [2] * 12, "d10": [7]}
    [card] = play.roll(gm, fighter, "Greatsword", fields, feats=["Sneak Attack"], **dice)

    [attack] = card["attacks"]
    assert (attack["attack"]["total"], attack["critConfirm"]["total"]) == (29, 20)
    assert totals(attack["normalDamage"]) == [4, 2, 6, 1, 6, 4]
    assert totals(attack["cards"][0]["data"]) == [8, 9, 12, 2, 12, 4]
    assert json.loads(attack["normalDamage"])[0]["roll"]["formula"] == "1 * ((2d6))"
    assert [target["id"] for target in card["targets"]] == [ogre.id]
    assert world.messages[0]["blind"]

    for left in (103 - 47, 103 - 2 * 47):
        play.apply_buttons(gm, card).click()
        gm.page.click("[data-button=vsNormal]")
        world.until(lambda left=left: attributes(world, ogre)["hp"]["value"] == left)


def test_extra_attacks(world):
    feats = items.feat("Rapid Shot"), items.feat("Manyshot")
    keen = items.weapon_feat("Improved Critical", "Longbow", "isKeen", 1)
    archer = place(world, actors.character("Archer", items.longbow(), *feats, keen, dex=14, bab=6))
    gm = world.open("gm")
    play.give(gm, archer, items.haste())

    [card] = play.roll(gm, archer, "Longbow", {"rapid-shot": True}, full=True, d20=[10] * 4)
    assert swings(card) == [("Haste", 17), ("Rapid Shot", 17), ("Attack", 17), ("Attack 2", 12)]
    assert not {"rollData", "rolls", "item"} & set(card["attacks"][0])

    [card] = play.roll(gm, archer, "Longbow", {"manyshot": True}, d20=[10], d8=[3, 5])
    assert swings(card) == [("Attack", 15)]
    assert [entry["value"] for entry in card["attacks"][0]["cards"]] == [3, 5]
    assert totals(card["attacks"][0]["normalDamage"]) == [5]


def test_a_routine_posts_each_swing_before_the_next_and_knows_its_secondary_attack(world):
    bear = place(world, actors.dire_bear())
    gm = world.open("gm")
    gm.run("""() => {
      window.order = [];
      Hooks.on("D35E.ItemUse.preRollAllAttacks", (item) => { order.push(item.name); });
      Hooks.on("createChatMessage", () => order.push("card"));
    }""")

    skipped = play.roll(gm, bear, "Full Attack", cards=3, d20=[10] * 3)
    assert gm.run("() => order") == ["Claw", "card", "Claw", "card", "Bite", "card"]
    assert [swings(card)[0][1] for card in skipped] == [28, 28, 23]

    asked = play.roll(gm, bear, "Full Attack", {}, cards=3, d20=[10] * 3, d8=[1, 1])
    assert [swings(card)[0][1] for card in asked] == [28, 28, 23]
    assert totals(asked[2]["attacks"][0]["normalDamage"]) == [2, 5]


@pytest.mark.parametrize("generation", [13, 14])
def test_stored_totals_follow_buffs_and_each_buff_and_condition_has_an_effect(foundry, generation):
    world = foundry(system="D35E", generation=generation, module=False)
    troll = place(world, actors.troll())
    gm = world.open("gm")
    effects = "(token) => token.actor.effects.map((effect) => effect.name).sort()"

    play.give(gm, troll, items.buff("Open", ["-4", "ac", "ac", "untyped"]))
    play.set_condition(gm, troll, "prone")
    assert [each["total"] for each in attributes(world, troll)["ac"].values()] == [12, 7, 10]
    assert gm.run(effects, troll) == ["Open", "Prone"]

    gm.run(
        "({ actor }) => actor.deleteEmbeddedDocuments('Item', [actor.items.getName('Open').id])",
        troll,
    )
    assert attributes(world, troll)["ac"]["normal"]["total"] == 16
    assert gm.run(effects, troll) == ["Prone"]


def test_an_update_ends_dead_unless_it_restates_it(world):
    troll = place(world, actors.troll())
    gm = world.open("gm")
    play.set_condition(gm, troll, "dead")
    world.until(lambda: attributes(world, troll)["conditions"]["dead"])
    # The system goes on to make the token's icon, and does not wait for that itself.
    gm.until("({ actor }) => actor.statuses.has('dead')", troll)
    world.settle()

    def is_alive_after_an_update():
        play.give(gm, troll, items.buff("Bless"))
        world.settle()
        return not attributes(world, troll)["conditions"]["dead"]

    # Tried again, in case one of the system's own late writes has restated it.
    world.until(is_alive_after_an_update)


def test_the_builders_store_the_totals_that_the_system_works_out(world):
    rogue = actors.character("Rogue", size="sm", dex=18, bab=7, hp=41, ac=20, sneak_dice=3)
    tokens = [place(world, sheet) for sheet in (rogue, actors.dire_bear(), actors.npc("Farmer"))]
    gm = world.open("gm")

    def figures(token):
        stored = attributes(world, token)
        armour = [stored["ac"][kind]["total"] for kind in ("normal", "touch", "flatFooted")]
        others = stored["hp"]["value"], stored["bab"]["total"], stored["sneakAttackDiceTotal"]
        return *armour, *others

    expected = [(20, 15, 16, 41, 7, 3), (17, 10, 16, 105, 9, 0), (10, 10, 10, 30, 0, 0)]
    assert list(map(figures, tokens)) == expected
    for token in tokens:
        gm.run("({ actor }) => actor.refresh()", token)
    assert list(map(figures, tokens)) == expected


def test_removing_a_combatant_fires_a_false_update(world):
    world.add_combat(place(world, actors.troll()), place(world, actors.dire_bear()))
    changed = world.open("gm").run("""async () => {
      await game.combat.nextTurn();
      let changed;
      Hooks.on("updateCombat", (_combat, second) => { changed = second; });
      await game.combat.deleteEmbeddedDocuments("Combatant", [game.combat.turns[1].id]);
      return changed.documentName;
    }""")
    assert changed == "Combatant"


def test_formulas_at_huge_size(world):
    # Ordinary dice, and the critical total when every die shows 1.
    expected = {
        "sizeRoll(1, 8, @size, @critMult)": [["3d6"], 6],
        "sizeRoll(2, 4, -1, @critMult) + min(@abilities.str.mod,2)": [["1d6"], 4],
        "sizeRoll(1, 2, -1, @critMult)": [[], 1],
        "sizeNaturalRoll(3,@size,@critMult)": [["2d8"], 4],
        "${this.size > 3 ? '4d8' : (this.size > 2 ? '4d6' : '2d8')}": [["2d8"], 2],
        "1d4+1": [["1d4"], 3],
        "1d8+(@critMult - 1)d8-2": [["1d8"], 1],
    }
    attacks = [items.attack("Slam", [formula, "B", ""], damage_ability="") for formula in expected]
    giant = place(world, actors.npc("Giant", *attacks, size="huge", strength=30))
    gm = world.open("gm")
    play.ready(gm)
    gm.dice(*[1] * 50)
    assert gm.run(ROLL_EVERY_ATTACK, giant) == list(expected.values())


def test_a_players_card_is_public_without_the_dialog_and_is_drawn_from_its_flags(foundry):
    world = foundry(system="D35E", module=False, dice_so_nice="never")
    sheet = actors.character("Fighter", items.longsword(), strength=16, bab=2)
    fighter = world.add_token(world.add_actor(**sheet, owner="player"), linked=True)
    gm, player = world.open("gm"), world.open("player")
    player.run("() => game.settings.set('core', 'rollMode', 'gmroll')")

    [skipped] = play.roll(player, fighter, "Longsword", d20=[10])
    play.roll(player, fighter, "Longsword", {})
    assert [bool(message["whisper"]) for message in world.messages] == [False, True]

    player.run("(id) => game.messages.get(id).update({ content: 'Edited' })", skipped["id"])
    world.settle()
    assert play.apply_buttons(gm, skipped).count() == 1
