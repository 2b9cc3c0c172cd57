"""A strike's outcome: a pure function of its facts, the kept dice and the GM's edit."""

from dataclasses import dataclass

from heft.games.harn.edits import HarnEdit
from heft.games.harn.facts import HarnFacts, Wielder
from heft.games.harn.fighters import modifier_in_words
from heft.rules import breakage
from heft.rules.breakage import SIDES, BreakageCheck, Side
from heft.rules.dice import Roller
from heft.rules.strength import Brace, Impact


@dataclass(frozen=True)
class StrikeHit:
    """The impact dice of a strike that landed.

    `added` is the face of the bonus die, which has `sides`. `ruled` is the GM's own figure.
    """

    kept: tuple[int, ...]
    removed: tuple[int, ...]
    added: int
    sides: int
    weapon: int
    ruled: int | None

    @property
    def rolled(self) -> int:
        return max(0, self.weapon + sum(self.kept) + self.added)

    @property
    def total(self) -> int:
        return self.rolled if self.ruled is None else self.ruled

    @property
    def formula(self) -> str:
        """The dice and the weapon's impact, such as "2d6+1d4+5"."""
        d6 = len(self.kept) + (self.sides == 6)
        dice = [f"{d6}d6"] * bool(d6) + [f"1d{self.sides}"] * (self.sides not in (0, 6))
        return "+".join(dice) + f"{self.weapon:+}" if dice else str(self.weapon)

    @property
    def sum(self) -> str:
        """The faces as the system's card adds them up, such as "5 + (4 + 1)"."""
        faces = " + ".join(str(face) for face in (*self.kept, self.added) if face)
        return f"{self.weapon} + ({faces or 0})"


@dataclass(frozen=True)
class StumbleRoll:
    dice: tuple[int, ...]
    target: int
    kept: bool

    @property
    def ruled(self) -> bool:
        return self.kept != (sum(self.dice) <= self.target)


@dataclass(frozen=True)
class Clash:
    """A block that held. There are no `checks` while the system's breakage setting is off.
    `by_dice` is their verdict, and `broken` the one that stands."""

    checks: tuple[BreakageCheck, BreakageCheck] | None
    by_dice: Side | None
    broken: Side | None


@dataclass(frozen=True)
class StrikeOutcome:
    """What came of a strike.

    `impact` is the rule's working; None if the rule leaves the strike alone.
    """

    brace: Brace
    impact: Impact | None
    hit: StrikeHit | None
    stumble: StumbleRoll | None
    clash: Clash | None

    @property
    def modifier(self) -> str:
        return modifier_in_words(self.impact.step if self.impact else 0)

    @property
    def fell(self) -> bool:
        return self.stumble is not None and not self.stumble.kept


def resolve(facts: HarnFacts, edit: HarnEdit, roll: Roller) -> StrikeOutcome:
    blow, brace = facts.blow, edit.brace or facts.brace
    impact = facts.attacker.impact(facts.rules, len(blow.dice), brace)
    hit = stumble = None
    if blow.dice:
        d6, sides = (impact.d6, impact.bonus_die) if impact else (len(blow.dice), 0)
        added = roll("impact", sides) if sides else 0
        # The first dice stay, so that none is chosen by what it shows.
        hit = StrikeHit(blow.dice[:d6], blow.dice[d6:], added, sides, blow.impact, edit.impact)
    if impact and impact.stumble_roll:
        dice, target = _three_d6(roll, "stumble"), facts.stumble_target
        stays_up = edit.stumble == "kept" if edit.stumble else sum(dice) <= target
        stumble = StumbleRoll(dice, target, stays_up)
    return StrikeOutcome(brace, impact, hit, stumble, _clash(facts, impact, edit, roll))


def _three_d6(roll: Roller, purpose: str) -> tuple[int, ...]:
    return tuple(roll(f"{purpose}_{number}", 6) for number in (1, 2, 3))


def _check(wielder: Wielder, impact: Impact | None, total: int) -> BreakageCheck:
    return BreakageCheck(wielder.weapon.quality, total, impact.breakage_penalty if impact else 0)


def _clash(facts: HarnFacts, impact: Impact | None, edit: HarnEdit, roll: Roller) -> Clash | None:
    block, blocker = facts.blow.block, facts.blocker
    if block is None or blocker is None:
        return None
    checks = by_dice = None
    if block.breakage:
        first, second = block.rolls or (sum(_three_d6(roll, f"{side}_breakage")) for side in SIDES)
        checks = (
            _check(facts.attacker, impact, first),
            _check(blocker, blocker.impact(facts.rules), second),
        )
        by_dice = breakage.broken(*checks)
    return Clash(checks, by_dice, None if edit.breakage == "neither" else edit.breakage or by_dice)


def notes(facts: HarnFacts, outcome: StrikeOutcome) -> list[str]:
    """What the GM should know of the sheets and the system's settings."""
    found: list[str] = []
    clash, blocker = outcome.clash, facts.blocker
    checked = (facts.attacker, blocker) if clash and clash.checks and blocker else ()
    for wielder in checked or ((facts.attacker,) if outcome.hit else ()):
        if wielder.striker and wielder.impact(facts.rules):
            found += wielder.weight_notes
            if wielder.striker.pounds is None:
                found.append(f"{wielder.name} has no known weight, so Strength is not capped.")
    found += [
        f"{wielder.name}'s {wielder.weapon.name} has no quality entered, so Heft does not break it."
        for wielder in checked
        if not wielder.weapon.quality
    ]
    if clash and not clash.checks:
        found.append("Weapon damage is off in HârnMaster's settings, so no breakage is rolled.")
    return found
