"""A d20 creature's row in the roster."""

from dataclasses import dataclass
from typing import NamedTuple

from heft import labels
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.protocol.messages import Creature
from heft.referee.settings import switched_on
from heft.rules import thrown_weight
from heft.rules.d20 import Target
from heft.rules.thrown_weight import Stakes
from heft.sheets import bestiary
from heft.sheets.bestiary import published_pounds
from heft.sheets.weights import Body


class Published(NamedTuple):
    name: str
    pounds: float | None


@dataclass(frozen=True)
class D20RosterRow:
    """A d20 creature as roster.html shows it.

    stakes: for committing half of its weight, and all of it.
    feat: whether it meets Thrown Weight's prerequisites. None if it lacks the feat.
    immune_unmarked: whether it is immune to criticals without a mark of its own.
    """

    fighter: D20Fighter
    body: Body
    target: Target
    stakes: tuple[Stakes | None, Stakes | None]
    feat: bool | None
    notes: tuple[str, ...]
    immune_unmarked: bool

    @property
    def likeness(self) -> object:
        fighter = self.fighter
        return self.body, self.stakes, self.feat, fighter.rules, fighter.polymorphed

    @property
    def published(self) -> list[Published]:
        """The creatures that it can be said to weigh like."""
        rows = bestiary.choices(self.fighter.rules.edition)
        return [Published(row.name, published_pounds(row)) for row in rows]


def roster_row(world: D20World, creature: Creature) -> D20RosterRow:
    fighter = D20Fighter.of(world, creature)
    attacker, body, rules, sheet = fighter.attacker(), fighter.body, fighter.rules, fighter.sheet
    notes = []
    if rules.thrown_weight:
        is_weightless = "incorporeal" in sheet.defences.types and body.pounds is None
        notes += [*(() if is_weightless else body.notes), *labels.feat_notes(attacker)]
    if sheet.unmodelled:
        notes.append(f"It {sheet.unmodelled}, so attacks on it are left to the game system.")
    stakes = thrown_weight.stakes(rules, attacker, 50), thrown_weight.stakes(rules, attacker, 100)
    unmet = thrown_weight.unmet_prerequisites(attacker)
    inherited = None if creature.uuid == creature.actor else world.entry(creature.actor).crit_immune
    return D20RosterRow(
        fighter,
        body,
        fighter.target(),
        stakes,
        feat=None if unmet is None else not unmet,
        notes=tuple(notes),
        immune_unmarked=switched_on(inherited, sheet.target.crit_immune),
    )
