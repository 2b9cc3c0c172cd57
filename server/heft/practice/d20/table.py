"""The d20 practice table, for Pathfinder or D&D 3.5."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from heft.games.d20.fall import FRIENDLY, HOSTILE
from heft.games.d20.game import d20_system
from heft.practice.d20 import effects
from heft.practice.d20.figures import D20Figure
from heft.practice.d20.reader import StatBlockReader
from heft.practice.d20.rolls import AttackChoice, roll_weapon
from heft.practice.d20.sample import sample
from heft.practice.encounter import Encounter
from heft.practice.table import PracticeTable
from heft.protocol.answers import Order
from heft.protocol.messages import Clock, Creature, Place, Point
from heft.protocol.receipts import Receipt
from heft.referee import turns
from heft.referee.game import AnySystem
from heft.referee.history import this_period
from heft.rules.d20 import Target
from heft.rules.reach import SQUARE_FEET
from heft.rules.settings import Edition
from heft.rules.thresholds import thresholds


def _place(figure: D20Figure) -> Place:
    """The two sides stand face to face, so that everyone threatens every enemy."""
    return Place(
        token=figure.id,
        scene="practice",
        x=int(figure.player),
        y=0,
        width=1,
        height=1,
        square=SQUARE_FEET,
        units="ft",
        disposition=FRIENDLY if figure.player else HOSTILE,
    )


class D20Table(PracticeTable[D20Figure]):
    encounter_type = Encounter[D20Figure]

    def own_system(self, foundry: AnySystem) -> AnySystem:
        return d20_system(StatBlockReader(foundry.reader.TITLE, foundry.reader.EDITION))

    @property
    def edition(self) -> Edition:
        edition: Edition = self.system.reader.EDITION
        return edition

    @property
    def resolves_spells(self) -> bool:
        with self.referee.reading(self.id) as world:
            return bool(world.settings.spells != "system")

    def sample(self) -> list[D20Figure]:
        return sample()

    def describe(self, figure: D20Figure) -> Creature:
        return Creature(
            uuid=figure.id,
            actor=figure.id,
            name=figure.name,
            player=figure.player,
            place=_place(figure),
            prone=figure.prone,
            penalty=figure.ac_penalty,
            sheet=figure.model_dump(mode="json"),
        )

    def has_fallen(self, figure: D20Figure) -> bool:
        """Whether it has fallen since its turn last started."""
        with self.referee.reading(self.id) as world:
            return any(one.fell for one in this_period(world, figure.id))

    def attack(
        self,
        encounter: Encounter[D20Figure],
        key: str,
        attacker: D20Figure,
        target: D20Figure,
        choices: Sequence[AttackChoice],
        charge_feet: int,
    ) -> None:
        # As in Foundry, each weapon is a roll and a card of its own.
        for n, (_, group) in enumerate(groupby(choices, lambda choice: id(choice.weapon))):
            with_weapon = list(group)
            self.report(
                encounter,
                f"{key}{n or ''}",
                attacker,
                target,
                declared=tuple(choice.declared for choice in with_weapon),
                moved=charge_feet,
                heading=Point(x=1, y=0),
                attack=asdict(roll_weapon(self.referee.throw, with_weapon, bool(charge_feet))),
            )

    def apply(self, encounter: Encounter[D20Figure], order: Order) -> Receipt:
        return effects.apply(encounter, order)

    def expire(self, encounter: Encounter[D20Figure], before: Clock) -> None:
        clock, edition = encounter.clock(), self.edition
        afresh = turns.starting_afresh(before, clock)
        for figure in encounter.figures:
            if figure.penalty and figure.penalty.expiry.passed(clock, afresh):
                figure.penalty = figure.stumble = None
            # Those of a hit end with healing or an edit, and a new creature has none.
            if figure.thresholds is None:
                target = figure.stat_block.target(edition, Target(figure.ac))
                figure.thresholds = thresholds(edition, target.defences)
