"""Both d20 tables. The ogre has +8 for 2d8+7 and 600 lb; the fighter AC 19 and 76 hit points."""

import pytest

from heft.errors import Stale
from heft.rules.health import Health
from heft.web.panel.forms import FormError


def test_monsters_get_their_published_weight(d20):
    # Base 8 + margin 2, 7 for Strength, and +10 for 600 lb.
    assert d20.result(d20.roll("Ogre", "Fighter", 13, commit=[100])) == "hit for 27"
    # Base 4 + margin 2, 10 for Strength, and half of +52 for 8,000 lb.
    claw = d20.roll("Dire Bear", "Fighter", 2, weapon="Claw", commit=[50])
    assert d20.result(claw) == "hit for 42"
    assert d20.hp("Fighter") == 76 - 27 - 42


def test_damage_reduction_stops_all_but_what_overcomes_it(d20):
    # Longsword: the cap of 8, and 5, less 5.
    d20.roll("Fighter", "Troll Skeleton", 10, weapon="Longsword")
    assert d20.hp("Troll Skeleton") == 39 - 8
    d20.roll("Cleric", "Troll Skeleton", 15, weapon="Heavy Mace")
    assert d20.hp("Troll Skeleton") == 39 - 8 - 11


@pytest.mark.parametrize(
    ("reduction", "taken"),
    [("5/magic", 13), ("5/silver or magic", 13), ("DR 5/silver and magic", 8), ("20/—", 0)],
)
def test_typed_damage_reduction(d20, reduction, taken):
    d20.edit("Ogre", reduction=reduction)
    d20.roll("Fighter", "Ogre", 10, weapon="Longsword")
    assert d20.hp("Ogre") == 29 - taken


def test_energy_and_a_weapon_s_qualities_meet_a_stat_block_s_defences(d20):
    d20.face = 4
    d20.edit("Fighter", damage__0="1d8+5 plus 1d6 fire + 1d6 Cold", traits__0="S, +3")
    d20.edit("Dire Bear", reduction="10/silver", vulnerable="fire", resist="cold 5")
    d20.roll("Fighter", "Dire Bear", 10, weapon="Longsword")
    # Only in Pathfinder does +3 count as silver.
    assert d20.hp("Dire Bear") == 105 - (13 if "pf1" in d20.world else 3) - 6


def test_a_flanking_rogue_has_plus_two_and_sneaks_unless_it_is_barred(d20):
    def stab(**fields):
        return d20.result(
            d20.roll("Rogue", "Dire Bear", 5, weapon="Rapier", flanking="on", **fields)
        )

    assert (stab(), stab(sneak="off")) == (f"hit for {3 + 1 + 4}", f"hit for {3 + 1}")
    d20.face = 100
    d20.edit("Dire Bear", is__blur="on")
    assert stab() == f"hit for {3 + 1}"


@pytest.mark.parametrize(
    ("condition", "ac"),
    [("fighting-defensively", 21), ("total-defence", 23), ("dodging", 20), ("helpless", 18 - 9)],
)
def test_a_ticked_condition_counts(d20, condition, ac):
    d20.edit("Fighter", **{f"is-{condition}": "on"})
    assert d20.record(d20.roll("Ogre", "Fighter", 10)).outcomes[0].ac == ac


def test_an_attacker_that_is_down_is_warned_of(d20):
    def unable():
        return d20.forms.attack_form(d20.table.encounter(), d20.form("Ogre", "Fighter")).unable

    for hp, warning in (("0", None), ("-1", "dying"), ("-15", "dead")):
        d20.edit("Ogre", hp=hp)
        assert unable() == warning
    d20.edit("Ogre", hp="5", nonlethal="6")
    assert unable() == "down"


def test_a_lance_doubles_on_a_mounted_charge(d20):
    d20.edit("Fighter", traits__0="piercing, lance")
    charge = {"weapon": "Longsword", "charge": "40"}
    assert d20.result(d20.roll("Fighter", "Dire Bear", 10, **charge)) == "hit for 13"
    assert d20.result(d20.roll("Fighter", "Dire Bear", 10, mounted="on", **charge)) == "hit for 26"


def test_a_creature_is_disabled_then_dying_then_dead(d20):
    d20.edit("Ogre", hp="13")
    d20.roll("Fighter", "Ogre", 10, weapon="Longsword")
    assert (d20["Ogre"].status, d20["Ogre"].out) == ("disabled", False)
    d20.roll("Cleric", "Ogre", 15, weapon="Heavy Mace")
    # At −11, with Constitution 15.
    assert d20["Ogre"].status == ("dying" if "pf1" in d20.world else "dead")
    d20.edit("Ogre", hp="-1")
    key = d20.roll("Fighter", "Ogre", 1, weapon="Longsword", coup_de_grace="on")
    assert (d20.result(key), d20["Ogre"].status) == (f"crit for {8 * 2 + 5}", "dead")
    d20.rule(key, "undo")
    assert d20["Ogre"].status == "dying"
    d20.table.heal(d20["Ogre"].id)
    assert d20["Ogre"].status == "up"


