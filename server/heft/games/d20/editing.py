"""Turns what the GM asks for into the edits of a d20 routine, with the ruling in words."""

from typing import Any

from heft.errors import Refused
from heft.games.d20 import adjustments, readings
from heft.games.d20.adjustments import Adjustment, ProposedEdit
from heft.games.d20.edits import EDITABLE, NAMES, NO_EDIT, D20Edit, in_words
from heft.games.d20.overrides import overlay
from heft.games.d20.settings import D20World
from heft.games.d20.stored import StoredRoutine
from heft.referee.dice import Throw
from heft.referee.record import read_changes

_DICE = frozenset({"natural", "balance_die"})
_A_WEAPONS_ALONE = frozenset({"commit", "purpose", "balance", "ignore_dr", "times"})


def edited(
    record: StoredRoutine, world: D20World, index: int, values: dict[str, Any], throw: Throw
) -> tuple[dict[int, D20Edit], str]:
    """Every edit that is then in force, and the ruling in words. Raises Refused."""
    adjustment, outright = adjustments.split(values)
    _check_scope(
        record, index, adjustment.every, bool(adjustment.reroll or _DICE & outright.keys())
    )
    edits, words = dict(record.edits), adjustment.in_words()
    if outright or not words:
        outright = read_changes(D20Edit, outright, EDITABLE)
        words += _prepare(record, world, index, outright)
    for number, line in enumerate(record.lines):
        if number == index or adjustment.every:
            edit = edits.get(number, NO_EDIT)
            # A sum implies nothing: unlike typed damage, it makes no miss a hit, nor a half whole.
            if sums := adjustment.sums(edit, line.meant_for == record.lines[index].meant_for):
                edits[number] = edit = edit.model_copy(update=read_changes(D20Edit, sums, EDITABLE))
            if changes := adjustment.new_die(throw) | outright:
                changes = read_changes(D20Edit, changes, EDITABLE)
                if changes.get("balance_die") and not (line.outcome and line.outcome.balance):
                    raise Refused("This attack called for no balance check.")
                edits[number] = overlay(edit, changes, line, _left_to_chance(record, number))
    return edits, _label(record, index, words, adjustment)


def proposed(
    record: StoredRoutine, index: int, values: dict[str, Any]
) -> tuple[dict[str, Any], str]:
    """Raises Refused, or ValidationError, if it is not one that a player may make."""
    edit = ProposedEdit.model_validate(values)
    _check_scope(record, index, edit.every, bool(edit.reroll or edit.natural or edit.balance_die))
    # A null would take off a ruling of the GM's, and the words would not say so.
    return edit.model_dump(exclude_defaults=True), _label(record, index, edit.in_words(), edit)


def _check_scope(record: StoredRoutine, index: int, every: bool, sets_a_die: bool) -> None:
    if index >= len(record.lines):
        raise Refused(f"This card has {len(record.lines)} attacks.")
    if every and sets_a_die:
        raise Refused("A die is changed for one attack at a time.")


def _label(record: StoredRoutine, index: int, words: list[str], adjustment: Adjustment) -> str:
    scope = " on every attack" if adjustment.every else f" on attack {index + 1}"
    uuid = record.lines[index].meant_for
    if adjustment.every and adjustment.add_ac and uuid and len(record.attacks_by_target) > 1:
        scope += f" against {record.defenders[uuid].name}"
    return ", ".join(words) + (scope if len(record.lines) > 1 else "")


def _prepare(
    record: StoredRoutine, world: D20World, index: int, changes: dict[str, Any]
) -> list[str]:
    """Gives the record what it needs for these changes, such as a new target. Gives their words."""
    if record.facts.spell and (barred := _A_WEAPONS_ALONE & changes.keys()):
        raise Refused(f"A spell has no “{NAMES[min(barred)]}” to change.")
    named = dict(changes)
    if uuid := changes.get("target"):
        if uuid not in record.defenders:
            record.defenders[uuid] = readings.new_target(world, record, uuid)
        named["target"] = record.defenders[uuid].name
    has_dice = record.present_facts.sneak or record.facts.rolls[index].attack.sneak_rolled
    if changes.get("sneak") and not has_dice:
        raise Refused(f"The sheet of {record.attacker_name} has no sneak attack dice.")
    record.fall_ruled = record.fall_ruled or changes.get("balance") == "fell"
    edit = record.edits.get(index, NO_EDIT)
    return [in_words(field, value, edit) for field, value in named.items()]


def _left_to_chance(record: StoredRoutine, index: int) -> bool:
    """Whether beating its target's AC may not be enough for the attack to hit."""
    made = (*record.former, *((line.circumstances, line.outcome) for line in record.lines))
    uuid = record.lines[index].target
    return any(
        check.name != "fortification" and check.spared
        for met, outcome in made
        if met and outcome and (met.index, met.target) == (index, uuid)
        for check in outcome.checks
    )
