"""The HârnMaster practice table."""

from dataclasses import dataclass

from heft.games.harn.game import harn_system
from heft.practice.encounter import Encounter
from heft.practice.harn import figures
from heft.practice.harn.figures import HandWeapon, HarnFigure
from heft.practice.harn.reader import FighterReader
from heft.practice.table import DONE, SKIPPED, PracticeTable
from heft.protocol.answers import Order
from heft.protocol.effects import AmendEffect, BreakEffect
from heft.protocol.messages import Creature, Declared
from heft.protocol.receipts import Receipt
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
            own_card=False,
        )
        declared = (Declared(brace=choice.brace),)
        self.report(encounter, key, attacker, target, declared=declared, attack=blow.model_dump())

    def apply(self, encounter: Encounter[HarnFigure], order: Order) -> Receipt:
        match effect := order.effect:
            case AmendEffect() if target := encounter.find(self._target_of(order.key)):
                return _amend(target, effect, order.key)
            case BreakEffect() if wielder := encounter.find(effect.creature):
                return _break(wielder, effect.item, effect.broken and not order.reverses)
        return SKIPPED

    def _target_of(self, key: str) -> str:
        with self.referee.reading(self.id) as world:
            return next(iter(records.load(world, key).targets()))


def _amend(target: HarnFigure, amend: AmendEffect, key: str) -> Receipt:
    """Lists the impact that an injury roll would get under the one who was struck."""
    if amend.impact is None:
        target.struck.pop(key, None)
    else:
        target.struck[key] = amend.impact
    return DONE


def _break(wielder: HarnFigure, weapon: str, broken: bool) -> Receipt:
    if broken == (weapon in wielder.broken) or all(one.name != weapon for one in wielder.weapons):
        return SKIPPED
    wielder.broken ^= {weapon}
    return DONE