def test_a_troll_dies_only_of_fire(d20):
    d20.edit("Ogre", regeneration="5 (acid or fire)", hp="1", con="1")
    d20.roll("Fighter", "Ogre", 10, weapon="Longsword")
    assert (d20["Ogre"].out, d20["Ogre"].status == "dead") == (True, False)
    d20.edit("Cleric", damage__0="1d8+3 plus 11 fire")
    d20.roll("Cleric", "Ogre", 15, weapon="Heavy Mace")
    assert d20["Ogre"].status == "dead"


def test_a_creature_s_form_gives_back_what_was_typed(d20):
    typed = {"con": "—", "subtypes": "Evil", "immune": "Fire, crits", "is-blink": "on"}
    d20.edit("Ogre", hardness="5", **typed)
    assert d20.forms.creature_fields(d20["Ogre"]).items() >= typed.items()


def test_typed_damage_passes_damage_reduction(d20):
    d20.rule(d20.roll("Fighter", "Troll Skeleton", 10, weapon="Longsword"), damage=9)
    assert d20.hp("Troll Skeleton") == 30


def test_only_pathfinder_s_undead_take_criticals(d20):
    key = d20.roll("Cleric", "Troll Skeleton", 20, weapon="Heavy Mace")
    assert d20.result(key) == ("crit for 19" if "pf1" in d20.world else "hit for 11")


def test_temporary_points_go_first_and_come_back_on_undo(d20):
    key = d20.roll("Ogre", "Cleric", 12)
    assert d20["Cleric"].health == Health(58 - 7, temp=0)
    d20.rule(key, "undo")
    assert d20["Cleric"].health == Health(58, temp=8)


def test_a_sap_with_sneak_attack_is_nonlethal(d20):
    d20.roll("Rogue", "Ogre", 6, weapon="Sap", sneak="on")
    assert d20["Ogre"].health == Health(29, nonlethal=3 + 1 + 4)


def test_extra_dice_stay_rolled_and_are_not_multiplied(d20):
    d20.face = 5
    d20.edit("Ogre", damage__0="2d8 + 7 + 1d6")
    assert d20.result(d20.roll("Ogre", "Fighter", 20)) == f"crit for {32 + 7 + 5}"


def test_with_base_damage_off_the_weapon_s_dice_count(d20):
    d20.configure(base_damage=False)
    d20.face = 3
    assert d20.result(d20.roll("Ogre", "Fighter", 20)) == "hit for 13"
    d20.face = 20
    assert d20.result(d20.roll("Ogre", "Fighter", 20)) == "crit for 46"


def test_healing_survives_an_undo_and_is_not_wounded_again_by_a_halving(d20):
    first, second = d20.roll("Ogre", "Fighter", 11), d20.roll("Ogre", "Fighter", 13)
    d20.edit("Fighter", hp=str(76 - 15 - 17 + 5))
    d20.rule(first, "undo")
    assert d20.hp("Fighter") == 76 - 17 + 5
    d20.table.heal(d20["Fighter"].id)
    d20.rule(second, half=True)
    assert d20.hp("Fighter") == 76


def test_a_form_opened_before_a_hit_does_not_heal_it(d20):
    form = d20.forms.creature_fields(d20["Fighter"])
    d20.roll("Ogre", "Fighter", 11)
    d20.forms.save_creature(d20["Fighter"].id, form | {"ac": "21"})
    assert (d20.hp("Fighter"), d20["Fighter"].ac) == (61, 21)


def test_the_penalty_raises_margins_until_its_bearer_s_turn(d20):
    d20.roll("Ogre", "Fighter", 11, commit=[100])
    # 8 against AC 16 − 8.
    assert d20.result(d20.roll("Fighter", "Ogre", 2, weapon="Longbow")) == "hit for 7"
    d20.table.step(4)
    assert (d20.turn, d20["Ogre"].ac_penalty) == ((1, "Cleric"), -8)
    d20.table.step(1)
    assert (d20.turn, d20["Ogre"].ac_penalty) == ((2, "Ogre"), 0)


def test_the_feat_halves_the_penalty_and_going_back_ends_it(d20):
    d20.roll("Fighter", "Ogre", 10, weapon="Longsword", commit=[100])
    assert d20["Fighter"].ac_penalty == -4
    d20.table.step(-1)
    assert d20["Fighter"].ac_penalty == 0
    d20.table.step(-1)
    assert d20.turn == (1, "Ogre")


def test_a_charge_is_one_attack_at_plus_two_and_may_end_in_a_stumble(d20):
    key = d20.roll("Dire Bear", "Fighter", 1, commit=[100], charge="40 feet")
    bear = d20["Dire Bear"]
    assert [line.total for line in d20.record(key).lines] == [22]
    assert (bear.stumble.feet, bool(bear.prone)) == (20, True)
    # The rogue and the cleric have not had a turn yet.
    assert [enemy.name for enemy in d20.record(key).fall.provokes] == ["Fighter"]
    d20.rule(key, balance="kept")
    assert (d20["Dire Bear"].stumble, d20["Dire Bear"].prone) == (None, None)


