"""Creatures with more on their sheets than the plain table's, and the rolls that they make."""

from dataclasses import dataclass, field

from heft.referee.effects import EffectLog
from tests.referee.table import Actor, longsword


@dataclass
class Stocked(Actor):
    """`sheet` has further raw facts. `copy_of` names the actor that it is an unlinked copy of."""

    sheet: dict = field(default_factory=dict)
    copy_of: str = ""

    def facts(self):
        facts = super().facts()
        facts["sheet"] |= self.sheet
        return facts | ({"actor": f"Actor.{self.copy_of}"} if self.copy_of else {})


class D35Actor(Stocked):
    def facts(self):
        facts = super().facts()
        own = {"size": "med", "dr": [], "dr_text": f"{self.dr}/-" if self.dr else ""}
        facts["sheet"] |= own | self.sheet
        return facts


def enters(table, name, sheet=None, **fields):
    """A creature that joins the fight, last in the order."""
    actor = Stocked(name, sheet=sheet or {}, **fields)
    table.actors[actor.uuid] = actor
    table.sync()
    return actor


def longbow(*naturals):
    return longsword(*naturals) | {"weapon": "Longbow", "action_type": "rwak"}


def ray(*naturals, kind="fire", melee=False, **spell):
    """A casting at caster level 7: +5 to touch for 4d6, which roll 14. A threat is confirmed."""
    dice = {"total": 14, "deterministic": False, "dice": [{"number": 4, "faces": 6}]}
    damage = [{"types": [kind], "total": 14, "terms": [dice | {"resolved": "4d6"}]}]
    critical = {"confirmation": {"natural": 15, "total": 20}, "critical": damage}
    rows = [
        row | {"damage": damage} | (critical if row["attack"]["natural"] == 20 else {})
        for row in longsword(*naturals)["rows"]
    ]
    return {
        "weapon": "Scorching Ray",
        "item_type": "spell",
        "action_type": "msak" if melee else "rsak",
        "touch": True,
        "multiplier": 2,
        "rows": rows,
        "spell": {"allows_resistance": True, "caster_level": 7} | spell,
    }


def with_dice(attack, amount, kind):
    """The attack with a further part, such as a flaming weapon's fire."""
    die = {"total": amount, "deterministic": False, "dice": [{"number": 1, "faces": 6}]}
    part = {"types": [kind], "total": amount, "terms": [die | {"resolved": "1d6"}]}
    return attack | {"rows": [row | {"damage": [*row["damage"], part]} for row in attack["rows"]]}


def hits_written(night, key):
    """Each hit that the table has been asked to land for this attack, oldest first."""
    with night.ledger.transaction():
        history = EffectLog(night.ledger.effects.of(night.record(key).seq)).history
    return [one.effect for one in history if one.row.kind == "hit" and not one.row.reverses]
