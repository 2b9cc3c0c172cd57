"""HârnMaster in the roster and the log."""

from collections.abc import Iterator
from dataclasses import dataclass

from heft.games.harn.fighters import HarnFighter
from heft.games.harn.record import HarnRecord
from heft.games.harn.settings import HarnWorld
from heft.protocol.messages import Creature

LOG_COLUMNS = (
    "Weapon",
    "Target",
    "Result",
    "Brace",
    "Effective Strength",
    "Modifier",
    "System's impact",
    "Impact",
    "Stumble",
    "Weapon broken",
)


@dataclass(frozen=True)
class HarnBody:
    pounds: float | None
    detail: str


@dataclass(frozen=True)
class HarnRosterRow:
    fighter: HarnFighter
    body: HarnBody
    notes: tuple[str, ...]

    @property
    def likeness(self) -> object:
        return self.body, self.fighter.striker.strength, self.fighter.exempt, self.fighter.entry


def roster_row(world: HarnWorld, creature: Creature) -> HarnRosterRow:
    fighter = HarnFighter.of(world, creature)
    body = HarnBody(fighter.striker.pounds, fighter.weight_source)
    notes = [] if fighter.exempt else list(fighter.notes)
    if fighter.exempt == "unfilled":
        notes.append("Every ability on its sheet is 0, so Heft leaves it alone.")
    elif not fighter.exempt and body.pounds is None:
        notes.append("No weight is known, so Strength is not capped. Enter one under Edit.")
    return HarnRosterRow(fighter, body, tuple(notes))


def log_rows(record: HarnRecord) -> Iterator[tuple[object, ...]]:
    facts, outcome = record.facts, record.outcome
    impact, stumble, clash = outcome.impact, outcome.stumble, outcome.clash
    working = (
        outcome.brace,
        impact and impact.effective_strength,
        outcome.hit and outcome.modifier,
    )
    consequences = (
        stumble and ("kept" if stumble.kept else "fell" if record.prone else "would have fallen"),
        None if record.state.waiting else clash and clash.broken,
    )
    yield (
        facts.blow.weapon,
        facts.target and facts.target.name,
        "hit" if facts.blow.dice else "blocked" if clash else "miss",
        *(cell if record.stands else None for cell in working),
        record.system_impact,
        record.impact,
        *(cell if record.stands else None for cell in consequences),
    )
