"""A Pathfinder table in memory, which plays the module's part of the protocol."""

import copy
import itertools
from dataclasses import dataclass, field

from heft import __version__
from heft.protocol.expiry import Expiry
from heft.protocol.messages import PROTOCOL, Clock
from heft.referee.turns import starting_afresh
from heft.rules.health import Health


def hello(tab="tab1", world="test", system="pf1"):
    return {
        "tab": tab,
        "user": "gm",
        "world": world,
        "uid": "uid1",
        "title": world,
        "system": system,
        "system_version": "11.11",
        "foundry_version": "13.346",
        "module_version": __version__,
    }


def auth(**credentials):
    return {"protocol": PROTOCOL, "hello": hello(), **credentials}


@dataclass
class Actor:
    """AC 15 and 650 lb, so 50% is +5 and 100% is +10."""

    name: str
    hp: int = 100
    max_hp: int = 100
    temp: int = 0
    ac: int = 15
    dr: int = 0
    player: bool = False
    name_hidden: bool = False
    x: int = 0
    prone: str | None = None
    penalty: dict | None = None
    receipts: dict = field(default_factory=dict)

    @property
    def uuid(self):
        return f"Actor.{self.name}"

    @property
    def health(self):
        return {"hp": self.hp, "temp": self.temp, "nonlethal": 0}

    @property
    def ac_penalty(self):
        return self.penalty["value"] if self.penalty else 0

    def facts(self):
        ac = self.ac + self.ac_penalty
        place = {"token": f"Token.{self.name}", "scene": "scene", "x": self.x, "y": 0}
        return {
            "uuid": self.uuid,
            "actor": self.uuid,
            "name": self.name,
            "name_hidden": self.name_hidden,
            "player": self.player,
            "place": place | {"width": 1, "height": 1, "square": 5, "units": "ft"},
            "prone": self.prone,
            "penalty": self.ac_penalty,
            "sheet": {
                "actor_name": self.name,
                "weight": "650 lb",
                "size": 4,
                "own_size": "med",
                "ac": ac,
                "touch_ac": ac - 4,
                "flat_footed_ac": ac - 1,
                "health": self.health,
                "max_hp": self.max_hp,
                "dr": [{"amount": self.dr}] if self.dr else [],
            },
        }


def longsword(*naturals, charge=False):
    """+5 to hit for 1d8+3: against AC 15, a 10 deals 7 and a 14 deals 11."""
    die = {"total": 4, "deterministic": False, "dice": [{"number": 1, "faces": 8}]}
    terms = [die | {"resolved": "1d8"}, {"operator": "+"}, {"total": 3, "deterministic": True}]
    damage = [{"types": ["slashing"], "total": 7, "terms": terms}]
    rows = [
        {"attack": {"natural": natural, "total": natural + 5}, "threat": 20, "damage": damage}
        for natural in naturals
    ]
    kind = {"item_type": "weapon", "action_type": "mwak", "multiplier": 2}
    return {"weapon": "Longsword", **kind, "charge": charge, "rows": rows}


