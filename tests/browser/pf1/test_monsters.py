"""Real monsters, stock and imported, from their sheets through the adapter to what lands."""

import json

from heft.rules.damage import Hit, Part
from heft.rules.defences import Weapon
from heft.rules.landing import land
from heft.rules.thresholds import thresholds
from heft.sheets.systems.pf1 import read_sheet
from tests.foundry.systems.pf1 import sheets
from tests.shared_data import shared_text

SLASH, FLAME = Part(12, ("slashing",)), Part(6, ("fire",))
# A plain sword, a +1 sword and a +1 flaming sword.
BLOWS = [(Weapon(), (SLASH,)), (Weapon(1), (SLASH,)), (Weapon(1), (SLASH, FLAME))]
# What each blow lands by the creature's printed defences. On the others it all lands.
LANDS = {
    (0, 0, 6): ["Wasp Swarm"],
    (0, 6, 9): ["Smokeshade"],
    (2, 2, 2): ["Doru, Div", "Impundulu"],
    (7, 7, 7): ["Cacodaemon", "Cassisian", "Clockwork Familiar", "Hellfire Ignis", "Imp", "Quasit"],
    (7, 7, 13): ["Human Skeleton", "Augur, Kyton", "Familiar Automaton", "Raktavarna"],
    (7, 12, 18): ["Dweomercat Cub", "Mephit"],
    (10, 10, 16): ["Nosoi, Psychopomp"],
    (11, 11, 17): ["Wysp, Earth"],
    (12, 12, 12): ["Pyrausta", "Small Fire Elemental"],
    (12, 12, 21): ["Mamiwa", "Shadow Drake"],
}
DESTROYED_AT_0 = {
    *("Human Zombie", "Human Skeleton", "Beheaded", "Isitoq", "Wasp Swarm"),
    *("Homunculus", "Clockwork Familiar", "Familiar Automaton"),
}
NO_CRITICALS = {
    *("Wasp Swarm", "Smokeshade", "Mamiwa", "Wysp, Earth"),
    *("Small Earth Elemental", "Small Fire Elemental"),
}
READ = """async () => {
  const { sheet } = await import("/modules/heft/module/systems/pf1/sheet.js");
  return Object.fromEntries(game.actors.map((actor) => [actor.name, sheet(actor, false)]));
}"""


def imported(monster):
    """Its defences as the importer left them, with items in today's shape."""
    items = []
    for item in monster["items"]:
        if item["type"] == "race":
            kind, subtypes = item["system"]["creatureType"], item["system"]["subTypes"]
            subtypes = [name for (name,) in subtypes if name]
            items.append(sheets.race("Race", creatureTypes=[kind], creatureSubtypes=subtypes))
        elif item["type"] == "feat" and "name" in item:
            items.append(sheets.feat(item["name"], subType="misc"))
    system = monster["system"]
    kept = ("size", "dr", "eres", "di", "dv", "ci")
    traits = {key: system["traits"][key] for key in kept if key in system["traits"]}
    senses = {"custom": system["traits"]["senses"]["custom"]}
    con = system["abilities"]["con"]["value"]
    return sheets.creature(*items, type="npc", con=con, senses=senses, **traits)


def test_no_defence_is_misread_and_the_gm_is_asked_nothing(foundry):
    monsters = json.loads(shared_text("data/pf1-monsters.json"))
    world = foundry(system="pf1")
    for monster in monsters["stock_11_7"]:
        world.add_actor(monster["name"], **sheets.exported(monster))
    for monster in monsters["imported_0_82"]:
        world.add_actor(monster["name"], **imported(monster))
    read = {name: read_sheet(raw) for name, raw in world.open("gm").run(READ).items()}

    def lands(sheet):
        found = [land("pathfinder", [Hit(parts, ())], arm, sheet.defences) for arm, parts in BLOWS]
        return tuple(landing.questions or landing.lethal for landing in found)

    def those(holds):
        return {name for name, sheet in read.items() if holds(sheet)}

    expected = {name: figures for figures, names in LANDS.items() for name in names}
    assert len(read) == 36
    assert {name: lands(sheet) for name, sheet in read.items()} == {
        name: expected.get(name, (12, 12, 18)) for name in read
    }
    assert those(lambda one: thresholds("pathfinder", one.defences).dead == 0) == DESTROYED_AT_0
    assert those(lambda one: one.target.crit_immune) == NO_CRITICALS
    assert those(lambda one: one.defences.fights_on) == {"Orc"}
    assert those(lambda one: one.defences.regeneration) == {"Arbiter", "Augur, Kyton"}
    assert read["Arbiter"].defences.regeneration.bypass == (("chaotic",),)
    assert {("good",), ("silver",)} <= {*read["Augur, Kyton"].defences.regeneration.bypass}
    assert (read["Torble"].traits.blindsight, read["Voidworm"].traits.blindsight) == (30, 0)
