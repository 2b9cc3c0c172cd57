"""What every game's view of an attack has, and who may see how much.

A view holds only what its reader may see. The players' template gets nothing but the view, so no
edit of a template can show them a secret.
"""

from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from heft.cards import plain

Secrecy = Literal["results", "full", "words"]


@dataclass(frozen=True)
class Viewer:
    """The GM, or the players under a world's secrecy."""

    gm: bool
    secrecy: Secrecy

    @property
    def sees_numbers(self) -> bool:
        return self.gm or self.secrecy != "words"

    @property
    def sees_hidden_names(self) -> bool:
        return self.gm or self.secrecy == "full"

    def sees_working(self, of_a_player: bool) -> bool:
        """Whether it sees a creature's working, which gives away that creature's figures."""
        return self.gm or self.secrecy == "full" or (self.sees_numbers and of_a_player)


@dataclass(frozen=True)
class QuestionView:
    """A question for the GM about a `creature`. `answers` has the words for each, by its key."""

    key: str
    creature: str
    words: Markup
    answers: dict[str, str]
    answer: str | None


@dataclass(frozen=True)
class Named:
    """A creature as this reader knows it. One that they cannot see has no `uuid`.

    anonymous: its `name` is Heft's description, such as "a creature".
    """

    name: str
    uuid: str = ""
    anonymous: bool = False

    @property
    def as_subject(self) -> str:
        """The name at the start of a sentence. A real name stays as it was typed."""
        return self.name.capitalize() if self.anonymous else self.name


@dataclass(frozen=True)
class CardView:
    """The head and foot of any game's card.

    `target` is None unless there is just one. `incomplete`: something has not landed.
    """

    attacker: Named
    target: Named | None
    weapon: str
    badge: str
    stands: bool
    incomplete: bool
    questions: list[QuestionView]


@dataclass(frozen=True)
class Control:
    """A button that sets one `field` of an attack's edit. A switch is `pressed` or not."""

    label: str
    field: str
    value: object
    pressed: bool | None = None
    title: str = ""


def strong(text: object) -> Markup:
    return html("<strong>{}</strong>", text)


def aside(text: object) -> Markup:
    """The small print beside a figure."""
    return html('<span class="heft-term">{}</span>', text)


def html(template: str, *values: object) -> Markup:
    """Fills in a sentence of Heft's own. Any value that is not yet HTML stays text."""
    return Markup(template.format(*(v if isinstance(v, Markup) else plain(str(v)) for v in values)))
