"""The stand-in is strict where Foundry is. No module is loaded here unless a test writes one."""

import functools
import json

import pytest
from playwright.sync_api import Error

from tests.foundry.world import GAMEMASTER

GENERATIONS = pytest.mark.parametrize("generation", [12, 13, 14])
RECORD = """(...hooks) => {
    window.heard = [];
    for (const hook of hooks) Hooks.on(hook, () => heard.push(hook));
}"""


@pytest.fixture
def bare(foundry):
    return functools.partial(foundry, module=False)


def test_an_unmodelled_api_is_an_error_even_when_caught(bare):
    world = bare()
    world.open("gm").run("() => { try { game.user.hotbar } catch {} }")
    [error] = world.take_errors()
    assert "User.hotbar is not modelled" in error


def test_a_write_needs_ownership_and_is_heard_by_everyone(bare):
    world = bare()
    fighter = world.add_actor("Fighter", owner="player", system={"hp": 9, "ac": 15})
    ogre = world.add_actor("Ogre")
    gm, player = world.open("gm"), world.open("player")
    for tab in (gm, player):
        tab.run(RECORD, "preUpdateActor", "updateActor")
    player.run("() => Hooks.once('preUpdateActor', (_, c) => { c['flags.world.seen'] = 1 })")
    player.run("(a) => a.update({'system.hp': 4, 'system.ac': 15, unknown: 1})", fighter)
    world.settle()
    assert world.writes[-1].data == [
        {"_id": fighter.id, "system": {"hp": 4}, "flags": {"world": {"seen": 1}}}
    ]
    assert player.run("() => heard") == ["preUpdateActor", "updateActor"]
    assert gm.run("() => heard") == ["updateActor"]
    with pytest.raises(Error, match="lacks permission"):
        player.run("(a) => a.update({name: 'Mine'})", ogre)
    with pytest.raises(Error, match="lacks permission"):
        player.run("(user) => ChatMessage.create({author: user.id})", world.users["gm"])


@GENERATIONS
def test_unlinked_tokens_share_an_actor_id_and_nothing_else(bare, generation):
    world = bare(generation=generation)
    ogre = world.add_actor("Ogre", system={"hp": 30}, items=[{"name": "Club"}])
    first, second = world.add_token(ogre), world.add_token(ogre)
    gm = world.open("gm")
    gm.run(
        """async ({actor}) => {
            await actor.update({"system.hp": 7, "flags.world": {kept: 1, gone: 2}});
            await actor.unsetFlag("world", "gone");
            await actor.toggleStatusEffect("prone", {active: true});
            await actor.items.getName("Club").delete();
        }""",
        first,
    )
    read = "({actor: a}) => [a.id, a.system.hp, a.statuses, a.items.size, a.flags]"
    assert gm.run(read, first) == [ogre.id, 7, ["prone"], 0, {"world": {"kept": 1}}]
    assert gm.run(read, second) == [ogre.id, 30, [], 1, {}]
    assert world.stored_actor(first)["items"] == []
    assert world.stored(ogre)["system"] == {"hp": 30}


@GENERATIONS
def test_chat_is_sent_to_all_and_drawn_for_its_readers(bare, generation):
    world = bare(generation=generation)
    gm, player = world.open("gm"), world.open("player")
    secret = world.create(
        "ChatMessage", {"content": "&#91;[1d20]] @UUID[Actor.x]", "whisper": [world.users["gm"].id]}
    )
    mode = {"messageMode": "blind"} if generation == 14 else {"rollMode": "blindroll"}
    player.dice(3, 17)
    player.run("(mode) => new Roll('2d20kh + (2)[Luck]').toMessage({}, mode)", mode)
    world.settle()
    assert player.run("() => game.messages.size") == 2
    assert player.chat.locator(".dice-total").all_inner_texts() == ["?"]
    assert player.chat.count() == 1
    assert gm.chat.locator(".dice-total").inner_text() == "19"
    assert json.loads(world.messages[1]["rolls"][0])["terms"][0]["results"][0]["discarded"]
    world.update(secret, {"whisper": []})
    world.settle()
    assert player.chat.first.locator(".inline-roll, .content-link").count() == 2


