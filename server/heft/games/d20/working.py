"""How one attack's outcome came about, as headings and sums."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from heft import labels
from heft.cards import figure
from heft.cards.views import aside, html
from heft.rules.attack import Outcome
from heft.rules.contact import Check
from heft.rules.d20 import Term
from heft.rules.settings import D20Rules

THREATS = {
    "short": "A threat, but the margin falls short of the cap.",
    "unconfirmed": "A threat, not confirmed.",
    "immune": "A threat, but the target is immune to criticals.",
    "fortified": "A threat, turned by fortification.",
}


def working(outcome: Outcome, rules: D20Rules) -> Iterator[tuple[str, Markup]]:
    yield "Roll", _roll(outcome)
    yield "Against", _sum(outcome.ac_terms)
    yield from map(_check, outcome.checks)
    if outcome.hits:
        yield from _damage(outcome, rules)
    if balance := outcome.balance:
        modifiers = Markup(" ").join(map(_added, balance.modifiers))
        die = html("{} {}", balance.die, aside("d20"))
        yield "Balance", html("{} = {} {}", figure(balance.total), die, modifiers)


def _roll(outcome: Outcome) -> Markup:
    natural = aside(f"natural {outcome.natural}")
    if not outcome.attack_terms:
        return html("{} {}", figure(outcome.total), natural)
    rolled = outcome.total - sum(term.amount for term in outcome.attack_terms)
    added = Markup(" ").join(map(_added, outcome.attack_terms))
    return html("{} = {} {} {}", figure(outcome.total), figure(rolled), natural, added)


def _check(check: Check) -> tuple[str, Markup]:
    name, spares = labels.CHECKS[check.name], f"on d{check.sides}; {check.up_to} or less spares"
    if check.name == "miss_chance" and check.source:
        spares += f" ({labels.FACTORS[check.source]})"
    return name[0].upper() + name[1:], html("{} {}", check.die, aside(spares))


def _damage(outcome: Outcome, rules: D20Rules) -> Iterator[tuple[str, Markup]]:
    if outcome.base is not None:
        parts = outcome.base, aside("base"), outcome.margin, aside("margin"), outcome.cap
        yield "Weapon", html("{} {} + {} {}, cap {}", *parts)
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
            _sum(hit.terms) + (", nonlethal" if hit.nonlethal else ""),
        )


def _added(term: Term) -> Markup:
    sign = "−" if term.amount < 0 else "+"
    return html("{} {} {}", sign, abs(term.amount), aside(labels.of_term(term)))


def _sum(terms: Sequence[Term]) -> Markup:
    first, *rest = terms
    summands = [
        html("{} {}", figure(first.amount), aside(labels.of_term(first))),
        *map(_added, rest),
    ]
    total = f"{figure(sum(term.amount for term in terms))} = " if rest else ""
    spans = (html('<span class="heft-summand">{}</span>', summand) for summand in summands)
    return total + Markup(" ").join(spans)
