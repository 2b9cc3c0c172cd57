"""Rays and touch spells. A ray is +5 to hit for 4d6 fire, which rolls 14: base 12, cap 24.

Against touch AC 11, a 10 hits by 4, and so deals 16 under Base Damage.
"""

import pytest

from heft.cards.views import Viewer
from heft.errors import Refused
from heft.games.d20.recap import exchange
from heft.protocol.messages import Assignment
from heft.protocol.proposals import Proposed
from tests.referee.accounts import Onlooker, buttons, words
from tests.referee.cast import enters, ray
from tests.referee.night import WORLD
from tests.referee.test_views import gm_card

RESISTANT = {"spell_resistance": 15}
SNEAK = {"sneak": [{"number": 2, "faces": 6}]}
GOLEM = {"immunities": ["magic"]}
WILL_HALF = {"save_type": "will", "save_line": "Will half", "dc": 14}


@pytest.fixture(autouse=True)
def _spells_are_hefts(night):
    night.configure(spells="rolled")


@pytest.fixture
def mage(table):
    return enters(table, "Mage", player=True)


@pytest.fixture
def cast(table, mage):
    def cast(targets, *naturals, declared=(), caster=mage, **spell):
        attack = ray(*naturals, **spell)
        return table.attack(caster, targets, *naturals, attack=attack, declared=list(declared))

    return cast


def say(night, key, target, answer):
    return night.rule(key, "answer", question="spell:", creature=target.uuid, answer=answer)


def test_by_default_a_spell_is_handed_back_without_a_word(night, table, mage, ogre):
    night.configure(spells="system")
    answer = table.call("attack", **table.report(mage, ogre, [10], attack=ray(10)))
    assert (answer["handed_back"]["expected"], answer["effects"]) == (True, [])
    assert night.records() == []


@pytest.mark.parametrize(("spells", "told"), [("system", None), ("rolled", True), ("base", True)])
def test_every_browser_is_told_whether_to_stamp_a_spell(night, table, spells, told):
    night.configure(spells=spells, thrown_weight=False)
    published = table.call("sync")["declaration_options"]
    assert {options.get("spells") for options in published["options"]} == {told}


@pytest.mark.parametrize("weapons", [True, False])
@pytest.mark.parametrize(
    ("spells", "natural", "lands"),
    [
        pytest.param("rolled", 10, 14, id="rolled"),
        pytest.param("rolled", 20, 14 + 14, id="rolled, and confirmed"),
        pytest.param("base", 5, 0, id="one short of touch AC"),
        pytest.param("base", 10, 12 + 4, id="base and margin"),
        pytest.param("base", 19, 24, id="the cap"),
        pytest.param("base", 20, 24 * 2, id="a threat that reaches the cap"),
    ],
)
def test_the_setting_for_spells_alone_decides_their_damage(
    night, cast, mage, ogre, weapons, spells, natural, lands
):
    night.configure(spells=spells, base_damage=weapons)
    night.referee.edit_entry(WORLD, mage.uuid, {"base_damage": weapons})
    cast(ogre, natural)
    assert 100 - ogre.hp == lands


@pytest.mark.parametrize(
    ("spells", "crit", "armour", "lands"),
    [
        ("base", "gated", 9, 12 + 5),
        ("base", "open", 9, (12 + 5) * 2),
        ("base", "overflow", 9, 12 + 5),
        ("base", "overflow", 0, 12 + 14),
        ("rolled", "overflow", 9, 14 + 14),
        ("rolled", "open", 10, 14),
    ],
)
def test_a_threat_follows_the_rule_for_criticals_only_under_base_damage(
    night, cast, ogre, spells, crit, armour, lands
):
    """The threat totals 25 and its confirmation 20, against touch AC 11 and `armour` more."""
    night.configure(spells=spells, crit=crit)
    night.rule(cast(ogre, 20), ac=11 + armour)
    assert 100 - ogre.hp == lands


