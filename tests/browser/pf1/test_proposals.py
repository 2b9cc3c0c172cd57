"""A player's proposal on its way to the server, and creatures that share an initiative."""

from tests.foundry.systems.pf1 import sheets

PROPOSE = """async (key, edit) => {
  const { propose } = await import("/modules/heft/module/roller/proposals.js");
  propose({ key, index: 0, edit, note: "<b>shield</b>" });
}"""
TIE = """async (combat) => {
  for (const { id } of [...combat.turns]) await combat.setInitiative(id, 12);
  await combat.update({ turn: 0 });
}"""


def told(t, words):
    t.world.until(lambda: any(words in one["text"] for one in t.player.notifications))


def test_a_proposal_is_checked_against_who_really_sent_it(duel):
    t = duel(sheets.fighter(hp=500), first="ogre")
    on_the_fighter = t.smash(15)
    t.player.run(PROPOSE, on_the_fighter, {"add_ac": 4})
    told(t, "Your proposal is with the GM")

    t.gm.target(t.add_ogre((2, 2)))
    forged = {"key": t.smash(15), "edit": {"add_ac": 4}, "user": "gm", "owns": [t.ogre.uuid]}
    t.player.run(
        "(forged) => game.socket.emit('module.heft', forged)", forged | {"action": "propose"}
    )
    t.player.run(PROPOSE, forged["key"], {"add_ac": 2})
    told(t, "Only the roller, or an owner of the target")
    assert sum("proposes a change" in one["text"] for one in t.gm.notifications) == 1

    t.server.stop()
    t.player.run(PROPOSE, on_the_fighter, {"add_ac": 2})
    told(t, "did not reach Heft")


def test_a_shield_that_is_proposed_after_a_drop_meets_the_whole_routine(duel):
    t = duel(sheets.fighter(hp=5), sheets.ogre(sheets.natural("Claws", count=2)), first="ogre")
    t.game.configure(hold="never")
    # 19, twice, against AC 18.
    key = t.smash(12, 12)
    assert t.results(key) == ["Hit", "No target"]
    own = t.game.card(t.player, key)
    own.get_by_text("Propose a change").click()
    own.get_by_label("Amount").fill("4")
    own.get_by_role("button", name="Ask the GM").click()
    t.game.card(t.gm, key).get_by_text("proposes").wait_for()
    t.game.click(key, "Accept")
    assert (t.results(key), t.hp(t.fighter)) == (["Miss", "Miss"], 5)


def test_a_penalty_outlasts_the_place_of_one_who_acted_on_a_shared_initiative(duel):
    t = duel(sheets.fighter(hp=500), first=None)
    twin = t.add_ogre((6, 6))
    t.combat = t.world.add_combat(t.ogre, twin)
    t.gm.run(TIE, t.combat)
    second = t.gm.run("(combat, token) => combat.turns[1].token === token", t.combat, twin)
    late = twin if second else t.ogre
    t.smash(15, share=100, token=late)
    armour = [t.ac(late)]
    for _ in range(3):
        t.turn()
        armour.append(t.ac(late))
    assert armour == [9, 9, 9, 17]
