"""The d20 attack form."""

from functools import partial
from typing import Any

from heft.odds.plan import SHARES
from heft.practice.d20.figures import D20Figure
from heft.practice.d20.rolls import AttackChoice
from heft.practice.d20.table import D20Table
from heft.practice.d20.weapons import PRONE_PENALTY, D20Weapon
from heft.practice.encounter import Encounter
from heft.protocol.messages import Declared
from heft.sheets.quantity import Unreadable
from heft.sheets.traits import abilities_named
from heft.web.panel.forms import Fields, one_of, read_face, read_whole
from heft.web.panel.practice.attack_form import AttackForm
from heft.web.panel.practice.d20_creature import FEET

CHARGE_BONUS = 2
FLANKING_BONUS = 2
SHORTEST_CHARGE = 10
COVER = (0, 2, 4)
CANNOT_ATTACK = ("helpless", "stunned", "cowering")


def _read_charge(text: str, attacker: D20Figure) -> int:
    feet = read_whole(text, 0, 10_000, FEET)
    if feet and attacker.prone:
        raise Unreadable(text, "is a charge, which nobody makes while prone: stand up first")
    if feet and not SHORTEST_CHARGE <= feet <= 2 * attacker.speed:
        longest = f"twice the speed of {attacker.speed} ft"
        raise Unreadable(text, f"is no charge: that is from {SHORTEST_CHARGE} ft to {longest}")
    return feet


class D20AttackForm(AttackForm[D20Table, D20Figure]):
    """`charge` is in feet. `stakes` are the shares of weight on offer. A row is one attack roll.

    `boxes` are the checkboxes that suit this attacker, weapon and target, with their labels.
    `may_commit`: it may charge or commit weight. `may_react`: it may be an attack of opportunity.
    """

    def __init__(self, table: D20Table, encounter: Encounter[D20Figure], fields: Fields) -> None:
        super().__init__(table, encounter, fields)
        attacker = self.attacker
        self.routines = {f"{n} {one.name}": one for n, one in enumerate(attacker.routines())}
        self.weapon = self.choose("weapon", self.routines)
        attacks = self.routines[self.weapon].attacks if self.routines else []
        self.melee = any(weapon.kind != "ranged" for weapon, _ in attacks)
        self.spell = any(weapon.spell for weapon, _ in attacks)
        self.may_react = self.melee and not (self.in_turn or self.spell)
        self.opportunity = self.may_react and "opportunity" in self.fields
        self.may_commit = self.melee and not (self.opportunity or self.spell)
        self.charge = 0
        self.stakes: list[dict[str, Any]] = []
        if self.may_commit:
            self.charge = self.form.optional("charge", partial(_read_charge, attacker=attacker), 0)
            self.stakes = self.options.get("stakes", [])
        self.boxes = self._sensible_boxes([weapon for weapon, _ in attacks])
        flanking, coup_de_grace = self._ticked("flanking"), self._ticked("coup_de_grace")
        if coup_de_grace:
            self.stakes = []
        if self.charge or self.opportunity or coup_de_grace or self._ticked("readied"):
            attacks = attacks[:1]
        modifier = CHARGE_BONUS if self.charge else 0
        modifier += FLANKING_BONUS if flanking else 0
        modifier += PRONE_PENALTY if self.melee and attacker.prone else 0
        self.rows = [
            AttackChoice(weapon, bonus + modifier, self._declared(row), self._die(row), flanking)
            for row, (weapon, bonus) in enumerate(attacks)
        ]

    def _sensible_boxes(self, weapons: list[D20Weapon]) -> dict[str, str]:
        abilities = abilities_named(self.attacker.feats)
        traits = weapons[0].traits if weapons else ()
        rides_to_effect = "lance" in traits or "spirited_charge" in abilities
        smites = "smite" in abilities and self.table.edition == "pathfinder"
        boxes = (
            ("flat_footed", "Flat-footed", True),
            ("touch", "Touch", not all("touch" in weapon.traits for weapon in weapons)),
            ("flanking", "Flanking", self.melee),
            ("opportunity", "Attack of opportunity", self.may_react),
            ("smite", "Smite", smites and not self.spell),
            ("mounted", "Mounted", bool(self.charge) and rides_to_effect),
            ("readied", "Set against a charge", "brace" in traits and not self.charge),
            (
                "coup_de_grace",
                "Coup de grace",
                self.target.helpless and not (self.charge or self.opportunity or self.spell),
            ),
        )
        return {name: words for name, words, sensible in boxes if sensible}

    def _ticked(self, box: str) -> bool:
        return box in self.boxes and box in self.fields

    def _declared(self, row: int) -> Declared:
        # The rule is what the GM came to see, so the first attack starts out committed.
        commit = self.form.optional(f"commit-{row}", one_of(SHARES), 0 if row else 100)
        sneak = self.fields.get("sneak") if self.attacker.sneak else None
        return Declared(
            commit=commit if any(one["share"] == commit for one in self.stakes) else 0,
            flat_footed=self._ticked("flat_footed"),
            touch=self._ticked("touch"),
            cover=self.form.optional("cover", one_of(COVER), 0),
            sneak=sneak == "on",
            no_sneak=sneak == "off",
            coup_de_grace=self._ticked("coup_de_grace"),
            smite=(self.target.id,) if self._ticked("smite") else (),
            mounted=self._ticked("mounted"),
            readied=self._ticked("readied"),
        )

    def _die(self, row: int) -> int | None:
        return self.form.optional(f"die-{row}", partial(read_face, sides=20), None)

    @property
    def takes_turn(self) -> bool:
        return super().takes_turn and not self.opportunity

    @property
    def unable(self) -> str | None:
        """Why the attacker could not attack in play, if it could not."""
        attacker = self.attacker
        if attacker.out:
            return attacker.status if attacker.status in ("dying", "dead") else "down"
        return next((name for name in attacker.conditions if name in CANNOT_ATTACK), None)

    @property
    def fallen(self) -> bool:
        """Whether the attacker has lost the rest of this turn to a fall."""
        return self.in_turn and self.table.has_fallen(self.attacker)

    def roll(self, key: str) -> None:
        self.table.attack(self.encounter, key, self.attacker, self.target, self.rows, self.charge)
