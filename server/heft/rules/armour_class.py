"""The AC that an attack meets: the sheet's total, and what the sheet leaves out."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from heft.rules.d20 import Attack, Attacker, Factor, Target, Term
from heft.rules.settings import Edition
from heft.rules.sight import TargetsView

PRONE_AC = 4
CHARGE_AC = -2
HELPLESS_AC = -4
PINNED_AC = -4
REELING_AC = -2  # blind, stunned or cowering
NO_DEXTERITY = -5
_ON_A_SHEET = {
    "blind": REELING_AC,
    "cowering": REELING_AC,
    "pinned": PINNED_AC,
    "stunned": REELING_AC,
}


@dataclass(frozen=True)
class Dexterity:
    """Why the target is denied its Dexterity, and the uncanny dodge that kept it, if it did."""

    denied_by: tuple[Factor, ...] = ()
    kept_by: tuple[Factor, ...] = ()


_KEPT = Dexterity()


def dexterity(
    edition: Edition, attacker: Attacker, attack: Attack, target: Target, view: TargetsView
) -> Dexterity:
    traits = target.traits
    if not (traits.conditions or attack.flat_footed or view.unseen):
        return _KEPT
    held = edition == "3.5" and traits.has("grappled") and not attacker.grappling
    unable: dict[Factor, bool] = {
        "helpless": traits.has("helpless"),
        "pinned": traits.has("pinned"),
        "stunned": traits.has("stunned"),
        "cowering": traits.has("cowering"),
        "blind": view.blind,
        "grappled": held,
    }
    unaware: dict[Factor, bool] = {
        "flat_footed": attack.flat_footed or traits.has("flat_footed"),
        "attacker_invisible": view.unseen == "attacker_invisible",
        "attacker_blink": view.unseen == "attacker_blink" and edition == "3.5",
    }
    denied_by = [factor for factor, holds in unable.items() if holds]
    if traits.has("denied_dexterity"):
        denied_by.append("denied_dexterity")
    surprises = [factor for factor, holds in unaware.items() if holds]
    if traits.has("uncanny_dodge"):
        return Dexterity(
            tuple(denied_by), ("uncanny_dodge",) if surprises and not denied_by else ()
        )
    return Dexterity((*denied_by, *surprises))


def armour_class(
    edition: Edition, attacker: Attacker, attack: Attack, target: Target, blind: bool, denied: bool
) -> tuple[Term, ...]:
    """The sheet's AC, then whatever the game's rules give and the sheet leaves out.

    `blind`: the target cannot make out its attacker. `denied`: it has lost its Dexterity bonus.
    """
    cover = Term("cover", attack.cover)
    if attack.verdict.ac is not None:
        first, rest = Term("ruled_ac", attack.verdict.ac), [cover]
    else:
        if target.traits.has("blind") and not blind:
            target = without_penalties(target, ["blind"])
        first = _sheet_ac(attack, target, denied)
        rest = [
            Term("thrown_weight", target.penalty),
            Term("prone", _prone(attack, target)),
            Term("charged", CHARGE_AC if target.charged else 0),
        ]
        if target.traits.conditions:
            hindrances = _hindrances(edition, attacker, attack, target, blind)
            rest += (term for term in hindrances if term.key not in target.traits.included)
        rest += _bonuses(attack, target, denied)
        rest.append(cover)
    return first, *(term for term in rest if term.amount)


def without_penalties(target: Target, conditions: Collection[str]) -> Target:
    """The target with whatever its sheet's totals have lost to these conditions given back."""
    traits = target.traits
    held = traits.conditions & traits.included
    lost = sum(amount for key, amount in _ON_A_SHEET.items() if key in held and key in conditions)
    if "helpless" in conditions and (own := traits.own_dex_mod) is not None:
        # Only a penalty is in every total. A bonus is part of `withheld_dexterity`.
        lost += min(0, target.dex_mod) - min(0, own)
        target = replace(
            target,
            dex_mod=own,
            image_ac=target.image_ac + own - target.dex_mod,
            traits=replace(traits, own_dex_mod=None, included=traits.included - {"no_dexterity"}),
        )
    if not lost:
        return target
    return replace(
        target,
        ac=target.ac - lost,
        touch_ac=None if target.touch_ac is None else target.touch_ac - lost,
        flat_footed_ac=None if target.flat_footed_ac is None else target.flat_footed_ac - lost,
    )


def _sheet_ac(attack: Attack, target: Target, denied: bool) -> Term:
    touch = target.ac if target.touch_ac is None else target.touch_ac
    flat_footed = target.ac if target.flat_footed_ac is None else target.flat_footed_ac
    if attack.touch and denied:
        # No sheet has this total; what being flat-footed costs the normal AC, it costs this too.
        return Term("flat_footed_touch_ac", touch - max(0, target.ac - flat_footed))
    if denied:
        return Term("flat_footed_ac", flat_footed)
    if attack.touch:
        return Term("touch_ac", touch + target.traits.withheld_dexterity)
    return Term("ac", target.ac + target.traits.withheld_dexterity)


def _prone(attack: Attack, target: Target) -> int:
    if not target.prone:
        return 0
    if attack.ranged:
        return PRONE_AC
    # Being helpless costs the same −4, for the same reason.
    return 0 if target.traits.has("helpless") else -PRONE_AC


def _hindrances(
    edition: Edition, attacker: Attacker, attack: Attack, target: Target, blind: bool
) -> list[Term]:
    traits = target.traits
    # Flat-footed AC has lost a Dexterity bonus, but still holds a penalty.
    immobile = Term("no_dexterity", NO_DEXTERITY - max(NO_DEXTERITY, min(0, target.dex_mod)))
    terms = [
        Term("blind", REELING_AC if blind else 0),
        Term("stunned", REELING_AC if traits.has("stunned") else 0),
        Term("cowering", REELING_AC if traits.has("cowering") else 0),
    ]
    if traits.has("helpless"):
        terms += immobile, Term("helpless", 0 if attack.ranged else HELPLESS_AC)
    elif traits.has("pinned") and edition == "pathfinder":
        terms.append(Term("pinned", PINNED_AC))
    elif traits.has("pinned"):
        terms += immobile, Term("pinned", 0 if attack.ranged or attacker.grappling else PINNED_AC)
    return terms


def _bonuses(attack: Attack, target: Target, denied: bool) -> list[Term]:
    """A creature that is denied its Dexterity loses its dodge bonuses with it."""
    terms = [
        Term("situational", bonus.amount, bonus.name)
        for bonus in target.bonuses
        if not (denied and bonus.type == "dodge")
        and (bonus.against != "opportunity" or attack.kind == "opportunity")
    ]
    if denied:
        return terms
    if target.total_defence:
        # It allows no attack, so the bonuses that are bought with one do not add to it.
        terms.append(Term("total_defence", target.total_defence))
    elif target.fighting_defensively or target.combat_expertise:
        terms.append(Term("fighting_defensively", target.fighting_defensively))
        terms.append(Term("combat_expertise", target.combat_expertise))
    return terms
