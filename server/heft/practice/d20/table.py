"""What the two d20 tables share: everything but the shape of their raw facts."""

from abc import abstractmethod
from dataclasses import replace
from itertools import groupby
from typing import Any

from heft.games.d20.fall import FRIENDLY, HOSTILE
from heft.practice.bout import Bout
from heft.practice.d20 import stat_block
from heft.practice.d20.effects import EFFECTS
from heft.practice.d20.figures import D20Figure, Weapon
from heft.practice.d20.plan import Plan, read_plan
from heft.practice.d20.rolls import Raw, Swing, swing
from heft.practice.d20.sample import sample
from heft.practice.encounter import Encounter
from heft.practice.table import BaseTable, Order
from heft.practice.typed import Form, Reading
from heft.protocol.messages import Clock, Creature, Place, Point, Receipt
from heft.referee import turns
from heft.referee.history import this_period
from heft.rules.reach import SQUARE_FEET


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


class D20Table(BaseTable[D20Figure, Plan]):
    encounter_type = Encounter[D20Figure]
    choices = stat_block.CHOICES

    @abstractmethod
    def raw_sheet(self, figure: D20Figure) -> Raw:
        """The fields of a sheet that are this game system's own."""

    @abstractmethod
    def raw_attack(self, weapon: Weapon, swings: list[Swing]) -> Raw:
        """The fields of a roll that are this game system's own."""

    def sample(self) -> list[D20Figure]:
        return sample()

    def own_fields(self, figure: D20Figure | None) -> dict[str, str]:
        return stat_block.as_form(figure)

    def read_figure(
        self, reading: Reading, common: dict[str, Any], old: D20Figure | None
    ) -> D20Figure:
        return stat_block.read_figure(reading, common, old)

    def describe(self, figure: D20Figure) -> Creature:
        penalty = figure.ac_penalty
        sheet = {
            # A player's character called Wolf is no wolf.
            "race": "Human" if figure.player and figure.type == "humanoid" else None,
            "actor_name": figure.name,
            "weight": figure.weight,
            "own_size": figure.size,
            "ac": figure.ac + penalty,
            "touch_ac": figure.touch_ac + penalty,
            "flat_footed_ac": figure.flat_footed_ac + penalty,
            "health": vars(figure.health),
            "max_hp": figure.max_hp,
            "dex_mod": figure.dex_mod,
            "bab": figure.bab,
            "speed": figure.speed,
            "feats": list(figure.feats),
        }
        return Creature(
            uuid=figure.id,
            actor=figure.id,
            name=figure.name,
            player=figure.player,
            place=_place(figure),
            prone=figure.prone,
            penalty=penalty,
            sheet=sheet | self.raw_sheet(figure),
        )

    def read_plan(self, bout: Bout[D20Figure], in_turn: bool, options: dict[str, Any]) -> Plan:
        return read_plan(bout, in_turn, options)

    def plan(self, encounter: Encounter[D20Figure], form: Form) -> Plan | None:
        plan = super().plan(encounter, form)
        if plan is None or not plan.in_turn:
            return plan
        uuid = plan.bout.attacker.id
        with self.referee.reading(self.id) as world:
            fallen = any(one.fell for one in this_period(world, uuid))
        return replace(plan, fallen=fallen)

    def attack(self, encounter: Encounter[D20Figure], plan: Plan, key: str) -> None:
        attacker, throw = plan.bout.attacker, self.referee.throw
        if plan.takes_turn:
            self.give_turn(encounter, attacker)
        # As in Foundry, each weapon is a roll and a card of its own.
        for n, (_, group) in enumerate(groupby(plan.rows, lambda row: id(row.weapon))):
            rows = list(group)
            weapon = rows[0].weapon
            swings = [swing(throw, weapon, row.bonus, row.die) for row in rows]
            attack = {
                "weapon": weapon.name,
                "nonlethal": "nonlethal" in weapon.traits,
                "charge": bool(plan.charge),
                # This comes back unread with each hit, for damage reduction.
                "bypass": {"material": dict.fromkeys(weapon.traits, True)},
            }
            self.report(
                encounter,
                f"{key}{n or ''}",
                plan.bout,
                declared=tuple(row.declared for row in rows),
                moved=plan.charge,
                heading=Point(x=1, y=0),
                attack=attack | self.raw_attack(weapon, swings),
            )

    def affect(self, figure: D20Figure, order: Order) -> Receipt:
        return EFFECTS[order["kind"]](figure, order)

    def expire(self, encounter: Encounter[D20Figure], before: Clock) -> None:
        clock = encounter.clock()
        afresh = turns.starting_afresh(before, clock)
        for figure in encounter.figures:
            if figure.penalty and figure.penalty.expiry.passed(clock, afresh):
                figure.penalty = figure.stumble = None
