"""The HârnMaster practice table."""

from dataclasses import dataclass

from heft.games.harn.game import harn_system
from heft.practice.encounter import Encounter
from heft.practice.harn import figures
from heft.practice.harn.figures import HandWeapon, HarnFigure
from heft.practice.harn.reader import FighterReader
from heft.practice.table import DONE, SKIPPED, Order, PracticeTable
from heft.protocol.messages import Creature, Declared, Receipt
from heft.referee import records
from heft.referee.game import AnySystem
from heft.rules.strength import Brace
from heft.sheets.systems.hm3 import Block, Blow


@dataclass(frozen=True)
class StrikeChoice:
    """A strike as the GM says that it went. `faces` are its `d6`, if they typed them.
    `blocker` names the weapon that stopped it, if one did."""

    weapon: HandWeapon
    d6: int
    faces: tuple[int, ...] | None
    blocker: str | None
    brace: Brace


class HarnTable(PracticeTable[HarnFigure]):
    encounter_type = Encounter[HarnFigure]

    def own_system(self, foundry: AnySystem) -> AnySystem:
        return harn_system(FighterReader(foundry.reader.TITLE))

    def sample(self) -> list[HarnFigure]:
        return figures.sample()

    def describe(self, figure: HarnFigure) -> Creature:
        return Creature(
            uuid=figure.id,
            actor=figure.id,
            name=figure.name,
            player=figure.player,
            prone=figure.prone,
            sheet=figure.model_dump(mode="json", exclude={"broken", "struck"}),
        )

    def strike(
        self,
        encounter: Encounter[HarnFigure],
        key: str,
        attacker: HarnFigure,
        target: HarnFigure,
        choice: StrikeChoice,
    ) -> None:
        blow = Blow(
            flow="block" if choice.blocker else "dodge",
            weapon=choice.weapon.name,
            aspect=choice.weapon.aspect.capitalize(),
            impact=choice.weapon.impact,
            dice=choice.faces or tuple(self.referee.throw(6) for _ in range(choice.d6)),
            # With no rolls given, Heft makes both weapons' breakage rolls.
            block=Block(weapon=choice.blocker, breakage=True) if choice.blocker else None,
        )
        declared = (Declared(brace=choice.brace),)
        self.report(encounter, key, attacker, target, declared=declared, attack=blow.model_dump())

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
