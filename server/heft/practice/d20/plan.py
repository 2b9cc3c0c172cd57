"""The d20 attack form: what it offers, and what was chosen."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from heft.odds.plan import SHARES
from heft.practice.bout import BasePlan, Bout
from heft.practice.d20.figures import D20Figure, Routine, Weapon
from heft.practice.d20.stat_block import FEET
from heft.practice.typed import Reading, one_of, read_face, read_whole
from heft.protocol.messages import Declared
from heft.sheets.quantity import Unreadable

CHARGE_BONUS = 2
PRONE_PENALTY = -4
SHORTEST_CHARGE = 10
COVER = (0, 2, 4)


@dataclass(frozen=True)
class Row:
    """One attack roll. `die` is the face that was typed for it."""

    weapon: Weapon
    bonus: int
    stakes: list[dict[str, Any]]
    declared: Declared
    die: int | None


@dataclass(frozen=True)
class Plan(BasePlan[D20Figure]):
    """`charge` is in feet. `fallen`: the attacker has lost the rest of this turn to a fall."""

    routines: dict[str, Routine]
    melee: bool
    opportunity: bool
    charge: int
    rows: list[Row]
    fallen: bool = False

    @property
    def takes_turn(self) -> bool:
        return super().takes_turn and not self.opportunity


def _read_charge(text: str, attacker: D20Figure) -> int:
    feet = read_whole(text, 0, 10_000, FEET)
    if feet and attacker.prone:
        raise Unreadable(text, "is a charge, which nobody makes while prone: stand up first")
    if feet and not SHORTEST_CHARGE <= feet <= 2 * attacker.speed:
        longest = f"twice the speed of {attacker.speed} ft"
        raise Unreadable(text, f"is no charge: that is from {SHORTEST_CHARGE} ft to {longest}")
    return feet


def read_plan(bout: Bout[D20Figure], in_turn: bool, options: dict[str, Any]) -> Plan:
    attacker, form, reading = bout.attacker, bout.form, Reading(bout.form)
    routines = {f"{n} {routine.name}": routine for n, routine in enumerate(attacker.routines())}
    chosen = bout.choose("weapon", routines)
    attacks = routines[chosen].attacks if routines else []
    melee = any(weapon.kind != "ranged" for weapon, _ in attacks)
    opportunity = melee and not in_turn and "opportunity" in form
    charge = 0
    if melee and not opportunity:
        charge = reading.optional("charge", partial(_read_charge, attacker=attacker), 0)
    if charge or opportunity:
        attacks = attacks[:1]
    stakes = options.get("stakes", []) if melee and not opportunity else []
    modifier = CHARGE_BONUS * bool(charge) + PRONE_PENALTY * bool(melee and attacker.prone)

    rows = []
    for n, (weapon, bonus) in enumerate(attacks):
        # The rule is what the GM came to see, so the first attack starts out committed.
        commit = reading.optional(f"commit-{n}", one_of(SHARES), 0 if n else 100)
        declared = Declared(
            commit=commit if any(one["share"] == commit for one in stakes) else 0,
            flat_footed="flat_footed" in form,
            cover=reading.optional("cover", one_of(COVER), 0),
            sneak="sneak" in form and attacker.sneak is not None,
        )
        die = reading.optional(f"die-{n}", partial(read_face, sides=20), None)
        rows.append(Row(weapon, bonus + modifier, stakes, declared, die))
    return Plan(bout, in_turn, chosen, reading.faults, routines, melee, opportunity, charge, rows)
