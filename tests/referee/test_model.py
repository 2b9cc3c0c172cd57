"""A seeded campaign of bad nights: whatever breaks, every attack lands exactly once."""

import random
from contextlib import suppress
from unittest.mock import patch

import pytest

from heft import cards
from heft.errors import Refused
from heft.referee import delivery
from heft.referee.reconciler import Reconciler
from tests.referee.night import WORLD, Night
from tests.referee.table import Actor

STEPS = 250
# Far below the maximum, so that no healing is ever lost to the cap.
START = 60
BREAKABLE = [(cards, "render"), (Reconciler, "_plan"), (delivery, "_order")]


class Campaign:
    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.actors = [
            Actor("Fighter", START, 10_000, temp=8, player=True),
            Actor("Ogre", START, 10_000, x=1),
            Actor("Skeleton", START, 10_000, dr=5, x=2),
        ]
        self.night = Night(folder, *self.actors)
        self.night.referee.throw = self.night.throw = lambda sides: self.random.randint(1, sides)
        self.table = self.night.table
        self.table.send = self.unreliable
        self.faulty = True
        self.faults = 0
        self.delayed = []
        self.by_hand = dict.fromkeys(self.table.actors, 0)
        # The attacks that each creature has made since its turn last started.
        self.since_turn = {uuid: [] for uuid in self.table.actors}

    def unreliable(self, event, message):
        night = self.night
        faults = ["drop", "delay", "deaf", "repeat", "crash", "tab", "garble", "raise"]
        fault = self.random.choice([*faults, *[None] * 40])
        if not self.faulty or fault is None:
            return night.send(event, message)
        self.faults += 1
        if fault == "garble":
            # A stumble's receipt is left alone: this table does not keep it for the retry.
            receipts = {
                effect: {"after": "?"} if "after" in receipt else receipt
                for effect, receipt in message.get("receipts", {}).items()
            }
            return night.send(event, message | ({"receipts": receipts} if receipts else {}))
        if fault == "raise":
            with patch.object(*self.random.choice(BREAKABLE), side_effect=RuntimeError):
                return night.send(event, message)
        if fault == "delay":
            self.delayed.append((event, message, night.connection))
        elif fault != "drop":
            night.send(event, message)
        if fault == "repeat":
            self.delayed.append((event, message, night.connection))
            return night.send(event, message)
        if fault == "crash":
            night.restart()
        if fault == "tab":
            night.switch_tab(f"tab{self.faults}")
        raise ConnectionError

    def records(self):
        return [one for one in self.night.records() if one.attacker in self.table.actors]

    def reliably(self, action):
        self.faulty = False
        action()
        self.faulty = True

    def attack(self):
        pick = self.random
        attacker = self.table.current if pick.random() < 0.8 else pick.choice(self.actors)
        others = [actor for actor in self.actors if actor is not attacker]
        targets = pick.sample(others, pick.choice([1, 1, 1, 1, 0, 2]))
        naturals = [pick.randint(1, 20) for _ in range(pick.randint(1, 3))]
        known = set(self.table.claims)
        try:
            options = {"moved": pick.choice([0, 30]), "heading": {"x": 1, "y": 0}}
            commit = pick.choice([0, 50, 100])
            self.table.attack(attacker, targets, *naturals, commit=commit, **options)
        finally:
            self.since_turn[attacker.uuid] += self.table.claims.keys() - known

    def override(self):
        pick, records = self.random, self.records()
        if not records:
            return
        record = pick.choice(records[-4:] if pick.random() < 0.7 else records)
        edits = [
            {"result": pick.choice(["hit", "miss", "crit", None])},
            {"half": True},
            {"cover": pick.choice([0, 2, 4])},
            {"damage": pick.randint(0, 30)},
            {"target": pick.choice(self.actors).uuid},
            {"commit": pick.choice([0, 50, 100])},
            {"balance": pick.choice(["kept", "fell"])},
            {"discarded": True},
        ]
        action = pick.choice(["edit"] * 4 + ["undo", "undo", "redo", "approve", "apply", "refresh"])
        edit = pick.choice(edits) if action == "edit" else {}
        with suppress(Refused):
            self.night.decide(record.key, action, pick.randrange(len(record.lines)), **edit)
        if pick.random() < 0.8:
            self.table.sync()

    def change_turn(self):
        before = self.table.round, self.table.turn
        by = self.random.choice([1, 1, 1, 1, 2, 4, -1])
        if by < 0 and before == (1, 0):
            return
        order = list(self.table.actors)
        for passed in range(1, by + 1) if by > 0 else [-1, 0]:
            self.since_turn[order[(self.table.turn + passed) % len(order)]] = []
        self.table.step_turn(by)
        if by < 0:
            # A rewind that the server never hears of leaves it the same turn, penalty and all.
            self.reliably(self.table.sync)
        else:
            self.table.sync()

    def edit_by_hand(self):
        actor, change = self.random.choice(self.actors), self.random.randint(-5, 40)
        actor.hp += change
        self.by_hand[actor.uuid] += change

    def deliver_late(self):
        if self.delayed:
            self.night.send(*self.delayed.pop(self.random.randrange(len(self.delayed))))

    def change_settings(self):
        self.night.configure(
            hold=self.random.choice(["never", "never", "dropping", "always"]),
            crit=self.random.choice(["gated", "open", "overflow"]),
            once_per_turn=self.random.random() < 0.3,
        )

    def play(self):
        moves = [self.attack, self.override] * 4 + [self.change_turn, self.deliver_late] * 2
        moves += [self.edit_by_hand, self.change_settings]
        for step in range(STEPS):
            with suppress(ConnectionError):
                self.random.choice(moves)()
            self.check_penalties()
            if step % 20 == 19:
                self.reliably(self.check_play_goes_on)
                self.reliably(self.check_hit_points)

    def come_to_rest(self):
        """The GM retries what could not be confirmed, and approves what is held."""
        self.table.sync()
        for _ in range(100):
            with self.night.ledger.transaction():
                waiting = self.night.ledger.attacks.count_needing(WORLD)
            if not waiting.keys() & {"failed", "held", "queued"}:
                return
            self.night.referee.rule_on_all(WORLD, "failed", "retry")
            self.night.referee.rule_on_all(WORLD, "held", "approve")
            self.table.sync()
        raise AssertionError(f"never came to rest: {waiting}")

    def check_play_goes_on(self):
        """Before the GM has mended anything."""
        self.night.configure(hold="never")
        assert self.table.lands_a_plain_attack()

    def check_penalties(self):
        for actor in self.actors:
            assert not actor.penalty or self.since_turn[actor.uuid], "a penalty outlived its turn"

    def check_hit_points(self):
        self.come_to_rest()
        expected = {a.uuid: START + self.by_hand[a.uuid] for a in self.actors}
        expected["Actor.Fighter"] += 8
        for record in self.records():
            assert record.state.progress == "landed"
            assert (record.state.owned) == (self.table.claims[record.key] == "owned")
            for line in record.lines:
                for hit in line.outcome.hits if line.outcome else ():
                    reduction = 0 if hit.exact else self.table.actors[line.target].dr
                    expected[line.target] -= max(0, hit.total - reduction)
        assert {actor.uuid: actor.hp + actor.temp for actor in self.actors} == expected
        assert "pending" not in self.table.claims.values()

    def undo_everything(self):
        self.faulty = False
        records = self.records()
        self.random.shuffle(records)
        for record in records:
            while self.night.record(record.key).undo_label:
                self.night.rule(record.key, "undo")
        self.come_to_rest()


@pytest.mark.parametrize("seed", range(8))
def test_a_campaign_loses_nothing_and_doubles_nothing(tmp_path, seed):
    campaign = Campaign(tmp_path, seed)
    campaign.play()
    assert campaign.faults > 10

    campaign.undo_everything()
    for actor in campaign.actors:
        assert actor.hp == START + campaign.by_hand[actor.uuid]
        assert (actor.temp, actor.prone, actor.penalty) == (8 * actor.player, None, None)
    campaign.night.ledger.close()


def test_the_model_notices_a_table_that_forgets_its_receipts(tmp_path):
    class Forgetful(dict):
        def __contains__(self, key):
            return False

    campaign = Campaign(tmp_path, 0)
    for actor in campaign.actors:
        actor.receipts = Forgetful()
    with pytest.raises(AssertionError, match=r"Actor\."):
        campaign.play()
    campaign.night.ledger.close()
