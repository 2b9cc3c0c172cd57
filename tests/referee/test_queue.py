"""The attacks that wait on one creature. Against AC 15, a 14 deals 11."""

from tests.referee.table import Actor


def test_every_held_blow_on_a_creature_follows_its_hit_points(night, table, ogre, fighter):
    night.configure(hold="dropping")
    fighter.hp = 5
    first = table.attack(ogre, fighter, 14)
    queued = table.attack(Actor("Wolf"), fighter, 14)
    # The players have its card before it has a target, so it is held and not queued.
    aimed_later = table.attack(Actor("Orc"), [], 14)
    night.rule(aimed_later, target=fighter.uuid)

    fighter.hp = 50
    table.sync()
    assert night.record(queued).attention == "queued"
    for record in map(night.record, (first, aimed_later)):
        (line,) = record.lines
        assert (record.attention, line.after.hp, line.dropped) == ("held", 39, False)
