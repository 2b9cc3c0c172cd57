"""A creature as the d20 rules see it: its sheet, with the GM's entries and the world's settings."""

from dataclasses import dataclass, replace

from heft.referee.messages import Creature
from heft.referee.settings import RosterEntry, Settings, switched_on
from heft.referee.world import World
from heft.rules.d20 import Attacker, Target
from heft.rules.settings import D20Rules, Edition
from heft.sheets.d20 import Sheet
from heft.sheets.weights import Body, weigh


def d20_rules(settings: Settings, edition: Edition, entry: RosterEntry) -> D20Rules:
    return D20Rules(
        base_damage=switched_on(entry.base_damage, settings.base_damage),
        crit=settings.crit,
        multiply_bonuses=settings.multiply_bonuses,
        thrown_weight=switched_on(entry.thrown_weight, settings.thrown_weight),
        max_bonus=settings.max_bonus,
        once_per_turn=settings.once_per_turn,
        edition=edition,
    )


@dataclass(frozen=True)
class Fighter:
    creature: Creature
    sheet: Sheet
    entry: RosterEntry
    rules: D20Rules

    @classmethod
    def of(cls, world: World, creature: Creature) -> "Fighter":
        entry = world.entry_for(creature)
        rules = d20_rules(world.settings, world.reader.EDITION, entry)
        return cls(creature, world.sheet(creature), entry, rules)

    @property
    def polymorphed(self) -> bool:
        return switched_on(self.entry.polymorphed, self.sheet.build.polymorphed)

    @property
    def body(self) -> Body:
        build = replace(self.sheet.build, name=self.creature.name, polymorphed=self.polymorphed)
        return weigh(build, self.entry.form_body() if self.polymorphed else self.entry.own_body())

    def attacker(self, moved: int = 0) -> Attacker:
        sheet, body = self.sheet, self.body
        return Attacker(
            pounds=body.pounds,
            legs=body.legs,
            dex_mod=sheet.dex_mod,
            bab=sheet.bab,
            feats=sheet.feats,
            speed=sheet.speed,
            moved=moved,
            grappling=sheet.grappling,
        )

    def target(self, charged: bool = False) -> Target:
        stated, penalty = self.sheet.target, self.creature.penalty
        return replace(
            stated,
            ac=stated.ac - penalty,
            touch_ac=_without(stated.touch_ac, penalty),
            flat_footed_ac=_without(stated.flat_footed_ac, penalty),
            penalty=penalty,
            prone=self.creature.prone is not None,
            charged=charged,
            crit_immune=switched_on(self.entry.crit_immune, stated.crit_immune),
            miss_chance=max(stated.miss_chance, self.entry.miss_chance or 0),
            images=self.entry.images or 0,
        )


def _without(ac: int | None, penalty: int) -> int | None:
    return None if ac is None else ac - penalty
