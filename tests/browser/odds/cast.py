"""Creatures for the odds, put in a world's roster through the real socket."""

from contextlib import closing, contextmanager

from tests.referee.table import auth, hello
from tests.web.tab import Tab

WORLD = "/w/test.uid1"


def weapon(name, to_hit, dice, bonus=0, **more):
    return {"name": name, "to_hit": to_hit, "dice": dice, "damage": f"{dice} + {bonus}", **more}


def _creature(name, player, sheet):
    uuid = "Actor." + "".join(filter(str.isalnum, name))
    return {"uuid": uuid, "actor": uuid, "name": name, "player": player, "sheet": sheet}


def d20(name, ac, hp, weight, *weapons, player=False, **more):
    sheet = {"size": 4, "own_size": "med", "ac": ac, "touch_ac": 10, "flat_footed_ac": ac}
    sheet |= {"health": {"hp": hp}, "max_hp": hp, "weight": weight, "weapons": weapons}
    return _creature(name, player, sheet | more)


def harn(name, strength, weight, player=True, **more):
    sheet = {"type": "character", "strength": strength, "abilities": [strength, 11]}
    sheet |= {"stumble_target": 11, "description": f"<tr><td>Weight</td><td>{weight}</td></tr>"}
    return _creature(name, player, sheet | more)


LONGSWORD = weapon("Longsword", [10, 5], "1d8", 4, threat=19)
LONGBOW = weapon("Composite longbow", [7, 2], "1d8", ranged=True, multiplier=3)
DAGGER = weapon("Dagger", [4], "1d4", threat=19)
MACE = weapon("Heavy mace", [6], "1d8", 2)
GREATAXE = weapon("Greataxe", [12, 7], "1d12", 7, multiplier=3)
RAPIER = weapon("Rapier", [8], "1d6", 1, threat=18)
FEAT = {"feats": ["Power Attack", "Thrown Weight"], "bab": 6}

FIGHTER = d20("Fighter", 18, 30, "200 lb", LONGSWORD, LONGBOW, DAGGER, player=True, dex_mod=1)
OGRE = d20("Ogre", 17, 30, "650 lb", weapon("Greatclub", [7], "2d8", 7), dex_mod=-1)
PARTY = [
    FIGHTER,
    d20("Barbarian", 16, 68, "320 lb", GREATAXE, LONGSWORD, LONGBOW, DAGGER, player=True, **FEAT),
    d20("Cleric", 20, 45, "215 lb", MACE, weapon("Sling", [4], "1d4", 2), DAGGER, player=True),
    d20("Ranger", 19, 48, "205 lb", LONGBOW, LONGSWORD, MACE, DAGGER, player=True, dex_mod=4),
    d20("Rogue", 18, 36, "35 lb", RAPIER, DAGGER, LONGBOW, player=True, dex_mod=4),
    d20("Wizard", 13, 24, "130 lb", weapon("Quarterstaff", [2], "1d6"), DAGGER, player=True),
]
_BITE = weapon("Bite", [13], "2d8", 5, natural=True)
_CLAWS = weapon("Claw", [19, 19], "2d4", 10, natural=True)
MONSTERS = [
    OGRE,
    d20("Dire Bear", 17, 105, "8,000 lb", _CLAWS, _BITE, dex_mod=1, quadruped=True),
    d20("Hill Giant", 20, 102, "1,100 lb", weapon("Greatclub", [16, 11], "2d8", 10), dex_mod=-1),
    d20("Troll", 16, 63, "500 lb", weapon("Claw", [9, 9], "1d6", 6, natural=True), dex_mod=2),
    d20("Goblin", 15, 5, "45 lb", weapon("Morningstar", [2], "1d6")),
    d20("Orc", 13, 5, "210 lb", weapon("Falchion", [4], "2d4", 4, threat=18)),
]
HARN_PARTY = [
    harn("Smith", 18, "190 lb"),
    harn("Knight", 16, "175 lb"),
    harn("Wrestler", 22, "80 lb"),
    harn("Hunter", 13, "150 lb"),
    harn("Priest", 11, "140 lb"),
    harn("Scribe", 8, "120 lb"),
]


@contextmanager
def gm_with_roster(server, creatures, system="pf1"):
    """A GM's tab that has reported these creatures."""
    credentials = auth(code=server.pairing_code(), hello=hello(system=system))
    with closing(Tab(server, credentials)) as gm:
        report(gm, creatures)
        yield gm


def report(gm, creatures):
    present = [creature["uuid"] for creature in creatures]
    answer = gm.call(
        "sync", {"clock": {}, "counter": 0, "creatures": creatures, "present": present}
    )
    assert answer.get("lease"), answer
