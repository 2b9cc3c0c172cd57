"""Applies a creature's defences to a hit: immunity, scale, reduction, hardness and pools."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from heft.rules.damage import Hit, Part
from heft.rules.damage_types import (
    ABILITIES,
    ENERGIES,
    KNOWN,
    NAMED,
    PHYSICAL_ABILITIES,
    QUALITIES,
    WEAPON,
    WEAPON_TYPES,
)
from heft.rules.defences import Defences, Pool, Question, Reduction, Weapon, gets_through
from heft.rules.questions import NOT_HIT_POINTS, Answers
from heft.rules.settings import Edition

ADAMANTINE_CUTS = 20  # hardness below this
PENETRATION = 5  # for each of the two feats

StepKey = Literal[
    "half_effect",
    "no_effect",
    "named",
    "immunity",
    "incorporeal",
    "swarm",
    "vulnerability",
    "halved",
    "reduction",
    "bypassed",
    "ignored",
    "penetrating",
    "clustered",
    "resistance",
    "hardness",
    "pool",
    "regeneration",
    "overflow",
]


@dataclass(frozen=True)
class DefenceStep:
    """One term of the working: what a defence did to the part of this `kind`.

    These have no amount: `bypassed` and `ignored` name damage reduction that did not count,
    `penetrating` and `clustered` say why less of it did, `regeneration` made damage nonlethal,
    and `overflow` made nonlethal damage lethal.
    """

    key: StepKey
    amount: int = 0
    kind: str = ""
    reduction: Reduction | None = None


@lru_cache(maxsize=256)
def _kinds(types: tuple[str, ...]) -> tuple[str, ...]:
    energies = tuple(key for key in types if key in ENERGIES)
    return (WEAPON, *energies) if not energies or set(types) & set(WEAPON_TYPES) else energies


def type_question(part: Part) -> Question | None:
    """What is in doubt about a part with a type that was not read, or with two kinds at once."""
    return _doubt_of(part.types)


@lru_cache(maxsize=256)
def _doubt_of(types: tuple[str, ...]) -> Question | None:
    if not types or not NAMED.isdisjoint(types):
        return None
    if unread := [text for text in types if text not in KNOWN]:
        return Question("damage_type", ", ".join(unread))
    if len(types) > 1 and len(kinds := _kinds(types)) > 1:
        return Question("damage_type", ", ".join(types), kinds=kinds)
    return None


@dataclass
class _Share:
    """All of a hit's damage of one kind. `left` is what the steps so far have let through."""

    kind: str
    dealt: int = 0
    nonlethal: int = 0
    left: int = 0
    types: set[str] = field(default_factory=set)


