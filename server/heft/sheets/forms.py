"""Recognises a buff that gives a creature another form, and the creature that its name mentions."""

import re
from collections.abc import Iterable
from functools import lru_cache

from heft.sheets.items import RawItem

# Alter Self and Change Shape are left out: they mostly turn one person into another.
_CHANGES_FORM = re.compile(
    r"(?:^|[-–—:,(\[] ?)"  # not "Immunity to Polymorph"
    r"(?:(?:greater|lesser|baleful) )?"
    r"(?:wild ?shape|polymorph(?: any object)?|shapechange|animal shapes"
    r"|(?:beast|magical beast|plant|vermin) shape|(?:giant|fey|ooze) form"
    r"|form of the (?:alien |exotic )?dragon|elemental body|monstrous physique|undead anatomy)"
    r"(?: (?:i{1,3}|iv|[1-4]))?\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def _changes_form(name: str) -> bool:
    return _CHANGES_FORM.search(name) is not None


def form_buff(buffs: Iterable[RawItem]) -> str:
    """The name of the first of these that is a wild shape or a polymorph spell, or a blank."""
    return next((one.name for one in buffs if _changes_form(one.original or one.name)), "")


def creature_named(buff: str) -> str:
    """What is left of a buff's name without the spell's: "Wild Shape (Dire Bear)" is a bear."""
    return _CHANGES_FORM.sub("", buff)
