"""The examples of docs/macros.md, and what a player's script can neither do nor learn."""

from playwright.sync_api import expect

from tests.browser.macros import EXAMPLES, call, hooks_called, listen, run_example
from tests.browser.pf1.test_spells import caster
from tests.foundry.systems.pf1 import play, sheets

HOOKS = ["heft.attackLanded", "heft.attackChanged"]
NAME_HIDDEN = 0
MISBEHAVE = """() => {
  Hooks.once("heft.attackLanded", () => { throw new Error("A broken macro"); });
  Hooks.on("heft.attackLanded", () => new Promise(() => {}));
}"""
SPOIL_THE_COPIES = """async (token) => {
  const { api } = game.modules.get("heft");
  api.declare(token).cover = 4;
  api.stakes(token)[0].bonus = 99;
  return api.mark(token, { images: Number("three") }).catch(({ message }) => message);
}"""
CALL_AT_INIT = """Hooks.once("init", () => {
  game.modules.get("heft").api.mark().catch(({ message }) => { window.atInit = message; });
});"""
ASK_FOR_THE_RESULT = """async (key) => {
  const { askLeaseHolder } = await import("/modules/heft/module/foundry/relay.js");
  return (await askLeaseHolder({ action: "result", key, player: false })).result;
}"""


def with_another_module(route):
    response = route.fetch()
    return {"response": response, "body": response.text() + CALL_AT_INIT}


def texts(tab):
    return [one["text"] for one in tab.notifications]


def test_the_manuals_examples_work_for_a_gm_and_for_a_player(duel):
    assert list(EXAMPLES) == ["declare", "declareLasting", "stakes", "mark", "Errors", *HOOKS]
    t = duel(sheets.fighter(weight="200 lb"), sheets.ogre(hp=9))
    t.gm.run(MISBEHAVE)
    for tab, token, most in (
        (t.gm, t.ogre, "100%: +10 damage, -8 AC, DC 15"),
        (t.player, t.fighter, "100%: +2 damage, -8 AC, DC 15"),
    ):
        assert run_example(tab, "Errors") == ["Select a token first."]
        tab.select(token)
        assert run_example(tab, "Errors") == ["This creature's token HUD does not offer “sneak”."]
        assert run_example(tab, "stakes")[-1] == most
        hud = tab.open_hud(token)
        run_example(tab, "declare")
        expect(hud.locator("[aria-pressed=true]")).to_have_text("100%")
        expect(tab.page.locator("#heft-reminders")).to_contain_text("Cover +2")
        tab.dice(d4=[2])
        assert run_example(tab, "mark") == ["3 mirror images"]
        for hook in HOOKS:
            run_example(tab, hook)
    assert call(t.gm, "mark", t.ogre, {"images": None})["images"] is None

    # 9 + 10 just meets AC 17 with cover: a base of 4, +4 for Strength and +2 for the weight.
    key = t.game.resolved(play.attack(t.player, t.fighter, dice={"d20": [9, 9]}))
    assert t.hp(t.ogre) == 9 - 10
    t.game.type(key, "damage", 15)
    t.game.click(key, "Undo")
    t.game.click(key, "Undo")
    expected = ["Ogre is down.", "The attack now deals 15."]
    expected += ["The attack now deals 10.", "The attack is undone."]
    for tab in (t.gm, t.player):
        t.world.until(lambda tab=tab: expected[-1] in texts(tab))
        assert texts(tab)[-4:] == expected
    assert ["A broken macro" in error for error in t.world.take_errors()] == [True]


