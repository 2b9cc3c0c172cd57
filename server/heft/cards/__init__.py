"""Draws chat cards from templates, with the filters that keep a user's text as text."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from heft.odds.wording import percent

# Foundry turns [[1d20]], @UUID[…] and web addresses in a card's text into rolls and links. It
# looks at one text node at a time, so a mark in an element of its own stays text.
_ENRICHED = re.compile(r"[\[:]")
PLACEHOLDER = (
    '<div class="heft-card"><p class="heft-banner">'
    "Heft is holding an attack for the GM. Start Heft to see it.</p></div>"
)
"""Stands in Foundry for a held result, which stays on the server."""


@lru_cache(maxsize=4096, typed=True)
def plain(text: str) -> Markup:
    """Somebody's own words, such as a name, which must show exactly as they were typed."""
    return Markup(_ENRICHED.sub(r"<span>\g<0></span>", str(escape(text))))


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def figure(number: float) -> str:
    return f"{number:,g}".replace("-", "−")


FILTERS = {"plain": plain, "signed": signed, "figure": figure, "percent": percent}


def _game_template(name: str) -> str | None:
    game, _, file = name.partition("/")
    path = files("heft.games") / game / "templates" / file
    return path.read_text("utf-8") if path.is_file() else None


TEMPLATES = ChoiceLoader([PackageLoader(__name__), FunctionLoader(_game_template)])
"""This package's templates, and the games': "d20/card.html" is in heft/games/d20/templates."""


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=TEMPLATES,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
