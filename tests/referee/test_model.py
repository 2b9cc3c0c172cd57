"""Seeded campaigns. Whatever breaks, every attack lands exactly once, and whatever the GM does,
what the cards, the feed and the CSV say happened is what happened to the sheets."""

import random
import re
from contextlib import closing, suppress
from unittest.mock import patch

import pytest

from heft import cards
from heft.errors import Refused
from heft.games.d20 import resolving
from heft.referee import delivery
from heft.referee.reconciler import Reconciler
from tests.referee.accounts import Account, Onlooker, buttons
from tests.referee.cast import Stocked, ray
from tests.referee.night import WORLD, Night
from tests.referee.sheets import WatchedTable
from tests.referee.table import Actor, Table

STEPS = 250
CLOSE_STEPS = 30
# Far below the maximum, so that no healing is ever lost to the cap.
START = 60
BREAKABLE = [(cards, "render"), (Reconciler, "_plan"), (delivery, "_order")]
LATE_RULINGS = [("edit", {"balance": "fell"}), ("undo", {}), ("undo", {}), ("redo", {})]
MUST_COME_UP = [
    "drops.",
    "would drop.",
    "is already down",
    "will land",
    "alls prone",
    "would have fallen",
    "sheet says",
    "has been changed since",
    "has not been confirmed",
    "is left to the GM",
    "Handed back",
    "Undone",
]


class Campaign:
    """Bad nights: messages are lost, repeated and garbled, and Heft itself fails."""

    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.actors = self.cast()
        self.night = Night(folder, *self.actors, table=WatchedTable)
        self.night.referee.throw = self.night.throw = lambda sides: self.random.randint(1, sides)
        self.table = self.night.table
        self.table.send = self.unreliable
        self.faulty = True
        self.faults = 0
        self.delayed = []
        self.by_hand = dict.fromkeys(self.table.actors, 0)
        # The attacks that each creature has made since its turn last started.
        self.since_turn = {uuid: [] for uuid in self.table.actors}

    def cast(self):
        return [
            Actor("Fighter", START, 10_000, temp=8, player=True),
            Actor("Ogre", START, 10_000, x=1),
            Actor("Skeleton", START, 10_000, dr=5, x=2),
        ]

    def close(self):
        self.night.ledger.close()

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

    def attack(self, **options):
        pick = self.random
        attacker = self.table.current if pick.random() < 0.8 else pick.choice(self.actors)
        others = [actor for actor in self.actors if actor is not attacker]
        targets = pick.sample(others, pick.choice([1, 1, 1, 1, 0, 2]))
        naturals = [pick.randint(1, 20) for _ in range(pick.randint(1, 3))]
        known = set(self.table.claims)
        try:
            options |= {"moved": pick.choice([0, 30]), "heading": {"x": 1, "y": 0}}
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
        self.table.change_by_hand(actor, change)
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


class Werewolf(Actor):
    """Heft cannot read its damage reduction, and so has to ask."""

    def facts(self):
        facts = super().facts()
        facts["sheet"]["dr"] = ["4/Silber"]
        return facts


