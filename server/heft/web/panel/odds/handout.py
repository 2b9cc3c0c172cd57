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
from heft.web.panel.odds.roster import Roster, read_roster

_Member = TypeVar("_Member", Contender, harn.HarnFighter)


def _render(game: str, roster: Roster[_Member], **rule_helpers: object) -> str:
    """The page, with all of the party but those whom the GM has unticked."""
    # A form sends nothing for an unticked box.
    unticked = set(request.args.getlist("listed")) - set(request.args.getlist("show"))
    return render_template(
        f"odds/handout-{game}.html",
        settings=roster.settings,
        party=roster.party,
        printed=[one for one in roster.party if one.creature.uuid not in unticked],
        show_weight=show_weight,
        **rule_helpers,
    )


def d20_page(world_id: str) -> str:
    return _render(
        "d20",
        read_roster(world_id, Contender.of),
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
    return _render("harn", roster, steps=steps, strength=strength, strike=Strike)
