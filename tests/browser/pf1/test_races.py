"""Moments at which the lease holder must look again before it writes."""

from tests.foundry.systems.pf1 import play
from tests.foundry.world import Ref

# The tab's clock jumps between the claim and the damage, as if the computer had dozed. Each
# later call is noted with the target's hit points.
DOZE_BEFORE_THE_HIT = """async (target) => {
  const { link } = await import("/modules/heft/module/gm/link.js");
  const [call, now] = [link.call.bind(link), Date.now];
  link.call = async (event, message) => {
    if (["sync", "receipts"].includes(event)) {
      globalThis.afterDozing?.push([event, target.actor.system.attributes.hp.value]);
    }
    const answer = await call(event, message);
    if (event === "attack") {
      Hooks.once("updateChatMessage", () => {
        Date.now = () => now() + 2001;
        globalThis.afterDozing = [];
      });
    }
    return answer;
  };
}"""


def test_nothing_is_written_on_a_lease_answer_older_than_two_seconds(duel):
    t = duel()
    t.gm.run(DOZE_BEFORE_THE_HIT, t.ogre)
    t.swing(9)
    assert t.gm.run("() => afterDozing[0]") == ["receipts", 30]
    assert t.hp(t.ogre) == 20


def test_an_attack_that_is_handed_back_while_heft_claims_it_stays_handed_back(duel):
    t = duel()
    claiming = t.world.hold(lambda write: "'owned': True" in str(write.data), stage="commit")
    key = play.open_dialog(t.player, t.fighter).single([9])
    claiming.wait()
    returned = {"flags.heft.returned": {"why": "The roller gave up.", "away": True}}
    t.world.update(Ref(f"ChatMessage.{key}"), returned)
    claiming.release()
    t.game.settle()
    assert (t.game.claim(key), t.hp(t.ogre)) == ("returned", 30)


def test_a_tab_that_lost_foundry_leaves_its_late_claim_to_the_next_holder(duel):
    t = duel()
    claim = t.world.hold(lambda write: "'owned': True" in str(write.data), stage="commit")
    key = play.attack(t.player, t.fighter, dice={"d20": [9]})
    claim.wait()
    returned = {"flags.heft.returned": {"why": "The roller gave up.", "away": True}}
    t.world.update(Ref(f"ChatMessage.{key}"), returned)
    t.gm.until("(id) => game.messages.get(id).flags.heft.returned", key)
    t.gm.go_offline()
    t.gm.go_online()
    claim.release()
    t.world.settle()
    assert t.game.claim(key) == "owned"

    t.gm.reload()
    t.game.connected(t.gm)
    t.game.card(t.gm, t.game.resolved(key)).get_by_role("button", name="Retry").click()
    t.world.until(lambda: t.hp(t.ogre) == 20)
