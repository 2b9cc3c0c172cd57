"""Foundry's side of the game socket: one write at a time, told to every page in order."""

import asyncio
import json
import threading
import time

from tests.foundry.store import RefusedError, Write


class Client:
    """One page's connection."""

    def __init__(self, transmit):
        self.transmit = transmit
        self.user = self.tab = None
        self.offline = False
        self.unsent = []  # Socket.IO keeps what a page emits during an outage.
        self.withheld = None

    def send(self, message):
        if self.withheld is not None:
            self.withheld.append(json.dumps(message))
        elif not self.offline:
            self.transmit(json.dumps(message))

    def flush(self):
        withheld, self.withheld = self.withheld or [], None
        for text in withheld:
            self.transmit(text)


class Hold:
    """Stops one write, before it is stored or before its page hears that it was."""

    def __init__(self, match, stage, seconds, call):
        assert stage in ("ack", "commit"), stage
        self.match, self.stage, self.seconds, self._call = match, stage, seconds, call
        self.write = self._resume = None
        self._caught = threading.Event()

    def catch(self, write, resume):
        self.write, self._resume = write, resume
        self._caught.set()
        if self.seconds is not None:
            asyncio.get_running_loop().call_later(self.seconds, self._go_on)

    def wait(self, timeout=10):
        assert self._caught.wait(timeout), "The write to be held never came"
        return self.write

    def release(self):
        self.wait()
        self._call(self._go_on)

    def _go_on(self):
        resume, self._resume = self._resume, None
        if resume:
            resume()


class Hub:
    def __init__(self, store, setup):
        self.store, self.setup = store, setup
        self.clients, self.holds, self.writes = [], [], []
        self.latency = 0
        packages = [("system", setup["system"]), *(("module", m) for m in setup["modules"])]
        self.channels = {f"{kind}.{each['id']}" for kind, each in packages if each.get("socket")}

    def receive(self, client, message):
        if message["event"] == "ping":
            client.transmit(json.dumps(message))
        elif client.offline:
            client.unsent.append(message)
        elif message["event"] == "join":
            client.user, client.tab = message["user"], message["tab"]
            self.clients.append(client)
            world = {"schema": self.store.schema, "documents": self.store.data}
            world["serverTime"] = time.time() * 1000
            client.send({"event": "join", "id": message["id"], **self.setup, **world})
            self._tell_presence()
        elif message["event"] == "write":
            write = Write(client.user, **message["write"])
            if self.latency:
                later = asyncio.get_running_loop().call_later
                later(self.latency, self._submit, write, client, message["id"])
            else:
                self._submit(write, client, message["id"])
        elif message["event"] == "targets" or message["channel"] in self.channels:
            self._tell_others(client, message | {"user": client.user})

    def leave(self, client):
        if client in self.clients:
            self.clients.remove(client)
            self._tell_presence()

    def set_offline(self, tab, offline):
        client = next(each for each in reversed(self.clients) if each.tab == tab)
        client.offline = offline
        client.transmit(json.dumps({"event": "connection", "connected": not offline}))
        self._tell_presence()
        while client.unsent and not offline:
            self.receive(client, client.unsent.pop(0))

    def commit(self, write, client=None, request=None):
        told = {"event": "write", **self.store.apply(write)}
        self.writes.append(write)
        hold = client and self._take_hold(write, "ack")
        if hold:
            client.withheld = client.withheld or []
        if client:
            client.send(told | {"id": request})
        self._tell_others(client, told)
        if hold:
            hold.catch(write, client.flush)
        if write.type == "Combat" and (delta := write.options.get("worldTime", {}).get("delta")):
            now = json.loads(self.store.setting("core.time")["value"])
            self._submit(self.setting_write(write.user, "core.time", now + delta))
        return write

    def setting_write(self, user, key, value):
        data = {"key": key, "value": json.dumps(value)}
        if stored := self.store.setting(key):
            return Write(user, "update", "Setting", None, [data | {"_id": stored["_id"]}])
        return Write(user, "create", "Setting", None, [data])

    def _submit(self, write, client=None, request=None):
        if client is None:
            write.user = self.store.data["users"][0]["_id"]  # The server's own write.

        def attempt():
            try:
                self.commit(write, client, request)
            except RefusedError as refusal:
                client.send({"event": "refusal", "id": request, "error": str(refusal)})

        if hold := self._take_hold(write, "commit"):
            hold.catch(write, attempt)
        else:
            attempt()

    def _take_hold(self, write, stage):
        hold = next((h for h in self.holds if h.stage == stage and h.match(write)), None)
        if hold:
            self.holds.remove(hold)
        return hold

    def _tell_others(self, sender, message):
        recipients = message.get("recipients")
        for client in self.clients:
            if client is not sender and (recipients is None or client.user in recipients):
                client.send(message)

    def _tell_presence(self):
        users = [client.user for client in self.clients if not client.offline]
        self._tell_others(None, {"event": "presence", "users": users})
