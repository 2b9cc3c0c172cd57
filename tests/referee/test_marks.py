"""What an owner may mark, what ends a mark, and who may strike one who has fallen."""

from dataclasses import dataclass, field

import pytest

from heft.errors import Invalid, NotOffered, Refused
from heft.protocol.messages import MarkChange
from tests.referee.night import WORLD
from tests.referee.table import Actor


@dataclass
class Detailed(Actor):
    """With more on its sheet and of its place than the table's own creatures have."""

    sheet: dict = field(default_factory=dict)
    place: dict = field(default_factory=dict)

    def facts(self):
        facts = super().facts()
        place = facts["place"] | {"disposition": -1} | self.place
        return facts | {"sheet": facts["sheet"] | self.sheet, "place": place}


@pytest.fixture
def ogre():
    return Detailed("Ogre")


@pytest.fixture
def fighter():
    return Detailed("Fighter", player=True, x=1)


def mark(night, actor, player=True, steps=None, **values):
    change = MarkChange(creature=actor.uuid, values=values, steps=steps or {}, player=player)
    return night.referee.mark(WORLD, change)


def end_the_combat(table):
    table.clock = lambda: {"time": 0, "combats": []}
    table.sync()


def test_a_player_neither_sets_nor_learns_what_the_gm_has_entered(night, fighter):
    mark(night, fighter, player=False, crit_immune=True, miss_chance=25)
    assert not mark(night, fighter).keys() & {"crit_immune", "miss_chance"}
    night.referee.edit_entry(WORLD, fighter.uuid, {"dodge": "Actor.Ogre"})
    with pytest.raises(Refused, match="not a counter"):
        mark(night, fighter, steps={"dodge": 1})
    assert [mark(night, fighter, steps={"images": by})["images"] for by in (-1, 1, 1)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("values", "error", "words"),
    [
        ({"crit_immune": None}, NotOffered, "Only the GM can set “crit_immune”"),
        ({"miss_chance": 100}, NotOffered, "Only the GM can set “miss_chance”"),
        ({"weight": "9 tons"}, Invalid, "no mark “weight”. Its marks are: dodge, images"),
        ({"marked_miss_chance": 100}, Invalid, "can be 20, 50 or null"),
        ({"images": 21}, Invalid, "“images” cannot be more than 20"),
        ({"images": "a few"}, Invalid, "“images” is not a number"),
        ({"dodge": "Actor.Ogre"}, NotOffered, "does not offer “dodge”"),
        ({"total_defence": True}, NotOffered, "does not offer “total_defence”"),
        ({"switched_on": ["Parry"]}, NotOffered, "does not offer “Parry”"),
    ],
)
def test_a_mark_that_the_owners_hud_lacks_is_refused_with_the_rest_of_its_change(
    night, fighter, values, error, words
):
    before = mark(night, fighter, images=3, marked_miss_chance=20)
    with pytest.raises(error, match=words):
        mark(night, fighter, **{"images": 1} | values)
    assert mark(night, fighter) == before


def test_marks_end_with_the_combat_and_a_lasting_nature_stays(night, table, fighter):
    night.referee.edit_entry(WORLD, fighter.uuid, {"miss_chance": 25, "crit_immune": True})
    chosen = {"dodge": "Actor.Ogre", "switched_on": ["Parry"]}
    night.referee.edit_entry(WORLD, fighter.uuid, chosen)
    # A defence that has left the sheet since it was switched on is still sent back by the HUD.
    mark(night, fighter, marked_miss_chance=50, images=3, switched_on=["Parry"])
    table.next_turn(4)
    assert mark(night, fighter)["marked_miss_chance"] == 50

    night.restart()
    end_the_combat(table)
    left = mark(night, fighter, player=False)
    del left["available"]
    assert {k: v for k, v in left.items() if v} == {"miss_chance": 25, "crit_immune": True}


def test_total_defence_lasts_until_the_next_turn(night, table, fighter):
    table.next_turn()
    night.referee.edit_entry(WORLD, fighter.uuid, {"total_defence": True})
    table.next_turn()
    assert mark(night, fighter, images=2)["total_defence"]
    table.next_turn()
    marks = mark(night, fighter)
    assert (marks["total_defence"], marks["images"]) == (None, 2)


def test_a_mark_outlasts_the_combat_with_its_buff_and_ends_with_it(night, table, ogre, fighter):
    def uncounted():
        published = table.call("sync", present=list(table.actors))["declaration_options"]
        return published["options"][published["creatures"][fighter.uuid]].get("uncounted", False)

    mark(night, fighter, marked_miss_chance=20)
    fighter.sheet["buffs"] = ["Mirror Image", "Blur"]
    table.sync()
    assert uncounted()
    mark(night, fighter, images=4)
    assert not uncounted()
    end_the_combat(table)
    marks = mark(night, fighter)
    assert (marks["marked_miss_chance"], marks["images"]) == (20, 4)

    # The attack's own report is the first that Heft hears of the buffs' end.
    fighter.sheet["buffs"] = []
    night.dice[:] = [1, 1]
    table.attack(ogre, fighter, 10)
    assert fighter.hp == 93
    marks = mark(night, fighter)
    assert (marks["marked_miss_chance"], marks["images"]) == (None, None)


def test_fog_does_not_end_with_a_lesser_buff(night, table, fighter):
    fighter.sheet["buffs"] = ["Blur"]
    table.sync()
    mark(night, fighter, marked_miss_chance=50)
    fighter.sheet["buffs"] = []
    table.sync()
    assert mark(night, fighter)["marked_miss_chance"] == 50


