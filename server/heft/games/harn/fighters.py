"""A creature as the Strength rule sees it: its sheet, the GM's entries and the world's settings."""

from dataclasses import dataclass
from typing import Any, Literal

from heft.games.harn.settings import HarnEntry, HarnSettings, HarnWorld
from heft.protocol.messages import Creature
from heft.referee.settings import switched_on
from heft.rules import strength
from heft.rules.settings import HarnRules
from heft.rules.strength import Brace, Striker
from heft.sheets.measures import read_weight
from heft.sheets.systems.hm3 import HarnSheet

Exemption = Literal["unfilled", "beast", "off"]


@dataclass(frozen=True)
class HarnFighter:
    """A creature's sheet, with the GM's entry and the world's settings.

    `exempt` says why the rule leaves it alone, if it does. `notes` are for the GM.
    """

    creature: Creature
    sheet: HarnSheet
    entry: HarnEntry
    rules: HarnRules
    exempt: Exemption | None
    striker: Striker
    weight_source: str
    notes: tuple[str, ...]

    @classmethod
    def of(cls, world: HarnWorld, creature: Creature) -> "HarnFighter":
        sheet = world.sheet(creature)
        entry, settings = world.entry_for(creature), world.settings
        pounds, notes = sheet.pounds, sheet.notes
        source = f"from the {sheet.weight_field}" if sheet.weight_field else "no weight known"
        if entry.weight.strip():
            pounds, source, notes = read_weight(entry.weight), "entered by the GM", ()
        rules = settings.rules
        exempt = _exemption(sheet, entry, settings)
        return cls(
            creature, sheet, entry, rules, exempt, Striker(sheet.strength, pounds), source, notes
        )

    def effective_strength(self, brace: Brace = "none") -> int:
        return strength.effective_strength(self.striker, brace)

    def modifier(self, brace: Brace = "none") -> str:
        return modifier_in_words(strength.step(self.rules.table, self.effective_strength(brace)))


def modifier_in_words(step: int) -> str:
    """A step of the Strength table as dice, such as "+1d4" or "−2d6"."""
    return f"+1d{2 * step}" if step > 0 else f"−{-step}d6" if step else "none"


def _exemption(sheet: HarnSheet, entry: HarnEntry, settings: HarnSettings) -> Exemption | None:
    if not sheet.filled:
        return "unfilled"
    if sheet.beast and entry.strength is None:
        return "beast"
    return None if switched_on(entry.strength, settings.strength) else "off"


def declaration_options(world: HarnWorld, creature: Creature) -> dict[str, Any] | None:
    fighter = HarnFighter.of(world, creature)
    if fighter.exempt:
        return None
    unbraced, braced = fighter.modifier(), fighter.modifier("hold")
    strength = {"unbraced": unbraced, "braced": braced, "scope": fighter.rules.scope}
    return {"brace": unbraced != braced, "strength": strength}
