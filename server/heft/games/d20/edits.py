"""What the GM can change on one attack, and each change in words."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from heft import labels
from heft.cards import signed
from heft.games.d20.defence import DefenceChanges
from heft.games.d20.defenders import Defender
from heft.games.d20.facts import AttackPurpose, D20Facts, Roll
from heft.protocol.messages import Cover, Id
from heft.rules import smite
from heft.rules.attack import Outcome
from heft.rules.d20 import Attack, Share, Verdict
from heft.sheets.raw import Face, Name, Raw

Total = Annotated[int, Field(ge=-1000, le=1000)]


class D20Edit(Raw):
    """The GM's overrides of one attack roll.

    None leaves a thing as rolled. Only "Resolve again" sets `defence_changes`.
    `typed_on_a_miss` makes it a hit for as long as the typed `damage` stands. `waived` are the
    things that Heft counted and is not to, by the keys in a line's `counted`.
    """

    ac: Total | None = None
    cover: Cover | None = None
    flat_footed: bool | None = None
    touch: bool | None = None
    total: Total | None = None
    natural: Face | None = None
    attack_bonus: Total | None = None
    damage_bonus: Total | None = None
    ac_bonus: Total | None = None
    result: Literal["hit", "miss", "crit"] | None = None
    damage: Annotated[int, Field(ge=0, le=10_000)] | None = None
    typed_on_a_miss: bool | None = None
    half: bool | None = None
    sneak: bool | None = None
    target: Id | None = None
    discarded: bool | None = None
    commit: Share | None = None
    purpose: AttackPurpose | None = None
    balance: Literal["kept", "fell"] | None = None
    balance_die: Face | None = None
    ignore_dr: bool | None = None
    times: Annotated[int, Field(ge=1, le=5)] | None = None
    waived: Annotated[frozenset[Name], Field(max_length=100)] | None = None
    defence_changes: DefenceChanges | None = None


NO_EDIT = D20Edit()

NAMES = {
    "ac": "AC",
    "cover": "cover",
    "flat_footed": "flat-footed",
    "touch": "against touch AC",
    "total": "attack total",
    "natural": "natural",
    "attack_bonus": "attack",
    "damage_bonus": "damage dealt",
    "ac_bonus": "AC",
    "result": "result",
    "damage": "damage",
    "half": "half damage",
    "sneak": "sneak attack",
    "target": "target",
    "discarded": "discarded",
    "commit": "weight committed",
    "purpose": "kind of attack",
    "balance": "balance",
    "balance_die": "balance die",
    "ignore_dr": "ignoring damage reduction",
    "times": "damage multiplier",
    "waived": "what counts",
}
EDITABLE = frozenset(NAMES)
_WORDS = {
    "crit": "critical",
    "ordinary": "ordinary attack",
    "opportunity": "attack of opportunity",
    "coup_de_grace": "coup de grace",
    "kept": "kept its feet",
}


def _waivers_in_words(before: frozenset[str], after: frozenset[str]) -> str:
    changes = (("without", after - before), ("with", before - after))
    words = (f"{verb} {labels.of_counted(key)}" for verb, keys in changes for key in sorted(keys))
    return ", ".join(words) or "the same things count"


def in_words(field: str, value: Any, edit: D20Edit = NO_EDIT) -> str:
    """Setting this field of the `edit` that is in force."""
    name = NAMES[field]
    if field == "waived":
        return _waivers_in_words(edit.waived or frozenset(), value or frozenset())
    if value is None:
        return f"{name} as rolled"
    if isinstance(value, bool):
        return name if value else f"not {name}"
    if field == "cover":
        return f"+{value} cover" if value else "no cover"
    if field.endswith("_bonus"):
        return f"{signed(value)} {name}"
    if field == "times":
        return f"damage ×{value}"
    if field == "commit":
        return f"{value}% weight"
    if field in ("result", "purpose", "balance"):
        return _WORDS.get(value, str(value))
    return f"{name} {value}"


def as_ruled(
    facts: D20Facts, roll: Roll, edit: D20Edit, uuid: str | None, defender: Defender | None
) -> Attack:
    """The attack as the roller declared it, with the GM's overrides, against this target."""
    attack, purpose = roll.attack, edit.purpose or roll.purpose
    smites = (
        uuid in roll.smite
        and defender is not None
        and smite.works_on(facts.attacker.traits, defender.evil, defender.good)
    )
    ignores_dr = attack.weapon.ignores_dr or smites if edit.ignore_dr is None else edit.ignore_dr
    attack = replace(
        attack,
        kind=attack.kind if purpose == "ordinary" else purpose,
        sneak=facts.sneak,
        distance=defender.distance if defender else None,
        struck_image=attack.struck_image if uuid in facts.aimed else None,
    )
    if ignores_dr != attack.weapon.ignores_dr:
        attack = replace(attack, weapon=replace(attack.weapon, ignores_dr=ignores_dr))
    if edit is NO_EDIT:
        return attack
    d20 = attack.roll if edit.natural is None else attack.roll.showing(edit.natural)
    return replace(
        attack,
        roll=d20 if edit.total is None else replace(d20, total=edit.total),
        commit=attack.commit if edit.commit is None else edit.commit,
        flat_footed=attack.flat_footed if edit.flat_footed is None else edit.flat_footed,
        touch=attack.touch if edit.touch is None else edit.touch,
        cover=attack.cover if edit.cover is None else edit.cover,
        sneak_choice=attack.sneak_choice if edit.sneak is None else edit.sneak,
        times=edit.times or attack.times,
        verdict=_verdict(edit),
    )


def uses_up_sneak_attack(outcome: Outcome, edit: D20Edit) -> bool:
    """For a spell. The GM who takes it off one ray does not mean it to turn up on the next."""
    is_taken_off = edit.sneak is False or "sneak_attack" in (edit.waived or ())
    return outcome.spell_sneaked or (bool(outcome.hits) and is_taken_off)


def _verdict(edit: D20Edit) -> Verdict:
    return Verdict(
        ac=edit.ac,
        result="hit" if edit.typed_on_a_miss else edit.result,
        damage=edit.damage,
        half=bool(edit.half),
        balance=edit.balance,
        waived=edit.waived or frozenset(),
        attack_bonus=edit.attack_bonus or 0,
        damage_bonus=edit.damage_bonus or 0,
        ac_bonus=edit.ac_bonus or 0,
        balance_die=edit.balance_die,
    )
