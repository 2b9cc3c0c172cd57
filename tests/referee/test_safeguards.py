"""Limits that hold only because the referee remembers, or forgets, the right thing."""

import pytest

from heft.errors import Refused
from heft.ledger import LedgerError
from heft.protocol.messages import Assignment
from tests.referee.night import WORLD


def test_once_a_turn_holds_across_claw_claw_and_bite(night, table, ogre, fighter):
    night.configure(once_per_turn=True)
    for _ in range(3):
        table.attack(ogre, fighter, 10, commit=100)
    assert fighter.hp == 100 - (7 + 10) - 7 - 7

    table.next_turn(2)
    table.attack(ogre, fighter, 10, commit=100)
    assert fighter.hp == 69 - (7 + 10)


def test_a_change_that_the_ledger_refused_is_not_played_with(night, table, ogre, fighter):
    night.ledger._db.execute("PRAGMA query_only = ON")
    with pytest.raises(LedgerError):
        night.configure(thrown_weight=False)
    night.ledger._db.execute("PRAGMA query_only = OFF")
    table.attack(ogre, fighter, 10, commit=100)
    assert fighter.hp == 100 - (7 + 10)


def test_a_change_that_was_rolled_back_with_a_later_one_is_not_played_with(
    night, table, ogre, fighter
):
    def change_and_fail():
        with night.referee.transaction(WORLD):
            night.configure(thrown_weight=False)
            raise Refused("The next step fails.")

    with pytest.raises(Refused):
        change_and_fail()
    table.attack(ogre, fighter, 10, commit=100)
    assert fighter.hp == 100 - (7 + 10)


def test_a_blind_roller_cannot_choose_the_target(night, table, ogre, fighter):
    def choose(blind):
        audience = {"author": "roller", "whisper": ["gm"], "blind": blind}
        key = table.attack(fighter, [], 10, audience=audience)
        night.referee.assign(
            WORLD, Assignment(key=key, user="roller", index=0, target=ogre.facts())
        )

    with pytest.raises(Refused, match="Only the roller or the GM"):
        choose(blind=True)
    table.sync()
    assert ogre.hp == 100

    choose(blind=False)
    table.sync()
    assert ogre.hp == 93
