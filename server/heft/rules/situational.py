"""D&D 3.5's AC bonuses that no total on a sheet holds, because they depend on the moment."""

from dataclasses import dataclass
from typing import Literal

Against = Literal[
    "all", "dodged", "opportunity", "switched on", "giant", "chaotic", "evil", "good", "lawful"
]
"""Which attacks a bonus counts against. `dodged`: those of the foe whom the defender has named.
`switched on`: all, once the defender says so. The rest name the kind of attack or of attacker."""

BonusType = Literal["dodge", "deflection", "untyped"]


@dataclass(frozen=True)
class Bonus:
    """`name` is that of the feat, buff or item that gives it, as the sheet has it."""

    name: str
    amount: int
    against: Against = "all"
    type: BonusType = "untyped"


def that_count(
    bonuses: tuple[Bonus, ...], occasion: frozenset[str], switched_on: tuple[str, ...] = ()
) -> tuple[Bonus, ...]:
    """The bonuses against one attack. `occasion` holds each `Against` that is true of it.

    Deflection bonuses do not stack. The caller drops the dodge bonuses along with Dexterity.
    """
    met = [
        bonus
        for bonus in bonuses
        if bonus.against == "all" or bonus.against in occasion or bonus.name in switched_on
    ]
    deflections = (bonus for bonus in met if bonus.type == "deflection")
    best = max(deflections, key=lambda bonus: bonus.amount, default=None)
    return tuple(bonus for bonus in met if bonus.type != "deflection" or bonus is best)


def fighting_defensively(tumble_ranks: int) -> int:
    """The dodge bonus. Total defence gives twice as much."""
    if tumble_ranks >= 25:
        return 4 + (tumble_ranks - 25) // 10
    return 3 if tumble_ranks >= 5 else 2
