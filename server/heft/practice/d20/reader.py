"""The d20 practice table's reader: a stat block becomes the rules' inputs, for either edition."""

from dataclasses import dataclass
from typing import Any

from heft.practice.d20.figures import D20Figure
from heft.practice.d20.weapons import PRONE_PENALTY, D20Weapon
from heft.referee.stored import validate
from heft.rules.d20 import Target
from heft.rules.reach import natural_reach
from heft.rules.settings import Edition
from heft.sheets import planned
from heft.sheets.d20 import Sheet, Use
from heft.sheets.weights import Build


def _for_the_odds(weapon: D20Weapon, prone: bool) -> planned.RawWeapon:
    penalty = PRONE_PENALTY if prone and weapon.kind != "ranged" else 0
    return planned.RawWeapon(
        name=weapon.name,
        natural=weapon.kind == "natural",
        ranged=weapon.kind == "ranged",
        touch="touch" in weapon.traits,
        to_hit=tuple(bonus + penalty for bonus in weapon.to_hit),
        dice=str(weapon.formula.dice[0]),
        damage=weapon.pieces.own,
        threat=weapon.threat,
        multiplier=weapon.multiplier,
        types=(*weapon.types, "nonlethal") if "nonlethal" in weapon.traits else weapon.types,
        typed_parts=tuple(
            planned.RawTypedPart(formula=formula, types=(words,))
            for formula, words in weapon.pieces.typed_parts
        ),
        counts_as=weapon.counts_as,
    )


@dataclass
class StatBlockReader:
    """A creature's sheet is its `D20Figure`, and an attack is already a `Use`."""

    TITLE: str
    EDITION: Edition

    def read_sheet(self, raw: dict[str, Any]) -> Sheet:
        figure = D20Figure.model_validate(raw)
        build = Build(
            actor_name=figure.name,
            weight=figure.weight,
            # A player's character called Wolf is no wolf.
            race="Human" if figure.player and figure.type == "humanoid" else None,
            size=figure.size,
            own_size=figure.size,
        )
        acs = figure.ac, figure.touch_ac, figure.flat_footed_ac
        normal, touch, flat_footed = (ac + figure.ac_penalty for ac in acs)
        target = figure.stat_block.target(self.EDITION, Target(normal, touch, flat_footed))
        weapons = (weapon for weapon in figure.weapons if not weapon.spell)
        return Sheet(
            build=build,
            target=target,
            health=figure.health,
            max_hp=figure.max_hp,
            dex_mod=figure.dex_mod,
            bab=figure.bab,
            speed=figure.speed,
            grappling=target.traits.has("grappled") or target.traits.has("pinned"),
            reach=natural_reach(figure.size, long=False),
            threatens="swarm" not in target.defences.types,
            sneak=figure.sneak,
            routines=planned.routines(
                tuple(_for_the_odds(one, bool(figure.prone)) for one in weapons)
            ),
            spell_resistance=figure.spell_resistance,
        )

    def read_attack(self, raw: dict[str, Any]) -> Use:
        return validate(Use, raw)
