"""Nothing counts twice beside the popular automation modules.

Roll Bonuses is run itself. Of the others, the tests write the flags and markup that they write.
"""

import pytest
from playwright.sync_api import expect

from tests.foundry.systems.pf1 import sheets
from tests.foundry.systems.pf1.sheets import fighter, longsword, ogre, part, resist

SUITE = "nevelas-automation-suite"
ROLL_BONUSES = "ckl-roll-bonuses"
TOUGH = {"hp": 500}
SUITE_ROLLS = """(token, result) => { Hooks.once("pf1CreateActionUse", (use) => {
  let data;
  const operations = { one: { attackIndex: 0, targetTokenUuid: token.uuid, result } };
  const flags = { "nevelas-automation-suite": { mirrorImage: { operations } } };
  Object.defineProperty(use.shared, "chatData", {
    get: () => data,
    set: (given) => { data = Object.assign(given, { flags }); },
  });
}); }"""
SUITE_FOOTNOTE = """() => { Hooks.once("preCreateChatMessage", (message) => {
  const note = '<span data-nas-concealment-footnote="total">Concealment 3 - Miss</span>';
  message.updateSource({ content: message.content + note });
}); }"""

# Roll Bonuses builds a multiplier with Foundry's formula parser. This one does for a plain sum.
PARSER = """() => {
  const term = (formula) => ({ class: "Term", formula });
  const add = (left, right) => ({ class: "Node", operator: "+", operands: [left, right] });
  foundry.dice.RollGrammar = { parse: (formula) => formula.split(" + ").map(term).reduce(add) };
}"""


def test_an_invisibility_buffs_own_bonus_sneak_dice_in_the_roll_and_the_suites_rolls(among):
    def rogue(stock):
        built_in = sheets.weapon("Rogue's Sword", extra=[part("2d6[Sneak Attack]", "precision")])
        invisibility = sheets.buff("Invisibility", active=False, attack=2)
        return fighter(longsword(), built_in, invisibility, *sheets.rogue(3), bab=3)

    images = sheets.buff("Mirror Image") | {"flags": {SUITE: {"mirrorImage": {"images": 3}}}}
    fog = {
        "name": "Fog",
        "statuses": ["concealed"],
        "flags": {SUITE: {"concealedVariant": "total"}},
    }
    t = among(
        rogue,
        lambda stock: {
            "Knight": ogre(ac=27, di=["precision"], **TOUGH),
            "Ogre": ogre(**TOUGH),
            "Wizard": ogre(images, **TOUGH),
            "Lurker": ogre(**TOUGH) | {"effects": [fog]},
        },
    )
    # 16 + 9 + 2 just meets AC 27.
    t.buff(t.fighter, "Invisibility")
    assert t.lands("Longsword", "Knight", 16) == 4 + 4
    t.buff(t.fighter, "Invisibility", False)

    sneak = {"dice": {"d6": [1, 2]}, "heft": [6, 6], "flanking": True}
    assert t.lands("Rogue's Sword", "Ogre", 18, **sneak) == 12 + 3

    # Whichever face Heft's own die showed, it would go against one of these results.
    for result, lands in (("imageHit", 0), ("realTarget", 12)):
        for face in (1, 4):
            t.player.run(SUITE_ROLLS, t.tokens["Wizard"], result)
            assert t.lands("Longsword", "Wizard", 18, heft=[face]) == lands

    t.player.run(SUITE_FOOTNOTE)
    assert t.lands("Longsword", "Lurker", 18, heft=[50]) == 0
    expect(t.player.message(t.last)).not_to_contain_text("Concealment 3")


@pytest.mark.real_only("Roll Bonuses wraps far more of the system than is imitated")
def test_roll_bonuses_bane_lance_and_magic_arrows(among):
    def armed(stock):
        bane = {"flags": {"boolean": {"bonus_bane": True, "target_self": True}}}
        sword = longsword(enh=1, system=bane)
        sword["flags"] = {ROLL_BONUSES: {"bonus_bane-creature-subtype": ["giant"]}}
        arrows = sheets.arrows(9) | {"flags": {ROLL_BONUSES: {"ammo-enhancement": "3"}}}
        bow = sheets.longbow(ammo={"type": "arrow"})
        # The stock lance has reach, and Roll Bonuses refuses it a foe who is adjacent.
        lance = sheets.weapon("Lance", held="2h", system={"baseTypes": ["Lance"]})
        return fighter(sword, lance, bow, arrows, bab=5)

    t = among(
        armed,
        lambda stock: {"Werewolf": ogre(dr=[resist(5, "alchemicalSilver")], **TOUGH)},
        modules=["lib-wrapper", ROLL_BONUSES],
    )
    # It tries its 2d6 before rolling them in earnest.
    assert t.lands("Longsword", "Werewolf", 18, dice={"d6": [3] * 8}) == 8 + 4 + 3 + (3 + 3)
    assert t.lands("Longbow", "Werewolf", 18) == 8 + 3

    def ride_by_both(dialog):
        dialog.set("charge")
        dialog.form.get_by_role("button", name="Mounted").click()
        dialog.form.locator('[name="global-bonus_damage-multiplier-mounted"]').check()

    t.player.run(PARSER)
    lands = t.lands("Lance", "Werewolf", 18, dice={"d8": [1] * 8}, clicks=ride_by_both)
    assert lands == 2 * (8 + 6) - 5
