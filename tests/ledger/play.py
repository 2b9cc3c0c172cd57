"""Just enough play, through the real socket, to give a ledger something to lose."""

import subprocess
from contextlib import closing

from tests.referee.table import Actor, Table
from tests.script.run import HEFT
from tests.web.tab import Tab


class Gm(Tab):
    """A GM's tab that reports attacks, and applies nothing."""

    def attack(self, key):
        fighter, ogre = Actor("Fighter"), Actor("Ogre")
        table = Table(self.call, fighter, ogre)
        report = table.report(fighter, ogre, [12]) | {"key": key}
        return self.call("attack", table.message(**report))

    def play(self, *keys):
        for key in keys:
            answer = self.attack(key)
            assert answer.get("effects"), answer

    def known(self, *keys):
        """Those of these attacks that Heft has a card for."""
        return list(self.call("cards", {"keys": keys})["cards"])


def gm_at(server):
    return closing(Gm.paired(server))


def refusal(data_dir, port=0, command=HEFT):
    """What Heft says when it will not start."""
    options = ["--no-browser", "--port", str(port), "--data-dir", str(data_dir)]
    done = subprocess.run([*command, *options], capture_output=True, encoding="utf-8", timeout=30)
    assert (done.returncode, done.stdout) == (1, ""), done
    assert "Traceback" not in done.stderr
    return done.stderr
