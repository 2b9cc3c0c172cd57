"""Real Pathfinder attacks, from the dice to the hit points."""

import json

import pytest
from playwright.sync_api import expect

from heft.sheets.systems.pf1 import read_attack
from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.systems.pf1.sheets import fighter, longsword, ogre, resist
from tests.shared_data import shared_text

TOUGH = {"hp": 200}
ENLARGED = sheets.buff("Enlarge Person", size=1)

# The fighter's sheet, the ogre's, the dice, and the hit points lost.
HITS = {
    "a Small wielder caps at 6": (fighter(size="sm"), {}, {"d20": [15]}, 6 + 4),
    "an enlarged one caps at 12": (fighter(longsword(), ENLARGED), {}, {"d20": [18]}, 12 + 4),
    "dice shrunk to a flat 1": (
        fighter(sheets.weapon("Dagger", "1d2"), size="tiny"),
        {},
        {"d20": [15]},
        1 + 4,
    ),
    "a gated critical": (fighter(), {}, {"d20": [19, 1]}, 8 * 2 + 4),
    "flaming burst follows Heft's critical, not the failed confirmation": (
        fighter(longsword(**sheets.FLAMING_BURST)),
        {},
        {"d20": [19, 1], "d6": [3], "d10": [7]},
        8 * 2 + 4 + 3 + 7,
    ),
    "and stays out of a threat that falls short": (
        fighter(longsword(**sheets.FLAMING_BURST)),
        {"ac": 28},
        {"d20": [19, 20], "d6": [3], "d10": [7]},
        4 + 1 + 4 + 3,
    ),
    "a conditional's flat penalty counts": (
        fighter(longsword(conditionals=[sheets.conditional("Sickened", "-2", "untyped")])),
        {},
        {"d20": [15]},
        8 + 4 - 2,
    ),
    "an ooze takes no critical": (fighter(), {"creatureTypes": ["ooze"]}, {"d20": [19, 1]}, 8 + 4),
    "Vital Strike's die stays rolled": (
        fighter(longsword(**sheets.VITAL_STRIKE)),
        {},
        {"d20": [7], "d8": [8, 3]},
        4 + 4 + 3,
    ),
    "sneak dice on the weapon meet DR once with it": (
        fighter(longsword(extra=[sheets.part("2d6", "precision")])),
        {"dr": [resist(10)]},
        {"d20": [7], "d6": [3, 4]},
        4 + 4 + 7 - 10,
    ),
    "a bow uses Dexterity and adds no Strength": (fighter(sheets.longbow()), {}, {"d20": [11]}, 5),
    "a touch attack meets touch AC": (fighter(longsword(touch=True)), {}, {"d20": [2]}, 12),
}


@pytest.mark.parametrize(("sheet", "defences", "dice", "lost"), HITS.values(), ids=HITS)
def test_what_a_hit_takes(duel, sheet, defences, dice, lost):
    t = duel(sheet, ogre(**TOUGH, **defences))
    t.swing(*dice["d20"], **{die: faces for die, faces in dice.items() if die != "d20"})
    assert 200 - t.hp(t.ogre) == lost


def test_the_card_says_why_less_lands_and_temporary_points_go_first(duel):
    t = duel(ogre=ogre(dr=[resist(5)], temp=3))
    key = t.swing(15)
    assert (t.hp(t.ogre), t.hp(t.ogre, "temp")) == (26, 0)
    expect(t.game.card(t.gm, key)).to_contain_text("7 lands")
    expect(t.game.card(t.gm, key)).to_contain_text("DR 5/—")


def test_a_greataxe_that_threatens_only_on_its_first_roll_is_times_three(duel):
    t = duel(fighter(sheets.greataxe()), ogre(**TOUGH))
    key = t.full_attack(20, 1, 12)
    assert t.results(key) == ["Critical", "Hit"]
    assert 200 - t.hp(t.ogre) == (12 * 3 + 6) + (6 + 6)


def test_power_attack_is_a_flat_bonus(duel):
    t = duel(fighter(longsword(), sheets.feat("Power Attack")), ogre(**TOUGH))
    t.game.resolved(play.open_dialog(t.player, t.fighter).set("power-attack").single([9]))
    assert 200 - t.hp(t.ogre) == 4 + 4 + 4


def test_two_weapons_and_natural_attacks_each_use_their_own_dice(duel):
    claws = sheets.natural("Claw", "1d4", count=2, primary=False)
    t = duel(fighter(longsword(), sheets.weapon("Dagger", "1d4", held="oh"), claws), ogre(**TOUGH))
    t.swing(7, item="Longsword")
    t.swing(7, item="Dagger")
    t.full_attack(12, 13, item="Claw")
    assert 200 - t.hp(t.ogre) == (4 + 4) + (2 + 2) + (2 + 2) + (3 + 2)


def test_manyshots_arrows_share_the_margin_and_meet_dr_separately(duel):
    archer = fighter(sheets.longbow(), sheets.feat("Manyshot"))
    t = duel(archer, ogre(dr=[resist(2)], **TOUGH))
    dialog = play.open_dialog(t.player, t.fighter).set("manyshot")
    key = t.game.resolved(dialog.full({"d20": [12, 2]}))
    assert t.results(key) == ["Hit", "Miss"]
    assert 200 - t.hp(t.ogre) == 2 * (4 + 2 - 2)


