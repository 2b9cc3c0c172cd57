"""Takes off the things that Heft counted and the GM has ruled out."""

from dataclasses import replace

from heft.rules.armour_class import without_penalties
from heft.rules.d20 import Attack, Attacker, Target
from heft.rules.traits import Traits

# An attacker's trait has this before its key where a target can have the same one.
_ATTACKER = "attacker_"
_ONLY_ATTACKERS = frozenset({"improved_precise_shot", "shadow_strike"})


def without_waived(
    attacker: Attacker, attack: Attack, target: Target
) -> tuple[Attacker, Attack, Target]:
    """The three as if each factor in the verdict's `waived` were not there.

    A factor goes with all that follows from it: without `attacker_invisible` there is no +2, the
    target keeps its Dexterity, and so no sneak attack is earned.
    """
    waived = attack.verdict.waived
    if not waived:
        return attacker, attack, target
    own = {key.removeprefix(_ATTACKER) for key in waived if key.startswith(_ATTACKER)}
    attacker = replace(attacker, traits=_without(attacker.traits, (waived & _ONLY_ATTACKERS) | own))

    def unless(factor: str, amount: int) -> int:
        return 0 if factor in waived else amount

    attack = replace(
        attack,
        flat_footed=attack.flat_footed and "flat_footed" not in waived,
        seeking=attack.seeking and "seeking" not in waived,
        sneak_choice=False if "sneak_attack" in waived else attack.sneak_choice,
        times=unless("times", attack.times) or 1,
    )
    target = without_penalties(target, waived)
    target = replace(
        target,
        traits=_without(target.traits, waived),
        prone=target.prone and "prone" not in waived,
        charged=target.charged and "charged" not in waived,
        penalty=unless("thrown_weight", target.penalty),
        fortification=unless("fortification", target.fortification),
        miss_chance=unless("concealment", target.miss_chance),
        missile_miss_chance=unless("missile_miss_chance", target.missile_miss_chance),
        images=unless("mirror_image", target.images),
        fighting_defensively=unless("fighting_defensively", target.fighting_defensively),
        combat_expertise=unless("combat_expertise", target.combat_expertise),
        total_defence=unless("total_defence", target.total_defence),
        bonuses=tuple(bonus for bonus in target.bonuses if bonus.name not in waived),
    )
    return attacker, attack, target


def _without(traits: Traits, keys: frozenset[str]) -> Traits:
    return replace(
        traits,
        conditions=frozenset(key for key in traits.conditions if key not in keys),
        abilities=frozenset(key for key in traits.abilities if key not in keys),
        invisibility=None if "invisible" in keys else traits.invisibility,
        blindsight=0 if "blindsight" in keys else traits.blindsight,
        true_seeing=0 if "true_seeing" in keys else traits.true_seeing,
    )
