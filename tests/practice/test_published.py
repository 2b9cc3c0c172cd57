"""Published creatures and whole lines of attacks. Expected figures are the Bestiary's."""

import pytest

from heft.web.panel.forms import FormError, FormReader
from heft.web.panel.practice import d20_creature
from heft.web.panel.practice.d20_published import pick
from heft.web.panel.practice.d20_weapons import read_attack_line


def add(d20, name):
    d20.forms.save_creature(None, pick(name).fields)


def test_a_troll_is_filled_in_and_fights(d20):
    add(d20, "TROLL")
    troll = d20["Troll"]
    assert (troll.size, troll.max_hp, troll.con, troll.dex_mod) == ("lg", 63, 23, 2)
    assert (troll.ac, troll.touch_ac, troll.flat_footed_ac) == (16, 11, 14)
    assert troll.regeneration == "5 (acid or fire)"
    # Each just meets AC 19: a bite of 1d8+5 and two claws of 1d6+5.
    d20.roll("Troll", "Fighter", 11, 11, 11)
    assert d20.hp("Fighter") == 76 - (4 + 5) - 2 * (3 + 5)


def test_a_wraith_ignores_a_plain_mace_and_its_touch_drains(d20):
    add(d20, "wraith")
    d20.roll("Cleric", "Wraith", 15, weapon="Heavy Mace")
    # +6 against touch AC 11, for 1d6 of negative energy. The Constitution drain is no damage.
    d20.roll("Wraith", "Fighter", 5)
    assert (d20.hp("Wraith"), d20.hp("Fighter")) == (47, 76 - 3)


def test_a_printed_defence_that_cannot_be_read_is_asked_about(d20):
    add(d20, "Jabberwock")
    key = d20.roll("Cleric", "Jabberwock", 20, weapon="Heavy Mace")
    assert (d20.record(key).state.stage, d20.hp("Jabberwock")) == ("held", 455)


def test_every_published_creature_can_be_saved_as_it_is_filled_in():
    names, faults, armed = pick("").names, {}, 0
    for name in names:
        form = FormReader(pick(name).fields)
        armed += bool(d20_creature.read_figure(form, {"name": name}, None).weapons)
        faults |= {name: form.errors} if form.errors else {}
    assert faults == {}
    assert armed > 0.95 * len(names) > 1000


def test_a_name_is_found_as_a_gm_writes_it_or_others_are_offered():
    assert pick(" dire tiger").fields["name"] == "Tiger, Dire"
    assert pick("red dragon").fields == {}
    assert "Dragon, Chromatic, Red, Adult" in pick("red dragon").similar
    assert "Minotaur" in pick("minitaur").similar
    assert pick("rat swarm").left_out == ("swarm (1d6 plus disease)",)


def test_a_line_of_attacks():
    line = (
        "Melee +2 holy cold iron battleaxe +19/+14 (1d8+9/×3), bite +8 (1d4) or 2 slams +13 (1d6)"
    )
    (axe, bite, slams), faults = read_attack_line(line)
    assert (axe.to_hit, axe.damage, axe.multiplier, faults) == ((19, 14), "1d8+9", 3, {})
    assert set(axe.traits) == {"slashing", "+2", "good", "cold iron"}
    # The slams are instead of the bite, and so no part of the natural attacks.
    assert (bite.kind, slams.kind, slams.to_hit) == ("natural", "melee", (13, 13))


def test_a_line_can_be_pasted_for_a_weapon_s_name(d20):
    d20.edit("Ogre", weapon__2="2 claws +8 melee (1d6+5) and rock +1 ranged (1d8/19-20)")
    pasted = [(one.name, one.kind, one.threat) for one in d20["Ogre"].weapons[2:]]
    assert pasted == [("Claws", "natural", 20), ("Rock", "ranged", 19)]
    with pytest.raises(FormError, match="is not an attack"):
        d20.edit("Ogre", weapon__9="bite +3 (1d4), sting (1d6)")


def test_only_the_35_table_warns_that_the_figures_are_pathfinders(server):
    for system, warned in (("pf1", False), ("d35e", True)):
        server.get(f"/w/practice-{system}.table/table")
        page = server.get(f"/w/practice-{system}.table/table/creatures?published=troll")
        assert ("These creatures have Pathfinder’s figures" in page) == warned
