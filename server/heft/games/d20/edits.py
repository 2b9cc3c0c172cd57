"""What the GM can change on one attack, and each change in words."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from heft.games.d20.defence import DefenceChanges
from heft.games.d20.facts import D20Facts, Roll
from heft.protocol.messages import Cover, Id, Purpose
from heft.rules.d20 import Attack, Share, Verdict
from heft.sheets.raw import Raw

Score = Annotated[int, Field(ge=-1000, le=1000)]


class D20Edit(Raw):
    """The GM's overrides of one attack roll.

    None leaves a thing as rolled. Only "Resolve again" sets `defence_changes`.
    `typed_on_a_miss` makes it a hit for as long as the typed `damage` stands.
    """

    ac: Score | None = None
    cover: Cover | None = None
    flat_footed: bool | None = None
    touch: bool | None = None
    total: Score | None = None
    result: Literal["hit", "miss", "crit"] | None = None
    damage: Annotated[int, Field(ge=0, le=10_000)] | None = None
    typed_on_a_miss: bool | None = None
    half: bool | None = None
    sneak: bool | None = None
    target: Id | None = None
    discarded: bool | None = None
    commit: Share | None = None
    purpose: Purpose | None = None
    balance: Literal["kept", "fell"] | None = None
    defence_changes: DefenceChanges | None = None


NO_EDIT = D20Edit()

_NAMES = {
    "ac": "AC",
    "cover": "cover",
    "flat_footed": "flat-footed",
    "touch": "against touch AC",
    "total": "attack total",
    "result": "result",
    "damage": "damage",
    "half": "half damage",
    "sneak": "sneak attack",
    "target": "target",
    "discarded": "discarded",
    "commit": "weight committed",
    "purpose": "kind of attack",
    "balance": "balance",
}
EDITABLE = frozenset(_NAMES)
_WORDS = {
    "crit": "critical",
    "ordinary": "ordinary attack",
    "opportunity": "attack of opportunity",
    "kept": "kept its feet",
}


def in_words(field: str, value: Any) -> str:
    name = _NAMES[field]
    if value is None:
        return f"{name} as rolled"
    if isinstance(value, bool):
        return name if value else f"not {name}"
    if field == "cover":
        return f"+{value} cover" if value else "no cover"
    if field == "commit":
        return f"{value}% weight"
    if field in ("result", "purpose", "balance"):
        return _WORDS.get(value, str(value))
    return f"{name} {value}"


def as_ruled(facts: D20Facts, roll: Roll, edit: D20Edit) -> Attack:
    """The attack as the roller declared it, with the GM's overrides applied."""
    attack, purpose = roll.attack, edit.purpose or roll.purpose
    sneak = roll.sneak if edit.sneak is None else edit.sneak
    if edit is NO_EDIT and purpose == "ordinary" and not sneak:
        return attack
    if edit.sneak is False:
        extras = tuple(extra for extra in attack.damage.extras if not extra.sneak)
        attack = replace(attack, damage=replace(attack.damage, extras=extras))
    result = "hit" if edit.typed_on_a_miss else edit.result
    return replace(
        attack,
        roll=attack.roll if edit.total is None else replace(attack.roll, total=edit.total),
        kind=attack.kind if purpose == "ordinary" else purpose,
        commit=attack.commit if edit.commit is None else edit.commit,
        flat_footed=attack.flat_footed if edit.flat_footed is None else edit.flat_footed,
        touch=attack.touch if edit.touch is None else edit.touch,
        cover=attack.cover if edit.cover is None else edit.cover,
        sneak=facts.sneak if sneak and not attack.sneak_rolled else None,
        sneak_choice=True if sneak else edit.sneak,
        verdict=Verdict(edit.ac, result, edit.damage, bool(edit.half), edit.balance),
    )
