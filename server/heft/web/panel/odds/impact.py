"""HârnMaster's odds page: impact by Strength, with the roster's characters on it."""

from string import ascii_uppercase
from typing import NamedTuple

from flask import render_template

from heft.games.harn.fighters import HarnFighter
from heft.odds.charts import impact_by_strength
from heft.web.panel.odds import plot
from heft.web.panel.odds.roster import read_roster

# The published table's end, and the chart's own.
LAST_PUBLISHED, LAST_CHARTED = 27, 60
MAX_MARKED = 12


class Marked(NamedTuple):
    """A fighter that the chart marks with a letter."""

    fighter: HarnFighter
    strength: int
    letter: str


def _pins(rows: list[Marked], span: int) -> list[tuple[Marked, int]]:
    """Each letter with its tier: those too near one another for a phone's chart are stacked."""
    pins: list[tuple[Marked, int]] = []
    for row in rows[:MAX_MARKED]:
        taken = {tier for other, tier in pins if abs(other.strength - row.strength) < span / 15}
        pins.append((row, min(set(range(MAX_MARKED)) - taken)))
    return pins


def page(world_id: str) -> str:
    roster = read_roster(world_id, HarnFighter.of)
    everyone = [*roster.party, *roster.others]
    # Copies of one creature are one row.
    ruled = {(f.creature.name, f.striker): f for f in everyone if not f.exempt}.values()
    charted = [fighter for fighter in ruled if fighter.effective_strength() <= LAST_CHARTED]
    rows = [
        Marked(fighter, fighter.effective_strength(), ascii_uppercase[:MAX_MARKED][n : n + 1])
        for n, fighter in enumerate(charted)
    ]
    highest = max([LAST_PUBLISHED, *(row.strength for row in rows)])
    rules = roster.settings.rules
    series = impact_by_strength(rules, strengths=range(highest + 1))
    exempt = {
        "unfilled": "an unfilled sheet",
        "beast": "beasts, until switched on in the roster",
        "off": "the rule is switched off",
    }
    left_out = {
        words: [fighter.creature.name for fighter in everyone if fighter.exempt == why]
        for why, words in exempt.items()
    }
    left_out[f"Strength over {LAST_CHARTED}"] = [f.creature.name for f in ruled if f not in charted]
    left_out["a sheet that Heft cannot read"] = list(roster.unread)
    return render_template(
        "odds/impact.html",
        settings=roster.settings,
        series=series,
        plot=plot.lines(series, "Effective Strength", "Mean impact"),
        rows=rows,
        pins=_pins(rows, highest),
        left_out=left_out,
    )