class CloseFight(Campaign):
    """A sound connection, creatures who drop, and a GM who clicks whatever a card offers."""

    def __init__(self, folder, seed):
        super().__init__(folder, seed)
        self.faulty = False
        self.onlooker = Onlooker(self.night)
        self.heard = ""

    def cast(self):
        return [
            Actor("Fighter", 20, 10_000, player=True),
            Actor("Skeleton", 20, 10_000, dr=5, x=1),
            Werewolf("Werewolf", 20, 10_000, x=2),
        ]

    def reliably(self, action):
        action()

    def click(self):
        keys = list(self.table.claims)
        waiting = [key for key in keys if re.search("heft-banner", self.onlooker.gm_card(key))]
        if not (keys := waiting if waiting and self.random.random() < 0.6 else keys):
            return
        key = self.random.choice(keys)
        offered = buttons(self.onlooker.gm_card(key)) or [("apply", 0, {}), ("dismiss", 0, {})]
        actions = sorted({action for action, _, _ in offered})
        action = self.random.choice(actions)
        _, index, edit = self.random.choice([one for one in offered if one[0] == action])
        with suppress(Refused):
            self.night.decide(key, action, index, **edit)
        if self.random.random() < 0.8:
            self.table.sync()

    def strike(self, *naturals, **options):
        """The one whose turn it is attacks the next in the order."""
        attacker = self.table.current
        target = self.actors[(self.table.turn + 1) % len(self.actors)]
        key = self.table.attack(attacker, target, *naturals, **options)
        self.since_turn[attacker.uuid].append(key)
        return key

    def rule(self, key, action, **edit):
        with suppress(Refused):
            self.night.decide(key, action, **edit)
        # Foundry keeps the roster up to date, whether or not the ruling was refused.
        self.table.sync()
        self.check_accounts()

    def start_afresh(self):
        """The GM decides all that waits, and everybody is healed to a few blows from dropping."""
        for key in self.table.claims:
            offered = buttons(self.onlooker.gm_card(key))
            decisions = [one for one in offered if one[0] in ("answer", "approve")]
            for action, index, edit in decisions[:1]:
                self.night.rule(key, action, index, **edit)
        for actor in self.actors:
            self.table.change_by_hand(actor, self.random.randint(3, 20) - actor.hp)
        self.change_turn()

    def hold_and_heal(self):
        self.start_afresh()
        self.night.configure(hold="always")
        self.strike(14)
        self.night.configure(hold="never")
        self.check_accounts()
        self.heal()

    def change_a_hit_that_others_followed(self):
        self.start_afresh()
        first, _second, _third = (self.strike(self.random.randint(10, 14)) for _ in range(3))
        self.rule(first, self.random.choice(["undo", "edit"]), half=True)

    def rule_after_the_turn(self):
        self.start_afresh()
        natural, reversal = self.random.choice([(2, {"result": "hit"}), (11, {"cover": 4})])
        key = self.strike(natural, commit=100)
        self.change_turn()
        for action, edit in [("edit", reversal), *self.random.choices(LATE_RULINGS, k=2)]:
            self.rule(key, action, **edit)

    def strike_a_locked_sheet(self, actions=("retry", "dismiss")):
        self.table.locked = {actor.name for actor in self.actors}
        key = self.strike(14)
        self.table.locked = set()
        self.check_accounts()
        self.rule(key, self.random.choice(actions))

    def attack_with_heft_away(self):
        self.attack(away=True)

    def heal(self):
        actor = self.random.choice(self.actors)
        self.table.change_by_hand(actor, max(0, -actor.hp) + self.random.randint(1, 15))
        self.table.stand_up(actor)
        self.table.sync()

    def play(self):
        moves = [self.click] * 5 + [self.attack, self.heal] * 3 + [self.override] * 2
        moves += [self.change_turn, self.change_settings, self.attack_with_heft_away]
        moves += [self.change_a_hit_that_others_followed, self.strike_a_locked_sheet]
        moves += [self.rule_after_the_turn, self.rule_after_the_turn, self.hold_and_heal]
        for _ in range(CLOSE_STEPS):
            self.random.choice(moves)()
            self.check_accounts()
        # A dismissed hit is too rare to be left to the dice.
        self.start_afresh()
        self.night.configure(hold="never")
        self.strike_a_locked_sheet(["dismiss"])

    def check_accounts(self):
        accounts = self.onlooker.accounts()
        with self.night.ledger.transaction():
            settled = not self.night.ledger.effects.pending(WORLD)
        for key, told in accounts.items():
            self.heard += told["feed"].words
            # Either tells the GM that the attack is not as it would now be resolved.
            outdated = re.search("has been changed since|hit points so far", told["feed"].words)
            waits = re.search("Held|Queued", told["feed"].words)
            for teller, account in told.items():
                # Foundry's copy of the card is itself one of the effects that are on their way.
                if settled:
                    self.table.check_damage(key, account)
                elif teller != "players' card":
                    self.table.check_total(key, account)
                # While an attack waits, players hear nothing new of it, not even that it fell, and
                # a fall that they have heard of is not taken back.
                seen = told.get("players' card", Account())
                if settled and (account.falls or not (waits and (seen is account or seen.falls))):
                    self.table.check_fall(key, account)
                if settled and not outdated and teller != "CSV":
                    self.table.check_drops(key, account)
        for actor in self.actors if settled else ():
            for teller in ("feed", "GM's card"):
                told = [accounts[key][teller] for key in self.since_turn[actor.uuid]]
                worst = min((account.penalty for account in told), default=0)
                assert actor.ac_penalty == worst, f"its penalty is {actor.ac_penalty} in {told}"


