"""The weapons of a d20 creature's form, box by box or as a stat block's line of attacks."""

import re
from dataclasses import replace
from typing import get_args

from heft.practice.d20.weapon_names import is_natural, traits_in_name
from heft.practice.d20.weapons import (
    OTHER_TRAITS,
    QUALITIES,
    SPELL_TRAITS,
    D20Weapon,
    WeaponKind,
    split_damage,
)
from heft.rules.damage_types import KNOWN, WEAPON_TYPES
from heft.sheets.formula import read_formula, weapon_dice
from heft.sheets.quantity import Unreadable, tidy
from heft.sheets.vocabulary import damage_types, squashed
from heft.web.panel.forms import FormReader, one_of, read_whole
from heft.web.panel.practice.creature_form import (
    check_weapon_count,
    checked_length,
    read_name,
    weapon_rows,
)

MAX_SWINGS = 12
MAX_GROUPS = 6
MAX_DICE = 20
MAX_ENHANCEMENT = 20
MAX_LINE = 1_000
ORDINARY_CRITICAL = 20, 2

_WORDS = {
    **{squashed(word): word for word in (*WEAPON_TYPES, *QUALITIES, *OTHER_TRAITS, *SPELL_TRAITS)},
    **{word[0]: word for word in WEAPON_TYPES},
    "silvered": "silver",
    "magical": "magic",
    "fortsave": "fortitude save",
    "refsave": "reflex save",
}
# A trait of two words, which must not be read as two traits.
_TWO_WORDS = re.compile(r"(cold|ghost|non?|will|fort\w*|ref\w*)[- ](iron|touch|lethal|save|sr)")

_THREAT, _MULTIPLIER = r"[0-9]+ ?[-–−] ?20|20(?=/)", r"[x×] ?[0-9]+"
# After a slash, as it is printed, or set off from the damage in any other way: "1d8+4, 19-20".
_CRITICAL = re.compile(
    rf"(?: ?/ ?|(?<=[0-9])(?:[,;] ?| ?(\()| ))"
    rf"(?P<critical>(?:{_THREAT})(?: ?[/,]? ?{_MULTIPLIER})?|{_MULTIPLIER})(?(1)\))",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?:(?:full )?attack|melee|(?P<ranged>ranged)):? ", re.IGNORECASE)
# One attack of a line: "2 claws +8 melee (1d6+5 plus grab)".
_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,2}) )?(?P<name>(?:\+[0-9]+ )?[^\W\d_][^():+]*?) ?"
    r"(?P<to_hit>[-+–−][0-9]+(?:/[-+–−][0-9]+)*)(?: (?P<range>melee|ranged))?(?P<touch> touch)? ?"
    r"\((?P<damage>[^()]*)\)",
    re.IGNORECASE,
)
# What parts two attacks follows the first one's closing bracket.
_BETWEEN_ATTACKS = re.compile(r"(?<=\))[,;]? ?(?:(and|or)\b ?)?", re.IGNORECASE)


def read_to_hit(text: str, least: int = -99, most: int = 999) -> tuple[int, ...]:
    parts = re.split(r" ?[/,] ?|(?<=\d) (?=[-+]\d)", re.sub(r" ?(melee|ranged)$", "", tidy(text)))
    if len(parts) > MAX_SWINGS:
        raise Unreadable(text, f"is more than {MAX_SWINGS} attacks")
    try:
        return tuple(read_whole(part, least, most) for part in parts)
    except Unreadable as error:
        raise Unreadable(text, "is not an attack bonus: write it like +7 or +11/+6") from error


def read_critical(text: str) -> tuple[int, int]:
    """The lowest roll that threatens, and the multiplier."""
    found = re.fullmatch(
        r"(?:([0-9]+) ?- ?20|20)? ?[/,]? ?(?:[x×*] ?([0-9]+))?", tidy(text).strip("/")
    )
    if found and found[0]:
        threat, multiplier = int(found[1] or 20), int(found[2] or 2)
        if 2 <= threat <= 20 and 2 <= multiplier <= 10:
            return threat, multiplier
    raise Unreadable(text, "is not a critical: write it like 19–20, ×3 or 18–20/×2")


def read_traits(text: str) -> tuple[str, ...]:
    plain = _TWO_WORDS.sub(r"\1\2", tidy(text))
    words = re.findall(r"\+[0-9]{1,2}\b|[^ ,/;&+]+", plain)
    known = _WORDS | {f"+{n}": f"+{n}" for n in range(1, MAX_ENHANCEMENT + 1)}
    named = [word for word in words if word not in ("and", "or")]
    if not named or not known.keys() >= set(named):
        choices = ", ".join(dict.fromkeys(_WORDS.values()))
        raise Unreadable(text, f"has a word that the table does not know: use {choices}, or +1")
    traits = tuple(dict.fromkeys(known[word] for word in named))
    if "spell" not in traits and not set(traits).isdisjoint(SPELL_TRAITS):
        raise Unreadable(text, "has what only a spell can have: add the word spell")
    return traits