def test_a_threat_range_widened_at_roll_time_is_honoured(duel):
    t = duel(ogre=ogre(**TOUGH))
    t.player.run(
        "() => { Hooks.on('pf1PreAttackRoll', (_action, _config, _data, options) =>"
        " { options.critical = 15; }); }"
    )
    assert t.results(t.swing(15, 1)) == ["Critical"]


@pytest.mark.parametrize(
    ("sheet", "d20", "nonlethal"),
    [(fighter(sheets.sap()), 7, 3 + 4), (fighter(strength=1, bab=20), 2, 1)],
    ids=["a sap", "damage raised to 1"],
)
def test_nonlethal_damage(duel, sheet, d20, nonlethal):
    t = duel(sheet)
    t.swing(d20)
    assert (t.hp(t.ogre), t.hp(t.ogre, "nonlethal")) == (30, nonlethal)


def test_with_base_damage_off_the_systems_dice_and_confirmation_count(duel):
    t = duel(ogre=ogre(**TOUGH))
    t.game.configure(base_damage=False)
    key = t.full_attack(19, 10, 19, 2, d8=[3, 5, 2, 8])
    assert t.results(key) == ["Critical", "Hit"]
    assert 200 - t.hp(t.ogre) == (3 + 4 + 5 + 4) + (2 + 4)


def test_the_stock_sneak_attack_joins_the_hit_and_is_undone_with_it(duel):
    t = duel(fighter(longsword(), *sheets.rogue(3), bab=4), ogre(dr=[resist(10)], **TOUGH))
    t.server.dice(2, 5)
    dialog = play.open_dialog(t.player, t.fighter, "Longsword")
    dialog.form.get_by_role("button", name="Sneak 2d6").click()
    key = t.game.resolved(dialog.single([7]))
    assert 200 - t.hp(t.ogre) == 4 + 4 + 7 - 10

    t.game.click(key, "Sneak")
    assert t.hp(t.ogre) == 200
    t.game.click(key, "Sneak")
    assert 200 - t.hp(t.ogre) == 5
    t.game.click(key, "Undo")
    assert t.hp(t.ogre) == 200


@pytest.mark.parametrize(
    ("setting", "value", "why"),
    [
        (
            "pf1.healthConfig",
            {"variants": {"npc": {"useWoundsAndVigor": True}}},
            "Wounds and Vigor",
        ),
        ("pf1.critConfirm", False, "armour as damage reduction"),
    ],
)
def test_a_variant_that_heft_does_not_model_is_handed_back(duel, setting, value, why):
    t = duel(prepare=lambda table: table.world.set_setting(setting, value))
    key = play.open_dialog(t.player, t.fighter).single([19])
    expect(t.player.message(key)).to_contain_text(why)
    expect(play.damage_link(t.gm, key)).to_have_count(1)
    assert t.hp(t.ogre) == 30
    assert len(t.world.messages) == 1


def test_spells_manoeuvres_nets_and_bombs_are_left_untouched(duel):
    throw = sheets.action("1d6", ["fire"], kind="twak", count=1, save={"type": "ref"})
    bomb = sheets.feat("Bomb", subType="classFeat", actions=[throw])
    t = duel(fighter(sheets.ray(), sheets.trip(), sheets.net(), bomb))
    for name in ("Scorching Ray", "Trip", "Net", "Bomb"):
        play.attack(t.player, t.fighter, name, dice={"d20": [15]})
    t.game.settle()
    assert ["heft" in message["flags"] for message in t.world.messages] == [False] * 4
    assert t.hp(t.ogre) == 30


def test_every_sample_weapon_is_read_with_its_own_dice(duel):
    weapons = json.loads(shared_text("data/pf1-samples.json"))["weapons"]
    t = duel(fighter(*weapons), ogre(hp=5000, ac=10))
    caps = {}
    for weapon in weapons:
        key = play.attack(t.player, t.fighter, weapon["name"], dice={"d20": [15, 15, 15, 15]})
        t.game.settle()
        if key and t.game.claim(key) == "owned":
            weapon_row = t.game.card(t.gm, key).locator("dd", has_text="cap").first
            caps[weapon["name"]] = int(weapon_row.text_content().split("cap")[1])
    printed = {"Longsword": 8, "Greatsword": 12, "Scythe": 8, "Dagger": 4, "Shuriken": 2, "Whip": 3}
    assert printed.items() <= caps.items()
    assert {weapon["name"] for weapon in weapons} - caps.keys() == {"Net", "Snag Net", "Lasso"}


def test_bonuses_and_extra_dice_go_by_their_own_names(duel):
    choices = [
        sheets.conditional("Frost", "1d6", "cold", default=False),
        sheets.conditional("Flaming", "1d6", "fire"),
        sheets.conditional("Favored Enemy", "2", "untyped", critical="normal"),
    ]
    sword = longsword(enh=1)
    extra = [*sheets.VITAL_STRIKE["extra"], sheets.part("1d6", "acid")]
    second = sheets.action(name="Vital Strike", conditionals=choices, extra=extra, count=1)
    sword["system"]["actions"].append(second)
    t = duel(fighter(sword), ogre(**TOUGH))
    key = t.game.resolved(
        play.attack(t.player, t.fighter, action="Vital Strike", dice={"d20": [15]})
    )
    stamp = next(one for one in t.world.messages if one["_id"] == key)["flags"]["heft"]["stamp"]
    damage = read_attack(stamp["attack"]).swings[0].attack.damage
    assert [extra.label for extra in damage.extras] == ["Vital Strike", "acid", "Flaming (fire)"]
    assert dict(damage.named_bonuses) == {"Enhancement Bonus": 1, "Strength": 4, "Favored Enemy": 2}
