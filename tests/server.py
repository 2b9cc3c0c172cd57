"""The real Heft server, as a process of its own."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

import psutil


class Server:
    """It keeps its port and its data folder over restarts."""

    def __init__(self, data_dir, command=(sys.executable, "-m", "heft")):
        self.data_dir = data_dir
        self.command = command
        self.port = 0
        self.process = None
        self.output = ""

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        options = ["--no-browser", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        self.process = subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        first = self.process.stdout.readline()
        self.output += first
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", first)
        assert found, f"Heft did not start: {first}{self.process.stdout.read()}"
        self.port = int(found[1])
        return self

    def _finish(self):
        self.output += self.process.communicate(timeout=20)[0]
        self.process = None

    def stop(self):
        if self.process:
            self.thaw()
            self.process.terminate()
            self._finish()

    def kill(self):
        self.process.kill()
        self._finish()

    def freeze(self):
        psutil.Process(self.process.pid).suspend()

    def thaw(self):
        psutil.Process(self.process.pid).resume()

    def get(self, path):
        with urlopen(self.address + path, timeout=20) as response:
            return response.read().decode()

    def post(self, path, values):
        """As the panel does: JSON, with the CSRF token from one of its pages."""
        token = re.search(r'name="csrf-token" content="([^"]+)"', self.get("/setup"))[1]
        headers = {"Content-Type": "application/json", "X-CSRF-Token": token}
        request = Request(self.address + path, json.dumps(values).encode(), headers)
        with urlopen(request, timeout=20) as response:
            return response.read().decode()

    def pairing_code(self):
        return re.search(r'id="pairing-code"[^>]*>\s*([A-Z0-9-]+)', self.get("/setup"))[1]


class RiggedServer(Server):
    """One whose own dice (balance checks, miss chances) and moment of death a test can set."""

    def __init__(self, data_dir):
        self.script, self.fuse = data_dir.with_suffix(".dice"), data_dir.with_suffix(".fuse")
        self.dice()
        self.fuse.write_text("")
        entry = Path(__file__).with_name("rigged.py")
        super().__init__(data_dir, (sys.executable, "-P", entry, self.script, self.fuse))

    def dice(self, *faces):
        self.script.write_text(" ".join(map(str, faces)))