@pytest.mark.parametrize(
    ("generation", "effect"), [(13, {"duration": {"value": 1}}), (14, {"changes": []})]
)
def test_the_other_generations_effect_shape_fails(bare, generation, effect):
    world = bare(generation=generation)
    ogre = world.add_actor("Ogre")
    with pytest.raises(Error, match="an effect has no"):
        world.open("gm").run(
            "(a, e) => a.createEmbeddedDocuments('ActiveEffect', [e])", ogre, effect
        )
    assert world.take_errors()


def test_foundry_12_lacks_what_came_later(bare):
    world = bare(generation=12)
    token = world.add_token(None)
    probe = "(t) => [game.user.isActiveGM, foundry.utils.escapeHTML, t.move, t.movementHistory]"
    assert (
        world.open("gm").run(f"(t) => ({probe})(t).map((x) => typeof x)", token)
        == ["undefined"] * 4
    )


def test_turns_move_the_clock_clear_movement_and_expire_effects(bare):
    world = bare(generation=14)
    fighter, ogre = (world.add_token(world.add_actor(name)) for name in ("Fighter", "Ogre"))
    world.add_wall((0, 3), (9, 3))
    combat = world.add_combat(fighter, ogre)
    gm = world.open("gm")
    gm.run(RECORD, "combatTurnChange")
    effect = {"name": "Open", "duration": {"value": 1, "units": "rounds"}}
    gm.run("(t, e) => t.actor.createEmbeddedDocuments('ActiveEffect', [e])", ogre, effect)
    assert gm.run("(t) => t.move({x: 300, y: 100})", fighter) is True
    assert gm.run("(t) => t.move({x: 300, y: 400})", fighter) is False
    assert gm.run("(t) => t.measureMovementPath(t.movementHistory).distance", fighter) == 15
    gm.run("async (c) => { CONFIG.time.roundTime = 6; await c.nextTurn(); c.nextTurn() }", combat)
    gm.until("() => heard.length === 2 && game.time.worldTime === 6")
    assert world.stored(fighter)["_movementHistory"] == []
    assert world.stored_actor(ogre)["effects"][0]["duration"]["expired"]
    gm.run("(c) => c.setInitiative(c.turns[1].id, 30)", combat)
    world.settle()
    assert gm.run("(c) => [c.turn, c.combatant.tokenId]", combat) == [1, fighter.id]


def test_a_module_starts_in_order_and_its_socket_names_the_sender(foundry, tmp_path):
    manifest = {"id": "probe", "socket": True, "esmodules": ["probe.js"]}
    (tmp_path / "module.json").write_text(json.dumps(manifest), encoding="utf-8")
    (tmp_path / "probe.js").write_text(
        f"""({RECORD})("ready", "setup", "canvasReady", "i18nInit", "init");
        game.settings.register("probe", "token", {{scope: "client", default: ""}});
        game.socket.on("module.probe", (data, sender) => heard.push(sender));""",
        encoding="utf-8",
    )
    world = foundry(module=tmp_path, https=True)
    gm, player = world.open("gm", settings={"probe.token": "secret"}), world.open("player")
    player.run("() => game.socket.emit('module.probe', {})")
    world.settle()
    start = ["init", "i18nInit", "setup", "canvasReady", "ready"]
    assert player.run("() => heard") == start
    assert gm.run("() => heard") == [*start, world.users["player"].id]
    token = "() => game.settings.get('probe', 'token')"
    assert [world.open("gm").run(token), player.run(token)] == ["secret", ""]


def test_the_active_gm_changes_and_an_outage_is_not_replayed(bare):
    world = bare(lan=True)
    world.add_user("gm2", GAMEMASTER)
    gm, other = world.open("gm"), world.open("gm2", canvas=False)
    assert other.run("() => [game.user.isActiveGM, canvas.ready, isSecureContext]") == [False] * 3
    gm.go_offline()
    other.until("() => game.user.isActiveGM")
    other.run("() => ChatMessage.create({content: 'Missed'})")
    gm.go_online()
    world.settle()
    assert gm.chat.count() == 0
    gm.reload()
    assert gm.chat.count() == 1


