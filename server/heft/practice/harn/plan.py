"""The HârnMaster strike form: what it offers, and what was chosen."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from heft.practice.bout import BasePlan, Bout
from heft.practice.harn.figures import HarnFigure, Weapon
from heft.practice.typed import Reading, one_of, read_face
from heft.rules.strength import Brace
from heft.sheets.quantity import Unreadable, tidy

# The d6 that each result of the combat table earns.
RESULTS = {"miss": 0, "block": 0, "1d6": 1, "2d6": 2, "3d6": 3, "4d6": 4}
LIKELY = "2d6"


@dataclass(frozen=True)
class Plan(BasePlan[HarnFigure]):
    """`options` is the referee's word on bracing. `faces` are the dice that were typed."""

    weapons: dict[str, Weapon]
    results: list[str]
    result: str
    blockers: dict[str, Weapon]
    blocker: str
    options: dict[str, Any]
    brace: Brace
    faces: tuple[int, ...] | None

    @property
    def d6(self) -> int:
        return RESULTS[self.result]


def read_faces(text: str, count: int) -> tuple[int, ...]:
    parts = [part for part in re.split(r"[ ,;+/&]+", tidy(text)) if part not in ("", "and")]
    if len(parts) != count:
        example = " ".join("4253"[:count])
        raise Unreadable(text, f"is not {count}d6: type each die's face, like {example}")
    return tuple(read_face(part, 6) for part in parts)


def read_plan(bout: Bout[HarnFigure], in_turn: bool, options: dict[str, Any]) -> Plan:
    reading, weapons = Reading(bout.form), bout.attacker.whole_weapons
    blockers = {n: one for n, one in bout.target.whole_weapons.items() if one.kind == "weapon"}
    results = [result for result in RESULTS if blockers or result != "block"]
    result = reading.optional("result", one_of(results), LIKELY)
    brace: Brace = "none"
    if options.get("brace"):
        brace = reading.optional("brace", one_of(get_args(Brace)), brace)
    faces = None
    if count := RESULTS[result]:
        faces = reading.optional("die-0", partial(read_faces, count=count), None)
    return Plan(
        bout=bout,
        in_turn=in_turn,
        weapons=weapons,
        weapon=bout.choose("weapon", weapons),
        results=results,
        result=result,
        blockers=blockers,
        blocker=bout.choose("blocker", blockers),
        options=options,
        brace=brace,
        faces=faces,
        faults=reading.faults,
    )
