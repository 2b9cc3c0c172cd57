"""Each fight's recap, and the players' version of it. A fight is one combat of Foundry's."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from heft import cards
from heft.cards.recap import Exchange, Participant, Recap, recap_of
from heft.cards.views import Viewer
from heft.errors import NotFound, Refused, UnreadableRecord
from heft.ledger.attacks import FightRow
from heft.odds.charts import Series
from heft.referee import records
from heft.referee.record import AnyRecord
from heft.referee.world import World
from heft.web import publisher
from heft.web.panel import forms
from heft.web.panel.frame import services
from heft.web.panel.odds import plot

LISTED = 12
# Live attacks wait while one batch is read.
BATCH = 100
SIDES = {True: "The party", False: "Everyone else"}

pages = Blueprint("fights", __name__, url_prefix="/w/<world_id>/fights")


@dataclass(frozen=True)
class Fight:
    """The attacks of one combat.

    first: the number of its first attack, which was made at the time `at`.
    uncounted: how many of its attacks Heft has not applied, or can no longer read.
    hidden: the GM's creatures whose tokens are hidden now.
    """

    world: World
    first: int
    at: float
    counted: list[AnyRecord]
    uncounted: int
    hidden: frozenset[str]

    def for_the_gm(self) -> Recap:
        return recap_of([self._exchange(record, gm=True) for record in self.counted])

    def for_the_players(self, private: Collection[str] = ()) -> Markup | None:
        """The chat message, unless nothing was public. `private` are rolls hidden since."""
        public = list(self._public_exchanges(private))
        return Markup(cards.render("recap.html", recap=recap_of(public))) if public else None

    def _exchange(self, record: AnyRecord, gm: bool) -> Exchange:
        return self.world.game.exchange(record, Viewer(gm=gm, secrecy=record.secrecy))

    def _public_exchanges(self, private: Collection[str]) -> Iterator[Exchange]:
        def is_seen(one: Participant) -> bool:
            return not (one.hidden or one.uuid in self.hidden)

        for record in self.counted:
            if record.audience.whisper or record.audience.blind or record.key in private:
                continue
            exchange = self._exchange(record, gm=False)
            seen = [attempt for attempt in exchange.attempts if is_seen(attempt.target)]
            if seen and is_seen(exchange.attacker):
                yield replace(exchange, attempts=seen)


def _read(world_id: str, first: int) -> Fight:
    referee = services().referee
    attacks = referee.ledger.attacks
    with referee.reading(world_id) as world:
        found = attacks.fight_from(world_id, first)
        hidden = frozenset(
            uuid
            for uuid, creature in world.creatures.items()
            if creature.place and creature.place.hidden and not creature.player
        )
    if not found:
        raise NotFound("Heft's ledger has no such fight.")
    read = []
    for start in range(0, len(found), BATCH):
        with referee.reading(world_id):
            rows = [attacks.row(seq) for seq, _ in found[start : start + BATCH]]
        for row in rows:
            with suppress(UnreadableRecord):
                read.append(records.parse(world, row.record))
    applied = [one for one in read if one.state.owned and not one.state.waiting]
    counted = [one for one in applied if one.stands]
    return Fight(world, first, found[0][1], counted, len(found) - len(applied), hidden)


def _running_totals(recap: Recap) -> list[Series]:
    rounds = sorted(recap.by_round)
    steps = [rounds[0] - 1, *rounds]
    totals = {
        name: accumulate([recap.by_round[one][party] for one in rounds], initial=0)
        for party, name in SIDES.items()
    }
    return [Series(name, tuple(zip(steps, sums, strict=True))) for name, sums in totals.items()]


def _opening(world: World, fight: FightRow) -> str:
    """Who struck first, and at whom, by which the GM can tell one fight from another."""
    try:
        record = records.load_seq(world, fight.first)
    except UnreadableRecord:
        return ""
    return " against ".join(
        filter(None, [record.attacker_name, ", ".join(record.targets().values())])
    )


@pages.get("", defaults={"first": None})
@pages.get("/<int(max=9007199254740991):first>")
def show(world_id: str, first: int | None) -> str:
    before = request.args.get("before", type=int)
    with services().referee.reading(world_id) as world:
        found, earlier = world.ledger.attacks.fights(world_id, before, LISTED)
        listed = [(one, _opening(world, one)) for one in found]
    first = first or (found[0].first if found else None)
    fight = _read(world_id, first) if first else None
    recap = fight and fight.for_the_gm()
    series = _running_totals(recap) if recap and recap.biggest else []
    return render_template(
        "fights/page.html",
        listed=listed,
        before=before,
        earlier=earlier,
        fight=fight,
        recap=recap,
        series=series,
        plot=series and recap and plot.lines(series, "Round", f"{recap.measure.title()} so far"),
    )


@pages.post("/<int(max=9007199254740991):first>/chat")
def post(world_id: str, first: int) -> Response:
    fight = _read(world_id, first)
    private = publisher.private_rolls(services(), world_id, [one.key for one in fight.counted])
    if (html := fight.for_the_players(private)) is None:
        raise Refused("The players saw nothing of this fight, so there is nothing to post.")
    publisher.post_to_chat(services(), world_id, html)
    return forms.confirmation("Posted to chat.")
