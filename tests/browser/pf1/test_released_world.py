"""A world that the released module played in. tests/ledger/formats/README.md tells its origin.

The ogre has hit the fighter for 25 with all its weight. The fighter has hit it twice for 11, and
Heft was stopped before it heard that the second hit had landed.
"""

import json
import lzma
from pathlib import Path

from playwright.sync_api import expect

from tests.foundry.systems.pf1 import play, sheets
from tests.foundry.world import Ref

FORMATS = Path(__file__).parents[2] / "ledger" / "formats"
LEFT = json.loads((FORMATS / "1-foundry.json").read_text("utf-8"))


def restore(game):
    """Today's sheets, with everything of Heft's as the release left it."""
    world, server = game.world, game.server
    server.stop()
    ledger = lzma.decompress((FORMATS / "1-foundry.sqlite.xz").read_bytes())
    (server.data_dir / "ledger.sqlite").write_bytes(ledger)
    server.start()
    for name, sheet, owner in (("Fighter", sheets.fighter, "player"), ("Ogre", sheets.ogre, None)):
        left = LEFT["actors"][name]
        actor = world.add_actor(name, owner=owner, **sheet(), _id=left["_id"])
        world.update(
            actor, {"flags": left["flags"], "system.attributes.hp.offset": left["hp_offset"]}
        )
    world.update(world.scene, {"active": False})
    world.scene = world.create("Scene", LEFT["scene"])
    for message in LEFT["messages"]:
        world.create("ChatMessage", message)
    for key, value in LEFT["settings"].items():
        world.set_setting(key, value)
    tokens = (Ref(f"{world.scene.uuid}.Token.{token['_id']}") for token in LEFT["scene"]["tokens"])
    return world.create("Combat", LEFT["combat"]), *tokens


def test_what_the_released_module_left_keeps_working(new_game):
    game = new_game()
    world = game.world
    combat, fighter, ogre = restore(game)
    smash, first, second = (
        one["_id"] for one in LEFT["messages"] if "stamp" in one["flags"]["heft"]
    )

    # An unpaired GM finds their own old tab named as the lease holder, and clears that.
    gm, player = game.open_gm(pair=False), world.open("player")
    expect(gm.page.locator("#heft-status")).to_have_text("Pair Heft", timeout=20_000)
    world.settle()
    assert not world.setting("heft.desk")
    world.set_setting("heft.desk", LEFT["settings"]["heft.desk"])
    world.settle()
    player.target(ogre)
    dialog = play.open_dialog(player, fighter)
    expect(dialog.form.locator(".heft-stakes").last).to_contain_text("+2 damage, −8 AC")

    def sheets_now():
        hit_points = (play.hit_points(gm, token)["value"] for token in (fighter, ogre))
        return *hit_points, play.armor_class(gm, ogre)["normal"]

    assert sheets_now() == (25, 8, 17 - 8)
    game.pair(gm, game.server.pairing_code())
    game.connected(gm)
    gm.page.locator("#heft-connection [data-action=close]").click()
    game.resolved(second)
    assert sheets_now() == (25, 8, 17 - 8)
    expect(game.card(gm, second)).not_to_contain_text("landed")

    game.click(second, "Undo")
    game.click(first, "Undo")
    assert sheets_now() == (25, 30, 17 - 8)
    gm.run("(combat) => combat.nextTurn()", combat)
    game.settle()
    assert sheets_now() == (25, 30, 17)
    game.click(smash, "Undo")
    assert sheets_now() == (50, 30, 17)
