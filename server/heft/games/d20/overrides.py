"""Lays a new override over those already in force, as the GM means it."""

from typing import Any

from heft.games.d20.edits import D20Edit
from heft.games.d20.lines import Line
from heft.rules.d20 import D20Roll

_WAIVERS = {
    "sneak": "sneak_attack",
    "flat_footed": "flat_footed",
    "times": "times",
    "ignore_dr": "ignored",
}


def overlay(edit: D20Edit, changes: dict[str, Any], line: Line, left_to_chance: bool) -> D20Edit:
    """The edit with these changes, and with whatever else they imply.

    `left_to_chance`: a miss chance or an image has spared the target, although its AC was beaten.
    """
    outcome, implied = line.outcome, dict[str, Any]()
    if changes.get("damage") is not None:
        # Typed damage is meant to land, as typed.
        implied |= {"half": None} | ({} if outcome and outcome.hits else {"typed_on_a_miss": True})
    if changes.get("result") or changes.get("damage", 0) is None:
        implied |= {"typed_on_a_miss": None}
    # A new die is meant to decide.
    if changes.get("natural"):
        implied |= {
            "total": None,
            "result": None,
            "damage": None,
            "typed_on_a_miss": None,
        } | implied
    if changes.get("balance_die"):
        implied |= {"balance": None}
    if target := changes.get("target"):
        implied |= {"discarded": None, "defence_changes": None}
        if target != line.meant_for:
            implied |= {"ac": None, "ac_bonus": None, "waived": None}
    # A switch and a waiver of the same thing: the later one decides.
    switched_on = {key for field, key in _WAIVERS.items() if changes.get(field)}
    if edit.waived and not switched_on.isdisjoint(edit.waived):
        implied |= {"waived": edit.waived - switched_on or None}
    if changes.get("waived") == frozenset():
        changes = changes | {"waived": None}
    the_dice_hit = outcome and D20Roll(line.natural, outcome.total, line.misfire).beats(outcome.ac)
    flips_back = changes.get("result") == "hit" and edit.result == "miss"
    if flips_back and the_dice_hit and not left_to_chance:
        # Back to the dice, so that a critical turned into a miss and back is a critical again.
        changes = changes | {"result": None}
    return edit.model_copy(update=implied | changes)