class SpellDuel(CloseFight):
    """Most attacks are spells, with saves and spell resistance for the GM to settle."""

    def __init__(self, folder, seed):
        super().__init__(folder, seed)
        self.night.configure(spells=("rolled", "base")[seed % 2])

    def cast(self):
        return [
            Actor("Fighter", 15, 10_000, player=True),
            Stocked("Demon", 15, 10_000, x=1, sheet={"spell_resistance": 15}),
            Stocked("Imp", 15, 10_000, x=2, sheet={"resistances": ["fire 5"]}),
        ]

    def attack(self, **options):
        pick = self.random
        naturals = [pick.randint(1, 20) for _ in range(pick.randint(1, 3))]
        spell = ray(*naturals, melee=pick.random() < 0.3, save_type=pick.choice(["", "will"]))
        super().attack(attack=spell, **options)

    def play(self):
        moves = [self.click] * 6 + [self.attack] * 3 + [self.override, self.heal] * 2
        for _ in range(2 * CLOSE_STEPS):
            self.random.choice([*moves, self.change_turn, self.change_settings])()
            self.check_accounts()


def play_close_fights(folder):
    """Gives all that the feed has said."""
    heard = ""
    for seed in range(5):
        with closing(CloseFight(folder / str(seed), seed)) as fight:
            fight.play()
            heard += fight.heard
    return heard


def test_every_card_is_true(tmp_path):
    heard = play_close_fights(tmp_path)
    assert [words for words in MUST_COME_UP if words not in heard] == []


def test_every_spells_card_is_true(tmp_path):
    heard = ""
    for seed in range(2):
        with closing(SpellDuel(tmp_path / str(seed), seed)) as duel:
            duel.play()
            heard += duel.heard
    assert [
        words for words in ("The spell hits", "of 14 dealt", "drops.") if words not in heard
    ] == []


def _takes_one_more(table, order, hit=Table._hit):
    return hit(table, order | {"lethal": order["lethal"] + 1})


def _changes_nothing(table, order):
    return {"status": "done", "mark": order["id"]}


@pytest.mark.parametrize(
    ("where", "name", "lie", "noticed"),
    [
        (Table, "_hit", _takes_one_more, "it took"),
        (Table, "_prone", _changes_nothing, "it stands"),
        (Table, "_penalty", _changes_nothing, "its penalty is"),
        (resolving, "_would_differ", lambda *_: False, "it met"),
    ],
    ids=["damage", "a fall", "a penalty", "a drop that was undone"],
)
def test_the_model_notices_a_card_that_is_not_true(tmp_path, where, name, lie, noticed):
    with patch.object(where, name, lie), pytest.raises(AssertionError, match=noticed):
        play_close_fights(tmp_path)


@pytest.mark.parametrize("seed", range(8))
def test_a_campaign_loses_nothing_and_doubles_nothing(tmp_path, seed):
    campaign = Campaign(tmp_path, seed)
    campaign.play()
    assert campaign.faults > 10
    campaign.reliably(campaign.come_to_rest)
    for key, told in Onlooker(campaign.night).accounts().items():
        for account in told.values():
            campaign.table.check_damage(key, account)

    campaign.undo_everything()
    for actor in campaign.actors:
        assert actor.hp == START + campaign.by_hand[actor.uuid]
        assert (actor.temp, actor.prone, actor.penalty) == (8 * actor.player, None, None)
    campaign.close()


def test_the_model_notices_a_table_that_forgets_its_receipts(tmp_path):
    class Forgetful(dict):
        def __contains__(self, key):
            return False

    campaign = Campaign(tmp_path, 0)
    for actor in campaign.actors:
        actor.receipts = Forgetful()
    with pytest.raises(AssertionError, match=r"Actor\."):
        campaign.play()
    campaign.close()
