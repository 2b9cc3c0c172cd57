"""A D&D 3.5 creature's conditions, feats, senses and AC, and what its attack says of them."""

import pytest

from heft.rules.situational import that_count
from tests.sheets.d35e import sheet, use


@pytest.mark.parametrize(
    ("feat", "ability"),
    [
        ({"name": "Heftiger Angriff", "source": "nRAGvHfsmBVfxPHf"}, "power_attack"),
        ({"name": "Heftiger Angriff", "original": "Power Attack"}, "power_attack"),
        ({"name": "Reflexbewegung", "source": "ucd"}, "uncanny_dodge"),
        ({"name": "Dodge", "source": "xknRcxb5GxfkUpjk"}, "blind_fight"),
        ({"name": "Rend"}, "rend"),
    ],
)
def test_a_feat_is_known_in_any_language(feat, ability):
    assert sheet(feats=[feat, "Rend armor"]).traits.abilities == {ability}


@pytest.mark.parametrize(
    ("facts", "blindsight", "true_seeing"),
    [
        ({"blindsight": 30, "true_seeing": 60}, 30, 60),
        ({"feats": ["Blindsight 60 ft.", "Blindsense 90 ft.", "True seeing"]}, 60, 120),
        ({"senses": "Darkvision 60 ft., blindsight 40 ft.;true seeing"}, 40, 120),
    ],
)
def test_senses_come_from_fields_features_and_text(facts, blindsight, true_seeing):
    traits = sheet(**facts).traits
    assert (traits.blindsight, traits.true_seeing) == (blindsight, true_seeing)


@pytest.mark.parametrize(
    ("facts", "invisibility"),
    [
        ({"buffs": ["Invisible"]}, "unknown"),
        ({"buffs": ["Invisibility, Greater"]}, "lasting"),
        ({"conditions": ["invisible"], "feats": ["Greater invisibility"]}, "lasting"),
        ({"feats": ["Natural invisibility"]}, None),
    ],
)
def test_how_long_invisibility_lasts(facts, invisibility):
    assert sheet(**facts).traits.invisibility == invisibility


def test_conditions_come_from_the_sheet_its_buffs_and_continuous_features():
    read = sheet(conditions=["paralyzed"], buffs=["Dazed", "Blinking"], feats=["Blur", "Blink"])
    assert read.traits.conditions == {"helpless", "dazed", "blink", "blur"}
    assert not sheet(feats=["Blink"]).traits.conditions


def test_concealment_does_not_add_up():
    sources = {"Displacement": 50, "Entropic Shield": 20, "Mist": 20}
    shares = [{"item": name, "amount": amount} for name, amount in sources.items()]
    target = sheet(buffs=list(sources), concealment=10 + 90, concealments=shares).target
    assert (target.miss_chance, target.missile_miss_chance) == (20, 20)
    assert target.traits.has("displacement")


def totals(ac, touch, flat_footed, dex_mod):
    return {"ac": ac, "touch_ac": touch, "flat_footed_ac": flat_footed, "dex_mod": dex_mod}


GRAPPLED = {"conditions": ["grappled"]}
UNCANNY = {"dexterity_flags": ["uncannyDodge"]}


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        pytest.param(GRAPPLED | totals(15, 11, 14, 1), (17, 13, 14), id="grappled"),
        pytest.param(GRAPPLED | totals(12, 8, 12, -2), (14, 10, 14), id="no bonus to lose"),
        pytest.param(GRAPPLED | totals(15, 11, 14, 1) | {"max_dex": 1}, (15, 11, 14), id="plate"),
        pytest.param(
            {"conditions": ["grappled", "pinned"]} | totals(13, 9, 13, -1),
            (14, 10, 14),
            id="pinned",
        ),
        pytest.param(
            {"conditions": ["grappled", "helpless"]} | totals(9, 5, 9, -5), (9, 5, 9), id="helpless"
        ),
        pytest.param(UNCANNY | totals(17, 13, 17, 3), (17, 13, 14), id="uncanny dodge"),
        pytest.param(
            UNCANNY | {"conditions": ["helpless"]} | totals(9, 5, 4, -5), (9, 5, 9), id="−5 once"
        ),
    ],
)
def test_the_totals_of_one_in_four_points_of_armour_are_as_printed(facts, expected):
    target = sheet(**facts).target
    assert (target.ac, target.touch_ac, target.flat_footed_ac) == expected