def test_a_ruling_keeps_the_setting_that_the_spell_was_cast_under(night, table, cast):
    foe = enters(table, "Foe", RESISTANT)
    key = cast(foe, 10)
    for later in ("system", "base"):
        night.configure(spells=later)
        foe.sheet = {"spell_resistance": foe.sheet["spell_resistance"] + 1}
        table.sync()
        night.rule(key, "reread")
        say(night, key, foe, "full")
        assert (night.rule(key, natural=12).attention, foe.hp) == (None, 100 - 14)


def test_each_ray_rolls_its_own_miss_chance_and_one_that_is_lost_never_waits(night, table, cast):
    foe = enters(table, "Foe", RESISTANT | {"buffs": ["Blur"]})
    night.dice = [20]
    assert night.record(cast(foe, 10)).attention is None
    night.dice = [20, 21]
    record = say(night, cast(foe, 10, 10), foe, "full")
    assert (record.headline(), foe.hp) == ("miss, hit for 14", 86)


def test_a_rolled_spells_new_d20_is_confirmed_although_weapons_play_base_damage(night, cast, ogre):
    assert night.rule(cast(ogre, 10), natural=20).headline() == "crit for 28"


@pytest.mark.parametrize(
    ("sheet", "spell", "lands"),
    [
        pytest.param({"dr": [{"amount": 10}]}, {"kind": "slashing"}, 14, id="damage reduction"),
        pytest.param({"resistances": ["fire 10"]}, {}, 4, id="energy resistance"),
        pytest.param({"conditions": ["incorporeal"]}, {}, 7, id="incorporeal"),
        pytest.param({"conditions": ["incorporeal"]}, {"kind": "force"}, 14, id="force"),
        pytest.param({"creature_types": ["swarm"]}, {}, 0, id="a swarm, whatever its size"),
        pytest.param(
            {"creature_types": ["undead"]}, {"kind": "negative"} | WILL_HALF, 0, id="undead"
        ),
        pytest.param({}, {"kind": "positive"}, 0, id="disrupt undead on the living"),
        pytest.param(RESISTANT, {"allows_resistance": False}, 14, id="no spell resistance"),
        pytest.param(RESISTANT | {"immunities": ["fire"]}, WILL_HALF, 0, id="nothing to decide"),
    ],
)
def test_what_lands_with_no_click(night, table, cast, sheet, spell, lands):
    foe = enters(table, "Foe", sheet)
    assert (night.record(cast(foe, 10, **spell)).attention, 100 - foe.hp) == (None, lands)


@pytest.mark.parametrize(
    ("sheet", "spell", "told"),
    [
        ({}, WILL_HALF, "Will save, DC 14: “Will half”."),
        ({}, {"save_type": "ref"}, "Reflex save."),
        (RESISTANT, {}, "Spell resistance 15 against caster level 7."),
        ({"spell_resistance": "25 vs. good"}, {}, "Spell resistance “25 vs. good”"),
        (GOLEM | RESISTANT, WILL_HALF, "immune to magic. Spell resistance 15"),
        (GOLEM, {"allows_resistance": False}, "immune to magic. The spell allows no spell res"),
        ({"con": None}, {"school": "nec"}, "not alive"),
    ],
)
@pytest.mark.parametrize(("answer", "lands"), [("full", 28), ("half", 14), ("none", 0)])
def test_one_click_settles_every_ray_on_a_creature(
    night, table, cast, sheet, spell, told, answer, lands
):
    foe = enters(table, "Foe", sheet)
    key = cast(foe, 10, 2, 10, **spell)
    assert (table.cards[key]["held"], foe.hp) == (True, 100)
    card = words(gm_card(night, key))
    assert told in card
    assert "½" not in card
    assert "Takes it: 28 Half: 14 No effect" in card
    assert (say(night, key, foe, answer).attention, 100 - foe.hp) == (None, lands)


def test_a_miss_never_waits_and_a_touch_keeps_its_charge(night, table, cast):
    foe = enters(table, "Foe", RESISTANT)
    shot, touch = cast(foe, 2, **WILL_HALF), cast(foe, 2, melee=True)
    assert ["holds the charge" in table.cards[key]["html"] for key in (shot, touch)] == [
        False,
        True,
    ]
    assert night.rule(touch, result="hit").attention == "held"