def test_the_prone_attack_at_minus_four_and_cannot_charge(d20):
    d20.roll("Ogre", "Fighter", 2, commit=[100])
    d20.table.step(6)
    assert d20.record(d20.roll("Ogre", "Fighter", 10)).lines[0].total == 14
    with d20.referee.reading(d20.world) as world:
        routines = world.sheet(world.creatures[d20["Ogre"].id]).routines
    assert [routine.attacks[0].to_hit for routine in routines] == [8 - 4, 1]
    with pytest.raises(FormError, match="stand up first"):
        d20.roll("Ogre", "Fighter", 10, charge="20")


def test_an_attack_of_opportunity_leaves_the_turn_and_commits_nothing(d20):
    key = d20.roll("Fighter", "Ogre", 10, commit=[100], opportunity="on")
    assert [(line.kind, line.commit) for line in d20.record(key).lines] == [("opportunity", 0)]
    assert d20.turn == (1, "Ogre")


def test_only_a_killing_blow_on_a_player_is_held(d20):
    d20.configure(hold="dropping")
    d20.roll("Ogre", "Rogue", 12, commit=[100])
    assert d20.hp("Rogue") == 45 - 27
    key = d20.roll("Ogre", "Rogue", 12, commit=[100])
    assert (d20.record(key).state.stage, d20.hp("Rogue")) == ("held", 18)
    d20.rule(key, "approve")
    assert d20.hp("Rogue") == -9


def test_a_form_sent_twice_rolls_once(d20):
    form = d20.form("Ogre", "Fighter", 11)
    d20.forms.roll(form)
    d20.table.step(1)
    d20.forms.roll(form)
    assert (d20.hp("Fighter"), d20.turn) == (61, (1, "Fighter"))


def test_a_roll_never_goes_to_another_target_or_weapon(d20):
    at_fighter, with_javelin = (
        d20.form("Ogre", "Fighter"),
        d20.form("Ogre", "Rogue", weapon="Javelin"),
    )
    d20.table.remove(d20["Fighter"].id)
    d20.edit("Ogre", weapon__1="Rock")
    for form in (at_fighter, with_javelin):
        with pytest.raises(Stale):
            d20.forms.roll(form)


def test_a_bad_die_rolls_nothing_and_moves_no_turn(d20):
    with pytest.raises(FormError) as refused:
        d20.roll("Dire Bear", "Fighter", 10, "23", 10)
    assert list(refused.value.fields) == ["die-1"]
    assert (d20.hp("Fighter"), d20.turn) == (76, (1, "Ogre"))


def test_undoing_a_hit_on_a_removed_creature_says_so(d20):
    key = d20.roll("Ogre", "Fighter", 11)
    d20.table.remove(d20["Fighter"].id)
    d20.rule(key, "undo")
    assert "no longer at the table" in d20.record(key).state.problems[0]


def test_the_odds_can_read_every_routine(d20):
    d20.table.encounter()
    with d20.referee.reading(d20.world) as world:
        bear = world.sheet(world.creatures[d20["Dire Bear"].id]).routines[0]
    attacks = [(one.to_hit, str(one.dice[0]), one.bonus) for one in bear.attacks]
    assert attacks == [(19, "2d4", 10), (19, "2d4", 10), (13, "2d8", 5)]


@pytest.mark.parametrize(
    ("damage", "taken"),
    [("1", 1), ("1d4-1", 1), ("1d1+1d6", 2), ("4 + 1D10", 9), ("20d1000+10000", 20_000)],
)
def test_odd_damage_plays_at_both_tables(d20, damage, taken):
    d20.edit("Ogre", damage__0=damage)
    d20.roll("Ogre", "Fighter", 11)
    assert d20.hp("Fighter") == 76 - taken


def test_the_longest_routine_that_a_form_allows_can_be_rolled(d20):
    claw = {"weapon": "Claw", "kind": "natural", "to_hit": "/".join(["+20"] * 8), "damage": "1"}
    claws = {f"{field}__{row}": text for row in range(12) for field, text in claw.items()}
    d20.edit("Ogre", **claws, traits__0="", traits__1="")
    d20.roll("Ogre", "Dire Bear", *[2] * 96)
    assert d20.hp("Dire Bear") == 105 - 96


def test_the_form_knows_of_a_fall_for_that_turn_only(d20):
    def fallen():
        return d20.forms.attack_form(d20.table.encounter(), d20.form("Ogre", "Fighter")).fallen

    key = d20.roll("Ogre", "Fighter", 2, commit=[100])
    assert fallen()
    d20.rule(key, balance="kept")
    assert not fallen()
    d20.rule(key, "undo")
    for _ in d20.table.encounter().figures:
        d20.table.step(1)
        assert not fallen()
    assert d20.turn == (2, "Ogre")
