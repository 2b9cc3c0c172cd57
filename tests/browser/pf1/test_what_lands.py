"""Defences and conditions, from real rolls to hit points, with no click from the GM.

The fighter has +9 to hit and +4 damage, so a natural 18 with a longsword deals 8 + 4.
"""

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.systems.pf1.sheets import fighter, longsword, ogre, part, resist, weapon

TOUGH = {"hp": 500}
# AC 30, and 26 when it is flat-footed.
NIMBLE = {"ac": 30, "dex": 18, **TOUGH}


def test_defences(among):
    def armed(stock):
        named = [part("1d4", "Strength"), part("2", "Bleed"), part("1d4", "Con drain")]
        return fighter(
            longsword(),
            weapon("Magic Sword", enh=1),
            weapon("Flaming Sword", **sheets.FLAMING),
            weapon("Leech", extra=[*named, part("1d6", "nonlethal")]),
            stock("Greatsword", proficient=True),
            weapon("Sap", nonlethal=True),
            bab=5,
        )

    t = among(
        armed,
        lambda stock: {
            "Wraith": ogre(stock("Undead"), stock("Incorporeal"), creatureTypes=[], **TOUGH),
            "Wasps": stock("Wasp Swarm"),
            "Mummy": ogre(dv=["fire"], **TOUGH),
            "Barbarian": ogre(dr=[resist(5, "magic"), resist(5)], **TOUGH),
            "Imp": ogre(dr={"value": [], "custom": "5/good or silver"}, di=["fire"], **TOUGH),
            "Formula": ogre(dr=[resist("floor(@attributes.bab.total / 2) + 2")], **TOUGH),
            "Statue": ogre(hardness=8, eres=[resist(5, "fire")], **TOUGH),
            "Goblin": stock("Goblin"),
            "Guard": ogre(hp=10),
            "Skeleton": stock("Human Skeleton"),
        },
    )
    flames = {"dice": {"d6": [6]}}
    assert t.lands("Longsword", "Wraith", 18) == 0
    assert t.lands("Magic Sword", "Wraith", 18) == 13 // 2
    assert t.lands("Greatsword", "Wasps", 18) == 0
    assert t.lands("Flaming Sword", "Mummy", 18, **flames) == 12 + 9
    assert t.lands("Longsword", "Barbarian", 18) == 12 - 5
    assert t.lands("Flaming Sword", "Imp", 18, **flames) == 12 - 5
    assert t.lands("Longsword", "Formula", 18) == 12 - 3
    assert t.lands("Flaming Sword", "Statue", 18, **flames) == 12 + (6 - 5) - 8

    assert t.lands("Leech", "Mummy", 18, dice={"d4": [3, 4], "d6": [5]}) == 12
    assert t.hit_points("Mummy")["nonlethal"] == 5
    named = "To apply by hand: 3 Strength damage, 2 bleed, 4 Constitution drain."
    expect(t.gm_reads()).to_contain_text(named)

    # Nonlethal damage past its maximum is lethal.
    assert t.lands("Sap", "Guard", 18) == 12 - 10
    assert "unconscious" in play.conditions(t.gm, t.tokens["Guard"])
    t.game.click(t.last, "Undo")
    assert "unconscious" not in play.conditions(t.gm, t.tokens["Guard"])

    assert t.lands("Greatsword", "Goblin", 20, 20) == 12 * 2 + 6
    assert t.lands("Longsword", "Skeleton", 18) == 12 - 5
    for foe in ("Goblin", "Skeleton"):
        assert "dead" in play.conditions(t.gm, t.tokens[foe])


def test_what_gets_through_a_vampires_damage_reduction(among):
    def armed(stock):
        return fighter(
            sheets.longbow(enh=3),
            stock("Musket", proficient=True, enh=1),
            stock("Silver Firearm Bullet", "Silberkugel", quantity=9),
            longsword(count=1),
            weapon("Dagger", "1d4", count=1),
            sheets.feat("Clustered Shots"),
            sheets.feat("Weapon Focus (Longsword)"),
            stock("Penetrating Strike"),
            sheets.feat("Smite Evil", subType="classFeat"),
            dex=22,
        )

    dr = [resist(10, "magic", "alchemicalSilver", both=True)]
    t = among(armed, lambda stock: {"Vampire": ogre(dr=dr, alignment="ce", ac=10, **TOUGH)})
    # A +3 bow makes its arrows magic, but not silver.
    assert t.lands("Longbow", "Vampire", 18, 18) == 2 * (8 + 3) - 10
    assert t.lands("Musket", "Vampire", 18, 18) == 2 * (12 + 1)
    assert t.lands("Longsword", "Vampire", 18) == 12 - 5
    assert t.lands("Dagger", "Vampire", 18) == 0

    def smite(dialog):
        dialog.form.get_by_role("button", name="Smite").click()

    assert t.lands("Dagger", "Vampire", 18, clicks=smite) == 4 + 4


