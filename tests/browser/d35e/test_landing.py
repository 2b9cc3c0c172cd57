"""Ordinary situations, with the system's own creatures, feats and buffs and no click from the GM.

The fighter is +10 for 1d8+4, so a margin of 4 deals the longsword's 12.
"""

from playwright.sync_api import expect

from tests.browser.d35e.duel import Duel, dummy, fighter
from tests.foundry.systems.d35e import items, play, stock

BESTIARY = ("Wraith", "Bat Swarm", "Rat Swarm", "Frost Giant", "Vampire Spawn", "Troll")


def test_the_bestiarys_defences(new_game):
    game = new_game("D35E")
    world = game.world
    arrows = stock.entry(world, "weapons-and-ammo", "Arrow") | {"_id": "silverArrows0000"}
    silver = stock.entry(world, "materials", "Alchemical Silver")
    arrows["system"] |= {"material": silver, "quantity": 20}
    sapping = [["1d4", "Strength", ""], ["1d6", "", "damage-nonlethal"]]
    gear = (
        items.longsword(),
        items.weapon("Magic", "1d8", enh=1),
        items.weapon("Flaming", "1d8", extra=[items.FLAMING]),
        items.weapon("Sapping", "1d8", extra=sapping),
        items.longbow(noAmmoRequired=False),
        arrows,
    )
    skeleton = stock.entry(world, "bestiary", "Human Warrior Skeleton")
    t = Duel(game, fighter(*gear, dex=18), skeleton, first=None)
    actors = [stock.entry(world, "bestiary", name) for name in BESTIARY]
    actors.append(dummy(dr=[["5", "magic"], ["5", "any"]]))
    wraith, bats, rats, giant, spawn, troll, warded = (
        world.add_token(world.add_actor(**actor), at=(2 * index, 8), disposition=-1)
        for index, actor in enumerate(actors)
    )
    t.open()

    assert t.lands(wraith, 18) == 0
    assert [t.lands(wraith, 18, item="Magic", dice=[d100]) for d100 in (50, 51)] == [0, 13]
    assert (t.lands(bats, 18), t.lands(rats, 18)) == (0, 6)
    assert t.lands(giant, 18, item="Flaming", d6=[6]) == 12 + 9
    assert t.lands(warded, 18) == 12 - 5
    assert t.lands(spawn, 18) == 12 - 5
    assert t.lands(spawn, 18, item="Longbow", fields={"ammunition-id": arrows["_id"]}) == 8

    assert t.lands(giant, 18, item="Sapping", d4=[3], d6=[5]) == 12
    assert t.hp(giant, "nonlethal") == 5
    assert "To apply by hand: 3 Strength" in t.text(t.key, t.gm)

    assert t.lands(t.monster, 6) == 11 - 5
    assert (t.hp(t.monster), t.conditions(t.monster)) == (0, {"dead"})

    # No stock sheet says what is lethal to it, so this is the one question, and it comes once.
    assert t.lands(troll, 18, item="Flaming", d6=[4]) == 0
    t.game.click(t.key, "acid or fire")
    assert (t.hp(troll), t.hp(troll, "nonlethal")) == (63 - 4, 12)
    assert t.lands(troll, 18, item="Flaming", d6=[2]) == 2

    claws = [play.roll(t.gm, troll, "Claw", d20=[18])[0]["id"] for _ in range(2)]
    assert ["a rend" in t.text(game.resolved(key), t.gm) for key in claws] == [False, True]


