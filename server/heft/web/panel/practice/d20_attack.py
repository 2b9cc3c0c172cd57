"""The d20 attack form."""

from functools import partial
from typing import Any

from heft.odds.plan import SHARES
from heft.practice.d20.figures import D20Figure
from heft.practice.d20.rolls import AttackChoice
from heft.practice.d20.table import D20Table
from heft.practice.encounter import Encounter
from heft.protocol.messages import Declared
from heft.sheets.quantity import Unreadable
from heft.web.panel.forms import Fields, one_of, read_face, read_whole
from heft.web.panel.practice.attack_form import AttackForm
from heft.web.panel.practice.d20_creature import FEET

CHARGE_BONUS = 2
PRONE_PENALTY = -4
SHORTEST_CHARGE = 10
COVER = (0, 2, 4)


def _read_charge(text: str, attacker: D20Figure) -> int:
    feet = read_whole(text, 0, 10_000, FEET)
    if feet and attacker.prone:
        raise Unreadable(text, "is a charge, which nobody makes while prone: stand up first")
    if feet and not SHORTEST_CHARGE <= feet <= 2 * attacker.speed:
        longest = f"twice the speed of {attacker.speed} ft"
        raise Unreadable(text, f"is no charge: that is from {SHORTEST_CHARGE} ft to {longest}")
    return feet


class D20AttackForm(AttackForm[D20Table, D20Figure]):
    """`charge` is in feet. `stakes` are the shares of weight on offer. A row is one attack roll."""

    def __init__(self, table: D20Table, encounter: Encounter[D20Figure], fields: Fields) -> None:
        super().__init__(table, encounter, fields)
        attacker = self.attacker
        self.routines = {f"{n} {one.name}": one for n, one in enumerate(attacker.routines())}
        self.weapon = self.choose("weapon", self.routines)
        attacks = self.routines[self.weapon].attacks if self.routines else []
        self.melee = any(weapon.kind != "ranged" for weapon, _ in attacks)
        self.opportunity = self.melee and not self.in_turn and "opportunity" in self.fields
        self.charge = 0
        self.stakes: list[dict[str, Any]] = []
        if self.melee and not self.opportunity:
            self.charge = self.form.optional("charge", partial(_read_charge, attacker=attacker), 0)
            self.stakes = self.options.get("stakes", [])
        if self.charge or self.opportunity:
            attacks = attacks[:1]
        modifier = CHARGE_BONUS if self.charge else 0
        modifier += PRONE_PENALTY if self.melee and attacker.prone else 0
        self.rows = [
            AttackChoice(weapon, bonus + modifier, self._declared(row), self._die(row))
            for row, (weapon, bonus) in enumerate(attacks)
        ]

    def _declared(self, row: int) -> Declared:
        # The rule is what the GM came to see, so the first attack starts out committed.
        commit = self.form.optional(f"commit-{row}", one_of(SHARES), 0 if row else 100)
        return Declared(
            commit=commit if any(one["share"] == commit for one in self.stakes) else 0,
            flat_footed="flat_footed" in self.fields,
            cover=self.form.optional("cover", one_of(COVER), 0),
            sneak="sneak" in self.fields and self.attacker.sneak is not None,
        )

    def _die(self, row: int) -> int | None:
        return self.form.optional(f"die-{row}", partial(read_face, sides=20), None)

    @property
    def takes_turn(self) -> bool:
        return super().takes_turn and not self.opportunity

    @property
    def fallen(self) -> bool:
        """Whether the attacker has lost the rest of this turn to a fall."""
        return self.in_turn and self.table.has_fallen(self.attacker)

    def roll(self, key: str) -> None:
        self.table.attack(self.encounter, key, self.attacker, self.target, self.rows, self.charge)
