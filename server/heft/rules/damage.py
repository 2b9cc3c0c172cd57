"""What a hit deals, as typed parts that the target's defences can work on."""

from dataclasses import dataclass, replace

from heft.rules import base_damage
from heft.rules.d20 import Damage, Extra, Term
from heft.rules.dice import Roller
from heft.rules.settings import D20Rules


@dataclass(frozen=True)
class Part:
    amount: int
    types: tuple[str, ...]


@dataclass(frozen=True)
class Hit:
    """One blow or arrow, which meets damage reduction once; `exact` damage does not meet it."""

    parts: tuple[Part, ...]
    terms: tuple[Term, ...]
    nonlethal: bool = False
    exact: bool = False

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)


def _weapon_terms(rules: D20Rules, damage: Damage, margin: int, multiplier: int) -> list[Term]:
    if not rules.base_damage:
        rolled = damage.rolled * multiplier
        if multiplier > 1 and damage.rolled_critical is not None:
            rolled = damage.rolled_critical
        return [Term("rolled", rolled)]
    if multiplier > 1:
        weapon = base_damage.critical_damage(rules.crit, damage.maximum, margin, multiplier)
    else:
        weapon = base_damage.weapon_damage(damage.maximum, margin)
    bonus = damage.bonus * (multiplier if rules.multiply_bonuses else 1)
    return [Term("weapon", weapon), *([Term("bonuses", bonus)] if bonus else [])]


def _rolled_again(damage: Damage, helping: str, roll: Roller) -> int:
    """One more roll of the weapon's dice, with its flat bonuses."""
    sides = (dice.sides for dice in damage.dice for _ in range(dice.count))
    return damage.bonus + sum(roll(f"{helping}_{n}", each) for n, each in enumerate(sides))


def further_helpings(rules: D20Rules, damage: Damage, margin: int, times: int, roll: Roller) -> int:
    """What a damage multiplier adds: the ordinary weapon damage and flat bonuses, over again."""
    if times == 1:
        return 0
    if rules.base_damage:
        return (times - 1) * (base_damage.weapon_damage(damage.maximum, margin) + damage.bonus)
    return sum(_rolled_again(damage, f"times_{n}", roll) for n in range(1, times))


def finishing(rules: D20Rules, damage: Damage, multiplier: int, roll: Roller) -> tuple[Damage, int]:
    """A coup de grace's damage, and the margin that stands in for its roll.

    That is the least margin at which the critical rule in force gives max × multiplier.
    """
    if rules.base_damage:
        reach = damage.maximum * (multiplier if rules.crit == "overflow" else 1)
        return damage, reach - base_damage.base(damage.maximum)
    if damage.rolled_critical is not None:
        return damage, 0
    more = sum(_rolled_again(damage, f"critical_{n}", roll) for n in range(1, multiplier))
    return replace(damage, rolled_critical=damage.rolled + more), 0


def _bonus_multiplier(rules: D20Rules, multiplier: int) -> int:
    return multiplier if rules.multiply_bonuses or not rules.base_damage else 1


def adjusted(rules: D20Rules, bonus: int, multiplier: int, times: int) -> int:
    """What a flat bonus that the roll left out is worth on this hit."""
    return bonus * (_bonus_multiplier(rules, multiplier) + times - 1)


def deal(
    rules: D20Rules,
    damage: Damage,
    extras: tuple[Extra, ...],
    margin: int,
    multiplier: int = 1,
    weight_bonus: int = 0,
    helpings: int = 0,
    adjustment: int = 0,
) -> tuple[Hit, ...]:
    """`multiplier` is 1 on an ordinary hit. `extras` are those that apply to this hit.

    `adjustment` is what `adjusted` gives.
    """
    terms = _weapon_terms(rules, damage, margin, multiplier)
    if helpings:
        terms.append(Term("times", helpings))
    if weight_bonus:
        terms.append(Term("thrown_weight", weight_bonus * _bonus_multiplier(rules, multiplier)))
    if adjustment:
        terms.append(Term("adjusted", adjustment))
    own = sum(term.amount for term in terms)
    raised = own < 1
    if raised:
        terms.append(Term("minimum", 1 - own))
    blow = Part(max(1, own), damage.types)
    # A penalty on the extra dice cannot heal.
    more = tuple(Part(max(0, extra.amount), extra.types or damage.types) for extra in extras)
    named = tuple(
        Term("extra", part.amount, extra.label) for extra, part in zip(extras, more, strict=True)
    )
    if raised and rules.edition == "pathfinder" and not damage.nonlethal:
        if not more:
            return (Hit((blow,), tuple(terms), nonlethal=True),)
        # Only the 1 is nonlethal: extra dice still wound.
        blow = Part(1, (*damage.types, "nonlethal"))
    return (Hit((blow, *more), (*terms, *named), damage.nonlethal),)


def halved(hit: Hit) -> Hit:
    """Half the total, rounded down and at least 1, with each type keeping its share."""
    half = max(1, hit.total // 2)
    first, *rest = (replace(part, amount=part.amount // 2) for part in hit.parts)
    first = replace(first, amount=half - sum(part.amount for part in rest))
    return replace(hit, parts=(first, *rest), terms=(*hit.terms, Term("halved", half - hit.total)))


def typed(damage: Damage, amount: int) -> Hit:
    """The GM's own number is the last word: nothing reduces it further."""
    terms = (Term("ruled_damage", amount),)
    return Hit((Part(amount, damage.types),), terms, damage.nonlethal, exact=True)
