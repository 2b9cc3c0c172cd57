"""The system, real or imitated, against figures from the game's rules. Heft is not loaded."""

import json

import pytest

from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.systems.pf1.sheets import resist
from tests.shared_data import shared_text


class Table:
    """One page, with each sheet on a token of its own."""

    def __init__(self, world, *creatures):
        self.world = world
        self.tokens = [
            world.add_token(world.add_actor(f"Creature {index}", **sheet), at=(2 * index, 0))
            for index, sheet in enumerate(creatures)
        ]
        self.gm = world.open("gm")

    def rolls(self, card):
        return self.world.stored(f"ChatMessage.{card}")["system"]["rolls"]["attacks"]


@pytest.fixture
def world(foundry):
    return foundry(system="pf1", module=False)


def totals(rolls):
    return [(roll["options"]["type"], roll["total"]) for roll in rolls]


def test_a_full_attack_fires_the_hooks_in_order_and_its_card_deals_damage(world):
    axe = sheets.greataxe(enh=1, **sheets.FLAMING_BURST)
    table = Table(world, sheets.fighter(axe), sheets.ogre(temp=2, dr=[resist(5)]))
    gm, (fighter, ogre) = table.gm, table.tokens
    names = ["CreateActionUse", "PreAttackRoll", "AttackRoll", "PreDamageRoll"]
    names += ["PreActionUse", "PreDisplayActionUse", "PostActionUse"]
    gm.run("() => (window.heard = [])")
    gm.run(
        "(names) => names.forEach((n, i) => Hooks.on(`pf1${n}`, () => heard.push(i)))",
        names,
    )
    gm.target(ogre)

    card = play.attack(
        gm, fighter, dice={"d20": [20, 3, 7], "d12": [7, 2, 10, 1], "d6": [4, 1], "d10": [7, 2]}
    )

    assert gm.run("() => heard") == [0, 1, 2, 1, 2, 3, 3, 3, 1, 2, 3, 4, 5, 6]
    first, second = table.rolls(card)
    assert [first["attack"]["total"], first["critConfirm"]["total"], second["attack"]["total"]] == [
        31,
        14,
        13,
    ]
    assert totals(first["damage"]) == [("normal", 14), ("nonCrit", 4)]
    assert totals(first["critDamage"]) == [("normal", 9), ("crit", 7), ("normal", 17), ("crit", 2)]
    stored = world.stored(f"ChatMessage.{card}")["system"]
    assert (stored["config"]["critMult"], stored["targets"]) == (1, [ogre.uuid])

    gm.select(ogre)
    play.damage_link(gm, card).click()
    gm.until("(token) => token.actor.system.attributes.hp.value < 30", ogre)
    assert play.hit_points(gm, ogre) == {"value": 14, "max": 30, "temp": 0, "nonlethal": 0}
    assert world.stored_actor(ogre)["system"]["attributes"]["hp"] == {
        "base": 30,
        "offset": -16,
        "temp": 0,
        "nonlethal": 0,
    }


def test_the_dialog_redraws_and_its_choices_reach_the_rolls(world):
    archer = sheets.fighter(sheets.longbow(ammo={"type": "arrow"}), sheets.arrows(4))
    table = Table(world, sheets.ogre(), archer)
    gm, (ogre, archer) = table.gm, table.tokens

    dialog = play.open_dialog(gm, ogre)
    dialog.form.evaluate("(form) => form.insertAdjacentHTML('beforeend', '<input name=extra>')")
    dialog.set("charge").set("power-attack").set("damage-bonus", "1").set("rollMode", "blindroll")
    assert dialog.form.locator("[name=extra]").count() == 0
    card = dialog.single(dice=[10, 3, 4])
    [swing] = table.rolls(card)
    assert (swing["attack"]["total"], swing["damage"][0]["total"]) == (18, 18)
    assert world.stored(f"ChatMessage.{card}")["blind"]

    dialog = play.open_dialog(gm, archer).set("rapid-shot").set("manyshot").set("haste-attack")
    assert dialog.rows.locator(".name").all_inner_texts() == [
        "Attack #1",
        "Manyshot",
        "Rapid Shot",
        "Haste",
        "Attack #2",
    ]
    shots = table.rolls(dialog.full(dice={"d20": [10, 10, 10]}))
    assert [shot["attack"] and shot["attack"]["total"] for shot in shots] == [15, None, 15, 10]


