"""The shared table in memory, with HârnMaster's effects, and rebuilt from a recording."""

import copy

from tests.referee.cast import D35Actor
from tests.referee.table import Actor, Table


class AnyGameTable(Table):
    """`impacts` are what each strike's injury roll would get. `broken` names broken weapons."""

    def __init__(self, send, *actors):
        super().__init__(send, *actors)
        self.impacts, self.broken = {}, []

    @classmethod
    def recorded(cls, send, recording, system):
        actor = D35Actor if system == "D35E" else Actor
        table = cls(send, *(actor(**copy.deepcopy(one)) for one in recording["actors"]))
        table.restore({name: value for name, value in recording.items() if name != "actors"})
        for actor in table.actors.values():
            if actor.penalty:
                # The recording keeps the order, whose field has since been renamed.
                actor.penalty["period"] = actor.penalty.pop("stance")
        return table

    def catch_up(self):
        """Applies whatever is pending."""
        return self.drain(self.call("sync"))

    def sheets(self):
        creatures = {
            actor.name: [actor.hp, actor.temp, actor.ac_penalty, bool(actor.prone), actor.x]
            for actor in self.actors.values()
        }
        return {
            "creatures": creatures,
            "impacts": dict(self.impacts),
            "broken": sorted(self.broken),
        }

    def _amend(self, order):
        self.impacts[order["key"]] = order["impact"]
        return {"status": "done"}

    def _break(self, order):
        breaks = order["broken"] and not order.get("reverses")
        if breaks == (order["item"] in self.broken):
            return {"status": "skipped"}
        self.broken = sorted({*self.broken} ^ {order["item"]})
        return {"status": "done"}