def read_damage(text: str) -> tuple[str, tuple[int, int] | None]:
    """The damage as it is kept, and the critical if it has one: "1d8+4/19–20 plus grab"."""
    damage = re.sub(r"^\(([^()]*)\)$", r"\1", checked_length(text))
    critical = _CRITICAL.search(damage)
    damage = _CRITICAL.sub("", damage, count=1)
    own, own_type, typed_parts, _riders = split_damage(damage)
    dice = weapon_dice(read_formula(own))[0] if own else ()
    if not dice:
        raise Unreadable(text, "deals no damage: write it like 1d8+4")
    dice += tuple(group for formula, _ in typed_parts for group in read_formula(formula).dice)
    if max(len(dice), len(typed_parts)) > MAX_GROUPS or any(one.count > MAX_DICE for one in dice):
        raise Unreadable(text, f"is past the table's limit of {MAX_GROUPS} sets of {MAX_DICE} dice")
    for words in (own_type, *(words for _, words in typed_parts)):
        if not KNOWN.issuperset(damage_types(words)):
            raise Unreadable(words, "is no damage type: write it like 1d8+4 plus 1d6 fire")
    return damage, read_critical(critical["critical"]) if critical else None


def _read_attack(text: str, together: bool, ranged: bool) -> D20Weapon:
    """`together`: a natural weapon is used along with the creature's others.

    `ranged`: it stands under that heading.
    """
    found = _ATTACK.fullmatch(text)
    if not found:
        raise Unreadable(text, "is not an attack: write it like 2 claws +8 (1d6+5)")
    name, count = found["name"], int(found["count"] or 1)
    to_hit = tuple(bonus for bonus in read_to_hit(found["to_hit"]) for _ in range(count))
    if not 1 <= len(to_hit) <= MAX_SWINGS:
        raise Unreadable(text, f"must be from 1 to {MAX_SWINGS} attacks")
    damage, critical = read_damage(found["damage"])
    threat, multiplier = critical or ORDINARY_CRITICAL
    kind: WeaponKind = "natural" if together and is_natural(name) else "melee"
    return D20Weapon(
        name=read_name(name[0].upper() + name[1:]),
        kind="ranged" if ranged or tidy(found["range"] or "") == "ranged" else kind,
        to_hit=to_hit,
        damage=damage,
        threat=threat,
        multiplier=multiplier,
        traits=traits_in_name(name + (found["touch"] or "")),
    )


def read_attack_line(text: str) -> tuple[list[D20Weapon], dict[str, Unreadable]]:
    """The weapons in "bite +8 (1d8+5), 2 claws +8 (1d6+5)", and the fault of each other piece."""
    if len(text) > MAX_LINE:
        return [], {text: Unreadable(text, f"is longer than {MAX_LINE:,} characters")}
    weapons: list[D20Weapon] = []
    faults, together, ranged = {}, True, False
    pieces = _BETWEEN_ATTACKS.split(text)
    for join, piece in zip((None, *pieces[1::2]), pieces[::2], strict=True):
        attack = piece.strip()
        if heading := _HEADING.match(attack):
            attack, ranged = attack[heading.end() :], bool(heading["ranged"])
        if tidy(join or "") == "or":
            # Only one of the choices can be the natural attacks that are made together.
            together = all(weapon.kind != "natural" for weapon in weapons)
        try:
            weapons += [_read_attack(attack, together, ranged)] if attack.strip(" .") else []
        except Unreadable as fault:
            faults[piece.strip()] = fault
    return weapons, faults


def _read_row(form: FormReader, row: int) -> list[D20Weapon]:
    name = f"weapon-{row}"
    kind: WeaponKind = form.optional(f"kind-{row}", one_of(get_args(WeaponKind)), "melee")
    if "(" in form.text(name) and not (form.text(f"to_hit-{row}") or form.text(f"damage-{row}")):
        weapons, faults = read_attack_line(form.text(name))
        if faults:
            form.errors[name] = " ".join(map(str, faults.values()))
        return [replace(one, kind=kind) for one in weapons] if kind == "ranged" else weapons
    no_damage: tuple[str, tuple[int, int] | None] = "", None
    damage, critical = form.required(f"damage-{row}", read_damage, no_damage)
    in_its_box = form.optional(f"critical-{row}", read_critical, ORDINARY_CRITICAL)
    threat, multiplier = critical or in_its_box
    weapon = D20Weapon(
        name=form.required(name, read_name, ""),
        kind=kind,
        to_hit=form.required(f"to_hit-{row}", read_to_hit, tuple[int, ...]()),
        damage=damage,
        threat=threat,
        multiplier=multiplier,
        traits=form.optional(f"traits-{row}", read_traits, tuple[str, ...]()),
    )
    if weapon.spell and kind == "natural":
        form.errors[f"traits-{row}"] = (
            "A spell is no natural attack: make its kind melee or ranged."
        )
    if weapon.spell and (threat, multiplier) != ORDINARY_CRITICAL:
        form.errors[f"critical-{row}"] = "A spell threatens on 20 for ×2."
    return [weapon]


def read_weapons(form: FormReader) -> tuple[D20Weapon, ...]:
    rows = weapon_rows(form, "to_hit", "damage", "critical", "traits")
    weapons = tuple(weapon for row in rows for weapon in _read_row(form, row))
    check_weapon_count(len(weapons))
    return weapons


def weapon_fields(row: int, weapon: D20Weapon) -> dict[str, str]:
    threat = f"{weapon.threat}–20/" if weapon.threat < 20 else ""
    return {
        f"weapon-{row}": weapon.name,
        f"kind-{row}": weapon.kind,
        f"to_hit-{row}": "/".join(f"{bonus:+}" for bonus in weapon.to_hit),
        f"damage-{row}": weapon.damage,
        f"critical-{row}": f"{threat}×{weapon.multiplier}",
        f"traits-{row}": ", ".join(weapon.traits),
    }
