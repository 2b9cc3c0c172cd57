"""Files and the game socket on one loopback port, served by one thread."""

import asyncio
import contextlib
import functools
import json
import ssl
import subprocess
import tempfile
import threading
import traceback
from pathlib import Path
from urllib.parse import unquote

from wsproto import ConnectionType, WSConnection, events

from tests.foundry.hub import Client

MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@functools.cache
def self_signed():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        key, certificate = Path(folder, "key.pem"), Path(folder, "certificate.pem")
        command = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=foundry.test"
        subprocess.run(
            [*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        context.load_cert_chain(certificate, key)
    return context


class Server:
    """`mounts` maps a URL's start to a file, a folder, or a function from the rest of it to JSON.

    asyncio sets TCP_NODELAY by itself.
    """

    def __init__(self, hub, mounts, errors, https):
        self._hub, self._mounts, self._errors = hub, mounts, errors
        self._started = threading.Event()
        tls = self_signed() if https else None
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(tls)], daemon=True)
        self._thread.start()
        assert self._started.wait(10), "The stand-in's server did not start"

    def call(self, function, *args):
        """Run a function on the server's thread, between two writes."""

        async def run():
            return function(*args)

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def stop(self):
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def _run(self, tls):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls)
        self.port = listener.sockets[0].getsockname()[1]
        self._started.set()
        await self._stopping.wait()
        listener.close()

    async def _serve(self, reader, writer):
        try:
            with contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
                while True:
                    head = await reader.readuntil(b"\r\n\r\n")
                    path = head.split()[1].decode().partition("?")[0]
                    if path == "/socket":
                        await self._converse(head, reader, writer)
                        break
                    writer.write(self._file(unquote(path)))
        except Exception:
            self._errors.append(f"server: {traceback.format_exc()}")
        finally:
            writer.close()

    def _file(self, path):
        status, media, body = "404 Not Found", "text/plain", b""
        for start, root in self._mounts.items():
            if not path.startswith(start) or ".." in path:
                continue
            if callable(root):
                status, media, body = "200 OK", MEDIA_TYPES[".json"], root(path.removeprefix(start))
            elif (file := root / path.removeprefix(start)).is_file():
                status, body = "200 OK", file.read_bytes()
                media = MEDIA_TYPES.get(file.suffix, "application/octet-stream")
        head = (
            f"HTTP/1.1 {status}\r\nContent-Type: {media}\r\nContent-Length: {len(body)}\r\n"
            "Access-Control-Allow-Origin: *\r\n\r\n"
        )
        return head.encode() + body

    async def _converse(self, received, reader, writer):
        socket = WSConnection(ConnectionType.SERVER)

        def transmit(text):
            if not writer.is_closing():
                writer.write(socket.send(events.TextMessage(text)))

        client, text = Client(transmit), ""
        try:
            while received:
                socket.receive_data(received)
                for event in socket.events():
                    if isinstance(event, events.Request):
                        writer.write(socket.send(events.AcceptConnection()))
                    elif isinstance(event, events.CloseConnection):
                        return
                    elif isinstance(event, events.TextMessage):
                        text += event.data
                        if event.message_finished:
                            self._hub.receive(client, json.loads(text))
                            text = ""
                received = await reader.read(1 << 16)
        finally:
            writer.close()
            self._hub.leave(client)