def box(name, amount):
    return {"item": name, "amount": amount, "optional": True}


DEFENDER = {
    "ac_changes": [
        box("Dodge", 1),
        box("Stand Against Giants", 4),
        box("Protection from Evil", 2),
        box("Magic Circle Against Chaos", 2),
        box("Parry", 8),
        {"item": "Lucky Charm", "amount": 16},
    ]
}


@pytest.mark.parametrize(
    ("attacker", "also", "defender", "bonus"),
    [
        pytest.param({"alignment": "True neutral"}, {}, {}, 0, id="none applies"),
        pytest.param({"alignment": "nany"}, {"dodged"}, {}, 1, id="Dodge"),
        pytest.param({"alignment": "NE"}, {}, {}, 2, id="initials"),
        pytest.param({"subtypes": "Evil"}, {}, {}, 2, id="a subtype"),
        pytest.param({"alignment": "Usually chaotic evil"}, {}, {}, 2, id="wards do not stack"),
        pytest.param({"alignment": "le"}, {}, {"deflections": [1]}, 1, id="nor with a ring"),
        pytest.param({"creature_type": "giant"}, {}, {}, 4, id="a giant"),
    ],
)
def test_the_defence_dialogs_boxes_count_against_whom_their_rules_say(
    attacker, also, defender, bonus
):
    offered = sheet(**DEFENDER | defender).situational
    occasion = sheet(**attacker).counts_as.union(also)
    assert sum(one.amount for one in that_count(offered, occasion)) == 16 + bonus
    assert sum(one.amount for one in that_count(offered, occasion, ("Parry",))) == 24 + bonus


def test_an_ac_bonus_with_dice_is_left_to_the_defence_dialog():
    assert "Wild Ward" in sheet(ac_changes=[{"item": "Wild Ward", "amount": None}]).unmodelled
    assert sheet(ac_changes=[box("Wild Ward", None)]).unmodelled is None


@pytest.mark.parametrize(("ranks", "bonus"), [(4, 2), (5, 3), (25, 4), (35, 5)])
def test_tumble_improves_fighting_defensively_and_total_defence(ranks, bonus):
    assert use(defensive=True, tumble=ranks).fighting_defensively == bonus
    assert use(tumble=ranks).fighting_defensively == 0
    assert sheet(tumble=ranks).total_defence == 2 * bonus


def test_a_ticked_invisible_box_is_not_counted_twice():
    ticked = [{"item": "Invisible", "amount": 2}, {"item": "Bless", "amount": 1}]
    confirmation = {"natural": 5, "total": 11}
    attack = use(row={"buff_bonuses": ticked, "confirmation": confirmation}).swings[0].attack
    assert (attack.roll.total, attack.confirmation.total) == (23, 9)


@pytest.mark.parametrize(
    ("text", "name", "grabs"),
    [
        ("A lion must hit with its bite attack. It can then rake with its claws.", "Bite", True),
        ("A lion must hit with its bite attack. It can then rake with its claws.", "Claw", False),
        ("", "Claw", True),
        (None, "Claw", False),
    ],
)
def test_only_the_attack_that_improved_grab_names_earns_one(text, name, grabs):
    read = use(grab=text, arms={"item": name, "natural": True})
    assert (read.grab, read.claw) == (grabs, name == "Claw")


def test_buffs_that_tick_no_box_count_in_any_language():
    stiff = {"name": "Gelähmt", "source": "geDZzeQxAGDIu9mS"}
    outlined = {"name": "Feenfeuer", "source": "A64KxXpfqwiQoLVR"}
    traits = sheet(buffs=[stiff, outlined, "Displacement", "Invisible"]).traits
    assert (traits.conditions, traits.invisibility) == ({"helpless"}, None)


@pytest.mark.parametrize(("conditions", "withheld"), [([], 0), (["blind"], 2)])
def test_the_dexterity_that_a_condition_took_is_known(conditions, withheld):
    assert sheet(conditions=conditions, dex_mod=3, max_dex=2).traits.withheld_dexterity == withheld
