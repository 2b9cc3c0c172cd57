"""Chat cards. They show an outcome's own working, and compute nothing."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

# Foundry turns [[1d20]], @UUID[…] and web addresses in a card's text into rolls and links. It
# looks at one text node at a time, so a mark in an element of its own stays text.
_ENRICHED = re.compile(r"[\[:]")


def plain(text: str) -> Markup:
    """Somebody's own words, such as a name, which must show exactly as they were typed."""
    return Markup(_ENRICHED.sub(r"<span>\g<0></span>", str(escape(text))))


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def figure(number: float) -> str:
    return f"{number:,g}".replace("-", "−")


FILTERS = {"plain": plain, "signed": signed, "figure": figure}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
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


def for_the_table(game: str, record: Any) -> str:
    """What Foundry stores and sends to every browser: only what the world's secrecy allows."""
    return render(f"{game}/card.html", record=record, gm=False)


def for_the_gm(game: str, record: Any) -> str:
    """The whole working, the notes and the controls. It is drawn, and never stored in Foundry."""
    return render(f"{game}/card.html", record=record, gm=True)


def placeholder() -> str:
    """Stands in Foundry for a held result, which stays on the server."""
    return render("held.html")
