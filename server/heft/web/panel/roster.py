"""The roster: each creature in play as Heft reads it, and the GM's own entries."""

import re
from dataclasses import dataclass

from flask import Blueprint, render_template, request
from pydantic import ValidationError

from heft.complaints import complaint
from heft.protocol.messages import Creature
from heft.referee.game import RosterRow
from heft.referee.roster import units_of
from heft.referee.settings import RosterEntry
from heft.referee.world import World
from heft.sheets.measures import Units, Unreadable
from heft.web.panel import feed, forms
from heft.web.panel.frame import services
from heft.web.panel.search import folded

LOST_ENTRY = "Heft can no longer read part of your entry, and ignores it. Save it again under Edit."

pages = Blueprint("roster", __name__)


@dataclass(frozen=True)
class Listing:
    """One creature on the roster page.

    `row` is the game's own, or None for a sheet that cannot be read. `entries` are by subject: the
    actor's, then an unlinked token's own.
    """

    creature: Creature
    name: str
    row: RosterRow | None
    notes: tuple[str, ...]
    entries: dict[str, RosterEntry]

    @property
    def singled_out(self) -> bool:
        """Whether this token has an entry of its own, beyond its marks."""
        uuid = self.creature.uuid
        return uuid != self.creature.actor and self.entries[uuid].has_more_than_marks

    @property
    def actor_name(self) -> str:
        """The actor's name from the sheet, or else the token's name without its number."""
        creature = self.creature
        return str(creature.sheet.get("actor_name") or re.sub(r" \(?\d+\)?$", "", creature.name))

    def matches(self, words: list[str]) -> bool:
        names = folded(f"{self.name} {self.actor_name}")
        return all(word in names for word in words)


def _listing(world: World, creature: Creature, name: str) -> Listing:
    entries = {subject: world.entry(subject) for subject in (creature.actor, creature.uuid)}
    try:
        row = world.game.roster_row(world, creature)
    except Exception as error:
        cause = complaint(error) if isinstance(error, ValidationError) else "a fault of its own"
        why = (
            f"Heft cannot read this sheet ({cause}), so its attacks and those "
            "against it are left to the game system."
        )
        return Listing(creature, name, None, (why,), entries)
    notes = row.notes if all(map(world.entry_readable, entries)) else (LOST_ENTRY, *row.notes)
    return Listing(creature, name, row, notes, entries)


def _grouped(listings: list[Listing]) -> list[list[Listing]]:
    """The tokens of one actor that Heft reads alike, together. Those with a problem come first."""
    groups: dict[object, list[Listing]] = {}
    for one in listings:
        creature = one.creature
        is_copy = creature.uuid != creature.actor and not one.singled_out
        alike = creature.actor, creature.player, one.notes, one.row and one.row.likeness
        groups.setdefault(alike if is_copy else creature.uuid, []).append(one)
    return sorted(groups.values(), key=_rank)


def _rank(group: list[Listing]) -> tuple[bool, bool, str]:
    first = group[0]
    heading = first.actor_name if len(group) > 1 else first.name
    return not first.notes, not first.creature.player, folded(heading)


def _readings(entry: RosterEntry, units: Units) -> dict[str, str]:
    """How Heft reads the entry's text. If it no longer can, the creature's notes say why."""
    try:
        return entry.readings(units)
    except Unreadable:
        return {}


@pages.get("/w/<world_id>/roster")
def show(world_id: str) -> str:
    with services().referee.reading(world_id) as world:
        named = feed.names(world).items()
        listings = [_listing(world, world.creatures[uuid], name) for uuid, name in named]
        units, unreadable = units_of(world), len(world.unreadable_creatures)
    words = folded(request.args.get("search", "")[:200]).split()
    return render_template(
        "roster/page.html",
        listings=listings,
        groups=_grouped([one for one in listings if one.matches(words)]),
        opened=request.args.getlist("open"),
        unreadable=unreadable,
        units=units,
        readings=lambda entry: _readings(entry, units),
    )


@pages.post("/w/<world_id>/roster")
def edit_entry(world_id: str) -> tuple[str, int]:
    """Changes an entry, and clears any field of its tokens that would overrule it by accident."""
    referee, subject = services().referee, request.args["subject"]
    with referee.transaction(world_id):
        with referee.reading(world_id) as world:
            before = world.entry(subject)
            values = forms.values() | before.stepped(forms.steps())
            idle = {
                token: entry.idle_fields(before) & values.keys()
                for token, entry in world.entries()
                if token.endswith(f".{subject}")
            }
        referee.edit_entry(world_id, subject, values)
        for token, fields in idle.items():
            if fields:
                referee.edit_entry(world_id, token, dict.fromkeys(fields))
    return forms.DONE
