"""A creature as the d20 rules see it: its sheet, with the GM's entries and the world's settings."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from heft.games.d20.settings import D20Entry, D20World
from heft.odds.swing import keep_feet
from heft.protocol.messages import Creature
from heft.referee.settings import switched_on
from heft.rules import thrown_weight
from heft.rules.d20 import Attacker, Target
from heft.rules.settings import D20Rules
from heft.rules.situational import that_count
from heft.sheets.d20 import Sheet
from heft.sheets.weights import Body, weigh


@dataclass(frozen=True)
class D20Fighter:
    creature: Creature
    sheet: Sheet
    entry: D20Entry
    rules: D20Rules

    @classmethod
    def of(cls, world: D20World, creature: Creature) -> "D20Fighter":
        entry = world.entry_for(creature)
        rules = world.settings.rules(world.reader.EDITION, entry)
        return cls(creature, world.sheet(creature), entry, rules)

    @property
    def polymorphed(self) -> bool:
        buffed = self.sheet.build.polymorphed or self.entry.form_buff in self.sheet.buffs
        return switched_on(self.entry.polymorphed, buffed)

    @property
    def body(self) -> Body:
        build = replace(self.sheet.build, name=self.creature.name, polymorphed=self.polymorphed)
        return weigh(build, self.entry.form_body if self.polymorphed else self.entry.own_body)

    def attacker(self, moved: int = 0) -> Attacker:
        sheet, body = self.sheet, self.body
        return Attacker(
            pounds=body.pounds,
            legs=body.legs,
            dex_mod=sheet.dex_mod,
            bab=sheet.bab,
            traits=sheet.traits,
            speed=sheet.speed,
            moved=moved,
            grappling=sheet.grappling,
        )

    def target(self) -> Target:
        stated, penalty = self.sheet.target, self.creature.penalty
        return replace(
            stated,
            ac=stated.ac - penalty,
            touch_ac=_without(stated.touch_ac, penalty),
            flat_footed_ac=_without(stated.flat_footed_ac, penalty),
            penalty=penalty,
            prone=self.creature.prone is not None,
            crit_immune=switched_on(self.entry.crit_immune, stated.crit_immune),
            miss_chance=max(stated.miss_chance, self.entry.worst_miss_chance),
            images=stated.images or self.entry.images or 0,
        )

    def guarded(self, target: Target, attacker: str, counts_as: frozenset[str]) -> Target:
        """Its `target` with the AC bonuses that count against this attacker, and no total holds."""
        sheet, entry = self.sheet, self.entry
        if not (sheet.situational or entry.total_defence):
            return target
        occasion = counts_as | {"opportunity", *(["dodged"] if entry.dodge == attacker else [])}
        return replace(
            target,
            bonuses=that_count(sheet.situational, occasion, entry.switched_on or ()),
            total_defence=sheet.total_defence if entry.total_defence else 0,
        )


def readable_sheet(world: D20World, creature: Creature | None) -> Sheet | None:
    """None if there is no such creature, or if its sheet makes no sense."""
    try:
        return world.sheet(creature) if creature else None
    except ValidationError:
        return None


def _without(ac: int | None, penalty: int) -> int | None:
    return None if ac is None else ac - penalty


def declaration_options(world: D20World, creature: Creature) -> dict[str, Any] | None:
    fighter = D20Fighter.of(world, creature)
    attacker = fighter.attacker()
    stakes = (thrown_weight.stakes(fighter.rules, attacker, share) for share in (50, 100))
    traits = fighter.sheet.traits
    # Every browser is sent these, so those that are false are left out.
    rare = {
        "smite": traits.has("smite") and fighter.rules.edition == "pathfinder",
        "rides": traits.has("spirited_charge"),
        "spells": fighter.rules.spells != "system",
        "uncounted": fighter.entry.lacks_a_count(fighter.sheet),
    }
    return {
        **{option: True for option, applies in rare.items() if applies},
        "stakes": [vars(s) | {"keep_feet": keep_feet(attacker, s.share)} for s in stakes if s],
        "sneak": str(fighter.sheet.sneak) if fighter.sheet.sneak else None,
    }