def test_a_script_makes_the_declarations_that_last(duel):
    smite = sheets.feat("Smite Evil", subType="classFeat")
    spear = sheets.weapon("Spear", enh=1, system={"properties": {"brc": True}})
    paladin = sheets.fighter(sheets.longbow(), spear, sheets.weapon("Lance"), smite, bab=5)
    t = duel(paladin, sheets.ogre(hp=200, dr=[sheets.resist(10, "alchemicalSilver")]))
    t.player.select(t.fighter)

    def declare(**values):
        return call(t.player, "declareLasting", t.fighter, values)

    def shoot():
        before = t.hp(t.ogre)
        t.game.resolved(play.attack(t.player, t.fighter, "Longbow", dice={"d20": [15]}))
        return before - t.hp(t.ogre)

    # The arrow deals 8, which only silver or a smite gets past the damage reduction.
    run_example(t.player, "declareLasting")
    assert len(declare(weapon="Longbow", material=None)["smite"]) == 1
    assert shoot() == 8
    assert declare(smite=False)["smite"] == []
    assert shoot() == 0
    run_example(t.player, "declareLasting")
    declare(smite=False)
    assert shoot() == 8

    t.player.target()
    assert declare(mounted=True, smite=True) == "invalid: Target the foe to smite first."
    assert declare()["mounted"] is False
    now = declare(mounted=True, weapon="Spear", ghost_touch=True)
    assert now["mounted"]
    assert {one["name"]: (one["material"], one["ghost_touch"]) for one in now["weapons"]} == {
        "Longbow": ("silver", False),
        "Spear": (None, True),
        "Lance": (None, False),
    }

    assert call(t.player, "declare", t.fighter, {"readied": True})["purpose"] == "ordinary"
    tripping = call(t.player, "declare", t.fighter, {"purpose": "trip", "readied": False})
    assert (tripping["purpose"], tripping["readied"]) == ("trip", False)


def test_a_players_script_is_refused_what_their_hud_lacks_and_loses_nothing(duel):
    t = duel(sheets.fighter(weight="200 lb"))
    gone = t.add_ogre((2, 2))
    call(t.gm, "mark", t.fighter, {"crit_immune": True, "images": 2})
    declared = call(t.player, "declare", t.fighter, {"commit": 100, "purpose": "trip"})
    stakes, marks = call(t.player, "stakes", t.fighter), call(t.player, "mark", t.fighter)
    assert (marks["images"], "crit_immune" in marks) == (2, False)

    for name in ("declare", "declareLasting", "stakes", "mark"):
        assert call(t.player, name, t.ogre) == "not_owner: You do not own that token."
    for name, values, refusal in (
        ("declare", {"cover": 4, "commit": 75}, "invalid: “commit” must be one of: 0, 50, 100."),
        ("declare", {"cover": "2"}, "invalid: “cover” must be one of: 0, 2, 4."),
        ("declare", {"comit": 50}, "invalid: A declaration has no “comit”. Its fields are: commit"),
        ("declare", 100, "invalid: Heft needs an object"),
        ("declare", {"brace": "lean"}, "not_offered: This creature's token HUD does not offer"),
        ("declare", {"readied": True}, "not_offered: This creature's token HUD does not offer"),
        ("declareLasting", {"smite": True}, "not_offered: This creature's token HUD does not"),
        ("declareLasting", {"mounted": True}, "not_offered: This creature's token HUD does not"),
        ("declareLasting", {"material": "silver"}, "invalid: “weapon” must be the name or id"),
        ("declareLasting", {"weapon": "Longsword", "material": "silver"}, "not_offered"),
        ("mark", {"images": 5, "crit_immune": None}, "not_offered: Only the GM can set"),
        ("mark", {"marked_miss_chance": 100}, "invalid: “marked_miss_chance” can be 20, 50"),
    ):
        assert call(t.player, name, t.fighter, values).startswith(refusal)
    assert call(t.player, "stakes", "Fighter") == "no_token: Heft needs a Token or a TokenDocument."
    assert "was given no value" in t.player.run(SPOIL_THE_COPIES, t.fighter)
    now = [call(t.player, name, t.fighter) for name in ("declare", "stakes", "mark")]
    assert now == [declared, stakes, marks]
    changed = call(t.player, "declare", t.fighter, {"coup_de_grace": True, "commit": None})
    assert changed == declared | {"coup_de_grace": True, "purpose": None, "commit": 0}

    # The HUD stays open into a new turn, which clears what was declared.
    hud = t.player.open_hud(t.fighter)
    t.turn()
    hud.get_by_role("button", name="50%").click()
    assert call(t.player, "declare", t.fighter) == declared | {"commit": 50, "purpose": None}

    delete = """async (token) => {
      await token.delete();
      return game.modules.get("heft").api.mark(token).catch(({ code }) => code);
    }"""
    assert t.gm.run(delete, gone) == "no_token"
    t.server.stop()
    t.world.until(lambda: str(call(t.player, "stakes", t.fighter)).startswith("away: Heft is away"))


