"""Roster creatures as the odds take them: copied out of the world, to be worked on unlocked."""

from dataclasses import dataclass, replace
from itertools import chain

from heft.games.d20 import defence, invisibility
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.settings import D20World
from heft.odds.advice import Advice, Enemy, advice, hardest_routine
from heft.odds.opponent import Opponent, StoredAnswers
from heft.protocol.messages import Creature
from heft.referee.history import this_period
from heft.rules.arms import armed
from heft.rules.d20 import Attacker, Target
from heft.rules.planned import PlannedAttack

Routine = tuple[PlannedAttack, ...]


def routines_of(fighter: D20Fighter) -> tuple[Routine, ...]:
    """Each as a full attack, with the creature's sneak attack and what it lends its weapons."""
    sheet = fighter.sheet

    def in_hand(attack: PlannedAttack, full_attack: bool) -> PlannedAttack:
        weapon = armed(attack.weapon, sheet.target, attack.kind == "ranged", full_attack)
        return replace(attack, weapon=weapon, sneak=sheet.sneak)

    return tuple(
        tuple(in_hand(attack, len(routine.attacks) > 1) for attack in routine.attacks)
        for routine in sheet.routines
    )


def stored_answers(fighter: D20Fighter) -> StoredAnswers:
    return tuple((fighter.entry.answers or {}).items())


def _has_the_turn(world: D20World, creature: Creature) -> bool:
    return any(
        one.id == combat.current and one.creature == creature.uuid
        for combat in world.state.clock.combats
        for one in combat.order
    )


@dataclass(frozen=True)
class Contender:
    """A creature whose odds can be worked out.

    `attacker` and `target` are the creature as an attack would find it at this moment.
    `on_its_turn` is its target when it next attacks, by when its last turn's penalty has ended.
    """

    fighter: D20Fighter
    attacker: Attacker
    target: Target
    on_its_turn: Target

    @classmethod
    def of(cls, world: D20World, creature: Creature) -> "Contender":
        fighter = D20Fighter.of(world, creature)
        own = defence.defence_changes(this_period(world, creature.uuid))
        target, now = fighter.target(), world.ledger.attacks.next_seq()
        traits = invisibility.as_known(world, creature.uuid, target.traits, now)
        rested = replace(target, traits=traits, penalty=0)
        target = defence.with_unseen_changes(replace(target, traits=traits), own)
        on_its_turn = target if _has_the_turn(world, creature) else rested
        return cls(fighter, replace(fighter.attacker(), traits=traits), target, on_its_turn)

    @property
    def creature(self) -> Creature:
        return self.fighter.creature

    @property
    def routines(self) -> tuple[Routine, ...]:
        return routines_of(self.fighter)

    @property
    def weapons(self) -> Routine:
        """Each weapon's first attack."""
        firsts: dict[PlannedAttack, PlannedAttack] = {}
        for attack in chain(*self.routines):
            firsts.setdefault(replace(attack, to_hit=0), attack)
        return tuple(firsts.values())

    @property
    def answers(self) -> StoredAnswers:
        return stored_answers(self.fighter)

    @property
    def damage_to_drop(self) -> int | None:
        """The lethal damage that leaves it down: 0 if it is already, and None if none does."""
        return Opponent(self.target, self.fighter.sheet.health).damage_to_drop(
            self.fighter.rules.edition
        )

    def facing(self, attacker: "Contender") -> Opponent:
        counts_as = attacker.fighter.sheet.counts_as
        target = self.fighter.guarded(self.target, attacker.creature.uuid, counts_as)
        return Opponent(target, self.fighter.sheet.health, (*self.answers, *attacker.answers))

    def striking(self, other: "Contender") -> Enemy | None:
        """Its hardest routine against the other, after that one's turn. Raises TooLarge."""
        if not self.routines:
            return None
        other = replace(other, target=other.on_its_turn)
        rules, attacker, opponent = self.fighter.rules, self.attacker, other.facing(self)
        attacks = hardest_routine(rules, attacker, self.routines, opponent)
        return Enemy(attacker, attacks, opponent, rules)

    def advice(self, routine: Routine, other: "Contender", enemy: Enemy | None) -> Advice:
        """What this creature should commit against the other. Raises TooLarge."""
        return advice(self.fighter.rules, self.attacker, routine, other.facing(self), enemy)
