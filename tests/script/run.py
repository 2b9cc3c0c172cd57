"""Runs the real command, and reads its answers."""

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


def only(given, expected):
    """`given`, cut down to the fields that `expected` has."""
    if isinstance(expected, dict):
        return {name: only(given[name], value) for name, value in expected.items()}
    if isinstance(expected, list):
        return [only(*pair) for pair in zip(given, expected, strict=True)]
    return given