def test_the_gm_forgets_one_answer_and_keeps_the_other(night, ogre):
    answers = {"bypass:10/Silber": "silver", "immunity:Feuer": "fire"}
    night.referee.edit_entry(WORLD, ogre.uuid, {"answers": answers})
    entry = night.referee.edit_entry(WORLD, ogre.uuid, {"forget": "bypass:10/Silber"})
    assert entry.answers == {"immunity:Feuer": "fire"}


FLAT_FOOTED = {"conditions": ["flatFooted"]}
INVISIBLE = {"conditions": ["invisible"]}


@pytest.mark.parametrize(
    ("enemy", "fallen", "named"),
    [
        pytest.param({}, {}, True, id="an adjacent enemy"),
        pytest.param({"sheet": {"conditions": ["dazed"]}}, {}, False, id="dazed"),
        pytest.param({"sheet": {"reach": 10, "too_near": 5}}, {}, False, id="with only a glaive"),
        pytest.param({"sheet": FLAT_FOOTED}, {}, False, id="flat-footed"),
        pytest.param(
            {"sheet": FLAT_FOOTED | {"feats": ["Combat Reflexes"]}}, {}, True, id="Combat Reflexes"
        ),
        pytest.param({"sheet": {"conditions": ["blind"]}}, {}, False, id="blind"),
        pytest.param(
            {}, {"sheet": INVISIBLE | {"buffs": ["Greater Invisibility"]}}, False, id="unseen"
        ),
        pytest.param(
            {}, {"sheet": INVISIBLE | {"buffs": ["Invisibility"]}}, True, id="seen once it attacks"
        ),
        pytest.param({}, {"place": {"walled_off": ["Token.Fighter"]}}, False, id="behind a wall"),
        pytest.param({"place": {"elevation": 60}}, {}, False, id="60 ft up"),
        pytest.param({"place": {"elevation": 5}}, {}, True, id="on a table"),
        pytest.param({"place": {"elevation": 60}}, {"place": {"elevation": 60}}, True, id="aloft"),
        pytest.param({"hp": -1}, {}, False, id="dying"),
        pytest.param({"hp": -1, "sheet": {"feats": ["Diehard"]}}, {}, True, id="Diehard"),
    ],
)
def test_who_may_strike_the_fallen(night, table, ogre, fighter, enemy, fallen, named):
    vars(fighter).update(enemy)
    vars(ogre).update(fallen)
    table.actors["Actor.Dummy"] = dummy = Actor("Dummy", x=9)
    table.next_turn(len(table.actors))
    night.dice[:] = [1]
    fall = night.record(table.attack(ogre, dummy, 2, commit=100)).fall
    assert [one.name for one in fall.provokes] == ["Fighter"] * named


@pytest.mark.parametrize(
    ("order", "sheet", "named"),
    [
        pytest.param(("Ogre", "Fighter"), {}, False, id="yet to act"),
        pytest.param(("Fighter", "Ogre"), {}, True, id="it has had its turn"),
        pytest.param(("Ogre", "Fighter"), {"feats": ["Combat Reflexes"]}, True, id="reflexes"),
        pytest.param(("Ogre", "Fighter"), {"features": ["Uncanny Dodge"]}, True, id="uncanny"),
    ],
)
def test_nobody_strikes_before_their_first_turn(night, table, ogre, fighter, order, sheet, named):
    fighter.sheet = sheet
    table.actors = {f"Actor.{name}": table.actors[f"Actor.{name}"] for name in order}
    table.next_turn(order.index("Ogre"))
    night.dice[:] = [1]
    fall = night.record(table.attack(ogre, fighter, 2, commit=100)).fall
    assert [one.name for one in fall.provokes] == ["Fighter"] * named


def test_one_whom_the_routine_dropped_does_not_strike(night, table, ogre, fighter):
    fighter.hp = 5
    table.actors["Actor.Cleric"] = cleric = Actor("Cleric", player=True, x=-1)
    table.next_turn(len(table.actors))
    night.dice[:] = [1]
    key = table.attack(ogre, [fighter, cleric], 10, 2, commit=100)
    night.decide(key, index=1, target=cleric.uuid)
    record = night.rule(key, target=fighter.uuid)
    assert fighter.hp < 0
    assert [one.name for one in record.fall.provokes] == ["Cleric"]


def test_a_fall_in_a_crowd_keeps_only_its_neighbours(night, table, ogre, fighter):
    crowd = [Actor(f"Guard{x}", player=True, x=x) for x in range(2, 42)]
    table.actors |= {one.uuid: one for one in crowd}
    table.next_turn(len(table.actors))
    night.dice[:] = [1]
    record = night.record(table.attack(ogre, fighter, 2, commit=100))
    assert [one.name for one in record.fall.provokes] == ["Fighter"]
    assert len(record.enemies) < 10


def test_a_height_that_other_units_cannot_read_blocks_no_mark(night, table, ogre):
    ogre.sheet["units"] = "metric"
    table.sync()
    night.referee.edit_entry(WORLD, ogre.uuid, {"height": "2.9"})
    ogre.sheet["units"] = "imperial"
    table.sync()
    assert mark(night, ogre, player=False, images=3)["images"] == 3
    with pytest.raises(Refused, match="feet or inches"):
        night.referee.edit_entry(WORLD, ogre.uuid, {"height": "3"})
