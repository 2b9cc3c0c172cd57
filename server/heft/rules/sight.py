"""Who sees whom, and the miss chances that follow."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.d20 import Attack, Factor, Target, Term
from heft.rules.settings import Edition
from heft.rules.traits import Traits

PARTIAL = 20
TOTAL = 50
UNSEEN_BONUS = 2

Sense = Literal["blindsight", "true_seeing", "see_invisibility"]
_ATTACKER_SENSES: dict[Sense, Factor] = {
    "blindsight": "attacker_blindsight",
    "true_seeing": "attacker_true_seeing",
    "see_invisibility": "attacker_see_invisibility",
}


@dataclass(frozen=True)
class MissChance:
    source: Factor
    percent: int


@dataclass(frozen=True)
class AttackersView:
    """How well the attacker makes out its target.

    concealment: the worst source, since they do not stack. Blind-Fight helps against it.
    blink: the whole miss chance from the target's blinking, against which it does not.
    sees_images: whether mirror images can fool it.
    helped_by: its senses and feats that took a miss chance or the images away.
    """

    concealment: MissChance | None = None
    blink: int = 0
    sees_images: bool = True
    helped_by: tuple[Factor, ...] = ()


@dataclass(frozen=True)
class TargetsView:
    """How well the target makes out its attacker.

    unseen: why the attacker has its bonus for striking unseen, if it has.
    blind: the target has no sight, nor any sense in its place.
    helped_by: its senses and feats that took either away.
    """

    unseen: Literal["attacker_invisible", "attacker_blink"] | None = None
    blind: bool = False
    helped_by: tuple[Factor, ...] = ()


_CLEAR_TARGET = AttackersView()
_CLEAR_ATTACKER = TargetsView()


def best_sense(viewer: Traits, feet: int | None) -> Sense | None:
    """The keenest sense with which it finds the invisible. An unknown distance is within range."""
    if viewer.blindsight and viewer.blindsight >= (feet or 0):
        return "blindsight"
    if viewer.has("blind"):
        return None
    if viewer.true_seeing and viewer.true_seeing >= (feet or 0):
        return "true_seeing"
    return "see_invisibility" if viewer.has("see_invisibility") else None


def sees(viewer: Traits, other: Traits, feet: int | None = None) -> bool:
    hindered = viewer.has("blind") or other.invisibility is not None
    return not hindered or best_sense(viewer, feet) is not None


def attackers_view(attacker: Traits, attack: Attack, target: Target) -> AttackersView:
    seen = target.traits
    if not (
        attacker.conditions
        or seen.conditions
        or seen.invisibility
        or target.miss_chance
        or target.images
    ):
        return _CLEAR_TARGET
    sense = best_sense(attacker, attack.distance)
    undeceived = sense in ("blindsight", "true_seeing")
    # Each source, whether it is there, and whether the attacker's senses defeat it.
    sources = (
        (MissChance("attacker_blind", TOTAL), attacker.has("blind"), sense is not None),
        (MissChance("invisible", TOTAL), seen.invisibility is not None, sense is not None),
        (MissChance("displacement", TOTAL), seen.has("displacement"), undeceived),
        (MissChance("blur", PARTIAL), seen.has("blur"), undeceived),
        (MissChance("concealment", target.miss_chance), target.miss_chance > 0, False),
        (MissChance("blink", PARTIAL), seen.has("blink"), sense is not None),
    )
    left = (chance for chance, there, defeated in sources if there and not defeated)
    worst = max(left, key=lambda chance: chance.percent, default=None)

    helped_by: list[Factor] = []
    seen_through = any(there and defeated for _chance, there, defeated in sources)
    if sense and (seen_through or (undeceived and target.images)):
        helped_by.append(_ATTACKER_SENSES[sense])
    if worst and (aid := _shoots_through(attacker, attack, worst)):
        worst = None
        helped_by.append(aid)
    blink = 0
    if seen.has("blink"):
        blink = (TOTAL, PARTIAL, 0)[(sense is not None) + _strikes_the_ethereal(attack)]
    sees_images = not undeceived and sees(attacker, seen, attack.distance)
    return AttackersView(worst, blink, sees_images, tuple(helped_by))


def _shoots_through(attacker: Traits, attack: Attack, concealment: MissChance) -> Factor | None:
    if not attack.ranged:
        return None
    if attack.seeking:
        return "seeking"
    if attacker.has("improved_precise_shot") and concealment.percent < TOTAL:
        return "improved_precise_shot"
    return None


def _strikes_the_ethereal(attack: Attack) -> bool:
    return "force" in attack.damage.types


def targets_view(edition: Edition, attacker: Traits, attack: Attack, target: Traits) -> TargetsView:
    blind, blinks = target.has("blind"), attacker.has("blink")
    if not (blind or blinks or attacker.invisibility):
        return _CLEAR_ATTACKER
    sense = best_sense(target, attack.distance)
    if blind:
        # Every attacker is unseen, and blindness has its own price for that.
        return TargetsView(helped_by=(sense,)) if sense else TargetsView(blind=True)
    helped_by: tuple[Factor, ...] = ()
    if attacker.invisibility:
        if sense:
            helped_by = (sense,)
        elif target.has("blind_fight") and not attack.ranged:
            helped_by = ("blind_fight",)
        else:
            return TargetsView("attacker_invisible")
    if not blinks:
        return TargetsView(helped_by=helped_by)
    if sense and edition == "pathfinder":
        return TargetsView(helped_by=(sense,))
    return TargetsView("attacker_blink", helped_by=helped_by)


def unseen_bonus(attacker: Traits, view: TargetsView) -> tuple[Term, ...]:
    """What Heft adds to the roll of an attacker that strikes unseen.

    A roll that holds the bonus already loses it against a target that is not taken unawares.
    """
    if "attacker_invisible" in attacker.included:
        return () if view.unseen else (Term("attacker_seen", -UNSEEN_BONUS),)
    return (Term(view.unseen, UNSEEN_BONUS),) if view.unseen else ()
