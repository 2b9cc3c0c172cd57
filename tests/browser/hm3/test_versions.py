"""Which pairs of system and Foundry Heft takes, and what it reads of real sheets."""

import json

import pytest

from heft.sheets.systems.hm3 import read_sheet
from tests.browser.game import Game
from tests.browser.hm3.bout import person, wiry
from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import from_sample, weight_table
from tests.shared_data import shared_text

RAW_SHEET = """async (actor) => {
  const { sheet } = await import("/modules/heft/module/systems/hm3/sheet.js");
  return sheet(actor);
}"""
# Read from the samples' cells by eye. A range counts as its lower end.
SAMPLE_POUNDS = {
    "Sergeant Yerick of Eram": 149,
    "Anax of Junius": 193,
    "Petin Muldabel": 278,
    "Bascal Ryke": 145,
    "Berik of Kestel": 55,
    "Bear, Brown": None,
    "Cattle, Bull": None,
    "Horse, Hacherdad": 1500,
    "Snake, Adder": 1.7 / 16,
    "Snake, Constrictor": 9,
    "Gargu-Arak": 72,
    "Aklash": 400,
    "Baethyr": 40,
    "Nolah": None,
    "Umbath": None,
    "Vlasta": 20,
}


@pytest.mark.parametrize("generation", [13])
def test_the_fork_plays_on_foundry_13(bout):
    table = bout(wiry())
    assert table.injure(table.strike(3, 3, brace="Lean", heft=[10])) == 5 + 6 + 10
    assert table.injuries(table.guard) == 1


def test_a_version_that_heft_has_never_met_leaves_it_on(foundry, generation):
    gm = play.hm3_world(foundry, generation).open("gm")
    verdict = """async (version) => {
      game.system.version = version;
      return (await import("/modules/heft/module/systems/hm3.js")).default.incompatible();
    }"""
    unknown = ["1.6.4", "1.7.0", "2.0.0", "3.1.0", *(["1.6.2"] if generation == 12 else [])]
    assert [gm.run(verdict, version) for version in unknown] == [None] * len(unknown)


@pytest.mark.imitation_only("it needs releases other than the one that is installed")
@pytest.mark.parametrize(("release", "version"), [(13, "1.6.3"), (14, "1.6.3"), (12, "12.0.5")])
def test_the_gm_is_told_of_a_pair_that_does_not_work(foundry, server, release, version):
    world = foundry(system="hm3", generation=release, system_version=version)
    gm = Game(world, server).open_gm(pair=False)
    notice = f"HârnMaster {version} on Foundry {release} is a pair that does not work"
    world.until(lambda: any(notice in note["text"] for note in gm.notifications))
    # These are the system's own, as it starts on the wrong Foundry.
    assert not [error for error in world.take_errors() if "modules/heft" in str(error)]


def test_every_sample_actors_weight(foundry, generation):
    world = play.hm3_world(foundry, generation)
    samples = json.loads(shared_text("data/hm3-samples.json"))["actors"]
    actors = {sample["name"]: world.add_actor(**from_sample(sample)) for sample in samples}
    tab = world.open("player")
    sheets = {name: read_sheet(tab.run(RAW_SHEET, actor)) for name, actor in actors.items()}
    assert {name: sheet.pounds for name, sheet in sheets.items()} == pytest.approx(SAMPLE_POUNDS)
    assert {name for name, sheet in sheets.items() if sheet.notes} == {"Cattle, Bull", "Umbath"}


def test_a_weight_is_found_in_a_very_long_description(foundry, generation):
    world = play.hm3_world(foundry, generation)
    prose = '<tr><td style="font-weight: bold">Past</td><td>' + "A heavy weight to bear. " * 200
    picture = f'<img src="data:image/png;base64,{"A" * 1_000_000}">'
    text = f"<table>{f'{prose}</td></tr>' * 20}</table>{picture}{weight_table('149 lb')}"
    actor = world.add_actor(**person("Fighter", description=text))
    assert read_sheet(world.open("player").run(RAW_SHEET, actor)).pounds == 149
