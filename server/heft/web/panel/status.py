"""Where an attack stands, in a word or two."""

from typing import NamedTuple

from heft.referee.record import AnyRecord


class Status(NamedTuple):
    words: str
    tone: str = ""


UNREADABLE = Status("Cannot be read", "bad")
IN_DOUBT = Status("In doubt", "warn")


def status(record: AnyRecord) -> Status:
    if record.state.stage == "void":
        return Status("Lost to a backup")
    if not record.state.owned:
        if record.state.used:
            return Status("Applied by hand")
        waits = record.state.stage == "returned"
        if record.state.applied:
            return Status("Partly applied by hand", "warn" if waits else "")
        return Status("Handed back", "warn") if waits else Status("Dismissed")
    if record.state.waiting:
        return Status(record.state.stage.capitalize(), "warn")
    if record.state.left_to_the_gm and record.state.progress == "landed":
        return Status("Left to you")
    return {
        "landed": Status("Landed", "good") if record.stands else Status("Undone"),
        "pending": Status("Pending", "info"),
        "failed": Status("Did not land", "bad"),
    }[record.state.progress]
