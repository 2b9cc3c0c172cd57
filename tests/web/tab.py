"""A GM's Foundry tab, as far as the real server's socket can tell."""

from queue import SimpleQueue

import socketio

from tests.referee.table import auth

ORIGIN = "http://foundry.example:30000"


class Refusal(Exception):
    def __init__(self, code, message):
        super().__init__(message)
        self.code = code


class Tab:
    def __init__(self, server, credentials, origin=ORIGIN):
        self.server = server
        self.client = socketio.Client(
            reconnection=False, handle_sigint=False, websocket_extra_options={"origin": origin}
        )
        self.events = SimpleQueue()
        verdict = SimpleQueue()
        on = {"namespace": "/foundry"}
        self.client.on("connect", lambda: verdict.put(None), **on)
        self.client.on("connect_error", verdict.put, **on)
        self.client.on("*", lambda *event: self.events.put(event), **on)
        self.client.connect(
            server.address,
            auth=credentials,
            transports=["websocket"],
            namespaces=["/foundry"],
            wait=False,
        )
        if refused := verdict.get(timeout=20):
            self.close()
            raise Refusal(refused["data"]["code"], refused["message"])

    @classmethod
    def paired(cls, server):
        tab = cls(server, auth(code=server.pairing_code()))
        while (event := tab.events.get(timeout=20))[0] != "paired":
            pass
        tab.token = event[1]["token"]
        return tab

    def reconnect(self):
        self.close()
        self.__init__(self.server, auth(token=self.token))

    def call(self, event, message):
        return self.client.call(event, message, namespace="/foundry", timeout=20)

    def close(self):
        # A polite close would wait seconds for an answer that the reading thread has taken.
        if socket := self.client.eio.ws:
            socket.abort()
        self.client.disconnect()
