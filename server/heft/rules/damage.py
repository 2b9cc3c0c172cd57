"""What a hit deals, as typed parts that the game system's damage reduction can work on."""

from dataclasses import dataclass, replace

from heft.rules import base_damage
from heft.rules.d20 import Damage, Extra, Term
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


def deal(
    rules: D20Rules,
    damage: Damage,
    extras: tuple[Extra, ...],
    margin: int,
    multiplier: int = 1,
    weight_bonus: int = 0,
) -> tuple[Hit, ...]:
    """`multiplier` is 1 on an ordinary hit. `extras` are those that apply to this hit."""
    terms = _weapon_terms(rules, damage, margin, multiplier)
    if weight_bonus:
        multiplied = rules.multiply_bonuses or not rules.base_damage
        terms.append(Term("thrown_weight", weight_bonus * (multiplier if multiplied else 1)))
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
        # Only the 1 is nonlethal: extra dice still wound, so they land by themselves.
        bruise = Hit((blow,), tuple(terms), nonlethal=True)
        return (bruise, Hit(more, named)) if more else (bruise,)
    return (Hit((blow, *more), (*terms, *named), damage.nonlethal),)


def halved(hit: Hit) -> Hit:
    """Half the total, rounded down and at least 1, with each type keeping its share."""
    half = max(1, hit.total // 2)
    first, *rest = (replace(part, amount=part.amount // 2) for part in hit.parts)
    first = replace(first, amount=half - sum(part.amount for part in rest))
    return replace(hit, parts=(first, *rest), terms=(*hit.terms, Term("halved", half - hit.total)))


def shrugged_off(hit: Hit) -> Hit:
    return replace(hit, parts=(), terms=(*hit.terms, Term("nonlethal_immune", -hit.total)))


def typed(damage: Damage, amount: int) -> Hit:
    """The GM's own number is the last word: nothing reduces it further."""
    terms = (Term("ruled_damage", amount),)
    return Hit((Part(amount, damage.types),), terms, damage.nonlethal, exact=True)
