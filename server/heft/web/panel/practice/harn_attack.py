"""The HârnMaster strike form."""

import re
from functools import partial
from typing import get_args

from heft.practice.encounter import Encounter
from heft.practice.harn.figures import HarnFigure
from heft.practice.harn.table import HarnTable, StrikeChoice
from heft.rules.strength import Brace
from heft.sheets.quantity import Unreadable, tidy
from heft.web.panel.forms import Fields, one_of, read_face
from heft.web.panel.practice.attack_form import AttackForm

# The d6 that each result of the combat table earns.
RESULTS = {"miss": 0, "block": 0, "1d6": 1, "2d6": 2, "3d6": 3, "4d6": 4}
LIKELY = "2d6"


def read_faces(text: str, count: int) -> tuple[int, ...]:
    parts = [part for part in re.split(r"[ ,;+/&]+", tidy(text)) if part not in ("", "and")]
    if len(parts) != count:
        example = " ".join("4253"[:count])
        raise Unreadable(text, f"is not {count}d6: type each die's face, like {example}")
    return tuple(read_face(part, 6) for part in parts)


class HarnAttackForm(AttackForm[HarnTable, HarnFigure]):
    """`result` is the combat table's, which the GM chooses. `faces` are the dice, if typed."""

    def __init__(self, table: HarnTable, encounter: Encounter[HarnFigure], fields: Fields) -> None:
        super().__init__(table, encounter, fields)
        self.weapons = self.attacker.whole_weapons
        self.weapon = self.choose("weapon", self.weapons)
        in_hand = self.target.whole_weapons
        self.blockers = {name: one for name, one in in_hand.items() if one.kind == "weapon"}
        self.blocker = self.choose("blocker", self.blockers)
        self.results = [result for result in RESULTS if self.blockers or result != "block"]
        self.result = self.form.optional("result", one_of(self.results), LIKELY)
        self.d6 = RESULTS[self.result]
        self.brace: Brace = "none"
        if self.options.get("brace"):
            self.brace = self.form.optional("brace", one_of(get_args(Brace)), self.brace)
        self.faces: tuple[int, ...] | None = None
        if self.d6:
            self.faces = self.form.optional("die-0", partial(read_faces, count=self.d6), None)

    def roll(self, key: str) -> None:
        blocker = self.blocker if self.result == "block" else None
        choice = StrikeChoice(self.weapons[self.weapon], self.d6, self.faces, blocker, self.brace)
        self.table.strike(self.encounter, key, self.attacker, self.target, choice)