def test_a_touch_is_spent_on_an_image_that_another_module_has_struck(table, mage, ogre):
    attack = ray(10, melee=True)
    attack["rows"][0]["image"] = "imageHit"
    card = table.cards[table.attack(mage, ogre, 10, attack=attack)]["html"]
    assert ("Struck an image" in card, "holds the charge" in card) == (True, False)


def test_a_save_comes_before_resistance_and_each_button_says_who_drops(night, table, cast):
    night.configure(hold="dropping")
    rogue = enters(table, "Rogue", {"resistances": ["fire 5"]}, hp=8, player=True)
    key = cast(rogue, 10, **WILL_HALF)
    assert "Takes it: 9, drops Half: 2 No effect" in words(gm_card(night, key))
    assert (say(night, key, rogue, "full").attention, rogue.hp) == (None, 8 - 9)
    assert "½" in gm_card(night, key)
    say(night, key, rogue, "half")
    assert "½" not in gm_card(night, key)
    assert rogue.hp == 8 - (14 // 2 - 5)


def test_an_answer_about_a_monster_does_not_approve_dropping_a_character(night, table, cast):
    night.configure(hold="dropping")
    demon, rogue = enters(table, "Demon", RESISTANT), enters(table, "Rogue", hp=8, player=True)
    key = cast([demon, rogue], 10, 10, declared=[{"target": demon.uuid}, {"target": rogue.uuid}])
    assert (say(night, key, demon, "none").attention, rogue.hp) == ("held", 8)
    assert (night.rule(key, "approve").attention, rogue.hp) == (None, 8 - 14)


def test_a_save_comes_before_vulnerability(night, table, cast):
    foe = enters(table, "Foe", {"vulnerabilities": ["fire"], "resistances": ["fire 5"]})
    say(night, cast(foe, 10, **WILL_HALF), foe, "half")
    assert 100 - foe.hp == 7 * 3 // 2 - 5


def test_a_waiting_spell_keeps_only_attacks_on_its_target_waiting(
    night, table, cast, fighter, ogre
):
    night.configure(hold="never")
    demon = enters(table, "Demon", RESISTANT)
    key = cast(demon, 10)
    table.next_turn()
    later = [table.attack(ogre, target, 14) for target in (demon, fighter)]
    assert [night.record(one).attention for one in later] == ["queued", None]
    say(night, key, demon, "none")
    assert night.record(later[0]).attention is None


def test_the_answer_is_a_ruling_on_that_casting_alone(night, table, cast):
    golem = enters(table, "Golem", GOLEM)
    first, second = cast(golem, 10), cast(golem, 10)
    say(night, first, golem, "full")
    assert (night.record(second).attention, golem.hp) == ("held", 86)
    say(night, second, golem, "none")
    with night.referee.reading(WORLD) as world:
        assert world.entry(golem.uuid).answers is None
    with pytest.raises(Refused, match="Answer"):
        night.decide(cast(golem, 10), "approve")


def test_the_answer_is_changed_undone_and_redone(night, table, cast):
    foe = enters(table, "Foe", RESISTANT)
    key = cast(foe, 10)
    say(night, key, foe, "full")
    assert (say(night, key, foe, "half").undo_label, foe.hp) == ("“Half” for Foe", 93)
    night.restart()
    for step, hp, held in (("undo", 86, False), ("undo", 100, True), ("redo", 86, False)):
        record = night.rule(key, step)
        assert (foe.hp, record.state.waiting, table.cards[key]["held"]) == (hp, held, held)


def test_the_answer_stays_with_its_creature_when_rays_change(night, table, cast, ogre):
    demon, devil = (enters(table, name, RESISTANT) for name in ("Demon", "Devil"))
    aims = [{"target": one.uuid} for one in (demon, demon, ogre)]
    key = cast([demon, devil, ogre], 10, 2, 10, declared=aims)
    say(night, key, demon, "half")
    assert (night.rule(key, index=1, result="hit").attention, demon.hp, ogre.hp) == (None, 86, 86)
    assert (night.rule(key, index=2, target=demon.uuid).attention, demon.hp) == (None, 79)
    assert night.rule(key, index=0, target=devil.uuid).attention == "held"
    say(night, key, devil, "full")
    assert (demon.hp, devil.hp, ogre.hp) == (86, 86, 100)


def test_a_ray_that_the_roller_aims_later_waits_then(night, table, cast, ogre):
    demon = enters(table, "Demon", RESISTANT)
    key = cast([demon, ogre], 10)
    night.referee.assign(WORLD, Assignment(key=key, user="roller", index=0, target=demon.facts()))
    assert night.record(key).attention == "held"
    assert (say(night, key, demon, "full").attention, demon.hp) == (None, 86)


def test_typed_damage_settles_a_partial_save(night, cast, ogre):
    key = cast(ogre, 10, save_type="fort", save_line="Fortitude partial", dc=19)
    assert "type its damage" in gm_card(night, key)
    assert (night.rule(key, damage=5).attention, ogre.hp) == (None, 95)


def test_spell_resistance_that_was_put_right_is_read_again(night, table, cast):
    foe = enters(table, "Foe", dict(RESISTANT))
    key = cast(foe, 10)
    foe.sheet = {}
    table.sync()
    assert (night.rule(key, "reread").attention, foe.hp) == (None, 86)


@pytest.mark.parametrize(
    ("melee", "hp", "attention"), [(False, -18, None), (True, -4, "unassigned")]
)
def test_rays_are_fired_at_once_but_touches_follow_each_other(
    night, cast, ogre, melee, hp, attention
):
    ogre.hp = 10
    assert (night.record(cast(ogre, 10, 10, melee=melee)).attention, ogre.hp) == (attention, hp)


@pytest.fixture
def trickster(table):
    """Its sneak attack is 2d6, which rolls 12."""
    return enters(table, "Trickster", SNEAK)


def test_sneak_attack_goes_once_to_the_first_hit_and_is_of_the_spells_type(
    night, table, cast, trickster
):
    foe = enters(table, "Foe", {"resistances": ["fire 20"]})
    key = cast(foe, 2, 10, 10, caster=trickster, declared=[{"flat_footed": True}] * 3)
    assert (night.record(key).headline(), foe.hp) == ("miss, hit for 26, hit for 14", 100 - 6)
    assert "once a casting" in gm_card(night, key)
    off = night.rule(key, index=1, waived=["sneak_attack"])
    assert off.headline() == "miss, hit for 14, hit for 14"
    assert night.rule(key, index=2, sneak=True).headline() == "miss, hit for 14, hit for 26"


def test_rays_that_are_posted_apart_share_one_sneak_attack(night, table, trickster, ogre):
    for casting in ("first", "first", "second"):
        attack = ray(10) | {"routine": casting}
        table.attack(trickster, ogre, 10, attack=attack, declared=[{"sneak": True}])
    assert [one.outcomes[0].damage for one in night.records()] == [26, 14, 26]


def test_sneak_attack_that_is_taken_off_does_not_turn_up_on_the_next_card(
    night, table, trickster, ogre
):
    attack = ray(10) | {"routine": "casting"}
    first, _ = (
        table.attack(trickster, ogre, 10, attack=attack, declared=[{"sneak": True}]) for _ in "12"
    )
    night.rule(first, sneak=False)
    assert 100 - ogre.hp == 14 + 14


def test_sneak_attack_follows_rulings_on_the_first_ray(night, table, cast, trickster, ogre):
    demon = enters(table, "Demon", RESISTANT)
    key = cast(ogre, 10, 10, caster=trickster, declared=[{"flat_footed": True}] * 2)
    assert (night.rule(key, result="miss").headline(), ogre.hp) == ("miss, hit for 26", 74)
    assert (night.rule(key, "undo").headline(), ogre.hp) == ("hit for 26, hit for 14", 60)
    night.rule(key, target=demon.uuid)
    say(night, key, demon, "none")
    assert (demon.hp, ogre.hp) == (100, 86)
    night.rule(key, index=1, sneak=True)
    assert (demon.hp, ogre.hp) == (100, 74)


@pytest.mark.parametrize("posted_apart", [False, True])
def test_an_invisible_caster_is_unseen_for_every_ray_and_no_longer(
    night, table, ogre, posted_apart
):
    caster = enters(
        table, "Caster", SNEAK | {"buffs": ["Invisibility"], "conditions": ["invisible"]}
    )
    for naturals in ((2,), (10,)) if posted_apart else ((2, 10),):
        table.attack(caster, ogre, *naturals, attack=ray(*naturals) | {"routine": "casting"})
    table.attack(caster, ogre, 10, attack=ray(10))
    outcomes = [one for record in night.records() for one in record.outcomes]
    assert [(one.total, one.damage) for one in outcomes] == [(9, 0), (17, 14 + 12), (15, 14)]


def test_nothing_that_is_a_weapons_alone_touches_a_spell(night, table, cast, mage, ogre):
    weapons = {"commit": 100, "coup_de_grace": True, "purpose": "trip", "ghost_touch": True}
    wraith = enters(table, "Wraith", {"conditions": ["incorporeal"], "dr": [{"amount": 5}]})
    key = cast(wraith, 10, melee=True, declared=[weapons])
    assert (100 - wraith.hp, mage.penalty) == (7, None)
    fields = {field for _, _, edit in buttons(gm_card(night, key)) for field in edit}
    barred = {"commit": 50, "purpose": "coup_de_grace", "ignore_dr": True, "times": 2}
    assert "cover" in fields
    assert fields.isdisjoint(barred)
    for field, value in barred.items():
        with pytest.raises(Refused, match="A spell has no"):
            night.decide(key, **{field: value})
    page = Onlooker(night)._get(f"/w/{WORLD}/feed?open={key}")
    assert "Final damage" in page
    assert "Weight committed" not in page


def test_players_learn_no_figure_of_what_stopped_it(night, table, cast):
    foe = enters(table, "Foe", {"spell_resistance": 37})
    key = cast(foe, 10, **WILL_HALF)
    say(night, key, foe, "half")
    card = words(table.cards[key]["html"])
    assert "Not all of it lands" in card
    assert not any(secret in card for secret in ("37", "7", "esistance", "half", "other effect"))
    assert "14 dealt − 7 half effect" in words(gm_card(night, key))


def test_the_gm_is_reminded_of_what_else_the_spell_may_do(night, table, cast):
    golem = enters(table, "Golem", GOLEM)
    key = cast(golem, 10)
    say(night, key, golem, "full")
    assert "other effect" in gm_card(night, key)
    say(night, key, golem, "none")
    assert "other effect" not in gm_card(night, key)


def test_the_card_says_that_negative_energy_does_undead_no_harm(table, cast):
    ghoul = enters(table, "Ghoul", {"creature_types": ["undead"]})
    assert (
        "Negative energy does it no harm" in table.cards[cast(ghoul, 10, kind="negative")]["html"]
    )


def test_each_ray_meets_the_images_that_the_last_has_left(night, cast, ogre):
    night.referee.edit_entry(WORLD, ogre.uuid, {"images": 1})
    night.dice = [1]
    assert (night.record(cast(ogre, 10, 10)).headline(), ogre.hp) == ("image, hit for 14", 86)


def test_a_proposal_the_recap_and_the_log_follow_the_answer(night, table, cast, mage):
    foe = enters(table, "Foe", RESISTANT)
    key = cast(foe, 10)
    say(night, key, foe, "half")
    asked = {"key": key, "user": "roller", "user_name": "Ann", "owns": (mage.uuid,)}
    night.referee.propose(WORLD, Proposed(**asked, edit={"add_damage": 2}))
    night.rule(key, "accept", proposal=night.record(key).proposals[0].id)
    assert 100 - foe.hp == (14 + 2) // 2
    told = (exchange(night.record(key), Viewer(gm, "results")) for gm in (True, False))
    assert [recap.attempts[0].damage for recap in told] == [8, 16]
    accounts = Onlooker(night).accounts()[key]
    assert all(one.least["Foe"] <= 8 <= one.most["Foe"] for one in accounts.values())


def test_a_weapon_stores_nothing_of_spells(night, table, ogre):
    record = night.record(table.attack(ogre, enters(table, "Demon", RESISTANT), 14))
    stored = record.model_dump_json() + record.summary().model_dump_json()
    assert not any(key in stored for key in ("spell_", "sneak_spent", "forecasts"))
