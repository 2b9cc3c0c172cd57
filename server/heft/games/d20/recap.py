"""A routine's part in the recap of its fight."""

from heft.cards.recap import Attempt, Exchange, Participant
from heft.cards.views import Viewer
from heft.games.d20.lines import Line
from heft.games.d20.record import D20Record
from heft.rules.health import Points


def exchange(record: D20Record, viewer: Viewer) -> Exchange:
    def known(name: str, name_hidden: bool) -> str | None:
        return None if name_hidden and not viewer.sees_hidden_names else name

    facts = record.facts
    hidden = bool(facts.place and facts.place.hidden) and not facts.player
    attempts = []
    for line in record.lines:
        if line.outcome is None or line.target is None:
            continue
        defender = record.defenders[line.target]
        name = known(defender.name, defender.name_hidden)
        target = Participant(line.target, name, defender.player, defender.hidden)
        damage = _damage(line, viewer, defender.player)
        dropped = line.dropped and line.taken is not None
        attempts.append(Attempt(target, bool(line.outcome.hits), damage, dropped))
    name = known(record.attacker_name, facts.name_hidden)
    return Exchange(
        attacker=Participant(record.attacker, name, facts.player, hidden),
        round=record.turn.round or 0,
        weapon=facts.weapon,
        measure="damage",
        attempts=attempts,
        fell=record.fall is not None,
    )


def _damage(line: Line, viewer: Viewer, on_a_player: bool) -> Points | None:
    """What is on the sheet, or for those who may not learn what was stopped, what was dealt."""
    if not viewer.sees_numbers:
        return None
    if viewer.sees_working(on_a_player):
        return sum(line.taken or ())
    is_off_the_sheet = line.by_hand or line.progress not in (None, "landed")
    return 0 if line.outcome is None or is_off_the_sheet else line.outcome.damage
