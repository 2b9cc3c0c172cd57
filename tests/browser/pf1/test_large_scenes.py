"""Only what has changed is sent, however many tokens a scene has."""

from tests.browser.pf1.crowd import add_crowd, traffic_of_a_crowd

OPTIONS = """async (token) => {
  const { declarationOptions } = await import("/modules/heft/module/foundry/settings.js");
  return declarationOptions(token.actor).stakes.map(({ bonus }) => bonus);
}"""


def test_a_crowd_costs_little_and_each_of_its_tokens_has_its_own_stakes(duel):
    def prepare(table):
        table.scene, table.crowd = add_crowd(table.world, 60)

    table = duel(prepare=prepare)
    viewing, moving, renaming = traffic_of_a_crowd(table, table.scene, table.crowd[0])
    # One creature's description is about 1,000 bytes, and the list of all sixty 4,000.
    assert 0 < viewing < 4000
    assert renaming < moving < 1000

    first, _, _, its_twin = table.crowd[:4]
    usual = table.gm.run(OPTIONS, its_twin)
    heavier = "(token) => token.actor.update({ 'system.details.weight': '40,000 lb' })"
    table.gm.run(heavier, first)
    table.game.settle()
    assert table.gm.run(OPTIONS, its_twin) == usual
    assert table.gm.run(OPTIONS, first)[-1] > usual[-1]

    roster = f"/w/{table.game.world_id}/roster"
    assert "Brute 2" in table.server.get(roster)
    table.gm.view(table.world.scene)
    table.game.settle()
    assert "Brute 2" not in table.server.get(roster)
