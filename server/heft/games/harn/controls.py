"""The GM's one-click overrides of a strike. The chat card and the panel both show these."""

from dataclasses import dataclass

from heft.cards.views import Control
from heft.games.harn.outcome import StrikeOutcome
from heft.games.harn.record import HarnRecord

_BRACES = (("lean", "Lean", "Braced by leaning"), ("hold", "Hold", "Braced by holding"))


@dataclass(frozen=True)
class StrikeControls:
    """Groups of buttons. A group is empty if the strike gives it nothing to change."""

    brace: list[Control]
    stumble: list[Control]
    breakage: list[Control]


def controls_of(record: HarnRecord) -> StrikeControls:
    return StrikeControls(_brace(record.outcome), _stumble(record), _breakage(record))


def _brace(outcome: StrikeOutcome) -> list[Control]:
    if outcome.impact is None:
        return []
    controls = []
    for brace, label, title in _BRACES:
        pressed = outcome.brace == brace
        controls.append(Control(label, "brace", "none" if pressed else brace, pressed, title))
    return controls


def _stumble(record: HarnRecord) -> list[Control]:
    if (roll := record.outcome.stumble) is None:
        return []
    if not (roll.kept or record.prone):
        return [Control("Lay it prone", "stumble", "fell")]
    label, opposite = ("Falls", "fell") if roll.kept else ("Stays up", "kept")
    # The opposite of a ruling is what the dice said.
    value = None if roll.ruled else opposite
    return [Control(label, "stumble", value, title="Overrule the Stumble roll")]


def _breakage(record: HarnRecord) -> list[Control]:
    if (clash := record.outcome.clash) is None:
        return []
    controls = []
    for side, wielder in record.wielders.items():
        pressed = side == clash.broken
        label, title = f"{side.capitalize()}'s breaks", f"{wielder.name}'s {wielder.weapon.name}"
        controls.append(Control(label, "breakage", "neither" if pressed else side, pressed, title))
    return controls
