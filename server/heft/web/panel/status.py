"""Where an attack stands, in a word or two."""

from typing import NamedTuple

from heft.referee.record import AnyRecord


class Status(NamedTuple):
    words: str
    tone: str = ""


UNREADABLE = Status("Cannot be read", "bad")


def status(record: AnyRecord) -> Status:
    if record.state == "void":
        return Status("Lost to a backup")
    if record.state != "live":
        if record.used:
            return Status("Applied by hand")
        return Status("Handed back", "warn") if record.state == "returned" else Status("Dismissed")
    if record.waiting:
        return Status(record.waiting.capitalize(), "warn")
    return {
        "yes": Status("Landed", "good") if record.stands else Status("Undone"),
        "pending": Status("Pending", "info"),
        "failed": Status("Did not land", "bad"),
    }[record.landed]
