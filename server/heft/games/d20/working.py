"""How one attack's outcome came about, as headings and sums."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from heft import labels
from heft.cards import figure
from heft.cards.views import aside, html
from heft.games.d20.lines import Line
from heft.rules.attack import Outcome
from heft.rules.contact import Check
from heft.rules.d20 import Damage, Term
from heft.rules.landing import Landing
from heft.rules.settings import D20Rules

Source = Literal["weapon", "spell"]
"""What the damage dice belong to."""

THREATS = {
    "short": "A threat, but the margin falls short of the cap.",
    "unconfirmed": "A threat, not confirmed.",
    "immune": "A threat, but the target is immune to criticals.",
    "fortified": "A threat, turned by fortification.",
}
# What would tell the target's player of the attacker's feats and conditions.
ATTACKERS_OWN = frozenset({"blind_fight", "attacker_blink", "penetrating", "clustered"})
# The terms of an attack roll that tell nothing of what the target can see.
ROLLS_OWN = frozenset({"adjusted", "attacker_grappled", "pathfinder_grapple"})
# The terms of a hit that do not give away its margin.
ROLLERS_OWN = frozenset({"bonuses", "thrown_weight", "extra", "adjusted"})


def working(
    line: Line, rules: D20Rules, knows_attacker: bool, source: Source
) -> Iterator[tuple[str, Markup]]:
    """For a reader who may see the target's figures."""
    if (outcome := line.outcome) is None:
        return
    hidden = frozenset() if knows_attacker else ATTACKERS_OWN
    yield "Roll", _roll(outcome, outcome.attack_terms if knows_attacker else ())
    yield "Against", _sum(outcome.ac_terms)
    yield from (_check(one, knows_attacker) for one in outcome.checks if one.name not in hidden)
    if outcome.hits:
        yield from _damage(outcome, rules, source)
    if line.landing and line.landing.steps:
        yield "Defences", _defences(outcome.damage, line.landing, hidden)
    if balance := outcome.balance:
        modifiers = Markup(" ").join(map(_added, balance.modifiers))
        die = html("{} {}", balance.die, aside("d20"))
        yield "Balance", html("{} = {} {}", figure(balance.total), die, modifiers)


def rollers_own(outcome: Outcome, damage: Damage, source: Source) -> Iterator[tuple[str, Markup]]:
    """The attacker's roll, bonuses and extra dice, with nothing of the target's."""
    unseen = sum(term.amount for term in outcome.attack_terms if term.key not in ROLLS_OWN)
    shown = [term for term in outcome.attack_terms if term.key in ROLLS_OWN]
    yield "Roll", _roll(replace(outcome, total=outcome.total - unseen), shown)
    if outcome.sneak_dice:
        yield "Sneak dice", html(" + ".join(map(str, outcome.sneak_dice)))
    terms = (term for hit in outcome.hits for term in hit.terms if term.key in ROLLERS_OWN)
    if added := [part for term in terms for part in _by_name(term, damage)]:
        yield "Damage", _summands(aside(source), *added)


def _by_name(term: Term, damage: Damage) -> list[Markup]:
    """Flat bonuses one by one, where the roll names them and no critical has multiplied them."""
    if term.key != "bonuses" or term.amount != damage.bonus or not damage.named_bonuses:
        return [_added(term)]
    others = term.amount - sum(amount for _, amount in damage.named_bonuses)
    named = (*damage.named_bonuses, ("other bonuses", others))
    return [_signed(amount, name) for name, amount in named if amount]


def _roll(outcome: Outcome, terms: Sequence[Term]) -> Markup:
    natural = aside(f"natural {outcome.natural}")
    if not terms:
        return html("{} {}", figure(outcome.total), natural)
    rolled = outcome.total - sum(term.amount for term in terms)
    added = Markup(" ").join(map(_added, terms))
    return html("{} = {} {} {}", figure(outcome.total), figure(rolled), natural, added)


def _check(check: Check, knows_attacker: bool) -> tuple[str, Markup]:
    name, spares = labels.CHECKS[check.name], f"on d{check.sides}; {check.up_to} or less spares"
    if check.name == "miss_chance" and check.source and knows_attacker:
        spares += f" ({labels.FACTORS[check.source]})"
    return name[0].upper() + name[1:], html("{} {}", check.die, aside(spares))


def _damage(outcome: Outcome, rules: D20Rules, source: Source) -> Iterator[tuple[str, Markup]]:
    if outcome.base is not None:
        parts = outcome.base, aside("base"), outcome.margin, aside("margin"), outcome.cap
        yield source.capitalize(), html("{} {} + {} {}, cap {}", *parts)
    if outcome.threat == "critical":
        rule = "" if outcome.base is None else html(" {}", aside(f"{rules.crit} rule"))
        yield "Critical", html("×{}{}", outcome.multiplier, rule)
    elif outcome.threat:
        yield "Critical", html(THREATS[outcome.threat])
    if outcome.sneak_dice:
        why = html(" {}", aside(labels.SNEAK[outcome.sneak])) if outcome.sneak else ""
        yield "Sneak dice", html("{}{}", " + ".join(map(str, outcome.sneak_dice)), why)
    if outcome.no_sneak:
        yield "Precision", html("No sneak attack: {}.", labels.NO_SNEAK[outcome.no_sneak])
    elif outcome.precision_lost:
        yield "Precision", html("The target takes none.")
    for arrow, hit in enumerate(outcome.hits):
        yield (
            "And" if arrow else "Damage",
            _sum(hit.terms, source) + (", nonlethal" if hit.nonlethal else ""),
        )


def _defences(dealt: int, landing: Landing, hidden: Collection[str]) -> Markup:
    steps = [step for step in landing.steps if step.key not in hidden]
    changes = [_signed(step.amount, labels.of_step(step)) for step in steps if step.amount]
    notes = "; ".join(dict.fromkeys(labels.of_step(step) for step in steps if not step.amount))
    if not changes:
        return aside(notes or "none counts")
    summands = _summands(html("{} {}", dealt, aside("dealt")), *changes)
    return html(
        "{} = {}{}", landing.total, summands, html(" {}", aside(f"({notes})")) if notes else ""
    )


def _signed(amount: int, words: str) -> Markup:
    return html("{} {} {}", "−" if amount < 0 else "+", abs(amount), aside(words))


def _added(term: Term) -> Markup:
    return _signed(term.amount, labels.of_term(term))


def _summands(*summands: Markup) -> Markup:
    return Markup(" ").join(html('<span class="heft-summand">{}</span>', one) for one in summands)


def _sum(terms: Sequence[Term], source: Source = "weapon") -> Markup:
    first, *rest = terms
    name = source if first.key == "weapon" else labels.of_term(first)
    start = html("{} {}", figure(first.amount), aside(name))
    total = f"{figure(sum(term.amount for term in terms))} = " if rest else ""
    return total + _summands(start, *map(_added, rest))
