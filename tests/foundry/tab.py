"""One browser tab, logged in to a world as one user."""

import json
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from tests.foundry.schema import random_id


@dataclass(frozen=True)
class Ref:
    """Names a stored document."""

    uuid: str

    @property
    def id(self):
        return self.uuid.rpartition(".")[2]


def poll(condition, timeout, describe):
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Not true after {timeout} s: {describe()}"
        time.sleep(0.01)
    return value


class Tab:
    def __init__(self, world, page, user, settings, canvas, theme):
        self.page, self.user, self.frozen = page, user, False
        self._world, self._id, self._debugger = world, random_id(), None
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: world.errors.append(f"{user}: {error.stack or error}"))
        # Only on the first load: a reload must find what the page itself has stored since.
        page.add_init_script(f"""
            if (location.pathname === "/game" && !sessionStorage.getItem("preset")) {{
              sessionStorage.setItem("preset", "done");
              for (const [key, value] of Object.entries({json.dumps(settings)}))
                localStorage.setItem(key, JSON.stringify(value));
            }}""")
        query = {"user": world.users[user].id, "tab": self._id, "canvas": canvas, "theme": theme}
        page.goto(f"{world.origin}/game?{urlencode(query)}", timeout=30_000)
        page.evaluate("standIn.started")

    def run(self, js, *args):
        sent = [{"$uuid": arg.uuid} if isinstance(arg, Ref) else arg for arg in args]
        result = self.page.evaluate(f"(args) => standIn.run(({js}), args)", json.dumps(sent))
        return json.loads(result)

    def until(self, js, *args, timeout=10):
        return poll(lambda: self.run(js, *args), timeout, lambda: f"{js} {self._world.errors}")

    def dice(self, *results, **by_size):
        self.run("standIn.scriptDice", results, by_size)

    def target(self, *tokens):
        self.run("standIn.target", *tokens)

    def select(self, *tokens):
        self.run("standIn.select", *tokens)

    def view(self, scene):
        self.run("async (scene) => void (await scene.view())", scene)

    def open_hud(self, token):
        self.run("standIn.openHud", token)
        return self.page.locator("#token-hud")

    def open_menu(self, key):
        self.run("standIn.openMenu", key)

    def set_theme(self, theme):
        self.run("standIn.setTheme", theme)

    @property
    def chat(self):
        return self.page.locator("#chat .chat-message")

    def message(self, message_id):
        return self.page.locator(f'#chat .chat-message[data-message-id="{message_id}"]')

    @property
    def notifications(self):
        return self.run("() => standIn.notifications")

    def reload(self):
        self.thaw()
        self.page.reload(timeout=30_000)
        self.page.evaluate("standIn.started")

    def close(self):
        self.page.close()

    def freeze(self):
        self._debugger = self.page.context.new_cdp_session(self.page)
        self._debugger.send("Debugger.enable")
        self._debugger.send("Debugger.pause")
        self.frozen = True

    def thaw(self):
        if self.frozen:
            self._debugger.send("Debugger.disable")
            self._debugger.detach()
            self.frozen = False

    def go_offline(self):
        self._world.set_offline(self._id, True)

    def go_online(self):
        self._world.set_offline(self._id, False)
