"""An attack's result as keys and numbers, which macros get. docs/macros.md describes each field.

It is made from one reader's view and from nothing else, so it holds no more than their card.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from heft.cards.views import CardView, Named


@dataclass(frozen=True)
class Identity:
    """An attacker or a target. Each field is None if the reader's card leaves it out."""

    name: str | None
    uuid: str | None


@dataclass(frozen=True)
class RollResult:
    """One attack roll. `damage` is the figure on its line of the card."""

    result: str
    target: Identity | None
    damage: int | None
    drops: bool = False


@dataclass(frozen=True)
class AttackResult:
    """One chat message's attacks. `ruled`: the card is marked as the GM's ruling."""

    id: str
    attacker: Identity
    weapon: str
    ruled: bool
    undone: bool
    attacks: list[RollResult]


def identity(creature: Named) -> Identity:
    return Identity(None if creature.anonymous else creature.name, creature.uuid or None)


def attack_result(key: str, card: CardView, rolls: Iterable[RollResult]) -> AttackResult:
    return AttackResult(
        id=key,
        attacker=identity(card.attacker),
        weapon=card.weapon,
        ruled=bool(card.badge),
        undone=not card.stands,
        attacks=list(rolls),
    )
