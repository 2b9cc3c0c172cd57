"""What the target does with a hit, and how an undo puts it back. The fighter's 10 deals 12."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from heft.rules.defences import Defences, Reduction, Regeneration, Resistance
from tests.browser.d35e.duel import dummy, fighter
from tests.foundry.systems.d35e import actors, items, play, stock

FLAMING_SWORD = items.longsword(extra=[items.FLAMING])


def test_the_sheet_is_read_as_the_system_holds_it(duel):
    lethal = actors.resistance("acid", lethal=True)
    monster = dummy(regen=5, resistances=[lethal, actors.resistance("cold", half=True)])
    either = [{"uid": uid, "value": 10, "or": True} for uid in ("good", "silver")]
    monster["system"]["damageReduction"] = {
        "any": 1,
        "types": [*either, {"uid": "epic", "value": 0}],
    }
    monster["system"]["attributes"]["hardness"] = {"formula": "2", "total": 2}
    monster["system"]["attributes"]["senses"] = {"blindsight": 30}
    monster["system"]["skills"] = {"tmb": {"points": 10, "rank": 5}}
    monster["system"]["traits"] |= {
        "dr": "3/magic",
        "eres": "sonic 5",
        "di": {"value": ["electric"], "custom": "poison"},
        "dv": {"value": ["fire"], "custom": ""},
    }
    t = duel(monster=monster)
    babele = {"babele": {"translated": True, "originalName": "Power Attack"}}
    translated = items.feat("Heftiger Angriff") | {"flags": babele}
    dragged = items.feat("Reflexbewegung", originId="L1TTsJ5fuxBrBqAE")
    play.give(t.gm, t.monster, translated, dragged, stock.buff(t.world, "Displacement"))

    sheet = t.sheet(t.monster)
    assert set(sheet.defences.reductions) == {
        Reduction(1),
        Reduction(10, (("good",), ("silver",))),
        Reduction(3, (("magic",),)),
    }
    assert replace(sheet.defences, reductions=()) == Defences(
        resistances=(Resistance("sonic", 5),),
        immune=("electricity", "poison"),
        vulnerable=("fire",),
        halved=("cold",),
        hardness=2,
        regeneration=Regeneration(5, (("acid",),)),
        size="med",
    )
    assert sheet.traits.abilities == {"power_attack", "uncanny_dodge"}
    assert (sheet.traits.conditions, sheet.target.miss_chance) == ({"displacement"}, 0)
    assert (sheet.traits.blindsight, sheet.total_defence) == (30, 6)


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


@pytest.mark.parametrize(("deleted", "empty"), [(True, None), (False, False)])
def test_stoneskin_wears_away_and_an_undo_brings_it_back(duel, deleted, empty):
    t = duel()
    play.give(t.gm, t.monster, items.stoneskin(25, deleted))

    def pool():
        buff = t.item(t.monster, "Stoneskin")
        return buff and buff["system"]["active"] and buff["system"]["damagePool"]["current"]

    # Of three hits for 12, the pool stops 10, 10 and then the 5 that it has left.
    first = t.swing(10)
    assert (t.hp(t.monster), pool()) == (98, 15)
    both = t.swing(15, 15, full=True)
    assert (t.hp(t.monster), pool()) == (98 - 2 - 7, empty)
    t.game.click(both, "Undo")
    assert (t.hp(t.monster), pool()) == (98, 15)
    t.game.click(first, "Miss")
    assert (t.hp(t.monster), pool()) == (100, 25)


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
