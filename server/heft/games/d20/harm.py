"""What an attack does to its target, in words.

Players who may not see a creature's working learn that a blow did less or more than it dealt, as
their characters would, but never how much or why. Only the GM sees hit points.
"""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

from heft import labels
from heft.cards import figure
from heft.cards.views import Viewer, html, strong
from heft.games.d20.lines import Line, Reported
from heft.games.d20.record import D20Record
from heft.rules.attack import Outcome
from heft.rules.damage import Part
from heft.rules.damage_types import NAMED
from heft.rules.defences import Regeneration
from heft.rules.health import Points
from heft.rules.landing import Landing

BY_HAND = "Applied by hand, with the game system's own button."
STOPPED = {
    "failed": "The damage has not been confirmed on the sheet.",
    "dismissed": "The damage is left to the GM.",
}
EARNS = {"grab": "The hit earns a free grab.", "rend": "Two claws have hit, which earns a rend."}


def counts(line: Line) -> bool:
    """Whether Heft lands the attack's damage, and knows how much that is."""
    is_open = line.landing is not None and bool(line.landing.questions)
    return not (line.by_hand or is_open or line.progress in STOPPED)


def figure_shown(record: D20Record, line: Line, viewer: Viewer) -> int | None:
    """The big number of a hit."""
    if not (viewer.sees_numbers and line.target and line.outcome and line.outcome.hits):
        return None
    may_know = viewer.sees_working(record.defenders[line.target].player)
    return line.landing.total if may_know and line.landing and counts(line) else line.outcome.damage


def remarks(record: D20Record, line: Line, target: str, viewer: Viewer) -> Iterator[Markup]:
    outcome, numbers = line.outcome, viewer.sees_numbers
    sees_working = viewer.sees_working(
        line.target is not None and record.defenders[line.target].player
    )
    modal = _modal(record, line, viewer)
    if line.by_hand:
        yield html(BY_HAND)
    elif line.progress in STOPPED:
        yield html(STOPPED[line.progress])
    elif outcome and outcome.hits and not outcome.damage:
        yield html("It does no harm.")
    elif outcome and line.reported:
        yield from _as_reported(line.reported, outcome.damage, numbers)
        yield from _drops(line, target, modal)
    elif line.landing and line.landing.questions:
        yield html("What lands depends on your answer.")
    elif outcome and (landing := line.landing):
        if words := (_figures if sees_working else _impression)(landing, outcome, modal):
            yield html("{}.", words)
        if _follows_the_sheet(record, line):
            yield from _drops(line, target, modal)
        yield from _left_to_the_table(line, outcome, landing, sees_working, numbers)
    if line.taken and (modal or line.progress in STOPPED) and line.progress != "landed":
        yield html("{} is off its hit points so far.", sum(line.taken) if sees_working else "Some")
    if viewer.sees_working(record.facts.player):
        yield from (html(EARNS[earned]) for earned in line.earns)


def _modal(record: D20Record, line: Line, viewer: Viewer) -> str:
    """The verb for what has not happened yet. The players' card is written with the hits."""
    if record.state.waiting and line.progress != "landed":
        return "would"
    return "will" if viewer.gm and line.progress == "pending" else ""


def _follows_the_sheet(record: D20Record, line: Line) -> bool:
    """Whether its hit points are the target's. A queued attack waits for one that changes them."""
    return line.progress == "landed" or (
        record.state.stage != "queued" and line.progress not in STOPPED
    )


def _drops(line: Line, target: str, modal: str) -> Iterator[Markup]:
    if line.dropped:
        yield strong(f"{target} {modal} drop." if modal else f"{target} drops.")
    elif line.would_have_dropped:
        yield html("{} would have dropped, but has been healed since.", target)


def _in_figures(lethal: Points, nonlethal: Points, modal: str = "") -> str:
    lands = f"{modal} land" if modal else "lands"
    if not nonlethal:
        return f"{lethal or 'None of it'} {lands}"
    if lethal:
        return f"{lethal} {lands}, and {nonlethal} as nonlethal"
    return f"{nonlethal} {lands} as nonlethal"


def _figures(landing: Landing, outcome: Outcome, modal: str) -> str:
    """Blank if the big number says it all."""
    as_dealt = landing.lethal == outcome.damage and not landing.nonlethal
    dealt = "" if landing.total == outcome.damage else f", of {outcome.damage} dealt"
    words = _in_figures(landing.lethal, landing.nonlethal, modal) + dealt
    return "" if as_dealt and not modal else words


