"""Socket.IO with nothing on top, so that a client's threads are no part of any figure."""

import json
import time

import websocket

from tests.web.tab import ORIGIN


class Wire:
    def __init__(self, port, credentials=None):
        address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(address, origin=ORIGIN, skip_utf8_validation=True)
        self.events = {}
        self.calls = 0
        self.seconds = 0.0
        self.socket.recv()
        self.socket.send(f"40/foundry,{json.dumps(credentials or {})}")
        self._until("40")

    def _until(self, packet_type):
        while not (packet := self.socket.recv()).startswith(packet_type):
            if packet == "2":
                self.socket.send("3")
            elif packet.startswith("42"):
                name, *values = json.loads(packet.partition(",")[2])
                self.events[name] = values
            else:
                raise ConnectionError(packet)
        return packet

    def call(self, event, message):
        """Sets `seconds`: from just before the send until the answer has arrived."""
        self.calls += 1
        packet = f"42/foundry,{self.calls}{json.dumps([event, message])}"
        start = time.perf_counter()
        self.socket.send(packet)
        answer = self._until("43")
        self.seconds = time.perf_counter() - start
        [result] = json.loads(answer[answer.index("[") :])
        assert "error" not in result, result
        return result

    def close(self):
        self.socket.close()
