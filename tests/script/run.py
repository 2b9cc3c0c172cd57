"""Runs the real command."""

import json
import subprocess
import sys

HEFT = [sys.executable, "-m", "heft"]


def heft(*arguments, stdin=b"", env=None):
    return subprocess.run([*HEFT, *arguments], input=stdin, capture_output=True, env=env)


def lines(*requests):
    return "".join(json.dumps(request) + "\n" for request in requests).encode()


def answers(done):
    assert done.stderr == b""
    return [json.loads(line) for line in done.stdout.splitlines()]
