"""A running Foundry world, as a test builds, opens and reads it."""

import copy
import json
import math
import time
from pathlib import Path

import pytest

from tests.foundry.browser import CDN_HOST, LAN_HOST
from tests.foundry.hub import Hold, Hub
from tests.foundry.packages import Package, find_module, find_system, played_in
from tests.foundry.schema import expand
from tests.foundry.server import Server
from tests.foundry.store import ASSISTANT, GAMEMASTER, OWNER, PLAYER, Store, Write, uuid_of
from tests.foundry.tab import Ref, Tab, poll

__all__ = ["ASSISTANT", "GAMEMASTER", "PLAYER", "Ref", "World"]

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VERSIONS = {12: "12.331", 13: "13.346", 14: "14.366"}
NO_SYSTEM = {"id": "bare", "title": "No system", "version": "1.0.0"}
# Anybody who points at the token sees its name.
HOVER = 30
GRIDS = {"gridless": 0, "square": 1, "hex": 2}
CORE_FILES = {
    "/game": HERE / "client/game.html",
    "/client/": HERE / "client",
    "/scripts/jquery.js": ROOT / "node_modules/jquery/dist/jquery.min.js",
    "/scripts/handlebars.js": ROOT / "node_modules/handlebars/dist/handlebars.min.js",
    "/scripts/socket.io.js": ROOT / "node_modules/socket.io-client/dist/socket.io.min.js",
}


