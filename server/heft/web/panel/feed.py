"""The Attacks page, or feed: one page of a world's attacks, newest first."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from heft.cards.views import CardView
from heft.errors import NotFound, UnreadableRecord
from heft.ledger.attacks import AttackRow, Revision
from heft.referee import records, restores
from heft.referee.record import AnyRecord
from heft.referee.world import World
from heft.web.panel import frame
from heft.web.panel.frame import services
from heft.web.panel.search import folded
from heft.web.panel.status import IN_DOUBT, UNREADABLE, StatusLabel, status

PAGE = 20
# How many attacks a search looks through at a time. It stops once it has found some.
SEARCH_DEPTH = 1000

pages = Blueprint("feed", __name__)


class FeedEntry(NamedTuple):
    """One chat message's attacks in the feed.

    `record` is None if its row no longer parses. `revisions` is None unless its editor is open.
    """

    row: AttackRow
    record: AnyRecord | None
    status: StatusLabel
    revisions: list[Revision] | None


@dataclass(frozen=True)
class Feed:
    """One page of the feed.

    older: where the next page starts.
    held_back: whether newer attacks are left out, because the GM's pointer is in the list.
    restored: which has gone back to a backup, the world or the ledger, if either has.
    chosen: whether the GM has chosen the world's rules.
    """

    entries: list[FeedEntry]
    older: int | None
    held_back: bool
    creatures: dict[str, str]
    restored: str | None
    chosen: bool
    settings_readable: bool
    view: Callable[[AnyRecord], CardView]


def names(world: World) -> dict[str, str]:
    """The creatures' names by uuid, sorted. Tokens that share one also get their squares."""
    uses = Counter(creature.name for creature in world.creatures.values())
    found = {}
    for uuid, creature in world.creatures.items():
        place = creature.place if uses[creature.name] > 1 else None
        found[uuid] = f"{creature.name} (at {place.x:g}, {place.y:g})" if place else creature.name
    return dict(sorted(found.items(), key=lambda pair: pair[1].casefold()))


def _seq_asked(name: str) -> int | None:
    """The attack's number that the query gives under this name, if SQLite can hold it."""
    number = request.args.get(name, type=int)
    return number if number is not None and 0 < number < 2**53 else None


@lru_cache(maxsize=4096)
def _matches(named: str, words: tuple[str, ...], creature: str) -> bool:
    """Whether an attack fits the search. The same few creatures fight again and again.

    `named` has a line for each creature in an attack: "<uuid> name".
    """
    if creature and f"<{creature}>" not in named:
        return False
    text = folded(" ".join(line.partition("> ")[2] for line in named.splitlines()))
    return all(word in text for word in words)


def _history(world: World) -> tuple[list[int], int | None]:
    """The attacks that fit, from the first stretch of history that has any, and where it ends."""
    words = tuple(folded(request.args.get("search", "")[:200]).split())
    creature = request.args.get("creature", "").casefold()
    depth, before = SEARCH_DEPTH if words or creature else 2 * PAGE, _seq_asked("before")
    while True:
        headings = world.ledger.attacks.headings(world.id, before, depth + 1)
        found = [one.seq for one in headings[:depth] if _matches(one.names, words, creature)]
        before = headings[depth - 1].seq if len(headings) > depth else None
        if found or before is None:
            return found, before


def _page(world: World) -> tuple[list[int], int | None, bool]:
    """The attacks to show, where the next page starts, and whether newer ones are held back."""
    attacks = world.ledger.attacks
    if key := request.args.get("attack"):
        return [records.seq_of(world, key)], None, False
    if attention := request.args.get("waiting"):
        # Oldest first, which is the order to decide them in.
        return attacks.needing(world.id, attention)[:PAGE], None, False
    found, older = _history(world)
    newest = _seq_asked("newest")
    # Holding back must never empty the list.
    shown = [seq for seq in found if newest is None or seq <= newest] or found
    if len(shown) > PAGE:
        older = shown[PAGE - 1]
    return shown[:PAGE], older, len(shown) < len(found)


def read(world_id: str) -> Feed:
    """The page that the request's query asks for."""
    opened = {*request.args.getlist("open"), *request.args.getlist("attack")}
    with services().referee.reading(world_id) as world:
        attacks = world.ledger.attacks
        seqs, older, held_back = _page(world)
        rows = [attacks.row(seq) for seq in seqs]
        revisions = {row.key: attacks.revisions(row.seq) for row in rows if row.key in opened}
        doubted = restores.attacks_in_doubt(world)
        creatures, restored, chosen = names(world), world.state.restored, world.settings.chosen
    entries = [_entry(world, row, revisions.get(row.key), row.seq in doubted) for row in rows]
    return Feed(
        entries,
        older,
        held_back,
        creatures,
        restored,
        chosen,
        world.settings_readable,
        world.game.gm_view,
    )


def _entry(
    world: World, row: AttackRow, revisions: list[Revision] | None, doubted: bool
) -> FeedEntry:
    try:
        record = records.parse(world, row.record)
    except UnreadableRecord:
        return FeedEntry(row, None, UNREADABLE, None)
    return FeedEntry(row, record, IN_DOUBT if doubted else status(record), revisions)


@pages.app_template_global()
def drawn(macro: Callable[..., str], *arguments: object) -> str:
    """Calls a macro for an attack, or part of one. If it raises, the rest of the page is drawn."""
    try:
        return macro(*arguments)
    except Exception:
        return Markup('<p class="aside">Heft cannot draw this part of the attack.</p>')


@pages.get("/w/<world_id>/feed")
def show(world_id: str) -> str:
    return render_template("feed/page.html", feed=read(world_id))


@pages.get("/")
def home() -> Response:
    world = frame.in_play(frame.worlds())
    if world and (world.connected or world.latest):
        return redirect(url_for(".show", world_id=world.id))
    return redirect(url_for("setup.checklist"))


@pages.get("/attack/<key>")
def attack(key: str) -> Response:
    """Redirects to an attack. A copied world has the same keys, so the one in play is first."""
    for listed in frame.worlds():
        with services().referee.reading(listed.id) as world:
            if world.ledger.attacks.seq_of(world.id, key):
                return redirect(url_for(".show", world_id=world.id, attack=key))
    raise NotFound("Heft's ledger has no such attack.")