class BlowTally:
    """Adds up what the hits of one attack do. `pools` has the points that each pool has left."""

    def __init__(
        self,
        edition: Edition,
        weapon: Weapon,
        defences: Defences,
        pools: Mapping[str, int],
        clustered: int,
    ) -> None:
        self._edition, self._weapon, self._defences = edition, weapon, defences
        self._pools = dict(pools)
        self.clustered = clustered
        self.lethal = self.nonlethal = 0
        self.steps: list[DefenceStep] = []
        self.drained: list[Pool] = []
        self.named: list[Part] = []
        self.stops_regeneration = False

    def strike(self, hit: Hit, answers: Answers) -> None:
        """`answers` must settle each part's `type_question`."""
        if hit.exact:
            self._add(hit.total, hit.total if hit.nonlethal else 0)
            return
        weapon = self._weapon.also(*(k for part in hit.parts for k in part.types if k in QUALITIES))
        shares = self._shares(hit, weapon, answers)
        for share in shares:
            if stopped_by := self._immunity(share, weapon):
                self._change(share, 0, stopped_by)
            self._scale(share, weapon)
            if share.kind != WEAPON:
                self._resist(share)
            elif share.left and self._defences.reductions and not weapon.spell:
                self._reduce(share, weapon)
        self._harden(shares, weapon)
        for share in shares:
            self._protect(share)
            self._wound(share, weapon)

    def _add(self, points: int, nonlethal: int) -> None:
        self.lethal += points - nonlethal
        self.nonlethal += nonlethal

    def _change(self, share: _Share, left: int, key: StepKey) -> None:
        if left != share.left:
            self.steps.append(DefenceStep(key, left - share.left, share.kind))
            share.left = left

    def _shares(self, hit: Hit, weapon: Weapon, answers: Answers) -> list[_Share]:
        shares: dict[str, _Share] = {}
        own_kind = None
        for part in hit.parts:
            question = type_question(part)
            answer = answers[question.key] if question else _kinds(part.types)[0]
            kind = WEAPON if answer in WEAPON_TYPES else answer
            if weapon.spell and answer == WEAPON and set(part.types).isdisjoint(WEAPON_TYPES):
                # A spell's damage of no type, which defences against weapons must not meet.
                kind = answer = "untyped_energy"
            own_kind = own_kind or kind
            if kind == NOT_HIT_POINTS or not NAMED.isdisjoint(part.types) or self._heals(kind):
                self._name(part, weapon)
                continue
            share = shares.setdefault(kind, _Share(kind))
            share.types.update(part.types, [answer])
            # The flames on a sap still burn.
            nonlethal = "nonlethal" in part.types or (hit.nonlethal and kind == own_kind)
            if nonlethal and self._defences.immune_to("nonlethal"):
                self.steps.append(DefenceStep("immunity", -part.amount, "nonlethal"))
                continue
            share.dealt += part.amount
            share.left += part.amount
            share.nonlethal += part.amount if nonlethal else 0
        return list(shares.values())

    def _heals(self, kind: str) -> bool:
        """Whether an energy does this creature no harm, and may heal it if the GM says so."""
        types = self._defences.types
        undead = "undead" in types or "negative_energy_affinity" in types
        healing = "negative" if undead else "positive"
        return kind == healing and not self._defences.vulnerable_to(kind)

    def _name(self, part: Part, weapon: Weapon) -> None:
        if not part.amount:
            return
        defences, keys = self._defences, [key for key in part.types if key in NAMED]
        if "ability_drain" not in keys and any(key in ABILITIES for key in keys):
            keys.append("ability_damage")
        bodily = any(key in PHYSICAL_ABILITIES for key in keys)
        immunities = [key for key in keys if defences.immune_to(key)]
        if "ability_damage" in keys and (
            "construct" in defences.types or (bodily and defences.lifeless)
        ):
            immunities.append("ability_damage")
        if self._passes_through(weapon):
            self.steps.append(DefenceStep("incorporeal", -part.amount))
        elif immunities:
            self.steps.append(DefenceStep("immunity", -part.amount, immunities[0]))
        else:
            self.steps.append(DefenceStep("named", -part.amount))
            self.named.append(part)

    def _passes_through(self, weapon: Weapon) -> bool:
        incorporeal = "incorporeal" in self._defences.types
        return incorporeal and not (weapon.is_magic or weapon.touches_incorporeal)

    def _immunity(self, share: _Share, weapon: Weapon) -> StepKey | None:
        defences = self._defences
        if share.kind != "force" and self._passes_through(weapon):
            return "incorporeal"
        if "swarm" in defences.types and "area" not in share.types:
            too_small = share.kind == WEAPON and defences.size in ("fine", "dim")
            if too_small or weapon.spell:
                return "swarm"
        if share.kind != WEAPON:
            return "immunity" if defences.immune_to(share.kind) else None
        # One type that gets through is enough, since a weapon has all of its types at once.
        types = share.types.intersection(WEAPON_TYPES) or WEAPON_TYPES
        if all(key in defences.immune for key in types):
            return "immunity"
        return "immunity" if WEAPON in defences.immune and not weapon.spell else None

    def _scale(self, share: _Share, weapon: Weapon) -> None:
        defences, types = self._defences, self._defences.types
        own = share.types.intersection(WEAPON_TYPES) if share.kind == WEAPON else ()
        if any(defences.vulnerable_to(key) for key in (share.kind, *own)):
            self._change(share, share.left * 3 // 2, "vulnerability")
        if "swarm" in types:
            tiny = defences.size == "tiny" or "tiny_swarm" in types
            if "area" in share.types:
                self._change(share, share.left * 3 // 2, "swarm")
            elif tiny and share.kind == WEAPON and "bludgeoning" not in own:
                self._change(share, share.left // 2, "swarm")
        if share.kind in defences.halved:
            self._change(share, share.left // 2, "halved")
        is_halved = self._edition == "pathfinder" and "incorporeal" in types
        if is_halved and share.kind != "force" and not weapon.touches_incorporeal:
            self._change(share, share.left // 2, "incorporeal")

    def _stopped(self, damage: int, amount: int | None, pool: str) -> int:
        """How much of the damage a defence takes. One without an amount takes all."""
        most = damage if amount is None else min(damage, max(0, amount))
        return min(most, self._pools.get(pool, 0)) if pool else most

    def _drain(self, pool: str, points: int) -> None:
        if pool and points:
            self._pools[pool] -= points
            self.drained.append(Pool(pool, points))

    def _reduce(self, share: _Share, weapon: Weapon) -> None:
        def stopped(one: Reduction, pierced: int, used: int) -> int:
            if one.amount is None:
                return self._stopped(share.left, None, one.pool)
            # Against reduction that nothing bypasses, only the greater feat counts.
            feats = pierced if one.bypass else max(0, pierced - 1)
            return self._stopped(share.left, one.amount - feats * PENETRATION - used, one.pool)

        every = [one for one in self._defences.reductions if weapon.ranged or not one.ranged_only]
        if not every:
            return
        counts_as = weapon.counts_as(self._edition) | share.types
        met = [one for one in every if not gets_through(one.bypass, counts_as)]
        if weapon.ignores_dr or not met:
            highest = max(met or every, key=lambda one: stopped(one, 0, 0))
            self.steps.append(DefenceStep("ignored" if met else "bypassed", 0, WEAPON, highest))
            return
        used = self.clustered if weapon.clustered else 0
        # Of two that stop as much, the one that costs no pool its points.
        best = max(met, key=lambda one: (stopped(one, weapon.penetrating, used), not one.pool))
        taken = stopped(best, weapon.penetrating, used)
        self.steps.append(DefenceStep("reduction", -taken, WEAPON, best))
        unclustered = stopped(best, weapon.penetrating, 0)
        if unclustered < stopped(best, 0, 0):
            self.steps.append(DefenceStep("penetrating"))
        if taken < unclustered:
            self.steps.append(DefenceStep("clustered"))
        share.left -= taken
        self.clustered += taken if weapon.clustered else 0
        self._drain(best.pool, taken)

    def _resist(self, share: _Share) -> None:
        candidates = [
            (self._stopped(share.left, one.amount, one.pool), not one.pool, one.pool)
            for one in self._defences.resistances
            if one.energy == share.kind and one.amount is not None
        ]
        if candidates:
            taken, _free, pool = max(candidates)
            self._change(share, share.left - taken, "resistance")
            self._drain(pool, taken)

    def _protections(self, share: _Share) -> list[str]:
        every = self._defences.resistances
        return [one.pool for one in every if one.energy == share.kind and one.amount is None]

    def _harden(self, shares: list[_Share], weapon: Weapon) -> None:
        hardness = self._defences.hardness
        if not hardness or ("adamantine" in weapon.qualities and hardness < ADAMANTINE_CUTS):
            return
        # Hardness is not spent on damage that a pool is about to absorb, while there is other.
        exposed = [
            (share, share.left - sum(self._pools.get(p, 0) for p in self._protections(share)))
            for share in shares
        ]
        left = hardness
        for share, most in (*exposed, *((share, hardness) for share in shares)):
            taken = max(0, min(left, most, share.left))
            share.left -= taken
            left -= taken
        if left < hardness:
            self.steps.append(DefenceStep("hardness", left - hardness))

    def _protect(self, share: _Share) -> None:
        for pool in self._protections(share):
            taken = self._stopped(share.left, None, pool)
            self._change(share, share.left - taken, "pool")
            self._drain(pool, taken)

    def _wound(self, share: _Share, weapon: Weapon) -> None:
        if not share.left:
            return
        nonlethal = share.left * share.nonlethal // share.dealt
        if regeneration := self._defences.regeneration:
            # Only against damage reduction does a high bonus stand in for silver or the like.
            own = weapon.counts_as("3.5") if share.kind == WEAPON or weapon.spell else set()
            blow = {share.kind, *share.types, *own, *(["spell"] if weapon.spell else [])}
            beaten = gets_through(regeneration.bypass, blow)
            if self._edition == "pathfinder":
                self.stops_regeneration |= beaten
            elif not beaten and nonlethal < share.left and not self._defences.lifeless:
                nonlethal = share.left
                self.steps.append(DefenceStep("regeneration", 0, share.kind))
        self._add(share.left, nonlethal)
