"""Whether an attack reaches its target: the roll, miss chances and mirror images."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from heft.rules.d20 import Attack, Factor, Target
from heft.rules.dice import Roller
from heft.rules.settings import Edition
from heft.rules.sight import PARTIAL, TOTAL, AttackersView, MissChance
from heft.rules.traits import Traits

NEAR_MISS = 5
REACH_THE_INCORPOREAL = frozenset({"force", "negative", "positive"})

PercentDie = Literal["miss_chance", "blind_fight", "attacker_blink", "incorporeal", "fortification"]


@dataclass(frozen=True)
class Check:
    """A die that Heft rolled for the target, who is spared on `up_to` or less.

    `name` is the die's key, and `source` what called for it. A `blind_fight` die replaces the
    `miss_chance` die before it.
    """

    name: PercentDie | Literal["mirror_image"]
    sides: int
    die: int
    up_to: int
    source: Factor | None = None

    @property
    def spared(self) -> bool:
        return self.die <= self.up_to


@dataclass(frozen=True)
class Contact:
    result: Literal["hit", "miss", "image"]
    checks: tuple[Check, ...] = ()
    image_lost: bool = False


def percent_check(name: PercentDie, up_to: int, source: Factor, roll: Roller) -> Check:
    return Check(name, 100, roll(name, 100), up_to, source)


def contact(
    edition: Edition,
    attacker: Traits,
    attack: Attack,
    target: Target,
    ac: int,
    view: AttackersView,
    roll: Roller,
) -> Contact:
    if attack.verdict.result is not None:
        return Contact("miss" if attack.verdict.result == "miss" else "hit")
    if attack.struck_image:
        return Contact("image")
    images = target.images if view.sees_images and attack.struck_image is None else 0
    hit = attack.roll.beats(ac)
    # In 3.5 an image has a poor AC of its own, so a blow that misses the caster can still pop it.
    hits_image = attack.roll.beats(target.image_ac) if edition == "3.5" else hit
    if not hit and not (images and hits_image):
        near = not attack.roll.automatic_miss and ac - attack.roll.total <= NEAR_MISS
        return Contact("miss", image_lost=edition == "pathfinder" and images > 0 and near)

    checks: tuple[Check, ...] = ()
    for dice in _miss_chances(edition, attacker, attack, target, view, roll):
        checks += dice
        if checks[-1].spared:
            return Contact("miss", checks)
    if images:
        face = roll("mirror_image", images + 1)
        checks += (Check("mirror_image", images + 1, face, images, "mirror_image"),)
        if checks[-1].spared:
            return Contact("image" if hits_image else "miss", checks, image_lost=hits_image)
    return Contact("hit" if hit else "miss", checks)


def _miss_chances(
    edition: Edition,
    attacker: Traits,
    attack: Attack,
    target: Target,
    view: AttackersView,
    roll: Roller,
) -> Iterator[tuple[Check, ...]]:
    """The dice of each separate miss chance, rolled only when asked for. Its last die decides."""
    hidden, other = view.concealment, MissChance("blink", view.blink)
    if attack.ranged and target.missile_miss_chance > other.percent:
        other = MissChance("missile_miss_chance", target.missile_miss_chance)
    if hidden and hidden.percent > other.percent:
        first = percent_check("miss_chance", hidden.percent, hidden.source, roll)
        rolls_again = attacker.has("blind_fight") and not attack.ranged
        if rolls_again and other.percent < first.die <= hidden.percent:
            yield first, percent_check("blind_fight", hidden.percent, "attacker_blind_fight", roll)
        else:
            yield (first,)
    elif other.percent:
        yield (percent_check("miss_chance", other.percent, other.source, roll),)
    if attacker.has("blink"):
        yield (percent_check("attacker_blink", PARTIAL, "attacker_blink", roll),)
    if edition == "3.5" and target.incorporeal and _may_pass_through(attack):
        yield (percent_check("incorporeal", TOTAL, "incorporeal", roll),)


def _may_pass_through(attack: Attack) -> bool:
    """A weapon without magic cannot harm the incorporeal at all, so there is nothing to roll."""
    solid = not (attack.weapon.touches_incorporeal or attack.ghost_touch)
    waived = "incorporeal" in attack.verdict.waived
    reaches = not REACH_THE_INCORPOREAL.isdisjoint(attack.damage.types)
    return attack.weapon.is_magic and solid and not (reaches or waived)
