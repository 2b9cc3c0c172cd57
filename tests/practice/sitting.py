"""A GM at a practice table, with the real referee and ledger and no browser."""

from heft.games.registry import SYSTEMS
from heft.ledger import Ledger
from heft.practice.encounter import new_id
from heft.practice.tables import PracticeTables
from heft.protocol.messages import Change
from heft.referee import records
from heft.referee.referee import Referee
from heft.web.panel.practice.table_forms import TableForms


class Sitting:
    """Every die that is not typed shows `face`, or as near to it as it can."""

    def __init__(self, folder, system):
        self.folder, self.world, self.face = folder, f"practice-{system}.table", 1
        self.open()

    def open(self):
        self.ledger = Ledger(self.folder)
        self.referee = Referee(self.ledger, SYSTEMS, throw=lambda sides: min(sides, self.face))
        self.tables = PracticeTables(self.referee)

    def restart(self):
        self.ledger.close()
        self.open()

    @property
    def table(self):
        return self.tables[self.world]

    @property
    def forms(self):
        return TableForms(self.table)

    def __getitem__(self, name):
        return next(figure for figure in self.table.encounter().figures if figure.name == name)

    def hp(self, name):
        return self[name].health.hp

    @property
    def turn(self):
        encounter = self.table.encounter()
        return encounter.round, encounter.current.name

    def form(self, attacker, target, *dice, weapon=None, commit=(0,), **fields):
        one = self[attacker]
        if hasattr(one, "routines"):
            names = [routine.name for routine in one.routines()]
            place = names.index(weapon) if weapon else 0
            weapon = f"{place} {names[place]}"
        form = {"key": new_id(), "attacker": one.id, "chosen-for": one.id}
        form |= {"target": self[target].id, "weapon": weapon or one.weapons[0].name}
        form |= {f"die-{n}": str(die) for n, die in enumerate(dice)}
        return form | {f"commit-{n}": str(share) for n, share in enumerate(commit)} | fields

    def roll(self, *arguments, **fields):
        form = self.form(*arguments, **fields)
        self.forms.roll(form)
        return form["key"]

    def record(self, key):
        with self.referee.reading(self.world) as world:
            return records.load(world, key) if self.ledger.attacks.seq_of(world.id, key) else None

    def result(self, key):
        return self.record(key).headline()

    def rule(self, key, action="edit", **edit):
        revision = self.record(key).revision
        self.referee.rule(self.world, Change(key=key, revision=revision, action=action, edit=edit))

    def edit(self, who, **fields):
        figure = self[who]
        typed = {name.replace("__", "-"): text for name, text in fields.items()}
        self.forms.save_creature(figure.id, self.forms.creature_fields(figure) | typed)

    def configure(self, **settings):
        self.table.encounter()
        self.referee.configure(self.world, settings)
