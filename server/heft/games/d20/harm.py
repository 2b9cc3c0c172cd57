"""What an attack did to its target, in words."""

from collections.abc import Iterator

from markupsafe import Markup

from heft.cards.views import html, strong
from heft.games.d20.lines import Line, Reported
from heft.rules.landing import Landing

BY_HAND = "Applied by hand, with the game system's own button."


def remarks(line: Line, target: str, numbers: bool) -> Iterator[Markup]:
    outcome = line.outcome
    if line.by_hand:
        yield html(BY_HAND)
        return
    if outcome is None:
        return
    if outcome.hits and not outcome.damage:
        yield html("It does no harm.")
    landed = line.landing or line.reported
    if landed and (landed.lethal != outcome.damage or landed.nonlethal):
        reasons = line.reported.reduced_by if line.reported else ()
        reduced_by = f" ({', '.join(reasons)})" if reasons else ""
        yield html("{}{}.", _what_lands(landed, numbers), reduced_by)
    if line.dropped:
        yield strong(f"{target} drops.")


def _what_lands(landed: Landing | Reported, numbers: bool) -> str:
    lethal, nonlethal = round(landed.lethal, 2), round(landed.nonlethal, 2)
    if not lethal and not nonlethal:
        return "None of it lands"
    if not numbers:
        return "Not all of it wounds" if lethal else "Nonlethal"
    if not nonlethal:
        return f"{lethal} lands"
    return (
        f"{lethal} lands, and {nonlethal} as nonlethal"
        if lethal
        else f"{nonlethal} lands as nonlethal"
    )
