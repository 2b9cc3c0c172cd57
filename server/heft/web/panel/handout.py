"""The handout: this world's rules on one page, with the party's own numbers and nothing of the
GM's creatures. Every figure comes from the rule functions."""

from typing import Any, TypeVar

from flask import Blueprint, render_template, request

from heft.games.d20.matchups import Contender
from heft.games.harn import fighters as harn
from heft.odds import wording
from heft.odds.swing import keep_feet
from heft.rules import base_damage, strength, thrown_weight
from heft.rules.strength import Strike
from heft.sheets.weights import show_weight
from heft.web.panel import odds_roster

pages = Blueprint("handout", __name__)

_Member = TypeVar("_Member", Contender, harn.HarnFighter)


def _printed(party: tuple[_Member, ...]) -> list[_Member]:
    """Everyone, until the GM has unticked somebody."""
    if "chosen" not in request.args:
        return list(party)
    return [one for one in party if one.creature.uuid in request.args.getlist("show")]


def _d20(world_id: str) -> dict[str, Any]:
    roster = odds_roster.read(world_id, Contender.of)
    return {
        "settings": roster.settings,
        "party": roster.party,
        "printed": _printed(roster.party),
        "base_damage": base_damage,
        "thrown_weight": thrown_weight,
        "keep_feet": keep_feet,
    }


def _harn(world_id: str) -> dict[str, Any]:
    roster = odds_roster.read(world_id, harn.HarnFighter.of)
    rules = roster.settings.rules
    steps: dict[str, list[int]] = {}
    for score in range(1, 28):
        steps.setdefault(harn.modifier_in_words(strength.step(rules.table, score)), []).append(
            score
        )
    return {
        "settings": roster.settings,
        "party": roster.party,
        "printed": _printed(roster.party),
        "steps": steps,
        "strength": strength,
        "strike": Strike,
    }


@pages.get("/w/<world_id>/handout")
def handout(world_id: str) -> str:
    game = odds_roster.game_of(world_id)
    values = _harn(world_id) if game == "harn" else _d20(world_id)
    return render_template(
        f"odds/handout-{game}.html", wording=wording, show_weight=show_weight, **values
    )
