"""What the target does with a hit, and how an undo puts it back. The fighter's 10 deals 12."""

import pytest
from playwright.sync_api import expect

from tests.browser.d35e.duel import dummy, fighter
from tests.foundry.systems.d35e import actors, items, play

FLAMING_SWORD = items.longsword(extra=[items.FLAMING])


@pytest.mark.parametrize(
    ("defence", "fire", "why"),
    [
        ({"immunity": True}, 0, "12 lands (immunity)"),
        ({"value": 5}, 1, "13 lands (resistance)"),
        ({"vulnerable": True}, 9, "21 lands (vulnerability)"),
    ],
)
def test_flaming_meets_the_targets_defence_against_fire(duel, defence, fire, why):
    t = duel(fighter(FLAMING_SWORD), dummy(resistances=[actors.resistance("fire", **defence)]))
    assert why in t.text(t.swing(10, d6=[6]))
    assert t.hp(t.monster) == 100 - 12 - fire


def test_three_damage_against_dr_5_is_none(duel):
    t = duel(fighter(items.weapon("Mace", "1d6", "B"), strength=10), dummy(dr=[["5", "any"]]))
    key = t.swing(10, item="Mace")
    assert (t.damage(key), t.hp(t.monster)) == ([3], 100)
    assert "None of it lands (damage reduction)" in t.text(key)


def test_a_fraction_in_a_defence_or_in_hit_points_rounds_down(duel):
    halves = {"dr": [["5/2", "any"]], "resistances": [actors.resistance("fire", 2.5)]}
    monster = dummy(**halves)
    monster["system"]["attributes"]["hp"]["value"] = 12.5
    t = duel(fighter(FLAMING_SWORD), monster)
    key = t.swing(10, d6=[5])
    assert t.hp(t.monster) == 12 - (12 - 2) - (5 - 2)
    t.game.click(key, "Undo")
    assert (t.hp(t.monster), t.conditions(t.monster)) == (12.5, set())


def test_magic_material_alignment_and_edge_overcome_their_reduction(duel):
    holy = {"good": True}
    blades = {
        "Plain": {},
        "Magic": {"magic": True},
        "Silver": {"magic": True, "material": items.material("AlchemicalSilver")},
        "Holy": {"magic": True, "material": items.material("AlchemicalSilver"), "alignment": holy},
    }
    gear = [items.weapon(name, "1d8", **more) for name, more in blades.items()]
    rows = [["10", "slashing"], ["8", "magic"], ["5", "silver"], ["2", "good"]]
    t = duel(fighter(*gear), dummy(dr=rows))
    for name, lands in zip(blades, (4, 7, 10, 12), strict=True):
        before = t.hp(t.monster)
        t.swing(10, item=name)
        assert before - t.hp(t.monster) == lands, name


def test_a_troll_takes_steel_as_nonlethal_and_the_card_says_why(duel):
    t = duel(fighter(FLAMING_SWORD), actors.troll())
    key = t.swing(10, d6=[4])
    assert (t.hp(t.monster), t.hp(t.monster, "nonlethal")) == (63 - 4, 12)
    assert "4 lands, and 12 as nonlethal (regeneration)" in t.text(key)
    t.game.click(key, "Undo")
    assert (t.hp(t.monster), t.hp(t.monster, "nonlethal")) == (63, 0)


def test_reduction_that_makes_the_system_throw_hands_that_attack_back(duel):
    def add_bystander(t):
        t.bystander = t.world.add_token(t.world.add_actor(**dummy()), at=(9, 4))

    t = duel(monster=dummy(dr=[["15", "+7"]]), prepare=add_bystander)
    [card] = play.roll(t.player, t.fighter, "Longsword", {}, d20=[10])
    expect(t.gm.message(card["id"])).to_contain_text("could not work out the target's defences")
    expect(play.apply_buttons(t.gm, card)).to_have_count(1)
    assert t.hp(t.monster) == 100

    t.player.target(t.bystander)
    t.swing(10)
    assert t.hp(t.bystander) == 88


