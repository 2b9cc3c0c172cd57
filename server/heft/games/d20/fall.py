"""A fall on the map: how far the stumble goes, and who may strike at the fallen."""

from collections.abc import Collection

from pydantic import ValidationError

from heft.games.d20.settings import D20World
from heft.protocol.effects import Frozen
from heft.protocol.messages import Creature, Place
from heft.protocol.receipts import Receipt
from heft.rules import reach
from heft.rules.reach import Space
from heft.sheets.measures import feet_per_unit

# Foundry's token dispositions.
FRIENDLY, HOSTILE, SECRET = 1, -1, -2
# Squares: past the longest reach and stumble, so that a record keeps only its neighbours.
NEARBY = 40


class NearbyEnemy(Frozen):
    name: str
    hidden: bool
    space: Space
    reach: int


class Fall(Frozen):
    """What a failed balance check led to.

    `stumble` is what the rule gives, in the scene's units, and `moved` what the map allowed: None
    if the token was not moved. `provokes` are those who may take an attack of opportunity.
    """

    stumble: float
    units: str
    moved: float | None
    provokes: tuple[NearbyEnemy, ...]


def _feet_per_square(place: Place) -> float:
    return place.square * (feet_per_unit(place.units) or 0) or reach.SQUARE_FEET


def _space(place: Place) -> Space:
    """The area that a token covers, in 5-foot squares, whatever the scene's own are."""
    scale = _feet_per_square(place) / reach.SQUARE_FEET
    return Space(place.x * scale, place.y * scale, place.width * scale, place.height * scale)


def _side(player: bool, place: Place) -> int:
    if player:
        return FRIENDLY
    return HOSTILE if place.disposition == SECRET else place.disposition


def _enemy(world: D20World, creature: Creature, place: Place) -> NearbyEnemy | None:
    try:
        sheet = world.sheet(creature)
    except ValidationError:
        return None
    if sheet.health.down or not sheet.threatens:
        return None
    return NearbyEnemy(
        name=creature.name, hidden=place.hidden, space=_space(place), reach=sheet.reach
    )


def enemies_near(
    world: D20World, attacker: str, player: bool, place: Place | None, targets: Collection[str]
) -> tuple[NearbyEnemy, ...]:
    """The enemies near an attacker: the other side's creatures, and whoever it attacked."""
    if place is None:
        return ()
    side = _side(player, place)
    found = (
        _enemy(world, creature, there)
        for creature in world.creatures.values()
        if (there := creature.place)
        and there.scene == place.scene
        and creature.uuid != attacker
        and max(abs(there.x - place.x), abs(there.y - place.y)) <= NEARBY
        and (creature.uuid in targets or _side(creature.player, there) * side < 0)
    )
    return tuple(enemy for enemy in found if enemy)


def describe_fall(
    feet: int, place: Place | None, enemies: tuple[NearbyEnemy, ...], move: Receipt | None
) -> Fall:
    if place is None:
        return Fall(stumble=feet, units="ft", moved=None, provokes=())
    start = end = _space(place)
    moved = None
    if move and move.start and move.end:
        across, down = move.end.x - move.start.x, move.end.y - move.start.y
        end = _space(place.model_copy(update={"x": place.x + across, "y": place.y + down}))
        moved = round(max(abs(across), abs(down))) * place.square
    path = reach.path(start, end.x, end.y)
    return Fall(
        stumble=round(feet / (feet_per_unit(place.units) or 1), 2),
        units=place.units,
        moved=moved,
        provokes=tuple(
            enemy
            for enemy in enemies
            if any(reach.threatens(enemy.space, enemy.reach, space) for space in path)
        ),
    )
