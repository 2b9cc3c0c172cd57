"""Just enough play, through the real socket, to give a ledger something to lose."""

import subprocess
from contextlib import contextmanager

import socketio

from heft.referee.messages import PROTOCOL
from tests.script.run import HEFT

FOUNDRY = "/foundry"
HELLO = {
    "tab": "tab1",
    "user": "gm",
    "world": "keep",
    "uid": "uid1",
    "title": "The Keep",
    "system": "pf1",
    "system_version": "11.8",
    "foundry_version": "13.346",
    "module_version": "0.1.0",
}


def _creature(name):
    sheet = {"size": 4, "own_size": "med", "ac": 15, "touch_ac": 10, "flat_footed_ac": 15}
    sheet |= {"health": {"hp": 900}, "max_hp": 900}
    return {"uuid": f"Actor.{name}", "actor": name, "name": name, "player": False, "sheet": sheet}


class Gm:
    """A GM's tab that reports attacks, and applies nothing."""

    def __init__(self, client):
        self.client = client

    def call(self, event, message):
        return self.client.call(event, message, namespace=FOUNDRY, timeout=20)

    def attack(self, key):
        die = {"total": 5, "deterministic": False, "dice": [{"number": 1, "faces": 8}]}
        row = {"attack": {"natural": 12, "total": 17}, "damage": [{"total": 5, "terms": [die]}]}
        use = {"weapon": "Longsword", "item_type": "weapon", "action_type": "mwak", "rows": [row]}
        report = {"key": key, "clock": {}, "counter": 0, "audience": {}, "attack": use}
        report |= {"attacker": _creature("Fighter"), "targets": [_creature("Ogre")]}
        return self.call("attack", report)

    def play(self, *keys):
        for key in keys:
            answer = self.attack(key)
            assert answer.get("effects"), answer

    def known(self, *keys):
        """Those of these attacks that Heft has a card for."""
        return list(self.call("cards", {"keys": keys})["cards"])


@contextmanager
def gm_at(server):
    client = socketio.Client(reconnection=False, handle_sigint=False)
    auth = {"protocol": PROTOCOL, "code": server.pairing_code(), "hello": HELLO}
    client.connect(
        server.address, auth=auth, transports="websocket", namespaces=[FOUNDRY], wait_timeout=20
    )
    try:
        yield Gm(client)
    finally:
        client.disconnect()


def refusal(data_dir, port=0, command=HEFT):
    """What Heft says when it will not start."""
    options = ["--no-browser", "--port", str(port), "--data-dir", str(data_dir)]
    done = subprocess.run([*command, *options], capture_output=True, encoding="utf-8", timeout=30)
    assert (done.returncode, done.stdout) == (1, ""), done
    assert "Traceback" not in done.stderr
    return done.stderr
