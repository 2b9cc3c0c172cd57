"""A fall on the map: how far the stumble goes, and who may strike at the fallen."""

from collections.abc import Collection

from heft.games.d20.facts import D20Facts
from heft.games.d20.fighters import readable_sheet
from heft.games.d20.places import feet_per_square, space_of
from heft.games.d20.settings import D20World
from heft.protocol.effects import Frozen
from heft.protocol.expiry import find_combat, position_in
from heft.protocol.messages import Creature, Place
from heft.protocol.receipts import Receipt
from heft.referee.turns import Turn
from heft.rules import reach, thrown_weight
from heft.rules.reach import Space
from heft.rules.thresholds import thresholds
from heft.sheets.measures import feet_per_unit

# Foundry's token dispositions.
FRIENDLY, HOSTILE, SECRET = 1, -1, -2
# A creature reaches at most this many times its own space, with a reach weapon or tentacles.
MOST_REACH = 3


class NearbyEnemy(Frozen):
    name: str
    hidden: bool
    space: Space
    reach: int
    too_near: int = 0
    creature: str = ""
    token: str = ""
    name_hidden: bool = False


class Fall(Frozen):
    """What a failed balance check led to.

    `stumble` is what the rule gives, in the scene's units, and `moved` what the map allowed: None
    if the token was not moved. `provokes` are those who may take an attack of opportunity.
    """

    stumble: float
    units: str
    moved: float | None
    provokes: tuple[NearbyEnemy, ...]


def _side(player: bool, place: Place) -> int:
    if player:
        return FRIENDLY
    return HOSTILE if place.disposition == SECRET else place.disposition


def _neighbours(world: D20World, here: Place, stumble: int) -> list[tuple[Creature, Place]]:
    """Those who might be within reach of a stumble. It reads no sheet, so a crowd costs little."""
    x, y, span = here.x, here.y, here.width + stumble / feet_per_square(here)
    return [
        (creature, there)
        for creature in world.creatures.values()
        if (there := creature.place)
        and abs(there.x - x) <= (limit := span + (MOST_REACH + 1) * there.width)
        and abs(there.y - y) <= limit
        and there.scene == here.scene
    ]


def _yet_to_act(world: D20World, turn: Turn) -> set[str | None]:
    """Those whose first turn of the combat is still to come, and who are flat-footed until then."""
    if turn.round != 1 or turn.combat is None:
        return set()
    combat = find_combat(world.state.clock, turn.combat)
    if combat is None or (now := position_in(combat, turn.current)) is None:
        return set()
    creatures = [one.creature for one in combat.order]
    return set(creatures[now + 1 :]) - set(creatures[: now + 1])


def _enemy(
    world: D20World, facts: D20Facts, creature: Creature, there: Place, here: Place, unready: bool
) -> NearbyEnemy | None:
    """None if it is too far from any stumble, or in no state to strike the attacker."""
    if (sheet := readable_sheet(world, creature)) is None:
        return None
    space, traits = space_of(there), sheet.traits
    feet = reach.feet_apart(space, space_of(here))
    # A diagonal stumble covers half as much again, and a reach may take in one more square.
    if feet > sheet.reach + thrown_weight.stumble(facts.attacker) * 1.5 + reach.SQUARE_FEET:
        return None
    claimed = creature.uuid in facts.aimed and any(roll.attack.flat_footed for roll in facts.rolls)
    if unready or claimed:
        traits = traits.under("flat_footed")
    fallen = facts.attacker.traits.after_attacking()
    edition = facts.rules.edition
    if not sheet.threatens or thresholds(edition, sheet.defences).is_down(sheet.health):
        return None
    if not reach.takes_opportunities(edition, traits, fallen, feet):
        return None
    return NearbyEnemy(
        name=creature.name,
        hidden=there.hidden or (traits.invisibility is not None and not creature.player),
        space=space,
        reach=sheet.reach,
        too_near=sheet.too_near,
        creature=creature.uuid,
        token=there.token,
        name_hidden=creature.name_hidden,
    )


def enemies_near(
    world: D20World, facts: D20Facts, attacker: str, targets: Collection[str], turn: Turn
) -> tuple[NearbyEnemy, ...]:
    """Those near an attacker who are fit to strike it: the other side, and whoever it attacked."""
    if (here := facts.place) is None:
        return ()
    side, stumble = _side(facts.player, here), thrown_weight.stumble(facts.attacker)
    unready = _yet_to_act(world, turn)
    found = (
        _enemy(world, facts, creature, there, here, creature.uuid in unready)
        for creature, there in _neighbours(world, here, stumble)
        if creature.uuid != attacker
        and (creature.uuid in targets or _side(creature.player, there) * side < 0)
    )
    return tuple(enemy for enemy in found if enemy)


def describe_fall(
    feet: int,
    place: Place | None,
    enemies: tuple[NearbyEnemy, ...],
    move: Receipt | None,
    down: Collection[str | None] = (),
) -> Fall:
    """`down` are the creatures that the routine itself has dropped."""
    if place is None:
        return Fall(stumble=feet, units="ft", moved=None, provokes=())
    start = end = space_of(place)
    moved = None
    if move and move.start and move.end:
        across, downward = move.end.x - move.start.x, move.end.y - move.start.y
        end = space_of(place.model_copy(update={"x": place.x + across, "y": place.y + downward}))
        moved = round(max(abs(across), abs(downward))) * place.square
    path = reach.path(start, end.x, end.y)
    walled_off = place.walled_off if move is None or move.walled_off is None else move.walled_off
    return Fall(
        stumble=round(feet / (feet_per_unit(place.units) or 1), 2),
        units=place.units,
        moved=moved,
        provokes=tuple(
            enemy
            for enemy in enemies
            if enemy.creature not in down
            and enemy.token not in walled_off
            and any(
                reach.threatens(enemy.space, enemy.reach, space, enemy.too_near) for space in path
            )
        ),
    )
