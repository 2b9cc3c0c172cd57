"""The real Heft server, as a process of its own."""

import json
import re
import subprocess
import sys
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
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self._launch(options))
        if not found:
            self._finish()
        assert found, f"Heft did not start: {self.output}"
        self.port = int(found[1])
        return self

    def _launch(self, options):
        """Starts the process, and gives the first line that it prints."""
        self.process = subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        first = self.process.stdout.readline()
        self.output += first
        return first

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
