"""A practice table's two forms: the attack, and a creature."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from heft.errors import Stale
from heft.practice.encounter import Encounter, Figure
from heft.practice.table import AnyTable
from heft.web.panel.forms import Fields, FormReader
from heft.web.panel.practice import d20_creature, harn_creature
from heft.web.panel.practice.attack_form import AttackForm
from heft.web.panel.practice.creature_form import common_fields, read_common
from heft.web.panel.practice.d20_attack import D20AttackForm
from heft.web.panel.practice.d20_published import Pick, pick
from heft.web.panel.practice.harn_attack import HarnAttackForm


class GameForms(NamedTuple):
    """One game's parts of the forms. `choices` are what the lists in a creature's form offer.

    `published` fills a new creature's form in from a name, in a game that has such creatures.
    """

    attack: type[AttackForm[Any, Any]]
    choices: Mapping[str, Any]
    as_fields: Callable[[Any], dict[str, str]]
    read_figure: Callable[[FormReader, dict[str, Any], Any], Figure]
    published: Callable[[str], Pick] | None = None


GAME_FORMS = {
    "d20": GameForms(
        D20AttackForm, d20_creature.CHOICES, d20_creature.as_fields, d20_creature.read_figure, pick
    ),
    "harn": GameForms(
        HarnAttackForm, harn_creature.CHOICES, harn_creature.as_fields, harn_creature.read_figure
    ),
}


class TableForms:
    def __init__(self, table: AnyTable) -> None:
        self.table = table
        self.game = GAME_FORMS[table.system.game.id]

    def attack_form(self, encounter: Encounter[Any], fields: Fields) -> AttackForm[Any, Any] | None:
        """The form for the next attack; None while the table has fewer than two creatures."""
        if len(encounter.figures) < 2:
            return None
        return self.game.attack(self.table, encounter, fields)

    def roll(self, fields: Fields) -> None:
        """Rolls the form's attack. The form carries its key, so one sent twice rolls once."""
        key = fields.get("key", "")
        with self.table.transaction() as encounter:
            if self.table.has_attack(key):
                return
            attack = self.attack_form(encounter, fields)
            if not (attack and attack.as_chosen and re.fullmatch("[0-9a-f]{16}", key)):
                raise Stale("The table has changed since you chose. Check, and roll again.")
            attack.form.finish()
            if attack.takes_turn:
                self.table.advance_to(encounter, attack.attacker)
            attack.roll(key)

    def creature_fields(self, figure: Figure | None) -> dict[str, str]:
        """The text of a creature's form, or of a new creature's."""
        return self.game.as_fields(figure) | (common_fields(figure) if figure else {})

    def save_creature(self, figure_id: str | None, fields: Fields) -> None:
        """Changes a creature, or without an id adds one."""
        with self.table.transaction() as encounter:
            old, form = encounter.get(figure_id) if figure_id else None, FormReader(fields)
            common = read_common(form, {one.name for one in encounter.figures if one is not old})
            figure = self.game.read_figure(form, common, old)
            form.finish()
            encounter.put(figure)
