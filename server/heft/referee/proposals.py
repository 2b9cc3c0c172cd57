"""Rulings that a roller, or a target's owner, asks for. None counts until the GM accepts it."""

from heft.errors import Refused, Stale
from heft.protocol.messages import Change
from heft.protocol.proposals import Proposed
from heft.referee import records
from heft.referee.record import AnyRecord, Proposal
from heft.referee.world import World

MAX_OPEN = 3  # for one user on one card


def propose(world: World, proposed: Proposed) -> None:
    """Adds a proposal to its attack's record. Raises Refused.

    Refusals go back to the player, so none may depend on anything that is kept from them.
    """
    record = records.load(world, proposed.key)
    if not _may_propose(record, proposed):
        raise Refused("Only the roller, or an owner of the target, may propose a change to this.")
    edit, label = record.proposed(proposed.index, proposed.edit)
    own = [one for one in record.proposals if one.user == proposed.user]
    if any((one.index, one.edit) == (proposed.index, edit) for one in own):
        raise Refused("You have proposed that already, and it is waiting for the GM.")
    if len(own) >= MAX_OPEN:
        raise Refused(f"You have {MAX_OPEN} proposals waiting on this attack already.")
    record.proposals_made += 1
    fields = proposed.model_dump(exclude={"key", "owns", "edit"})
    fields |= {"edit": edit, "label": label, "target": record.target_of(proposed.index)}
    record.proposals.append(Proposal(id=record.proposals_made, **fields))
    records.store(world, record)


def _may_propose(record: AnyRecord, proposed: Proposed) -> bool:
    audience, user = record.audience, proposed.user
    if not record.state.owned:
        return False
    if user == audience.author:
        return not audience.blind
    sees_the_card = record.state.shown and (not audience.whisper or user in audience.whisper)
    return sees_the_card and record.target_of(proposed.index) in proposed.owns


def take(record: AnyRecord, change: Change) -> Proposal:
    """Takes the proposal that the GM has decided on off the record's list."""
    found = next((one for one in record.proposals if one.id == change.edit.get("proposal")), None)
    if found is None:
        raise Stale("That proposal has been decided already.")
    moved = found.target and record.target_of(found.index) not in (None, found.target)
    if moved and change.action == "accept":
        raise Refused("That attack has another target now. Decline the proposal.")
    record.proposals.remove(found)
    return found
