"""The d20 practice table's reader: a stat block becomes the rules' inputs, for either edition."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from heft.practice.d20.figures import D20Figure, D20Weapon
from heft.referee.stored import validate
from heft.rules.anatomy import NO_CRITICALS, NO_PRECISION
from heft.rules.d20 import Target
from heft.rules.reach import natural_reach
from heft.rules.settings import Edition
from heft.sheets import planned
from heft.sheets.d20 import SIZE_AC, Sheet, Use
from heft.sheets.systems.d35e import sheet as d35e
from heft.sheets.traits import abilities_named, read_traits
from heft.sheets.weights import Build


class ImmuneTypes(NamedTuple):
    """The creature types that an edition makes immune to each of these."""

    criticals: Collection[str]
    nonlethal: Collection[str]
    precision: Collection[str] = ()


IMMUNE: dict[Edition, ImmuneTypes] = {
    "pathfinder": ImmuneTypes(NO_CRITICALS["pathfinder"], ("undead", "construct"), NO_PRECISION),
    "3.5": ImmuneTypes(d35e.NO_CRITICALS, d35e.NO_NONLETHAL),
}


def _for_the_odds(weapon: D20Weapon) -> planned.RawWeapon:
    return planned.RawWeapon(
        name=weapon.name,
        natural=weapon.kind == "natural",
        ranged=weapon.kind == "ranged",
        to_hit=weapon.to_hit,
        dice=str(weapon.formula.dice[0]),
        damage=weapon.damage,
        threat=weapon.threat,
        multiplier=weapon.multiplier,
    )


@dataclass
class StatBlockReader:
    """A creature's sheet is its `D20Figure`, and an attack is already a `Use`."""

    TITLE: str
    EDITION: Edition

    def read_sheet(self, raw: dict[str, Any]) -> Sheet:
        figure, immune = D20Figure.model_validate(raw), IMMUNE[self.EDITION]
        build = Build(
            actor_name=figure.name,
            weight=figure.weight,
            # A player's character called Wolf is no wolf.
            race="Human" if figure.player and figure.type == "humanoid" else None,
            size=figure.size,
            own_size=figure.size,
        )
        target = Target(
            figure.ac + figure.ac_penalty,
            figure.touch_ac + figure.ac_penalty,
            figure.flat_footed_ac + figure.ac_penalty,
            crit_immune=figure.type in immune.criticals,
            precision_immune=figure.type in immune.precision,
            nonlethal_immune=figure.type in immune.nonlethal,
            image_ac=10 + SIZE_AC[figure.size] + figure.dex_mod,
            traits=read_traits((), abilities_named(figure.feats)),
        )
        return Sheet(
            build=build,
            target=target,
            health=figure.health,
            max_hp=figure.max_hp,
            dex_mod=figure.dex_mod,
            bab=figure.bab,
            speed=figure.speed,
            grappling=False,
            reach=natural_reach(figure.size, long=False),
            threatens=True,
            sneak=figure.sneak,
            routines=planned.routines(tuple(map(_for_the_odds, figure.weapons))),
        )

    def read_attack(self, raw: dict[str, Any]) -> Use:
        return validate(Use, raw)