def test_the_unseen_and_the_helpless(among):
    def hidden(stock):
        return fighter(longsword(), stock("Invisibility, Greater"), bab=5)

    haste = sheets.buff("Haste", bonus_type="dodge", ac=1)
    t = among(
        hidden,
        lambda stock: {
            "Guard": ogre(**NIMBLE),
            "Seer": ogre(stock("See Invisibility", active=True), **NIMBLE),
            "Stalker": ogre(stock("Invisibility, Greater"), **TOUGH),
            "Ogre": ogre(**TOUGH),
            "Barbarian": ogre(sheets.feat("Uncanny Dodge"), haste, **NIMBLE),
        },
    )
    t.buff(t.fighter, "Invisibility, Greater")
    # 15 + 9 + 2 just meets the flat-footed 26.
    assert [t.lands("Longsword", foe, 15) for foe in ("Guard", "Seer")] == [4 + 4, 0]
    t.buff(t.fighter, "Invisibility, Greater", False)

    t.buff(t.tokens["Stalker"], "Invisibility, Greater")
    assert [t.lands("Longsword", "Stalker", 18, heft=[die]) for die in (50, 51)] == [0, 12]
    t.condition(t.fighter, "blind")
    assert [t.lands("Longsword", "Ogre", 18, heft=[die]) for die in (50, 51)] == [0, 12]
    t.condition(t.fighter, "blind", False)

    # The system takes Dexterity and Haste's dodge bonus from the flat-footed, uncanny or not.
    t.condition(t.tokens["Barbarian"], "flatFooted")
    assert t.lands("Longsword", "Barbarian", 19) == 0
    expect(t.gm_reads()).to_contain_text("31 AC")

    # 26, with −5 for no Dexterity and −4 in melee, is 17.
    t.condition(t.tokens["Guard"], "helpless")
    assert t.lands("Longsword", "Guard", 8) == 4 + 4

    def coup_de_grace(dialog):
        dialog.form.get_by_label("Kind of attack").select_option("coup_de_grace")

    assert t.lands("Longsword", "Guard", 1, clicks=coup_de_grace) == 8 * 2 + 4
    expect(t.gm_reads()).to_contain_text("DC 30")


def test_a_rogue_in_a_translated_world(among):
    def rogue(stock):
        return fighter(
            weapon("Schwert", count=1),
            weapon("Dolch", "1d4", held="oh", count=1),
            stock("Lance", "Lanze", proficient=True),
            sheets.rogue(3)[0],
            stock("Sneak Attack", "Hinterhältiger Angriff", **{"class": "rogue"}),
            stock("Precise Strike", "Präziser Schlag", subType="classFeat"),
            stock("Spirited Charge", "Beherzter Sturmangriff"),
            stock("Power Attack", "Heftiger Angriff"),
            sheets.feat("Thrown Weight"),
            bab=3,
        )

    blur = sheets.buff("Verschwimmen") | {"flags": {"babele": {"originalName": "Blur"}}}
    t = among(
        rogue,
        lambda stock: {
            "Oger": ogre(**TOUGH),
            "Magier": ogre(blur, **TOUGH),
            "Ratten": ogre(stock("Swarm traits", "Schwarmmerkmale"), size="tiny", **TOUGH),
        },
    )
    sneak = {"heft": [2, 5], "flanking": True}
    assert t.lands("Schwert", "Oger", 18) == 12
    assert t.lands("Schwert", "Oger", 18, **sneak) == 12 + 7
    assert t.lands("Dolch", "Oger", 18, **sneak) == 4 + 2 + 7
    assert t.lands("Schwert", "Magier", 18, heft=[100, 2, 5], flanking=True) == 12
    assert t.lands("Schwert", "Ratten", 18) == 12 // 2

    def ride(dialog):
        # The feat halves the penalty, but only beside Power Attack.
        expect(dialog.form.locator(".heft-stakes").last).to_contain_text("−4 AC")
        dialog.set("charge").form.get_by_role("button", name="Mounted").click()

    assert t.lands("Lanze", "Oger", 18, clicks=ride) == 3 * (8 + 6)
    t.condition(t.tokens["Oger"], "flatFooted")
    assert t.lands("Schwert", "Oger", 18, heft=[2, 5]) == 12 + 7


def test_a_stoneskin_wears_away_and_helpless_comes_off_whole(among):
    skin = sheets.buff("Stoneskin")
    skin["system"]["uses"] = {"per": "charges", "value": 14, "maxFormula": "70"}
    # With these two, AC 33.
    spells = (
        sheets.buff("Grace", bonus_type="enh", dex=4),
        sheets.buff("Haste", bonus_type="dodge", ac=1),
    )
    t = among(
        lambda stock: fighter(longsword(), bab=5),
        lambda stock: {"Wizard": ogre(skin, **TOUGH), "Guard": ogre(*spells, **NIMBLE)},
    )
    ward = """(token) => {
        const { active, uses } = token.actor.items.getName("Stoneskin").system;
        return [active, uses.value];
    }"""
    assert [t.lands("Longsword", "Wizard", 18) for _ in range(2)] == [12 - 10, 12 - 4]
    assert t.gm.run(ward, t.tokens["Wizard"]) == [False, 0]
    t.game.click(t.last, "Undo")
    assert t.gm.run(ward, t.tokens["Wizard"]) == [True, 4]

    t.condition(t.tokens["Guard"], "helpless")
    assert t.lands("Longsword", "Guard", 8) == 4 + 4
    t.game.click(t.last, "helpless")
    expect(t.gm_reads()).to_contain_text("33 AC")
