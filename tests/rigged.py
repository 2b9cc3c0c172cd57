"""Runs `heft` with two files beside it: the dice that it will roll, and a fuse.

A fuse of "before 2" or "after 2" kills the process outright in the second call that changes an
attack: before that call's commit, or between the commit and the answer.
"""

import random
import secrets
import sys
from pathlib import Path

import psutil

from heft.cli import main
from heft.referee import delivery
from heft.referee.referee import Referee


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


if __name__ == "__main__":
    load_dice(Path(sys.argv.pop(1)))
    lay_fuse(Path(sys.argv.pop(1)))
    main()
