"""The HârnMaster table: its fighters and strikes, as the `hm3` adapter would report them."""

from html import escape
from typing import Any

from heft.practice.bout import Bout
from heft.practice.encounter import Encounter
from heft.practice.harn import figures
from heft.practice.harn.figures import HarnFigure
from heft.practice.harn.plan import Plan, read_plan
from heft.practice.table import DONE, SKIPPED, BaseTable, Order
from heft.practice.typed import Reading
from heft.protocol.messages import Creature, Declared, Receipt
from heft.referee import records


class Table(BaseTable[HarnFigure, Plan]):
    encounter_type = Encounter[HarnFigure]
    choices = figures.CHOICES

    def sample(self) -> list[HarnFigure]:
        return figures.sample()

    def own_fields(self, figure: HarnFigure | None) -> dict[str, str]:
        return figures.as_form(figure)

    def read_figure(
        self, reading: Reading, common: dict[str, Any], old: HarnFigure | None
    ) -> HarnFigure:
        return figures.read_figure(reading, common, old)

    def describe(self, figure: HarnFigure) -> Creature:
        weapons = [
            {
                "id": weapon.name,
                "name": weapon.name,
                "skill": "Unarmed" if weapon.kind == "unarmed" else "",
                "quality": weapon.quality,
                "impact": weapon.impact,
            }
            for weapon in figure.weapons
        ]
        cells = f"<td>Weight</td><td>{escape(figure.weight)}</td>"
        return Creature(
            uuid=figure.id,
            actor=figure.id,
            name=figure.name,
            player=figure.player,
            prone=figure.prone,
            sheet={
                "type": "character",
                "strength": figure.strength,
                "abilities": [figure.strength, figure.stumble_target],
                "stumble_target": figure.stumble_target,
                "description": f"<table><tr>{cells}</tr></table>",
                "weapons": weapons,
            },
        )

    def read_plan(self, bout: Bout[HarnFigure], in_turn: bool, options: dict[str, Any]) -> Plan:
        return read_plan(bout, in_turn, options)

    def attack(self, encounter: Encounter[HarnFigure], plan: Plan, key: str) -> None:
        weapon, blocked = plan.weapons[plan.weapon], plan.result == "block"
        blow = {
            "flow": "block" if blocked else "dodge",
            "weapon": weapon.name,
            "aspect": weapon.aspect.capitalize(),
            "impact": weapon.impact,
            "dice": plan.faces or [self.referee.throw(6) for _ in range(plan.d6)],
            # With no rolls of the system's, Heft makes both weapons' breakage rolls.
            "block": {"weapon": plan.blocker, "breakage": True} if blocked else None,
        }
        self.give_turn(encounter, plan.bout.attacker)
        self.report(encounter, key, plan.bout, declared=(Declared(brace=plan.brace),), attack=blow)

    def subject(self, order: Order) -> str:
        if order["kind"] != "amend":
            return super().subject(order)
        with self.referee.reading(self.id) as world:
            return next(iter(records.load(world, order["key"]).targets()))

    def affect(self, figure: HarnFigure, order: Order) -> Receipt:
        return _amend(figure, order) if order["kind"] == "amend" else _break(figure, order)


def _amend(target: HarnFigure, order: Order) -> Receipt:
    """The impact that an injury roll would get stays beside the one who was struck."""
    if order["impact"] is None:
        target.struck.pop(order["key"], None)
    else:
        target.struck[order["key"]] = order["impact"]
    return DONE


def _break(wielder: HarnFigure, order: Order) -> Receipt:
    name, broken = order["item"], order["broken"] and "reverses" not in order
    if broken == (name in wielder.broken) or all(one.name != name for one in wielder.weapons):
        return SKIPPED
    wielder.broken ^= {name}
    return DONE
