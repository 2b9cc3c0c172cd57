"""Replays what the real 1.6.3 combat code did, and compares every hook, card and button."""

import json
from pathlib import Path

import pytest

from tests.foundry.systems.hm3 import play
from tests.foundry.systems.hm3.sheets import character, from_sample, weapon
from tests.shared_data import shared_text

EVERY_CELL = """(defence, outcome) => {
  for (const cell of Object.values(CONFIG.HM3.meleeCombatTable[defence])) {
    for (const [key, value] of Object.entries(cell)) cell[key] = value.constructor();
    Object.assign(cell, outcome);
  }
}"""
BLOCKED = {"block": True}


@pytest.fixture
def samples():
    return json.loads(shared_text("data/hm3-samples.json"))


class Replay:
    """The traces' fighters, with a third token selected on the tab that plays."""

    def __init__(self, foundry, generation, name):
        self.world = world = play.hm3_world(foundry, generation, module=False)
        world.set_setting("hm3.weaponDamage", True)
        sword = weapon("Broadsword", blunt=3, edged=5, piercing=3, quality=12)
        axe = weapon("Handaxe", edged=6, quality=11, isEquipped=name != "block_no_weapon")
        attacker = world.add_actor(**character("Attacker", sword))
        defender = world.add_actor(**character("Defender", axe), owner="player")
        self.attacker = world.add_token(attacker, at=(1, 1))
        self.defender = world.add_token(defender, at=(2, 1), linked="linked" in name)
        bystander = world.add_actor(**character("<selected token>"), owner="player")
        selected = world.add_token(bystander, at=(5, 5))
        self.labels = {
            self.attacker.id: "tokA",
            self.defender.id: "tokD",
            attacker.id: "actortokA",
            defender.id: "actortokD",
        }
        self.gm = world.open("gm")
        self.tab = world.open("player") if "unowned" in name else self.gm
        self.tab.select(selected)

    def record(self, dice):
        self.tab.dice(*dice)
        recorder = Path(__file__).with_name("recorder.js").read_text(encoding="utf-8")
        self.tab.run(f"() => {{ {recorder} }}")

    def start(self, macro, token):
        self.tab.run(f"(token) => void game.hm3.macros.{macro}", token)

    def steps(self):
        self.tab.until("() => hm3Steps.some((step) => step.threw || step.hook?.includes('.on'))")
        text = json.dumps(self.tab.run("() => hm3Steps"))
        for real, label in self.labels.items():
            text = text.replace(real, label)
        return json.loads(text)


def attack(replay, dice):
    replay.tab.target(replay.defender)
    replay.record(dice)
    replay.start("weaponAttack('Broadsword', false, token.object)", replay.attacker)
    play.answer(replay.tab, "aim")


def defence(action, outcome, dialogs=True, **answers):
    """`outcome` is the invented cell that the trace was recorded with, whatever the rolls."""

    def perform(replay, dice):
        replay.tab.run(EVERY_CELL, action, outcome)
        card = play.attack(replay.gm, replay.attacker, replay.defender, "Broadsword")
        replay.world.settle()
        replay.record(dice)
        play.button(replay.tab, card, action).click()
        if dialogs:
            play.answer_defence(replay.tab, action, **answers)

    return perform


def damage(**fields):
    def perform(replay, dice):
        replay.record(dice)
        replay.start("weaponDamageRoll('Broadsword', 'Edged', token.actor)", replay.attacker)
        play.answer(replay.tab, "damageDice", fields)

    return perform


def stumble(replay, dice):
    replay.record(dice)
    replay.start("stumbleRoll(true, token.actor)", replay.attacker)


def changed_injury(replay, dice):
    card = play.attack(replay.gm, replay.attacker, replay.defender, "Broadsword")
    (result,) = play.defend(replay.gm, card, "dodge", impact=[4, 1, 6])
    replay.record(dice)
    replay.tab.run("() => Hooks.on('hm3.preInjuryRoll', (data) => { data.impact = 5; })")
    play.button(replay.tab, result, "injury").click()


def injury_without_items(replay, dice):
    replay.record(dice)
    call = "injuryRoll(token.actor, { impact: 5, aspect: 'Edged', aim: 'Mid' })"
    replay.start(call, replay.defender)


PERFORMERS = {
    "attack": attack,
    "dodge_hit": defence("dodge", {"atkDice": 3}),
    "dodge_miss_with_stumble": defence("dodge", {"atkStumble": True}),
    "counterstrike_both_hit": defence(
        "counterstrike", {"atkDice": 2, "defDice": 3}, fields={"aim": "High"}
    ),
    "block_defender_weapon_breaks": defence("block", BLOCKED),
    "block_unowned_attacker_weapon_breaks": defence("block", BLOCKED),
    "block_linked_defender": defence("block", BLOCKED),
    "block_no_weapon": defence("block", BLOCKED, dialogs=False),
    "manual_damage": damage(damageDice=2, addlWeaponImpact=1),
    "manual_damage_zero_dice": damage(damageDice=0),
    "stumble": stumble,
    "injury_impact_changed_from_16_to_5": changed_injury,
    "injury_no_items": injury_without_items,
}


def expected_steps(name, trace, generation):
    """The trace without the wording of warnings and errors, and with the next line's Dodge."""
    steps = [
        {"threw": True} if "threw" in step else step
        for step in trace["steps"]
        if not step.keys() & {"warn", "consoleError"}
    ]
    if play.release(generation) == play.NEXT_LINE and name.startswith("dodge"):
        steps.insert(1, {"dialog": "Defender Dodge"})
        steps[-1]["args"][0].update(
            mlType="DML", origEML=50, effEML=50, addlModifierAbs=0, addlModifierSign="+"
        )
    return steps


@pytest.mark.parametrize("generation", [12, 14])
@pytest.mark.parametrize("name", PERFORMERS)
def test_trace(samples, foundry, name, generation):
    if play.release(generation) == play.FORK:
        pytest.skip("the traces are of 1.6.3, and the fork adds fields of its own")
    trace = samples["traces"][name]
    replay = Replay(foundry, generation, name)
    PERFORMERS[name](replay, trace["dice"])
    steps, expected = replay.steps(), expected_steps(name, trace, generation)

    if name == "block_no_weapon":
        # The result is whatever Foundry's warning returns, which the trace could only guess.
        assert steps[-1]["args"].pop(0) is not None
        expected[-1]["args"].pop(0)
        assert [note["type"] for note in replay.tab.notifications] == ["warning"]
    assert steps == expected
    if "threw" in expected[-1]:
        assert replay.world.until(replay.world.take_errors)


def test_every_trace_is_replayed(samples):
    assert samples["traces"].keys() == PERFORMERS.keys()


def test_sample_actors_load_with_their_strength_and_weight_cells(samples, foundry):
    world = play.hm3_world(foundry, 14, module=False)
    actors = [world.add_actor(**from_sample(record)) for record in samples["actors"]]
    read = """({ system }) => {
      const cell = (html) => [...new DOMParser().parseFromString(html, "text/html")
        .querySelectorAll("td")].find((td) => td.textContent === "Weight")
        ?.nextElementSibling.textContent ?? null;
      const cells = { description: cell(system.description), biography: cell(system.biography) };
      return [system.abilities.strength.modified, cells];
    }"""
    gm = world.open("gm")
    assert [gm.run(read, actor) for actor in actors] == [
        [record["system"]["abilities"]["strength"]["base"], record["weight_cell"]]
        for record in samples["actors"]
    ]
