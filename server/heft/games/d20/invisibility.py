"""Whether a creature is still invisible, when its sheet goes on saying so after it has attacked."""

from dataclasses import replace

from heft.games.d20.settings import D20Entry, D20World
from heft.referee import history
from heft.rules.questions import Answers
from heft.rules.traits import Invisibility, Traits

QUESTION = "invisibility"
# The GM's answers: it outlasts attacks; it holds now, and ends with an attack; or it is over.
_MEANINGS: dict[str, Invisibility | None] = {
    "lasting": "lasting",
    "ordinary": "ordinary",
    "ended": None,
}


def may_end(traits: Traits) -> bool:
    return traits.invisibility not in (None, "lasting")


def as_answered(traits: Traits, answers: Answers) -> Traits:
    if QUESTION not in answers or traits.invisibility is None:
        return traits
    return replace(traits, invisibility=_MEANINGS[answers[QUESTION]])


def as_known(world: D20World, uuid: str, traits: Traits, before: int) -> Traits:
    """A sheet's traits, after the GM's last answer and the creature's attacks `before` this one."""
    if not may_end(traits):
        return traits
    entry = world.entry(uuid)
    if entry.invisibility:
        traits = as_answered(traits, {QUESTION: entry.invisibility})
    if entry.unseen_attack is None or entry.unseen_attack >= before or not may_end(traits):
        return traits
    if any(one.seq == entry.unseen_attack for one in history.this_period(world, uuid)):
        return traits.after_attacking()
    # It has had a turn since, in which it may have become invisible again.
    return replace(traits, invisibility="doubtful")


def after_attack(entry: D20Entry, seq: int, attacked: bool) -> D20Entry | None:
    """The entry to store for a creature whose invisibility attack `seq` may have ended, if any."""
    if attacked:
        return entry.model_copy(update={"unseen_attack": seq})
    return entry.model_copy(update={"unseen_attack": None}) if entry.unseen_attack == seq else None


def answered(entry: D20Entry, answer: str, as_target: bool) -> D20Entry:
    """The entry that remembers this answer, for as long as the sheet shows the invisibility."""
    anew = {"unseen_attack": None} if as_target and answer == "ordinary" else {}
    return entry.model_copy(update={"invisibility": answer, **anew})