def test_the_sheet_gives_dice_and_bonuses_without_rolling(world):
    enlarged = sheets.fighter(sheets.longsword(enh=1), sheets.buff("Enlarge Person", size=1, str=2))
    cat = sheets.creature(
        sheets.natural("Claw", "1d2", count=2, primary=False), size="tiny", strength=3
    )
    table = Table(world, enlarged, cat, sheets.creature(*sheets.rogue(5)))
    preview = """(token) => {
      const action = token.actor.items.find((item) => item.hasAction).defaultAction;
      const attacks = action.getAttacks({ resolve: true, bonuses: true });
      const bonuses = attacks.map((attack) => attack.bonus);
      return [action.hasAttack && bonuses, pf1.utils.formula.actionDamage(action)];
    }"""
    previews = [table.gm.run(preview, token) for token in table.tokens]
    assert previews == [[[11, 6], "2d6+6"], [[-7, -7], "-3"], [False, "3d6"]]

    claw, _ = table.rolls(play.attack(table.gm, table.tokens[1], dice=[10, 10]))
    assert (claw["attack"]["total"], claw["damage"][0]["terms"][0]["terms"][-1]) == (3, "1")
    [sneak] = table.rolls(play.attack(table.gm, table.tokens[2], "Sneak Attack", dice=[1, 2, 3]))
    assert (sneak["attack"], totals(sneak["damage"])) == (None, [("normal", 6)])

    sizes = [(1, 8, 3), (1, 10, 5), (2, 4, 3), (1, 12, 5), (2, 6, 6), (1, 6, 0), (2, 8, 2)]
    resized = table.gm.run(
        "(sizes) => sizes.map((size) => pf1.utils.roll.sizeRoll(...size)[0].formula)", sizes
    )
    assert resized == ["1d6", "2d8", "1d6", "3d6", "4d6", "1", "1d10"]


def test_a_buff_counts_in_armor_class_and_its_icon_keeps_its_first_name(world):
    table = Table(world, sheets.ogre())
    gm, [ogre] = table.gm, table.tokens
    penalty = sheets.buff("Off balance", ac=-4)
    gm.run(
        "async (token, buff) => void (await token.actor.createEmbeddedDocuments('Item', [buff]))",
        ogre,
        penalty,
    )
    gm.run("(token) => token.actor.setCondition('prone', true)", ogre)
    assert play.armor_class(gm, ogre) == {"normal": 13, "touch": 4, "flatFooted": 13}
    assert play.conditions(gm, ogre) == {"prone"}

    world.until(lambda: "Off balance" in play.icons(gm, ogre))
    gm.run("({ actor }) => actor.items.getName('Off balance').update({ name: 'Reeling' })", ogre)
    world.settle()
    assert play.icons(gm, ogre) == ["Prone", "Off balance"]


def test_the_actor_class_that_foundry_is_given_deals_no_damage(world):
    table = Table(world, sheets.ogre())
    methods = """({ actor }) => [CONFIG.Actor.documentClass.prototype, actor].map(
      (one) => ["applyDamage", "setCondition"].filter((name) => name in one))"""
    assert table.gm.run(methods, table.tokens[0]) == [[], ["applyDamage", "setCondition"]]


def test_every_exported_weapon_and_sheet_can_be_used(world):
    samples = json.loads(shared_text("data/pf1-samples.json"))
    creatures = [sheets.exported(sheet) for sheet in samples["monsters"] + samples["characters"]]
    creatures.append(sheets.fighter(*samples["weapons"], *samples["buffs"], *samples["features"]))
    table = Table(world, *creatures)
    use_all = """async (token) => {
      const faults = [];
      for (const action of token.actor.items.contents.flatMap((item) => item.actions.contents)) {
        const { shared } = await action.use({ skipDialog: true, chatMessage: false, dice: "20" });
        const [{ attack, damage }] = shared.chatAttacks;
        const hit = action.hasAttack === (attack?.natural === 20);
        if (!hit || action.hasDamage !== damage.total > 0) faults.push(action.item.name);
      }
      return faults;
    }"""
    assert [name for token in table.tokens for name in table.gm.run(use_all, token)] == []


def test_variants_follow_the_settings(world):
    world.set_setting("pf1.critConfirm", False)
    world.set_setting("pf1.units", "metric")
    world.set_setting("pf1.healthConfig", {"variants": {"npc": {"useWoundsAndVigor": True}}})
    table = Table(world, sheets.fighter(), sheets.ogre(sheets.greatclub(reach=True)))
    read = """({ actor }) => [
      game.settings.get("pf1", "healthConfig").getActorConfig(actor).rules.useWoundsAndVigor,
      actor.itemTypes.weapon[0].defaultAction.maxRange,
    ]"""
    assert [table.gm.run(read, token) for token in table.tokens] == [[False, 1.5], [True, 6]]
    threat, _ = table.rolls(play.attack(table.gm, table.tokens[0], dice={"d20": [19, 2]}))
    assert threat["critConfirm"]["total"] == 22
