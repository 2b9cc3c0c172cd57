"""Where an attack stands, in a word or two."""

from typing import NamedTuple

from heft.referee.record import AnyRecord


class StatusLabel(NamedTuple):
    words: str
    tone: str = ""


UNREADABLE = StatusLabel("Cannot be read", "bad")
IN_DOUBT = StatusLabel("In doubt", "warn")


def status(record: AnyRecord) -> StatusLabel:
    if record.state.stage == "void":
        return StatusLabel("Lost to a backup")
    if not record.state.owned:
        if record.state.used:
            return StatusLabel("Applied by hand")
        waits = record.state.stage == "returned"
        if record.state.applied:
            return StatusLabel("Partly applied by hand", "warn" if waits else "")
        return StatusLabel("Handed back", "warn") if waits else StatusLabel("Dismissed")
    if record.state.waiting:
        return StatusLabel(record.state.stage.capitalize(), "warn")
    if record.state.left_to_the_gm and record.state.progress == "landed":
        return StatusLabel("Left to you")
    return {
        "landed": StatusLabel("Landed", "good") if record.stands else StatusLabel("Undone"),
        "pending": StatusLabel("Pending", "info"),
        "failed": StatusLabel("Did not land", "bad"),
    }[record.state.progress]
