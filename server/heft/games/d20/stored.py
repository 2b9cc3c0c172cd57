"""What the ledger keeps of a d20 routine."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from heft.games.d20.asking import Party
from heft.games.d20.defenders import Defender
from heft.games.d20.edits import D20Edit
from heft.games.d20.facts import D20Facts
from heft.games.d20.fall import Fall, NearbyEnemy
from heft.games.d20.images import Images
from heft.games.d20.lines import Circumstances, Landed, Line
from heft.protocol.effects import OMITTED_IF_EMPTY, Frozen
from heft.referee.record import Record
from heft.referee.summary import Harm
from heft.rules.attack import Outcome
from heft.rules.d20 import Attacker
from heft.rules.defences import Pool
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.questions import SPELL, Answers


class Reading(Frozen):
    """All that a routine takes from the sheets of its attacker and its targets."""

    attacker: Attacker
    weight_notes: tuple[str, ...]
    sneak: Dice | None
    defenders: dict[str, Defender]

    def over(self, facts: D20Facts) -> D20Facts:
        return facts.model_copy(update={k: v for k, v in self if k != "defenders"})


@dataclass(frozen=True)
class Found:
    """A target's health, and what its pools have lost since its sheet was read.

    dead: it is marked so, whatever its hit points.
    healed: what it has regained since the routine struck it, which a ruling cannot take back.
    """

    health: Health
    drained: tuple[Pool, ...] = ()
    dead: bool = False
    healed: Harm | None = None


@dataclass(frozen=True)
class Forecast:
    """What all the rays of a casting would do to one creature, under one answer of the GM."""

    lands: int
    drops: bool


class StoredRoutine(Record[D20Edit]):
    """A d20 routine: one or more attack rolls, each with a line.

    defenders: each target as it was first read. `readings` are the later ones.
    open_periods: every creature's period when it was rolled, for a target that it is given later.
    found: what each target had left to take damage with, when the routine came to it.
    answers: the GM's that the roster remembers, by the creature that they are about.
    forecasts: for a spell, by target and then by the answer that the GM may give about it.
    former, former_landings: those that a ruling has replaced. Undoing it brings back the very same.
    penalty_too_late: the attacker's next turn had begun before its penalty reached the sheet.
    falls: the attacks that have ended in a fall while the turn lasted. No other ever may, unless
        the GM says so.
    fall_ruled: the GM has just said so, and no ruling has taken that fall back yet.
    unlanded: the slots of its penalty, stumble and fall that are left to do by hand.
    unaimed: those that were left over when the GM approved it, and so stay without a target.
    cleared: the targets that it may strike although they are dead, or the attacker itself.
    lacks_defences: it is from before Heft counted them, and stays as it is until it is taken up.
    """

    facts: D20Facts
    defenders: dict[str, Defender]
    readings: list[Reading] = Field(default_factory=list)
    open_periods: tuple[int, ...] = ()
    found: dict[str, Found] = Field(default_factory=dict)
    answers: dict[str, dict[str, str]] = Field(default_factory=dict)
    forecasts: Annotated[dict[str, dict[str, Forecast]], OMITTED_IF_EMPTY] = Field(
        default_factory=dict
    )
    lines: list[Line] = Field(default_factory=list)
    former: list[tuple[Circumstances, Outcome]] = Field(default_factory=list)
    former_landings: list[tuple[Circumstances, Landed]] = Field(default_factory=list)
    penalty: int = 0
    penalty_too_late: bool = False
    falls: set[int] = Field(default_factory=set)
    fall_ruled: bool = False
    unlanded: frozenset[str] = frozenset()
    unaimed: set[int] = Field(default_factory=set)
    cleared: set[str] = Field(default_factory=set)
    images: dict[str, Images] = Field(default_factory=dict)
    enemies: tuple[NearbyEnemy, ...] | None = None
    fall: Fall | None = None
    lacks_defences: bool = False

    @property
    def present_facts(self) -> D20Facts:
        """The facts, with the attacker as the reading in force has it."""
        number = self.step.reading
        return self.readings[number - 1].over(self.facts) if number else self.facts

    @property
    def present_defenders(self) -> dict[str, Defender]:
        """The targets, as the reading in force has them."""
        number = self.step.reading
        return self.defenders | self.readings[number - 1].defenders if number else self.defenders

    def answers_with(self, about_the_spell: Mapping[str, str]) -> Mapping[str, Answers]:
        """The remembered answers, and how much of the spell each of these creatures takes."""
        if not about_the_spell:
            return self.answers
        return self.answers | {
            uuid: self.answers.get(uuid, {}) | {SPELL.key: answer}
            for uuid, answer in about_the_spell.items()
        }

    @property
    def outcomes(self) -> list[Outcome]:
        return [line.outcome for line in self.lines if line.outcome]

    @property
    def attacks_by_target(self) -> dict[str, list[int]]:
        """The indexes of the attacks that are meant for each creature."""
        found: dict[str, list[int]] = {}
        for index, line in enumerate(self.lines):
            if line.meant_for:
                found.setdefault(line.meant_for, []).append(index)
        return found

    @property
    def is_frozen(self) -> bool:
        return self.lacks_defences and self.stands

    @property
    def parties(self) -> dict[str, Party]:
        """The attacker and the targets, by uuid."""
        targets = {uuid: Party(uuid, one.actor, one.name) for uuid, one in self.defenders.items()}
        return targets | {self.attacker: Party(self.attacker, self.facts.actor, self.attacker_name)}