class World:
    def __init__(
        self,
        browser,
        system=None,
        generation=13,
        *,
        system_version=None,
        module=True,
        modules=(),
        cdn=False,
        https=False,
        lan=False,
        world_id="test-world",
        dice_so_nice=None,
        duplicate_message_id="throw",
    ):
        assert all(path.exists() for path in CORE_FILES.values()), "Run `npm ci` first"
        found = find_system(system) if system else None
        self.is_real = bool(found and found.is_real)
        if self.is_real and not found.supports(generation):
            pytest.skip(f"{system} {found.manifest['version']} is not for Foundry {generation}")
        added = [find_module(each) for each in modules]
        if module:
            added.append(Package("module", ROOT if module is True else module))
        packages = [found, *added] if found else added
        self._packs = [pack for package in packages if package.is_real for pack in package.packs]
        mounts = CORE_FILES | {package.path: package.folder for package in packages}
        mounts |= {f"/packs/{pack.metadata['id']}/": pack.answer for pack in self._packs}
        manifest = found.manifest if found else NO_SYSTEM
        setup = {
            "version": VERSIONS[generation],
            "world": {"id": world_id, "title": "Test World"},
            "system": manifest | {"version": system_version or manifest["version"]},
            "template": found.template if found else {},
            "modules": [package.manifest for package in added],
            "packs": [pack.metadata | {"index": pack.index} for pack in self._packs],
            "realPaths": [package.path for package in packages if package.is_real],
            "diceSoNice": dice_so_nice,
        }

        self.generation, self.errors, self.users = generation, [], {}
        self._browser, self._profiles, self._tabs = browser, {}, []
        self._store = Store(generation, duplicate_message_id)
        self._hub = Hub(self._store, setup)
        self._server = Server(self._hub, mounts, self.errors, https)
        scheme, host = "https" if https else "http", LAN_HOST if lan else "127.0.0.1"
        self.origin = f"{scheme}://{host}:{self._server.port}"
        cdn_origin = f"{scheme}://{CDN_HOST}:{self._server.port}" if cdn else ""
        setup["systemBase"] = f"{cdn_origin}/systems/{manifest['id']}"
        self.add_user("gm", GAMEMASTER)
        self.add_user("player")
        self.set_setting("core.time", 0)
        # A setting's scope is known only in the page, so these are preset in both places.
        self._presets = played_in(found) if self.is_real else {}
        for key, value in self._presets.items():
            self.set_setting(key, value)
        self.scene = self.add_scene("Field", active=True)

    # Building

    def create(self, type, data, parent=None):
        if type == "ChatMessage":
            data = {"author": self._gm, "timestamp": int(time.time() * 1000)} | data
        created = self._write("create", type, parent and parent.uuid, data, {"keepId": True})
        # So that an open page has the document by the time that a test names it there.
        self.settle()
        return created

    def update(self, ref, changes):
        self._change("update", ref, expand(changes))

    def delete(self, ref):
        self._change("delete", ref, {})

    def add_user(self, name, role=PLAYER):
        # Ids rise with each user, so of two GMs the earlier one is the active GM.
        data = {"_id": f"user{len(self.users):012}", "name": name, "role": role}
        self.users[name] = self.create("User", data)
        return self.users[name]

    def add_actor(self, name, type="character", owner=None, **fields):
        ownership = {"default": 0} | ({self.users[owner].id: OWNER} if owner else {})
        return self.create("Actor", {"name": name, "type": type, "ownership": ownership} | fields)

    def add_scene(self, name, grid="square", size=100, distance=5, units="ft", active=False):
        for scene in self._read(lambda: self._store.data["scenes"]) if active else []:
            self.update(Ref(f"Scene.{scene['_id']}"), {"active": False})
        layout = {"type": GRIDS[grid], "size": size, "distance": distance, "units": units}
        scene = self.create("Scene", {"name": name, "grid": layout, "active": active})
        if active:
            self.scene = scene
        return scene

    def add_token(self, actor, at=(0, 0), size=1, linked=False, scene=None, **fields):
        scene = scene or self.scene
        grid = self.stored(scene)["grid"]
        x, y = at
        if grid["type"] == GRIDS["hex"]:
            x, y = x + y % 2 / 2, y * math.sqrt(3) / 2
        data = {"x": round(x * grid["size"]), "y": round(y * grid["size"])}
        data |= {"width": size, "height": size, "actorLink": linked, "displayName": HOVER}
        if actor:
            data |= {"name": self.stored(actor)["name"], "actorId": actor.id}
        return self.create("Token", data | fields, scene)

    def add_wall(self, start, end, scene=None, **fields):
        scene = scene or self.scene
        size = self.stored(scene)["grid"]["size"]
        return self.create("Wall", {"c": [n * size for n in (*start, *end)]} | fields, scene)

    def add_combat(self, *tokens, started=True):
        scene = tokens[0].uuid.split(".")[1]
        combatants = [
            {
                "tokenId": token.id,
                "sceneId": scene,
                "actorId": self.stored(token)["actorId"],
                "initiative": 20 - place,
            }
            for place, token in enumerate(tokens)
        ]
        data = {"scene": scene, "active": True, "combatants": combatants}
        return self.create("Combat", data | ({"round": 1, "turn": 0} if started else {}))

    def stock(self, pack, name):
        """An entry of a real package's compendium, for `add_actor` or for an actor's `items`."""
        return next(each for each in self._packs if each.metadata["name"] == pack).named(name)

    def set_setting(self, key, value):
        self._server.call(lambda: self._hub.commit(self._hub.setting_write(self._gm, key, value)))

    # Reading

    def stored(self, ref):
        return self._read(lambda: self._store.find(ref.uuid if isinstance(ref, Ref) else ref))

    def stored_actor(self, token):
        return self._read(lambda: self._store.actor_of(self._store.find(token.uuid)))

    def setting(self, key):
        stored = self._read(lambda: self._store.setting(key))
        return stored and json.loads(stored["value"])

    @property
    def messages(self):
        return self._read(lambda: self._store.data["messages"])

    @property
    def writes(self):
        return self._read(lambda: self._hub.writes)

    def take_errors(self):
        for tab in self._running():
            tab.page.evaluate("0")  # Playwright hands over events only during a call.
        errors, self.errors[:] = list(dict.fromkeys(self.errors)), []
        return errors

    # Playing

    def open(self, user, *, profile=None, settings=None, canvas=True, theme="dark", clock=0):
        """`clock` is how many seconds fast this computer's clock is."""
        profile = profile or user
        if profile not in self._profiles:
            self._profiles[profile] = self._browser.new_context(
                ignore_https_errors=True, viewport={"width": 1280, "height": 900}
            )
        page = self._profiles[profile].new_page()
        if clock:
            page.add_init_script(f"Date.now = ((now) => () => now() + {clock * 1000})(Date.now)")
        tab = Tab(self, page, user, self._presets | (settings or {}), canvas, theme)
        self._tabs.append(tab)
        return tab

    def until(self, condition, timeout=10):
        return poll(condition, timeout, lambda: f"{condition} {self.take_errors()}")

    def settle(self):
        count = None
        while count != len(self._hub.writes):
            count = len(self._hub.writes)
            # Twice round: a page may answer what it hears with a write that the others must hear.
            for tab in self._running() * 2:
                tab.run("standIn.settle")

    def hold(self, match, stage="ack", seconds=None):
        hold = Hold(match, stage, seconds, self._server.call)
        self._server.call(self._hub.holds.append, hold)
        return hold

    def set_latency(self, seconds):
        self._server.call(setattr, self._hub, "latency", seconds)

    def set_offline(self, tab_id, offline):
        self._server.call(self._hub.set_offline, tab_id, offline)

    def forget_writes(self):
        self._server.call(self._hub.writes.clear)

    def snapshot(self):
        return self._read(lambda: self._store.data)

    def restore(self, snapshot):
        """As in Foundry, nobody is logged in while a backup is restored."""
        urls = {tab: tab.page.url for tab in self._running()}
        for tab in urls:
            tab.page.goto("about:blank")
        self._server.call(setattr, self._store, "data", copy.deepcopy(snapshot))
        self.users = {user["name"]: Ref(f"User.{user['_id']}") for user in snapshot["users"]}
        self.scene = next(Ref(f"Scene.{s['_id']}") for s in snapshot["scenes"] if s["active"])
        for tab, url in urls.items():
            tab.page.goto(url)
            tab.page.evaluate("standIn.started")

    def close(self):
        for profile in self._profiles.values():
            profile.close()
        self._server.stop()

    @property
    def _gm(self):
        return self.users["gm"].id if self.users else None

    def _running(self):
        return [tab for tab in self._tabs if not tab.frozen and not tab.page.is_closed()]

    def _read(self, read):
        return self._server.call(lambda: copy.deepcopy(read()))

    def _change(self, action, ref, data):
        *parent, type, _ = ref.uuid.split(".")
        self._write(action, type, ".".join(parent) or None, data | {"_id": ref.id}, {})

    def _write(self, action, type, parent, data, options):
        write = Write(self._gm, action, type, parent, [data], options)
        self._server.call(self._hub.commit, write)
        return Ref(uuid_of(write, write.data[0]))