def test_conditions_sneak_attack_and_a_lance(duel):
    """The dummy has AC 16, of which 2 is Dexterity. The fighter's 2 is a total of 12."""
    t = duel(fighter(items.longsword(), sneak_dice=2), dummy(dex=14, hp=500), first=None)

    def margin(*d20, **swing):
        """Up to 4. Sneak attack is switched off."""
        before = t.hp(t.monster)
        t.server.dice(*swing.pop("dice", ()))
        controls = t.dialog(t.player, t.fighter, "Longsword", d20=list(d20))
        controls.get_by_role("button", name="No sneak").click()
        play.answer(t.player, **swing)
        t.answered(t.player)
        return before - t.hp(t.monster) - 8

    def under(token, condition, active=True):
        t.change(token, f"attributes.conditions.{condition}", active)

    flanking = {"fields": {"flanking": True}}
    assert t.lands(t.monster, 10) == 12
    assert t.lands(t.monster, 10, dice=[3, 4], **flanking) == 12 + 7

    # Flat-footed AC, with no −4 Dexterity on top of it.
    under(t.monster, "grappled")
    assert margin(5) == 15 - 14
    under(t.monster, "grappled", False)
    # 3.5's −4 to hit, in place of the −2 in the roll.
    under(t.fighter, "grappled")
    assert margin(11) == 21 - 4 - 16
    under(t.fighter, "grappled", False)
    # Dexterity 0 and a further −4 in melee: AC 5. The typed −5 keeps the margin under its cap.
    for condition in ("pinned", "helpless"):
        under(t.monster, condition)
        assert margin(2, fields={"attack-bonus": "-5"}) == 7 - 5, condition
        under(t.monster, condition, False)

    under(t.monster, "helpless")
    before = t.hp(t.monster)
    t.server.dice(1, 1)
    t.dialog(t.player, t.fighter, "Longsword", d20=[1]).get_by_role("combobox").first.select_option(
        "coup_de_grace"
    )
    play.answer(t.player)
    [key] = t.answered(t.player)
    assert before - t.hp(t.monster) == 16 + 4 + 2
    assert "DC 32" in t.text(key, t.gm)
    under(t.monster, "helpless", False)

    under(t.fighter, "blind")
    assert [t.lands(t.monster, 10, dice=[d100], **flanking) for d100 in (50, 51)] == [0, 12]
    under(t.fighter, "blind", False)

    play.wield(t.player, t.fighter, stock.entry(t.world, "weapons-and-ammo", "Lance"))
    t.game.settle()
    t.dialog(t.player, t.fighter, "Lance").get_by_role("button", name="Mounted").click()
    play.dismiss(t.player)
    charge = {"item": "Lance", "fields": {"charge": True}}
    assert t.lands(t.monster, 18, **charge) == 2 * (8 + 6)
    play.give(t.player, t.fighter, stock.entry(t.world, "feats", "Spirited Charge"))
    assert t.lands(t.monster, 18, **charge) == 3 * (8 + 6)

    under(t.monster, "invisible")
    assert [t.lands(t.monster, 10, dice=[d100]) for d100 in (50, 51)] == [0, 12]
    under(t.monster, "invisible", False)

    lasting = items.feat("Natural invisibility")
    play.give(t.player, t.fighter, lasting, stock.buff(t.world, "Invisible"))
    t.game.settle()
    assert t.lands(t.monster, 5, dice=[1, 2]) == 8 + (15 + 2 - 14) + 3
    # The buff's own +2 is ticked, and counts once. Uncanny dodge keeps AC 16 against it.
    uncanny = stock.entry(t.world, "class-abilities", "Uncanny Dodge")
    # The system deletes a feature that has this id, unless one of the creature's classes gives it.
    uncanny["system"]["uniqueId"] = ""
    play.give(t.gm, t.monster, uncanny)
    assert t.lands(t.monster, 5, feats=[stock.INVISIBLES_BOX]) == 8 + (15 + 2 - 16)


def test_the_defences_of_the_systems_defence_dialog(new_game):
    game = new_game("D35E")
    feats = [stock.entry(game.world, "feats", name) for name in ("Dodge", "Combat Expertise")]
    ogre = stock.entry(game.world, "bestiary", "Ogre")
    t = Duel(game, fighter(items.longsword(), *feats, hp=500), ogre, "fighter").open()

    def armour_class():
        """As an attack of the ogre's finds it."""
        [key] = t.maul(2)
        return t.ac_met(key)

    t.swing(2, fields={"defensive": True, "heft-expertise": "3"})
    assert play.attack_cards(t.player)[0]["attacks"][0]["attack"]["total"] == 12 - 4 - 3
    t.turn()
    assert armour_class() == 18 + 2 + 3
    t.turn()
    t.turn()
    assert armour_class() == 18

    # A ward against evil is +2 deflection, which does not stack with the +1 that is in the totals.
    wards = (stock.buff(t.world, name) for name in ("Protection from Evil", "Shield Other"))
    play.give(t.player, t.fighter, *wards)
    t.game.settle()
    assert armour_class() == 18 + 2

    t.hud(t.player, t.fighter, "Heft")
    marks = t.player.page.locator(".heft-marks")
    for name, bonus in (("Dodge", 1), ("Total defence +4", 1 + 4)):
        marks.get_by_role("button", name=name).click()
        expect(marks.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
        assert armour_class() == 18 + 2 + bonus


def test_a_condition_that_is_taken_off_gives_back_dexterity_and_dodge(duel):
    """AC 16 with Dexterity 14, and 3 more from its buff. A 10 is a total of 20."""
    changes = [["4", "ability", "dex", "enh"], ["1", "ac", "ac", "dodge"]]
    t = duel(fighter(items.longsword()), dummy(dex=14, hp=500), first=None)
    play.give(t.gm, t.monster, items.feat("Grace", changes=changes))
    for condition in ("helpless", "stunned"):
        t.change(t.monster, f"attributes.conditions.{condition}", True)
        before = t.hp(t.monster)
        t.game.click(t.swing(10), condition)
        assert before - t.hp(t.monster) == 4 + (20 - 19) + 4, condition
        t.change(t.monster, f"attributes.conditions.{condition}", False)
