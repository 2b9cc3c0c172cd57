"""A Heft process with two files beside it: the dice that it will roll, and a fuse.

A fuse of "before 2" or "after 2" kills the process outright in the second call that changes an
attack: before that call's commit, or between the commit and the answer.
"""

import multiprocessing
import os
import random
import secrets
import time

import psutil

from heft.cli import main
from heft.referee import delivery
from heft.referee.referee import Referee
from tests.server import Server

# Importing Heft takes half a second, and the tests start it hundreds of times. A fork server
# imports it once. Windows has none.
PROCESSES = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
PROCESSES.set_forkserver_preload([__name__, "heft.web.server"])


def load_dice(script):
    # Seeded, so that a test that leaves a die to chance goes the same way every time.
    fair = random.Random(1).randrange

    def loaded(sides):
        faces = script.read_text().split()
        if not faces:
            return fair(sides)
        script.write_text(" ".join(faces[1:]))
        return min(int(faces[0]), sides) - 1

    secrets.randbelow = loaded


def lay_fuse(fuse):
    hand_out, tell = delivery.hand_out, Referee.notify

    def burn(moment):
        when, _, calls = fuse.read_text().partition(" ")
        if when == moment:
            fuse.write_text("" if calls == "1" else f"{when} {int(calls) - 1}")
            if calls == "1":
                psutil.Process().kill()

    def before_commit(world, *rest):
        if world.changed:
            burn("before")
        return hand_out(world, *rest)

    def after_commit(referee, change):
        if change.keys:
            burn("after")
        tell(referee, change)

    delivery.hand_out, Referee.notify = before_commit, after_commit


def run(options, script, fuse, log):
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    load_dice(script)
    lay_fuse(fuse)
    main(options)


class RiggedServer(Server):
    """One whose own dice (balance checks, miss chances) and moment of death a test can set."""

    def __init__(self, data_dir):
        super().__init__(data_dir)
        self.script, self.fuse, self._log = map(data_dir.with_suffix, (".dice", ".fuse", ".log"))
        self.dice()
        self.fuse.write_text("")

    def dice(self, *faces):
        self.script.write_text(" ".join(map(str, faces)))

    def wait_for_exit(self):
        self.process.join(30)
        assert not self.process.is_alive(), "Heft is still running"

    def _launch(self, options):
        self._log.write_text("")
        arguments = options, self.script, self.fuse, self._log
        self.process = PROCESSES.Process(target=run, args=arguments, daemon=True)
        self.process.start()
        while "\n" not in self._log.read_text("utf-8") and self.process.is_alive():
            time.sleep(0.005)
        return self._log.read_text("utf-8").partition("\n")[0]

    def _finish(self):
        self.wait_for_exit()
        self.output += self._log.read_text("utf-8")
        self.process = None
