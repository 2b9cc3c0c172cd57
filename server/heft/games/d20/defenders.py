"""A routine's targets, as they stood when it was rolled."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Literal

from heft.games.d20 import defence, invisibility
from heft.games.d20.defence import DefenceChanges
from heft.games.d20.facts import D20Facts
from heft.games.d20.fighters import D20Fighter
from heft.games.d20.places import feet_between
from heft.games.d20.settings import D20World
from heft.protocol.effects import OMITTED_IF_EMPTY, Frozen
from heft.protocol.messages import Creature, Report
from heft.referee import history
from heft.rules import spells
from heft.rules.d20 import Target
from heft.rules.health import Health
from heft.rules.settings import Edition
from heft.rules.spells import Obstacle, Spell, SpellResistance
from heft.rules.thresholds import Thresholds, thresholds
from heft.sheets.raw import HandBack

Read = Literal["at the roll", "later", "again", "defences later", "before it dropped"]
"""When a sheet was read: `later` for a target that a ruling gave, `again` at the GM's request,
`defences later` for an attack from before Heft knew defences, and `before it dropped` for a target
that was helpless only through a drop that has been taken back."""

_FROM_A_LATER_SHEET = (
    "{{}}'s defence is from its sheet as it was when {}, with any Thrown Weight penalty, fall or "
    "charge as at the roll."
)
_NOTES: dict[Read, str] = {
    "later": _FROM_A_LATER_SHEET.format("it was made the target"),
    "again": _FROM_A_LATER_SHEET.format("you had it read again"),
    "before it dropped": (
        "{} had not dropped after all, so its defence is the one that the last attack before the "
        "drop met."
    ),
    "defences later": (
        "This attack is from before Heft counted defences, so it has met {}'s present damage "
        "reduction, resistances and immunities."
    ),
}


class Defender(Frozen):
    """A target as the routine found it.

    actor: the one that its unlinked copies share.
    defence_changes: what its own attacks in `period` had done to it, as then known.
    dead: it is marked so, whatever its hit points.
    distance: in feet from the attacker, if both are on the map.
    images: its mirror images, if its sheet counts them.
    evil, good: None if its sheet does not say.
    name_hidden: its token shows its name to no player.
    spell_resistance: read only for a spell.
    """

    name: str
    player: bool
    hidden: bool
    target: Target
    health: Health
    period: int | None
    defence_changes: DefenceChanges
    read: Read = "at the roll"
    actor: str = ""
    max_hp: int | None = None
    dead: bool = False
    distance: int | None = None
    images: int = 0
    evil: bool | None = None
    good: bool | None = None
    name_hidden: bool = False
    spell_resistance: Annotated[SpellResistance, OMITTED_IF_EMPTY] = 0

    @property
    def note(self) -> str | None:
        """Tells the GM which defence was used, if it is not simply the one at the roll."""
        return _NOTES[self.read].format(self.name) if self.read in _NOTES else None

    def obstacles(self, spell: Spell) -> tuple[Obstacle, ...]:
        return spells.obstacles(spell, self.target.defences, self.spell_resistance)

    def thresholds(self, edition: Edition, regeneration_stopped: bool = False) -> Thresholds:
        return thresholds(edition, self.target.defences, regeneration_stopped)


def _against(world: D20World, fighter: D20Fighter, facts: D20Facts, seq: int) -> Target:
    """The creature with all that it has against this attacker, but for its own attacks' changes."""
    target = fighter.guarded(fighter.target(), facts.uuid, facts.counts_as)
    if not invisibility.may_end(target.traits):
        return target
    traits = invisibility.as_known(world, fighter.creature.uuid, target.traits, seq)
    return replace(target, traits=traits)


def _read(
    world: D20World, creature: Creature, facts: D20Facts, seq: int, period: int | None
) -> Defender:
    fighter = D20Fighter.of(world, creature)
    sheet, own = fighter.sheet, defence.defence_changes_before(world, creature.uuid, period, seq)
    if sheet.unmodelled:
        raise HandBack(f"The target {sheet.unmodelled}, which Heft does not model.")
    return Defender(
        name=creature.name,
        player=creature.player,
        hidden=bool(creature.place and creature.place.hidden) and not creature.player,
        target=defence.with_unseen_changes(_against(world, fighter, facts, seq), own),
        health=sheet.health,
        period=period,
        defence_changes=own,
        actor=creature.actor,
        max_hp=sheet.max_hp,
        dead=sheet.dead,
        distance=feet_between(facts.place, creature.place),
        images=sheet.target.images,
        evil=sheet.evil,
        good=sheet.good,
        name_hidden=creature.name_hidden,
        spell_resistance=sheet.spell_resistance if facts.spell else 0,
    )


def read_at_the_roll(
    world: D20World, creature: Creature, facts: D20Facts, report: Report, seq: int
) -> Defender:
    uuid = creature.uuid
    period = (
        defence.period_during(world, uuid, report.turn) if report.away else world.period_of(uuid)
    )
    return _read(world, creature, facts, seq, period)


def read_later(
    world: D20World,
    creature: Creature,
    facts: D20Facts,
    seq: int,
    open_periods: Collection[int],
    read: Read,
) -> Defender:
    """Today's sheet, with what Heft knows of the moment of attack `seq` and its `open_periods`."""
    uuid, periods = creature.uuid, world.ledger.worlds
    period = next((one for one in open_periods if periods.period(one).creature == uuid), None)
    now = defence.defence_changes(history.this_period(world, uuid))
    if (fall := defence.still_prone_from(world, creature)) and fall.seq > seq:
        now = replace(now, prone=True)
    today = _read(world, creature, facts, seq, period)
    target = defence.with_changes(today.target, now, today.defence_changes)
    return today.model_copy(update={"target": target, "read": read})
