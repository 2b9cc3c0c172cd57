"""Roster creatures as the odds take them: copied out of the world, to be worked on unlocked."""

from dataclasses import dataclass, replace
from itertools import chain
from math import ceil

from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.odds.advice import Advice, Enemy, advice, hardest_routine
from heft.protocol.messages import Creature
from heft.referee.history import this_period
from heft.rules.d20 import Target
from heft.rules.planned import PlannedAttack

Routine = tuple[PlannedAttack, ...]


@dataclass(frozen=True)
class Contender:
    """A creature whose odds can be worked out.

    `target` is the creature as an attack would find it at this moment.
    """

    fighter: D20Fighter
    target: Target

    @classmethod
    def of(cls, world: D20World, creature: Creature) -> "Contender":
        fighter = D20Fighter.of(world, creature)
        charged = any(one.charged for one in this_period(world, creature.uuid))
        return cls(fighter, fighter.target(charged))

    @property
    def creature(self) -> Creature:
        return self.fighter.creature

    @property
    def routines(self) -> tuple[Routine, ...]:
        return tuple(routine.attacks for routine in self.fighter.sheet.routines)

    @property
    def weapons(self) -> Routine:
        """Each weapon's first attack."""
        firsts: dict[PlannedAttack, PlannedAttack] = {}
        for attack in chain(*self.routines):
            firsts.setdefault(replace(attack, to_hit=0), attack)
        return tuple(firsts.values())

    @property
    def hit_points(self) -> int | None:
        """The damage that drops it. None for one that has none left."""
        health = self.fighter.sheet.health
        left = health.hp + health.temp - health.nonlethal
        return ceil(left) if left > 0 else None

    def striking(self, other: "Contender") -> Enemy | None:
        """This creature's hardest routine against the other. Raises TooLarge."""
        if not self.routines:
            return None
        rules, attacker = self.fighter.rules, self.fighter.attacker()
        attacks = hardest_routine(rules, attacker, self.routines, other.target)
        return Enemy(attacker, attacks, other.target, rules)

    def advice(self, routine: Routine, other: "Contender", enemy: Enemy | None) -> Advice:
        """What this creature should commit against the other. Raises TooLarge."""
        fighter = self.fighter
        return advice(
            fighter.rules, fighter.attacker(), routine, other.target, other.hit_points, enemy
        )