class Table:
    """`send(event, message)` is the way to the referee. A lost call raises ConnectionError."""

    def __init__(self, send, *actors):
        self.send = send
        self.actors = {actor.uuid: actor for actor in actors}
        self.round, self.turn = 1, 0
        self.counter = 0
        self.claims = {}
        self.cards = {}
        self.notices = []
        self._serials = itertools.count(1)

    def backup(self):
        return copy.deepcopy({k: v for k, v in vars(self).items() if k not in ("send", "_serials")})

    def restore(self, backup):
        vars(self).update(copy.deepcopy(backup))

    @property
    def current(self):
        return list(self.actors.values())[self.turn]

    def clock(self):
        order = [{"id": a.name, "creature": a.uuid, "name": a.name} for a in self.actors.values()]
        combat = {"id": "combat", "round": self.round, "current": self.current.name}
        return {"time": 0, "combats": [combat | {"order": order}]}

    def step_turn(self, by=1):
        before = Clock(**self.clock())
        position = max(0, (self.round - 1) * len(self.actors) + self.turn + by)
        rounds, self.turn = divmod(position, len(self.actors))
        self.round = rounds + 1
        afresh = starting_afresh(before, Clock(**self.clock()))
        for actor in self.actors.values():
            if actor.penalty and self._passed(actor.penalty, afresh):
                actor.penalty = None

    def next_turn(self, by=1):
        self.step_turn(by)
        self.sync()

    def _passed(self, penalty, afresh=frozenset()):
        return Expiry(**penalty["expiry"]).passed(Clock(**self.clock()), afresh)

    def message(self, **fields):
        table = {"serial": next(self._serials), "clock": self.clock(), "counter": self.counter}
        return table | fields

    def call(self, event, **fields):
        answer = self.send(event, self.message(**fields))
        self.notices += answer.get("notices", [])
        return answer

    def sync(self, **fields):
        creatures = [actor.facts() for actor in self.actors.values()]
        return self.drain(self.call("sync", creatures=creatures, **fields))

    def report(self, attacker, targets, naturals, commit=0, charge=False, **fields):
        key = f"key{next(self._serials)}"
        self.claims[key] = "returned" if fields.get("away") else "pending"
        targets = targets if isinstance(targets, list) else [targets]
        return {
            "key": key,
            "audience": {"author": "roller"},
            "turn": {"combat": "combat", "round": self.round, "current": self.current.name},
            "attacker": attacker.facts(),
            "targets": [target.facts() for target in targets],
            "declared": [{"commit": commit}] * len(naturals),
            "attack": longsword(*naturals, charge=charge),
            **fields,
        }

    def attack(self, attacker, targets, *naturals, **options):
        report = self.report(attacker, targets, naturals, **options)
        try:
            answer = self.call("attack", **report)
        except ConnectionError:
            self.claims[report["key"]] = "returned"
            raise
        if "handed_back" in answer:
            self.claims[report["key"]] = "returned"
        self.drain(answer)
        return report["key"]

    def lands_a_plain_attack(self):
        """Between two newcomers, whom nothing that has happened so far can touch."""
        number = next(self._serials)
        orc, dummy = Actor(f"Orc{number}"), Actor(f"Dummy{number}")
        self.actors |= {orc.uuid: orc, dummy.uuid: dummy}
        key = self.attack(orc, dummy, 10)
        del self.actors[orc.uuid], self.actors[dummy.uuid]
        return (dummy.hp, self.claims[key]) == (93, "owned") and key in self.cards

    def drain(self, answer):
        while orders := answer["effects"]:
            answer = self.call("receipts", key=orders[0]["key"], receipts=self.apply(orders))
        if answer.get("more"):
            return self.drain(self.call("sync"))
        if answer.get("counter", self.counter) != self.counter:
            self.counter = answer["counter"]
            return self.drain(self.call("sync"))
        return answer

    def apply(self, orders):
        """The receipts for one batch. Nothing is tried without its claim."""
        receipts = {}
        for order in orders:
            receipts[order["id"]] = receipt = getattr(self, f"_{order['kind']}")(order)
            if order["kind"] == "claim" and receipt["status"] != "done":
                break
        return receipts

    def _claim(self, order):
        if self.claims.get(order["key"], "returned") == "returned" and not order.get("taken_back"):
            return {"status": "refused"}
        self.claims[order["key"]] = "owned" if order["owned"] else "returned"
        return {"status": "done"}

    def _card(self, order):
        self.cards[order["key"]] = order
        return {"status": "done"}

    def _hit(self, order):
        if (actor := self.actors.get(order["creature"])) is None:
            return {"status": "failed", "reason": "Gone."}
        if order["id"] in actor.receipts:
            kept = actor.receipts[order["id"]]
            # A recording from an earlier release has more in it than the server takes now.
            return {field: kept[field] for field in ("status", "before", "after")}
        if order["confirm_only"]:
            return {"status": "unconfirmed"}
        receipt = {"status": "done", "before": actor.health}
        health = Health(**actor.health)
        if taken := order.get("reverses"):
            before, after = Health(**taken["before"]), Health(**taken["after"])
            health = health.given_back(before, after, actor.max_hp)
        else:
            health = health.after(order["lethal"], 0)
        actor.hp, actor.temp = health.hp, health.temp
        actor.receipts[order["id"]] = receipt | {"after": actor.health}
        return actor.receipts[order["id"]]

    def _penalty(self, order):
        actor = self.actors[order["creature"]]
        is_this_one = actor.penalty and actor.penalty["period"] == order["period"]
        if (order["amend_only"] or self._passed(order) or not order["value"]) and not is_this_one:
            return {"status": "skipped"}
        actor.penalty = order if order["value"] else None
        return {"status": "done"}

    def _prone(self, order):
        actor = self.actors[order["creature"]]
        if order.get("reverses"):
            if actor.prone != order["reverses"]["mark"]:
                return {"status": "skipped"}
            actor.prone = None
        elif not actor.prone and not order["confirm_only"]:
            actor.prone = order["id"]
        done = actor.prone == order["id"] or order.get("reverses")
        return {"status": "done", "mark": order["id"]} if done else {"status": "skipped"}

    def _move(self, order):
        actor = self.actors[order["token"].replace("Token", "Actor")]
        start, end = order["start"]["x"], order["start"]["x"] + order["distance"] / 5
        if order.get("reverses"):
            if actor.x != end:
                return {"status": "skipped"}
            actor.x = start
        elif actor.x == start and not order["confirm_only"]:
            actor.x = end
        elif actor.x != end:
            return {"status": "skipped"}
        return {"status": "done", "start": order["start"], "end": {"x": end, "y": 0}}
