"""Splash damage, which the GM deals to the creatures round a direct hit. It is not recorded."""

from collections.abc import Sequence
from typing import Any

from heft.games.d20.hits import hit_effect
from heft.games.d20.settings import D20World
from heft.protocol.effects import HitEffect
from heft.protocol.messages import Creature
from heft.rules.damage import Hit, Part
from heft.rules.landing import TargetSoFar, land
from heft.rules.questions import settled


def splash(
    world: D20World, attack: dict[str, Any], amount: int, targets: Sequence[Creature]
) -> list[HitEffect | None]:
    """A hit for each target, with the types of this raw `attack`. None if Heft cannot tell."""
    edition, thrown = world.reader.EDITION, world.reader.read_attack(attack).swings[0].attack
    hits = [Hit((Part(amount, (*thrown.damage.types, "area")),), (), thrown.damage.nonlethal)]

    def effect_on(target: Creature) -> HitEffect | None:
        sheet, answers = world.sheet(target), world.entry_for(target).answers or {}
        before = TargetSoFar(sheet.health, sheet.max_hp)
        landing = land(edition, hits, thrown.weapon, sheet.defences, before, answers)
        if landing.questions or sheet.unmodelled:
            return None
        thresholds = before.after(landing).thresholds(edition, settled(sheet.defences, answers))
        return hit_effect(target.uuid, landing, thresholds if world.settings.token_status else None)

    return [effect_on(target) for target in targets]