def test_a_write_can_be_held_a_tab_frozen_and_a_backup_restored(bare):
    world = bare()
    ogre = world.add_actor("Ogre")
    backup = world.snapshot()
    gm, second = world.open("gm"), world.open("gm")
    second.run("() => Hooks.on('updateActor', () => ChatMessage.create({content: 'Heard'}))")
    second.freeze()
    hold = world.hold(lambda write: write.type == "Actor")
    gm.run("(actor) => { actor.update({name: 'Troll'}) }", ogre)
    hold.wait()
    world.settle()
    assert (world.stored(ogre)["name"], gm.run("(a) => a.name", ogre)) == ("Troll", "Ogre")
    hold.release()
    gm.until("(actor) => actor.name === 'Troll'", ogre)
    assert world.messages == []
    second.thaw()
    world.until(lambda: world.messages)
    world.restore(backup)
    assert gm.run("(actor) => [actor.name, game.messages.size]", ogre) == ["Ogre", 0]


@pytest.mark.parametrize(("grid", "distance"), [("square", 20), ("hex", 25), ("gridless", 25)])
def test_each_grid_measures_its_own_way(bare, grid, distance):
    world = bare()
    world.add_scene("Cave", grid=grid, active=True)
    tokens = world.add_token(None), world.add_token(None, at=(3, 4))
    measure = "(...ts) => canvas.grid.measurePath(ts.map((t) => t.object.center)).distance"
    assert world.open("gm").run(measure, *tokens) == distance


def test_dialogs_answer_with_the_button_pressed(bare):
    gm = bare().open("gm")
    gm.run(
        """() => {
            const {DialogV2} = foundry.applications.api;
            window.answers = DialogV2.confirm({content: "Sure?"})
                .then(async (yes) => [yes, await Dialog.prompt({content: "", label: "Go"})]);
        }"""
    )
    gm.page.get_by_role("button", name="Yes").click()
    gm.page.get_by_role("button", name="Go").click()
    assert gm.run("() => answers") == [True, "ok"]


def test_formulas_are_worked_out_as_foundrys_dice_notation_says(bare):
    gm = bare().open("gm")
    gm.dice(d6=[1, 2, 3], d4=[4, 1], d8=[2])
    totals = {
        "(1 + 2)d6 + -2[Weak]": 1 + 2 + 3 - 2,
        "-1d4 + 2 * -3 + floor(7 / 2)": -4 - 6 + 3,
        "{1d4, 3}kh + 1d8min5": 3 + 5,
        "@level - - 1": 4 + 1,
    }
    roll = "async (formula) => (await new Roll(formula, {level: 4}).evaluate()).total"
    assert {formula: gm.run(roll, formula) for formula in totals} == totals
    with pytest.raises(Error, match="Unresolved StringTerm"):
        gm.run(roll, "1 + fire")


def test_rolls_that_are_not_awaited_overlap(bare):
    finished = (
        bare()
        .open("gm")
        .run(
            """async () => {
            const order = [];
            const roll = (formula) => new Roll(formula).evaluate().then(() => order.push(formula));
            await Promise.all([roll("9d6"), roll("1d6")]);
            return order;
        }"""
        )
    )
    assert finished == ["1d6", "9d6"]


def test_a_types_data_model_fills_in_casts_and_drops_fields(bare):
    system = (
        bare()
        .open("gm")
        .run(
            """() => {
            const {NumberField, SetField, StringField} = foundry.data.fields;
            CONFIG.Actor.dataModels.trap = class extends foundry.abstract.TypeDataModel {
                static defineSchema() {
                    const [dc, hp] = [new NumberField({initial: 15}), new NumberField()];
                    return {dc, hp, tags: new SetField(new StringField())};
                }
            };
            const data = {type: "trap", system: {hp: "7", tags: ["pit", "pit"], unknown: 1}};
            return {...new Actor(data).system};
        }"""
        )
    )
    assert system == {"dc": 15, "hp": 7, "tags": ["pit"]}
