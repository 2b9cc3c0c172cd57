"""What goes wrong on a bad night. Each fault rolls its own attack, and leaves all running again."""

import time
from functools import partial

from playwright.sync_api import expect

from tests.browser.bad_nights.campaign import OGRE_HP
from tests.browser.game import card_id

# Longer than the five seconds in which an attack must be answered.
LONG = 6
WRITES = {
    "claim": lambda write: "'owned': True" in str(write.data),
    "hit": lambda write: "'offset'" in str(write.data),
    "card": lambda write: write.type == "ChatMessage" and "heft-card" in str(write.data),
}


def kill(moment, call, night):
    """Call 1 is the report, and call 2 has the receipts of the claim, hit, penalty and card."""
    night.next_round()
    night.server.fuse.write_text(f"{moment} {call}")
    night.roll_a_hit(committed=True)
    night.server.wait_for_exit()
    night.server.kill()
    night.server.start()


def kill_in_an_undo(night):
    key = night.roll_a_hit()
    taken = night.unjudged[key]
    night.audit()
    night.server.fuse.write_text(f"{night.random.choice(['before', 'after'])} 2")
    night.game.card(night.holder(), key).get_by_role("button", name="Undo").click()
    night.server.wait_for_exit()
    night.server.kill()
    night.server.start()
    night.hp += taken
    expect(night.game.card(night.players[0], key)).to_contain_text("Undone", timeout=30_000)


def reload_the_holder(write, stage, night):
    holder = night.holder()
    held = night.world.hold(WRITES[write], stage=stage)
    night.roll_a_hit()
    held.wait()
    holder.reload()
    held.release()


def close_the_holder(night):
    holder = night.holder()
    held = night.world.hold(WRITES[night.random.choice(["claim", "hit"])])
    night.roll_a_hit()
    held.wait()
    holder.close()
    held.release()
    user = night.gms.pop(holder)
    night.gms[night.game.open_gm(user)] = user


def freeze_the_holder(write, night):
    holder = night.holder()
    held = write and night.world.hold(WRITES[write])
    if not held:
        holder.freeze()
    night.roll_a_hit()
    if held:
        held.wait()
        holder.freeze()
        held.release()
    night.holder()
    night.roll_a_hit(1)
    holder.thaw()


def sleep_the_laptop(night):
    """Heft and the first GM's tabs stop together, and the tabs miss what happens meanwhile."""
    tabs = [tab for tab, user in night.gms.items() if user == "gm"]
    night.roll_a_hit()
    night.server.freeze()
    for tab in tabs:
        tab.go_offline()
        tab.freeze()
    night.roll_a_hit(1)
    time.sleep(LONG)
    night.server.thaw()
    for tab in tabs:
        tab.thaw()
        tab.go_online()
    night.world.until(lambda: all(night.fates().values()), 30)
    night.roll_a_hit()
    night.world.until(lambda: all(night.fates().values()), 30)
    for tab in tabs:
        tab.reload()


def answer_late(night):
    night.server.freeze()
    night.roll_a_hit()
    time.sleep(LONG)
    night.server.thaw()


def delete_the_message(night):
    held = night.world.hold(WRITES[night.random.choice(["claim", "hit"])])
    key = night.roll_a_hit()
    held.wait()
    night.players[0].run("(id) => game.messages.get(id).delete()", key)
    held.release()


def delete_the_target(night):
    held = night.world.hold(WRITES["claim"])
    key = night.roll_a_hit()
    held.wait()
    night.world.delete(night.ogre)
    held.release()
    expect(night.game.card(night.holder(), key)).to_contain_text("did not land", timeout=20_000)
    del night.unjudged[key]
    night.tally["target gone"] += 1
    night.ogre, night.hp = night.world.add_token(night.monster, at=(4, 4), size=2), OGRE_HP
    night.take_aim()


def restore_the_world(night):
    backup, hp = night.world.snapshot(), night.hp
    key = night.roll_a_hit()
    night.audit()
    night.world.restore(backup)
    night.hp = hp
    holder = night.holder()
    night.world.until(lambda: any("backup" in str(tab.notifications) for tab in night.gms))
    assert not holder.message(card_id(key)).count()
    world = holder.run("() => `${game.world.id}.${game.settings.get('heft', 'uid')}`")
    night.server.post(f"/w/{world}/restored/dismiss", {})
    night.take_aim()


def attack_at_once(night):
    held = night.world.hold(WRITES["hit"], stage="commit")
    night.roll_a_hit(0)
    night.roll_a_hit(1)
    held.release()


def queue_behind_a_hit(fault, night):
    """The fault comes while two attacks are claimed, and are yet to be reported."""
    holder = night.holder()
    held = night.world.hold(WRITES["hit"], stage="commit")
    night.roll_a_hit()
    held.wait()
    night.roll_a_hit(0)
    night.roll_a_hit(1)
    night.world.until(lambda: all(night.fates().values()))
    if fault == "kill":
        night.server.kill()
        night.server.start()
    else:
        getattr(holder, fault)()
    held.release()
    if fault == "freeze":
        night.holder()
        holder.thaw()


def kill_after_the_claim(night):
    held = night.world.hold(WRITES["claim"])
    night.roll_a_hit()
    held.wait()
    night.server.kill()
    held.release()
    night.server.start()


FAULTS = {
    **{
        f"kill -9 {moment} commit {call}": partial(kill, moment, call)
        for moment in ("before", "after")
        for call in (1, 2)
    },
    **{
        f"reload at the {write}'s {stage}": partial(reload_the_holder, write, stage)
        for write, stage in (("claim", "ack"), ("hit", "commit"), ("hit", "ack"), ("card", "ack"))
    },
    **{
        f"{fault} with a queue": partial(queue_behind_a_hit, fault)
        for fault in ("kill", "reload", "freeze")
    },
    "freeze": partial(freeze_the_holder, None),
    "freeze at the hit": partial(freeze_the_holder, "hit"),
    **{
        fault.__name__.replace("_", " "): fault
        for fault in (
            kill_after_the_claim,
            kill_in_an_undo,
            close_the_holder,
            sleep_the_laptop,
            answer_late,
            delete_the_message,
            delete_the_target,
            restore_the_world,
            attack_at_once,
        )
    },
}
