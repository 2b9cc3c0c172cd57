"""What the module's hooks tell macros: that an attack has landed or changed, and its result.

The lease holder is only told which attack it is. A result is made when a browser asks for it, so a
table without macros pays nothing for them.
"""

from heft.cards.results import AttackResult, attack_result
from heft.cards.views import Viewer
from heft.protocol.answers import Announcement
from heft.protocol.messages import ResultWanted
from heft.referee import records
from heft.referee.record import AnyRecord
from heft.referee.world import World


def add_if_due(world: World, record: AnyRecord) -> None:
    """Announces an attack once all of it has been written. Call it before the record is stored."""
    event = record.state.unannounced
    # One that is undone before its damage ever landed has not landed until it is redone.
    if event and record.state.is_written and (record.stands or event == "changed"):
        world.announcements.append(Announcement(key=record.key, event=event))
        record.state = record.state.announce()


def result_of(world: World, wanted: ResultWanted) -> AttackResult | None:
    """The result for one reader, or None if they have no card or it is not all written."""
    record = records.load(world, wanted.key)
    if not record.state.is_written or (wanted.player and not record.state.shown):
        return None
    card = world.game.view(record, Viewer(gm=not wanted.player, secrecy=record.secrecy))
    return attack_result(record.key, card, world.game.roll_results(card))
