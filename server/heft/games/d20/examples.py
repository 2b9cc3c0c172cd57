"""The figures of the worked examples, from the rules themselves."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from heft.odds.faces import as_rolled
from heft.odds.opponent import Opponent
from heft.odds.routine import landed_odds, standard, with_plan
from heft.odds.spells import SCORCHING_RAY, SpellOdds, spell_odds
from heft.rules import thrown_weight
from heft.rules.attack import Outcome, TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Share, Target
from heft.rules.dice import Dice
from heft.rules.health import Health
from heft.rules.planned import PlannedAttack
from heft.rules.settings import D20Rules
from heft.rules.thrown_weight import Stakes

SUGGESTED_CAP = 10
DIRE_BEAR = Attacker(pounds=8000, legs=4, dex_mod=1)
CLAW = PlannedAttack("claw", 19, (Dice(2, 4),), 10)
BITE = PlannedAttack("bite", 13, (Dice(2, 8),), 5)
VICTIM_AC, VICTIM_HP = 22, 60
OGRE_TOUCH_AC = 8
RAY_D20, RAY_DICE = 12, 14  # what the dice show in the worked hit


class Mauling(NamedTuple):
    """A dire bear's full attack, committing all that it may."""

    bonus: int
    mean_damage: float
    p_down: float


def _no_die(purpose: str, sides: int) -> int:
    raise LookupError(f"No example rolls for {purpose}.")


def longsword(margin: int, threat: bool = False, **rules: Any) -> Outcome:
    """1d8+3, hitting by this margin."""
    roll = D20Roll(20 if threat else 10, 15 + margin)
    attack = Attack(roll, Damage((Dice(1, 8),), 3))
    return resolve_attack(D20Rules(**rules), Attacker(), attack, Target(15), _no_die, TurnSoFar())


def scorching_ray(**rules: Any) -> Outcome:
    """One ray that hits an ogre."""
    ray = as_rolled(SCORCHING_RAY, RAY_D20)
    ray = replace(ray, damage=replace(ray.damage, rolled=RAY_DICE))
    ogre = Target(16, OGRE_TOUCH_AC)
    return resolve_attack(D20Rules(**rules), Attacker(), ray, ogre, _no_die, TurnSoFar())


def scorching_ray_odds(**rules: Any) -> SpellOdds:
    """Of one ray at that ogre."""
    return spell_odds(D20Rules(**rules), SCORCHING_RAY, OGRE_TOUCH_AC)


def stakes(pounds: int, share: Share, **rules: Any) -> Stakes | None:
    return thrown_weight.stakes(D20Rules(**rules), Attacker(pounds), share)


def weight_in_three_hits(**rules: Any) -> int:
    """What a dire bear's weight adds when it commits all of it to three attacks that hit."""
    attack = Attack(D20Roll(10, 29), Damage(CLAW.dice), commit=100)
    turn, added = TurnSoFar(), 0
    for _ in range(3):
        outcome = resolve_attack(D20Rules(**rules), DIRE_BEAR, attack, Target(15), _no_die, turn)
        turn = turn.after(outcome)
        added += outcome.stakes.bonus if outcome.stakes else 0
    return added


@cache
def mauling(max_bonus: int | None = None, house_rules: bool = True) -> Mauling:
    rules = D20Rules(max_bonus=max_bonus, edition="3.5")
    rules = rules if house_rules else standard(rules)
    attacks = with_plan((CLAW, CLAW, BITE), (100, 100, 100))
    odds = landed_odds(rules, DIRE_BEAR, attacks, Opponent(Target(VICTIM_AC), Health(VICTIM_HP)))
    bonus = thrown_weight.full_bonus(rules, DIRE_BEAR.pounds)
    return Mauling(bonus, odds.mean_landed, odds.p_down or 0)
