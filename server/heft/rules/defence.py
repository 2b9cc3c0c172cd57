"""Whether an attack reaches its target: AC, miss chances and mirror images."""

from dataclasses import dataclass
from typing import Literal

from heft.rules.d20 import Attack, Target, Term
from heft.rules.dice import Roller
from heft.rules.settings import Edition

PRONE_AC = 4
CHARGE_AC = -2
NEAR_MISS = 5


@dataclass(frozen=True)
class Check:
    """A die that Heft rolled for the target, who is spared on `up_to` or less."""

    name: Literal["miss_chance", "mirror_image", "fortification"]
    sides: int
    die: int
    up_to: int

    @property
    def spared(self) -> bool:
        return self.die <= self.up_to


@dataclass(frozen=True)
class Contact:
    result: Literal["hit", "miss", "image"]
    checks: tuple[Check, ...] = ()
    image_lost: bool = False


def _sheet_ac(attack: Attack, target: Target) -> Term:
    touch = target.ac if target.touch_ac is None else target.touch_ac
    flat_footed = target.ac if target.flat_footed_ac is None else target.flat_footed_ac
    if attack.touch and attack.flat_footed:
        # No sheet has this total; what being flat-footed costs the normal AC, it costs this too.
        return Term("flat_footed_touch_ac", touch - max(0, target.ac - flat_footed))
    if attack.touch:
        return Term("touch_ac", touch)
    if attack.flat_footed:
        return Term("flat_footed_ac", flat_footed)
    return Term("ac", target.ac)


def armour_class(attack: Attack, target: Target) -> tuple[Term, ...]:
    """The sheet's AC, then whatever the game's rules give and the sheet leaves out."""
    cover = Term("cover", attack.cover)
    if attack.verdict.ac is not None:
        first, rest = Term("ruled_ac", attack.verdict.ac), [cover]
    else:
        first = _sheet_ac(attack, target)
        rest = [
            Term("thrown_weight", target.penalty),
            Term("prone", (PRONE_AC if attack.ranged else -PRONE_AC) if target.prone else 0),
            Term("charged", CHARGE_AC if target.charged else 0),
            cover,
        ]
    return first, *(term for term in rest if term.amount)


def percent_check(name: Literal["miss_chance", "fortification"], up_to: int, roll: Roller) -> Check:
    return Check(name, 100, roll(name, 100), up_to)


def contact(edition: Edition, attack: Attack, target: Target, ac: int, roll: Roller) -> Contact:
    if attack.verdict.result is not None:
        return Contact("miss" if attack.verdict.result == "miss" else "hit")
    hit = attack.roll.beats(ac)
    # In 3.5 an image has a poor AC of its own, so a blow that misses the caster can still pop it.
    hits_image = attack.roll.beats(target.image_ac) if edition == "3.5" else hit
    if not hit and not (target.images and hits_image):
        near = not attack.roll.automatic_miss and ac - attack.roll.total <= NEAR_MISS
        return Contact("miss", image_lost=edition == "pathfinder" and target.images > 0 and near)

    checks: tuple[Check, ...] = ()
    if chance := max(target.miss_chance, attack.passes_through if target.incorporeal else 0):
        checks += (percent_check("miss_chance", chance, roll),)
        if checks[-1].spared:
            return Contact("miss", checks)
    if target.images:
        figures = target.images + 1
        checks += (Check("mirror_image", figures, roll("mirror_image", figures), target.images),)
        if checks[-1].spared:
            return Contact("image" if hits_image else "miss", checks, image_lost=hits_image)
    return Contact("hit" if hit else "miss", checks)