def _impression(landing: Landing, outcome: Outcome, _modal: str) -> str:
    dealt = outcome.damage - sum(part.amount for part in landing.named)
    if landing.total > dealt:
        return "More than that lands"
    if landing.total < dealt:
        return "Not all of it lands" if landing.total else "None of it lands"
    # Regeneration makes damage nonlethal too, but nobody sees that.
    return "Nonlethal" if all(hit.nonlethal for hit in outcome.hits) else ""


def _as_reported(reported: Reported, dealt: int, numbers: bool) -> Iterator[Markup]:
    lethal, nonlethal = round(reported.lethal, 2), round(reported.nonlethal, 2)
    if lethal == dealt and not nonlethal:
        return
    words = _in_figures(lethal, nonlethal)
    if not numbers and (lethal or nonlethal):
        words = "Not all of it wounds" if lethal else "Nonlethal"
    yield html(
        "{}{}.", words, f" ({', '.join(reported.reduced_by)})" if reported.reduced_by else ""
    )


def _left_to_the_table(
    line: Line, outcome: Outcome, landing: Landing, sees_working: bool, numbers: bool
) -> Iterator[Markup]:
    harmful = [part for part in landing.named if not _healing_energy(part)]
    if harmful and numbers:
        named = Markup(", ").join(strong(labels.of_named(part)) for part in harmful)
        yield html("To apply by hand: {}.", named)
    for energy in dict.fromkeys(filter(None, map(_healing_energy, landing.named))):
        yield html("{} energy does it no harm. Apply any healing by hand.", energy.capitalize())
    dc = outcome.fortitude_dc(landing.total)
    if dc and sees_working and _could_die_of_it(line, landing):
        yield html("{} or die.", strong(f"Fortitude DC {dc}"))


def _healing_energy(part: Part) -> str | None:
    """The energy of a part that is named only because it does this creature no harm."""
    energies = (key for key in part.types if key in ("negative", "positive"))
    return next(energies, None) if NAMED.isdisjoint(part.types) else None


def _could_die_of_it(line: Line, landing: Landing) -> bool:
    """Undead and constructs make no Fortitude save, and regeneration keeps a creature alive."""
    limits = line.landed.thresholds if line.landed else None
    mortal = limits is not None and None not in (limits.disabled, limits.dead)
    regenerates = not landing.lethal and any(one.key == "regeneration" for one in landing.steps)
    return mortal and not regenerates and line.target_status != "dead"


def health(record: D20Record, line: Line) -> str:
    """For the GM: the target's hit points before and after, and what that leaves it as."""
    before, after, landed = line.before, line.after, line.landed
    if not (before and after and landed and before != after and _follows_the_sheet(record, line)):
        return ""
    if line.outlived:
        return ""
    pools = {
        "hp": (before.hp, after.hp),
        "temporary": (before.temp, after.temp),
        "nonlethal": (before.nonlethal, after.nonlethal),
    }
    words = [f"{figure(a)} → {figure(b)} {pool}" for pool, (a, b) in pools.items() if a != b]
    if line.target_status != "dead" and landed.thresholds.is_defeated(after.hp):
        words.append("defeated")
    elif line.target_status not in (None, "up"):
        words.append(str(line.target_status))
    elif line.down:
        words.append("unconscious")
    return ", ".join(words)


def reminders(record: D20Record) -> Iterator[Markup]:
    """For the GM: each wounded target that regenerates, and each spell that is wearing away."""
    for uuid, defender in record.present_defenders.items():
        landings = [line.landing for line in record.lines if line.target == uuid and line.landing]
        yield from _wearing_away(defender.name, landings)
        regeneration = defender.target.defences.regeneration
        if not regeneration or not any(landing.total for landing in landings):
            continue
        if any(landing.stops_regeneration for landing in landings):
            yield html("{} does not regenerate on its next turn, and can die.", defender.name)
        else:
            yield _regenerates(defender.name, regeneration, record.facts.rules.edition == "3.5")


def _wearing_away(name: str, landings: list[Landing]) -> Iterator[Markup]:
    stopped: Counter[str] = Counter()
    for step in (step for landing in landings for step in landing.steps):
        if step.amount and step.reduction and step.reduction.uncounted:
            stopped[step.reduction.uncounted] -= step.amount
    for spell, points in stopped.items():
        yield html(
            "{} on {} stopped {}, and ends after 10 points a caster level. "
            "Put its points on the buff, and Heft counts them down.",
            spell,
            name,
            points,
        )


def _regenerates(name: str, regeneration: Regeneration, only_nonlethal: bool) -> Markup:
    amount = f" {regeneration.amount}" if regeneration.amount else ""
    bypass = labels.of_bypass(regeneration.bypass)
    if only_nonlethal:
        return html("{} regenerates{} nonlethal damage each round.", name, amount)
    unless = f", unless {bypass} stops that" if bypass else ""
    return html("{} regenerates{} each round{}.", name, amount, unless)
