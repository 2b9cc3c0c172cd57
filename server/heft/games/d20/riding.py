"""What a roller's word about a mount or a readied weapon does to an attack."""

from heft.games.d20.fighters import readable_sheet
from heft.games.d20.settings import D20World
from heft.protocol.messages import Declared
from heft.rules.traits import Traits
from heft.sheets.d20 import Use


def damage_multiplier(said: Declared, use: Use, traits: Traits) -> int:
    """For a melee attack. Two doublings make a tripling, as always in these games."""
    if said.mounted and use.charge:
        return 1 + use.lance + traits.has("spirited_charge")
    return 2 if said.readied and use.brace else 1


def mount_speed(world: D20World, said: Declared) -> int | None:
    """None for one who is on foot, or whose mount Heft does not know."""
    mount = world.creatures.get(said.mount or "") if said.mounted else None
    sheet = readable_sheet(world, mount)
    return sheet.speed if sheet else None
