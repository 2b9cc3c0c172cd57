"""Lays a new override over those already in force, as the GM means it."""

from typing import Any

from heft.games.d20.edits import D20Edit
from heft.games.d20.lines import Line
from heft.rules.d20 import D20Roll


def overlay(edit: D20Edit, changes: dict[str, Any], line: Line, left_to_chance: bool) -> D20Edit:
    """The edit with these changes, and with whatever else they imply.

    `left_to_chance`: the target has a miss chance or images, so beating its AC is not enough.
    """
    outcome, implied = line.outcome, dict[str, Any]()
    if changes.get("damage") is not None:
        # Typed damage is meant to land, as typed.
        implied |= {"half": None} | ({} if outcome and outcome.hits else {"typed_on_a_miss": True})
    if changes.get("result") or changes.get("damage", 0) is None:
        implied |= {"typed_on_a_miss": None}
    if target := changes.get("target"):
        implied |= {"discarded": None, "defence_changes": None}
        implied |= {"ac": None} if target != line.target else {}
    the_dice_hit = outcome and D20Roll(line.natural, line.total, line.misfire).beats(outcome.ac)
    flips_back = changes.get("result") == "hit" and edit.result == "miss"
    if flips_back and the_dice_hit and not left_to_chance:
        # Back to the dice, so that a critical turned into a miss and back is a critical again.
        changes = changes | {"result": None}
    return edit.model_copy(update=implied | changes)