def test_a_hook_tells_each_user_only_what_their_own_card_shows(duel):
    ogre = sheets.ogre(hp=200, dr=[sheets.resist(5, "alchemicalSilver")])
    t = duel(ogre=ogre, prepare=lambda table: table.world.add_user("other"))
    t.world.update(t.ogre, {"displayName": NAME_HIDDEN})
    other = t.world.open("other")
    listen(t.gm, t.player, other)

    def attack(mode=None):
        # 15 + 10 deals the longsword's 8 + 4, of which 7 lands. The second attack misses.
        return t.game.resolved(play.attack(t.player, t.fighter, dice={"d20": [15, 2]}, mode=mode))

    public, private, blind = attack(), attack("gmroll"), attack("blindroll")
    t.game.configure(secrecy="words", hold="always")
    held = attack()
    asked = [other.run(ASK_FOR_THE_RESULT, key) for key in (private, blind, held, public)]
    assert asked[:3] == [None] * 3
    assert asked[3]["attacks"][0]["damage"] == 12
    t.game.click(held, "Approve")
    # Only the first of these changes the players' card, which it marks as a ruling.
    t.game.type(held, "damage", 20)
    t.game.type(held, "damage", 21)
    t.game.click(public, "Undo")

    def heard(tab, last=f"id === '{public}' && event === 'Changed'"):
        calls = hooks_called(tab, last)
        return [(one["event"], one["id"], one["attacks"][0]["damage"]) for one in calls]

    undone = ("Changed", public, None)
    landed = [("Landed", key, 7) for key in (public, private, blind, held)]
    assert heard(t.gm) == [*landed, ("Changed", held, 20), ("Changed", held, 21), undone]
    in_words = [("Landed", held, None), ("Changed", held, None), undone]
    assert heard(t.player) == [("Landed", public, 12), ("Landed", private, 12), *in_words]
    assert heard(other) == [("Landed", public, 12), *in_words]
    names = [hooks_called(tab, "true")[0]["attacks"][0]["target"]["name"] for tab in (t.gm, other)]
    assert names == ["Ogre", None]

    other.page.route("**/module/heft.js", lambda route: route.fulfill(**with_another_module(route)))
    other.reload()
    assert other.run("() => atInit") == "Heft has not started in this world."
    listen(other)
    t.game.click(public, "Redo")
    assert heard(other) == [("Changed", public, 12)]


def test_a_spell_lands_at_the_gms_answer_and_only_once(duel):
    t = duel(caster("Inflict Light Wounds"), sheets.ogre(hp=60))
    t.game.configure(spells="rolled")
    listen(t.gm, t.player)
    dice = {"d20": [15], "d8": [7]}
    key = t.game.resolved(play.attack(t.player, t.fighter, "Inflict Light Wounds", dice=dice))
    assert t.player.run(ASK_FOR_THE_RESULT, key) is None
    for answer in ("Takes it: 12", "Half: 6"):
        t.game.click(key, answer)
        t.game.click(key, "Undo")
    # It waits again, so the players have no card from which to learn that it is undone.
    t.game.click(key, "Undo")
    assert t.player.run(ASK_FOR_THE_RESULT, key) is None
    miss = t.game.resolved(
        play.attack(t.player, t.fighter, "Inflict Light Wounds", dice={"d20": [2]})
    )

    def heard(tab):
        *calls, _miss = hooks_called(tab, f"id === '{miss}'")
        return [(one["event"], one["undone"], one["attacks"][0]["damage"]) for one in calls]

    assert heard(t.gm) == [("Landed", False, 12), ("Changed", False, 6), ("Changed", True, None)]
    assert [(event, undone) for event, undone, _ in heard(t.player)] == [
        ("Landed", False),
        ("Changed", False),
    ]
