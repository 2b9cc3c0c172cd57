"""What both d20 readers judge of a spell: its printed lines, its text and its damage."""

import re
from typing import Annotated

from pydantic import Field

from heft.rules.d20 import Damage
from heft.rules.damage_types import ABILITIES, ENERGIES, NAMED, WEAPON_TYPES
from heft.rules.spells import Save, SaveKind
from heft.sheets.raw import HandBack

MAX_SPELL_TEXT = 6000

SpellText = Annotated[str, Field(max_length=MAX_SPELL_TEXT)]
"""A spell's description, without markup."""

_KINDS: dict[str, SaveKind] = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_KIND = re.compile(r"\b(fort|ref|will)", re.IGNORECASE)
# With its capital, so that "the spell will save" is no Will save.
_SAVE_IN_TEXT = re.compile(r"\b(Fort|Ref|Will)\w* (?:sav(?:e|ing)|negates|half|partial)")
_NO = re.compile(r"(?:none|no|[-–—])?\.?(?: \(object\))?", re.IGNORECASE)
_NONLETHAL = re.compile(r"points? of nonlethal|\dd\d+ nonlethal")
_OTHER_HARM = re.compile(
    rf"(\d+d\d+)[+\d ]*(?:points? of )?(?:temporary )?(?:{'|'.join(ABILITIES)}|negative level)"
)
# A kinetic blast has the energy that its user chooses.
_ENERGY = re.compile(rf"\b(?:{'|'.join(ENERGIES)}|energy) (?:damage|type)|\bkinetic")
_KIND_OF_TARGET = re.compile(
    r"\b(?:living|undead|plant|construct|outsider|lycanthrope|shapechanger"
    r"|(?:non-?)?(?:good|evil|lawful|chaotic))s?\b"
)


class LeftAlone(HandBack):
    """A spell that stays the game system's, with no word to the table."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, expected=True)


def read_save(line: str, kind: str = "", dc: int | None = None, text: str = "") -> Save | None:
    """None only if neither the printed `line`, the system's `kind` nor the `text` tells of a save.

    `kind` is an id that starts with the save's name, such as "ref" or "willhalf".
    """
    line = " ".join(line.split())
    printed = "" if _NO.fullmatch(line) else line
    named = _KIND.match(kind) or _KIND.search(printed) or _SAVE_IN_TEXT.search(text)
    if not (named or printed or kind):
        return None
    return Save(_KINDS[named[1].casefold()] if named else None, dc or None, printed)


def is_resistible(line: str) -> bool:
    """Whether a printed spell resistance line may allow it. A blank one says nothing, so it may."""
    line = " ".join(line.split())
    return not (line and _NO.fullmatch(line))


def check_damage(damage: Damage) -> None:
    """Raises LeftAlone unless the spell's own dice are hit point damage of one kind."""
    if not NAMED.isdisjoint(damage.types):
        raise LeftAlone("This spell deals no hit point damage.")
    energies = [key for key in damage.types if key in ENERGIES]
    if len(energies) + any(key in WEAPON_TYPES for key in damage.types) > 1:
        raise LeftAlone("This spell's damage is of several kinds at once.")


def check_text(text: str, damage: Damage, save: Save | None) -> None:
    """Raises LeftAlone if an English description tells of something that `damage` leaves out.

    With a save the GM is asked in any case, and can say that the target is of the wrong kind.
    """
    text, types = text.casefold(), set(damage.types)
    own = {f"{dice.count}d{dice.sides}" for dice in damage.dice}
    if not own.isdisjoint(_OTHER_HARM.findall(text)):
        raise LeftAlone("This spell's dice may not be hit point damage.")
    if _NONLETHAL.search(text) and not damage.nonlethal:
        raise LeftAlone("This spell's damage may be nonlethal.")
    if not types and _ENERGY.search(text):
        raise LeftAlone("This spell's damage has an energy that its entry does not give.")
    if text and not types and not save and "damage" not in text:
        raise LeftAlone("This spell's damage has no type, and its text is in another language.")
    # The rules know whom positive and negative energy harm.
    if not save and types.isdisjoint({"positive", "negative"}) and _KIND_OF_TARGET.search(text):
        raise LeftAlone("This spell's damage may depend on its target.")
