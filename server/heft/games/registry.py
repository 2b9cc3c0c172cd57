"""Every game system that Heft supports, by its Foundry id in lower case."""

from heft.games.d20.game import d20_system
from heft.games.harn.game import harn_system
from heft.referee.game import AnySystem
from heft.sheets.systems import d35e, hm3, pf1

SYSTEMS: dict[str, AnySystem] = {
    "pf1": d20_system(pf1),
    "d35e": d20_system(d35e),
    "hm3": harn_system(hm3),
}
GAMES = {system.game.id: system.game for system in SYSTEMS.values()}
