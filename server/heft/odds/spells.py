"""What one attack with a spell deals, with its dice rolled and under Base Damage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from heft.odds.charts import Series
from heft.odds.routine import routine_odds
from heft.rules.d20 import Attacker, Kind, Target
from heft.rules.defences import Weapon
from heft.rules.dice import Dice
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules, SpellRule

# Under `system` the game system rolls the same dice as under `rolled`.
COMPARED: tuple[SpellRule, ...] = ("rolled", "base")
USUAL_TO_HIT = 6


def _touch_spell(name: str, dice: Dice, energy: str, kind: Kind) -> PlannedAttack:
    spell = Weapon(spell=True)
    return PlannedAttack(
        name, USUAL_TO_HIT, (dice,), kind=kind, touch=True, types=(energy,), weapon=spell
    )


SCORCHING_RAY = _touch_spell("Scorching ray", Dice(4, 6), "fire", "ranged")
# From few dice to many, since the same margin is worth less beside more dice.
SAMPLES = {
    "ray-of-frost": _touch_spell("Ray of frost", Dice(1, 3), "cold", "ranged"),
    "scorching-ray": SCORCHING_RAY,
    "shocking-grasp": _touch_spell("Shocking grasp", Dice(5, 6), "electricity", "melee"),
    "polar-ray": _touch_spell("Polar ray", Dice(15, 6), "cold", "ranged"),
}


@dataclass(frozen=True)
class SpellOdds:
    """Before defences. `p_maximum` is the share of hits that deal the dice's maximum or more."""

    mean_damage: float
    p_hit: float
    p_maximum: float


def spell_odds(rules: D20Rules, spell: PlannedAttack, touch_ac: int) -> SpellOdds:
    odds = routine_odds(rules, Attacker(), [spell], Target(touch_ac, touch_ac))
    maximum = sum(dice.maximum for dice in spell.dice)
    p_hit = sum(chance for damage, chance in odds.distribution if damage)
    at_maximum = sum(chance for damage, chance in odds.distribution if damage >= maximum)
    return SpellOdds(odds.mean_damage, p_hit, at_maximum / p_hit)


def compared(rules: D20Rules, spell: PlannedAttack, touch_ac: int) -> dict[SpellRule, SpellOdds]:
    return {rule: spell_odds(replace(rules, spells=rule), spell, touch_ac) for rule in COMPARED}


def damage_by_touch_ac(
    rules: D20Rules, spell: PlannedAttack, acs: Sequence[int]
) -> tuple[Series, ...]:
    """Mean damage under each of `COMPARED`."""
    found = {ac: compared(rules, spell, ac) for ac in acs}
    return tuple(
        Series(rule, tuple((ac, found[ac][rule].mean_damage) for ac in acs)) for rule in COMPARED
    )
