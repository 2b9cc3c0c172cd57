"""The d20 games in the roster and the log."""

from collections.abc import Iterator
from dataclasses import dataclass

from heft.games.d20.fighters import D20Fighter
from heft.games.d20.lines import Line
from heft.games.d20.record import D20Record
from heft.games.d20.settings import D20World
from heft.protocol.messages import Creature
from heft.rules import thrown_weight
from heft.rules.d20 import Target
from heft.rules.health import Points
from heft.rules.thrown_weight import Stakes
from heft.sheets.weights import Body

LOG_COLUMNS = (
    "Weapon",
    "Attack",
    "Target",
    "Natural",
    "Total",
    "AC",
    "Result",
    "Damage",
    "Lethal landed",
    "Nonlethal landed",
    "Weight committed (%)",
    "Balance",
)


@dataclass(frozen=True)
class D20RosterRow:
    """A d20 creature's row in the roster.

    `feat` is None when the sheet has none, and false when it gives nothing.
    """

    fighter: D20Fighter
    body: Body
    target: Target
    stakes: tuple[Stakes | None, Stakes | None]
    feat: bool | None
    notes: tuple[str, ...]


def roster_row(world: D20World, creature: Creature) -> D20RosterRow:
    fighter = D20Fighter.of(world, creature)
    attacker, body, rules = fighter.attacker(), fighter.body, fighter.rules
    unmet = thrown_weight.unmet_prerequisites(attacker)
    notes = [*body.notes, *thrown_weight.feat_notes(attacker)]
    if unmodelled := fighter.sheet.unmodelled:
        notes.append(f"It {unmodelled}, so attacks on it are left to the game system.")
    stakes = thrown_weight.stakes(rules, attacker, 50), thrown_weight.stakes(rules, attacker, 100)
    feat = None if unmet is None else not unmet
    return D20RosterRow(fighter, body, fighter.target(), stakes, feat, tuple(notes))


def log_rows(record: D20Record) -> Iterator[tuple[object, ...]]:
    for number, line in enumerate(record.lines, 1):
        outcome = line.outcome
        yield (
            record.facts.weapon,
            number,
            record.defenders[line.target].name if line.target else None,
            line.natural,
            line.total,
            outcome and outcome.ac,
            outcome.result if outcome else line.status if record.state.owned else None,
            outcome and outcome.damage,
            *_landed(record, line),
            outcome and outcome.stakes and outcome.stakes.share,
            _balance(line),
        )


def _landed(record: D20Record, line: Line) -> tuple[Points | None, Points | None]:
    """What is on the sheet. Only a hit that its target's defences stopped has landed 0."""
    if line.taken:
        return line.taken
    stopped = line.landing and not line.progress and not record.state.waiting
    return (0, 0) if stopped else (None, None)


def _balance(line: Line) -> str | None:
    if not (line.outcome and line.outcome.balance):
        return None
    return "would have fallen" if line.would_have_fallen else "fell" if line.fell else "kept"
