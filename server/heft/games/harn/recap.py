"""A strike's part in the recap of its fight."""

from heft.cards.recap import Attempt, Exchange, Participant
from heft.cards.views import Viewer
from heft.games.harn.record import HarnRecord
from heft.games.harn.view import names


def exchange(record: HarnRecord, viewer: Viewer) -> Exchange:
    facts, known, attempts = record.facts, names(record, viewer), []
    if target := facts.target:
        impact = (record.impact or 0) if viewer.sees_numbers else None
        struck = Participant(target.uuid, known[target.uuid].name, target.player)
        attempts.append(Attempt(struck, record.impact is not None, impact))
    return Exchange(
        attacker=Participant(record.attacker, known[record.attacker].name, facts.attacker.player),
        round=record.turn.round or 0,
        weapon=facts.blow.weapon,
        measure="impact",
        attempts=attempts,
        fell=record.prone,
    )
