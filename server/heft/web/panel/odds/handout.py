"""The handout: this world's rules on one page, with the party's own numbers and nothing of the
GM's creatures. Every figure comes from the rule functions."""

from typing import TypeVar

from flask import render_template, request

from heft.games.d20.matchups import Contender
from heft.games.harn import fighters as harn
from heft.odds.spells import SCORCHING_RAY
from heft.odds.swing import keep_feet
from heft.rules import base_damage, strength, thrown_weight
from heft.rules.strength import Strike
from heft.sheets.measures import show_weight
from heft.web.panel.odds.impact import LAST_PUBLISHED
from heft.web.panel.odds.roster import read_roster

_Member = TypeVar("_Member", Contender, harn.HarnFighter)


def _printed(party: tuple[_Member, ...]) -> list[_Member]:
    """All but those whom the GM has unticked. A form sends nothing for an unticked box."""
    unticked = set(request.args.getlist("listed")) - set(request.args.getlist("show"))
    return [one for one in party if one.creature.uuid not in unticked]


def d20_page(world_id: str) -> str:
    roster = read_roster(world_id, Contender.of)
    return render_template(
        "odds/handout-d20.html",
        settings=roster.settings,
        party=roster.party,
        printed=_printed(roster.party),
        show_weight=show_weight,
        base_damage=base_damage,
        thrown_weight=thrown_weight,
        keep_feet=keep_feet,
        ray=SCORCHING_RAY,
    )


def harn_page(world_id: str) -> str:
    roster = read_roster(world_id, harn.HarnFighter.of)
    steps: dict[str, list[int]] = {}
    for score in range(1, LAST_PUBLISHED + 1):
        modifier = harn.modifier_in_words(strength.step(roster.settings.rules.table, score))
        steps.setdefault(modifier, []).append(score)
    return render_template(
        "odds/handout-harn.html",
        settings=roster.settings,
        party=roster.party,
        printed=_printed(roster.party),
        show_weight=show_weight,
        steps=steps,
        strength=strength,
        strike=Strike,
    )
