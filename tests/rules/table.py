"""Short ways to set up one attack."""

from dataclasses import replace

from heft.rules.attack import TurnSoFar, resolve_attack
from heft.rules.d20 import Attack, Attacker, D20Roll, Damage, Target
from heft.rules.dice import Dice
from heft.rules.settings import D20Rules
from heft.sheets.traits import abilities_named, read_traits

RULES = D20Rules()
D35 = D20Rules(edition="3.5")
AC_15 = Target(15)
NO_WEIGHT = Attacker()
OGRE = Attacker(pounds=600)  # +10
D8 = (Dice(1, 8),)


def having(*feats, under=(), buffs=(), **more):
    """Traits from the names of feats and of a token's statuses, and the keys of buffs."""
    return replace(read_traits(under, abilities_named(feats), frozenset(buffs)), **more)


def dice(**faces):
    """A roller that fails the test if the rules ask for any other die."""
    return lambda name, _sides: faces[name]


def blow(natural, total, bonus=0, extras=(), **fields):
    """A longsword's dice, unless `damage` says otherwise."""
    fields.setdefault("damage", Damage(D8, bonus, ("slashing",), extras))
    return Attack(D20Roll(natural, total), **fields)


def resolve(attack, target=AC_15, rules=RULES, attacker=NO_WEIGHT, **faces):
    return resolve_attack(rules, attacker, attack, target, dice(**faces), TurnSoFar())
