"""The summary of an attack, which is stored beside its record for other attacks to read."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from heft.protocol.effects import OMITTED_IF_EMPTY
from heft.rules.health import Points

Harm = tuple[Points, Points]
"""Lethal and nonlethal damage."""


@dataclass(frozen=True)
class Struck:
    """What an attack's hits do to one creature.

    clustered: the damage reduction that they use up for the rest of a cluster of shots.
    claws: how many of them count towards a rend.
    """

    lethal: Points = 0
    nonlethal: Points = 0
    clustered: int = 0
    claws: int = 0
    stopped_regeneration: bool = False


class Summary(BaseModel):
    """What other attacks need to know of one attack, without reading its whole record.

    first: the attacker's first attack in that `turn`.
    routine: an id that the rolls of one full attack share, if the game system posts them apart.
    combat: the fight that it belongs to.
    full_attack: it is several attacks, or part of a full attack.
    unseen: it was made while the attacker was invisible.
    spell_sneaked: it is part of a casting, and has used up that casting's sneak attack.
    laid_prone: it fell, and was not prone already.
    dropped: the creatures that it dropped.
    met: the periods that its targets were in.
    spared: the targets that it does not strike, but did or may have before a ruling.
    """

    seq: int
    at: float
    attacker: str
    turn: str
    in_combat: bool
    first: int
    period: int
    routine: str = ""
    combat: str | None = None
    full_attack: bool = False
    unseen: bool = False
    spell_sneaked: Annotated[bool, OMITTED_IF_EMPTY] = False
    penalty: int = 0
    fell: bool = False
    laid_prone: bool = False
    charged: bool = False
    fighting_defensively: int = 0
    combat_expertise: int = 0
    dropped: tuple[str, ...] = ()
    met: tuple[int, ...] = ()
    struck: dict[str, Struck] = Field(default_factory=dict)
    spared: tuple[str, ...] = ()

    @property
    def reached(self) -> tuple[str, ...]:
        """The creatures whose hit points its result depends on, or would after an undo or redo."""
        return (*self.struck, *self.spared)