def test_the_undead_take_no_critical_no_sneak_attack_and_no_nonlethal_damage(duel):
    rogue = fighter(items.longsword(), items.sneak_attack(), sneak_dice=2)
    t = duel(rogue, dummy(creature_type="undead", fortification=100))
    assert t.results(t.swing(19, 19, feats=["Sneak Attack"])) == ["Hit"]
    t.swing(18, fields={"nonLethal": True})
    assert (t.hp(t.monster), t.hp(t.monster, "nonlethal")) == (88, 0)


def test_fortification_and_concealment_come_from_the_sheet(duel):
    t = duel(monster=dummy(fortification=25, concealment=20))
    results = []
    for dice in ([20], [21, 25], [21, 26]):
        t.server.dice(*dice)
        results += t.results(t.swing(19, 1))
    assert results == ["Miss", "Hit", "Critical"]


def test_the_incorporeal_miss_is_rolled_once_and_kept(duel):
    gear = [
        items.longsword(enh=1),
        items.weapon("Plain", "1d8"),
        items.weapon("Ghost touch", "1d8", incorporeal=True),
    ]
    t = duel(fighter(*gear), dummy(incorporeal=True))
    # Asked, the system's own coin would always say miss.
    t.gm.run("() => { const real = Math.random; Math.random = () => real() / 2; }")
    t.server.dice(50)
    assert "Lost to the miss chance: rolled 50" in t.text(t.swing(10))

    t.server.dice(51, 1, 1)
    key = t.swing(10)
    assert t.hp(t.monster) == 100 - 13
    t.game.click(key, "½")
    assert t.hp(t.monster) == 100 - 6

    assert "only magic harms the incorporeal" in t.text(t.swing(10, item="Plain"))
    t.swing(10, item="Ghost touch")
    assert t.hp(t.monster) == 100 - 6 - 12


@pytest.mark.parametrize(("deleted", "empty"), [(True, None), (False, False)])
def test_stoneskin_wears_away_and_an_undo_brings_it_back(duel, deleted, empty):
    t = duel()
    play.give(t.gm, t.monster, items.stoneskin(15, deleted))

    def pool():
        buff = t.item(t.monster, "Stoneskin")
        return buff and buff["system"]["active"] and buff["system"]["damagePool"]["current"]

    first = t.swing(10)
    assert (t.hp(t.monster), pool()) == (98, 5)
    second = t.swing(10)
    assert (t.hp(t.monster), pool()) == (96, empty)
    t.game.click(second, "Undo")
    assert (t.hp(t.monster), pool()) == (98, 5)
    t.game.click(first, "Miss")
    assert (t.hp(t.monster), pool()) == (100, 15)


@pytest.mark.parametrize("generation", [13, 14])
def test_overrides_and_undo_move_temporary_and_real_hit_points(duel, generation):
    t = duel(monster=dummy(temp=4, dr=[["2", "any"]]), generation=generation)
    key = t.swing(10)
    assert (t.hp(t.monster), t.hp(t.monster, "temp")) == (94, 0)
    for label, left in (("½", (100, 0)), ("Miss", (100, 4)), ("Undo", (100, 0))):
        t.game.click(key, label)
        assert (t.hp(t.monster), t.hp(t.monster, "temp")) == left, label
    t.game.type(key, "damage", 13)
    assert t.hp(t.monster) == 91


def test_halving_a_wound_that_has_healed_does_not_reopen_it(duel):
    t = duel()
    key = t.swing(10)
    t.change(t.monster, "attributes.hp.value", 100)
    t.game.click(key, "½")
    assert t.hp(t.monster) == 100


def test_a_held_killing_blow_waits_for_the_gm(duel):
    t = duel(fighter(hp=20), first="monster")
    t.game.configure(hold="dropping")
    t.hud(t.gm, t.monster, "100%")
    [key] = t.maul(10)
    assert (t.hp(t.fighter), t.ac(t.monster)) == (20, 8)
    expect(t.game.card(t.player, key)).to_have_count(0)

    t.game.click(key, "Approve")
    assert (t.hp(t.fighter), t.conditions(t.fighter)) == (
        20 - (8 + 7 + 10),
        {"dying", "unconscious", "helpless"},
    )
    expect(t.game.card(t.player, key)).to_contain_text("Fighter drops.")
