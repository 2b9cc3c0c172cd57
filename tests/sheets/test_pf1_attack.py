"""A Pathfinder attack, as the roller's browser stamps it."""

import pytest
from pydantic import ValidationError

from heft.rules.defences import Weapon
from heft.sheets.systems.pf1 import read_attack
from tests.referee.table import longsword

BOW = {"action_type": "rwak", "item": {"name": "Longbow"}}


def bypass(enhancement=0, material=None, addon=(), kind=None, item=(), **alignments):
    return {
        "enhancementBonus": enhancement,
        "normalMaterial": material,
        "addonMaterial": addon,
        "alignments": alignments,
        "item": {"subType": kind, "alignments": dict(item)},
    }


def dice(total, flavor=""):
    die = {"number": 2, "faces": 6}
    return {"total": total, "deterministic": False, "dice": [die], "flavor": flavor}


def part(total, *types, flavor="", **more):
    return {
        "types": types,
        "when": "nonCrit",
        "total": total,
        "terms": [dice(total, flavor)],
    } | more


def use(*parts, row=(), **facts):
    """The longsword's 1d8+3, with further parts."""
    raw = longsword(10) | {"bypass": bypass()} | facts
    first = raw["rows"][0]
    return read_attack(
        raw | {"rows": [first | {"damage": [*first["damage"], *parts], **dict(row)}]}
    )


def attack(*parts, **facts):
    return use(*parts, **facts).swings[0].attack


def named(name, **more):
    return {"item": {"name": name, **more}}


def shot(ammunition=None, **facts):
    return BOW | {"row": {"ammunition": ammunition}} | facts


WEAPONS = {
    "steel": ({"bypass": bypass(2, "steel")}, Weapon(2)),
    "mithral": ({"bypass": bypass(0, "mithral")}, Weapon(0, ("silver",))),
    "silvered": ({"bypass": bypass(0, "steel", ["alchemicalSilver"])}, Weapon(0, ("silver",))),
    "nexavaran steel": ({"bypass": bypass(0, "nexavaranSteel")}, Weapon(0, ("cold_iron",))),
    "the item's alignment": (
        {"bypass": bypass(item={"good": True, "lawful": True}, good=None, lawful=False)},
        Weapon(0, ("good",)),
    ),
    "only a name": (named("+1 holy cold iron mace"), Weapon(1, ("cold_iron", "good"))),
    "a name that is no material": (named("Sword of the Silver Flame"), Weapon()),
    "a bite": (
        named("Silver Dragon Bite") | {"bypass": bypass(kind="natural")},
        Weapon(natural=True),
    ),
    "ghost touch by name": (named("Ghost-Touch Dagger"), Weapon(0, ("ghost_touch",))),
    "ghost touch by flag": (named("Dolch", remarks=["ghostTouch"]), Weapon(0, ("ghost_touch",))),
    "ghost touch by link": (
        named("Dolch", remarks=["@UUID[Item.abc]{Ghost Touch}: harms the incorporeal"]),
        Weapon(0, ("ghost_touch",)),
    ),
    "a bow lends only magic and alignment": (
        shot(bypass=bypass(3, "adamantine", good=True)),
        Weapon(0, ("good", "magic")),
    ),
    "an arrow's name": (shot({"name": "+2 Cold Iron Arrows (20)"}), Weapon(2, ("cold_iron",))),
    "an arrow's flag": (shot({"name": "Pfeil", "material": "Silver"}), Weapon(0, ("silver",))),
    "a module's bonus": (shot({"name": "Arrow", "enhancement": "3"}), Weapon(3)),
    "a stock bullet": (
        shot({"name": "Kugel", "source": "7Bxjw0baCyDmSWjv"}),
        Weapon(0, ("silver",)),
    ),
    "an action for the arrows": (
        shot(**named("Longbow", action_materials=["coldIron"])),
        Weapon(0, ("cold_iron",)),
    ),
    "a thrown dagger": ({"action_type": "twak", "bypass": bypass(3)}, Weapon(3)),
    "a javelin of an older sheet": (shot(bypass=bypass(3), **named("Javelin")), Weapon(3)),
}


@pytest.mark.parametrize(("facts", "weapon"), WEAPONS.values(), ids=WEAPONS)
def test_what_a_weapon_counts_as(facts, weapon):
    assert attack(**facts).weapon == weapon


@pytest.mark.parametrize(
    ("given", "types"),
    [
        ("electric", ("electricity",)),
        ("untyped", ()),
        ("nonlethal", ("nonlethal",)),
        ("Str", ("strength",)),
        ("Con drain", ("constitution", "ability_drain")),
        ("Bleed", ("bleed",)),
        ("Feuer", ("Feuer",)),
    ],
)
def test_a_parts_types(given, types):
    assert [(one.amount, one.types) for one in attack(part(7, given)).damage.extras] == [(7, types)]


def test_a_flat_bleed_is_no_bonus_but_a_modules_enhancement_on_ammunition_is():
    def flat(total, kind, flavor):
        terms = [{"total": total, "deterministic": True, "flavor": flavor}]
        return part(total, kind, when="normal", terms=terms)

    damage = attack(flat(1, "Bleed", "Bleed"), flat(2, "Ammo Bonus", "Ammo Bonus (2)")).damage
    assert (damage.bonus, [extra.types for extra in damage.extras]) == (3 + 2, [("bleed",)])


@pytest.mark.parametrize(
    ("flavor", "types", "sneak"),
    [("fire", ("fire",), False), ("Holy", (), False), ("Kraft", (), False), ("Sneak", (), True)],
)
def test_labelled_dice_in_the_weapons_own_roll(flavor, types, sneak):
    own = longsword(10)["rows"][0]["damage"][0]
    roll = own | {"total": 7 + 5, "terms": [*own["terms"], {"operator": "+"}, dice(5, flavor)]}
    (extra,) = attack(row={"damage": [roll]}).damage.extras
    assert (extra.types, extra.sneak, extra.precision) == (types, sneak, sneak)


@pytest.mark.parametrize(
    ("roll", "label"),
    [
        (part(7, "slashing", name="Vital Strike"), "Vital Strike"),
        (part(7, "untyped", name="Second action", flavor="Bane"), "Bane"),
        (part(7, "fire", name="Flaming"), "Flaming (fire)"),
        (part(7, "fire", flavor="Fire"), "Fire"),
        (part(7, "fire"), "fire"),
        (part(7, "slashing"), "extra dice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_extra_dice_go_by_their_own_name(roll, label):
    assert [extra.label for extra in attack(roll).damage.extras] == [label]


def test_sneak_dice_that_are_in_the_roll_are_known():
    assert attack(part(7, "precision", flavor="Sneak Attack")).sneak_rolled
    assert attack(part(7, "untyped", name="Sneak Attack")).sneak_rolled
    (unnamed,) = attack(part(7, "precision")).damage.extras
    assert (unnamed.precision, unnamed.sneak, unnamed.types) == (True, False, ())


def test_a_modules_multiplier_is_hefts_own_and_the_lance_earns_no_second_one():
    lance = named("Lanze", base_types=["Lance"])
    multiplied = use(part(9, "slashing", helpings=1), part(8, "slashing", helpings=1), **lance)
    read = multiplied.swings[0].attack
    assert (read.times, read.damage.extras, multiplied.lance) == (3, (), False)
    assert (use(**lance).lance, use(**named("Fire Lance")).lance) == (True, False)


@pytest.mark.parametrize(
    ("result", "struck"), [("", None), ("realTarget", False), ("imageHit", True), ("?", None)]
)
def test_another_modules_roll_for_mirror_image(result, struck):
    assert attack(row={"image": result}).struck_image is struck


@pytest.mark.parametrize(
    ("feat", "focused"),
    [
        ("Weapon Focus (Longbow)", True),
        ("Weapon Focus: longbow", True),
        ("Weapon Focus (Combat)", True),
        ("Weapon Focus (Falchion)", False),
        ({"name": "Weapon Focus", "weapon": "Dagger"}, False),
        ({"name": "Waffenfokus (Dolch)", "source": "n250dFlbykAIAg5Z"}, False),
        ({"name": "Waffenfokus (Langbogen)", "source": "n250dFlbykAIAg5Z"}, True),
    ],
    ids=str,
)
def test_weapon_focus(feat, focused):
    bow = named("Langbogen", base_types=["Composite Longbow"])
    assert use(feats=[feat], **bow).focused is focused


def test_a_claw_with_grab():
    claw = use(**named("Klaue", base_types=["Claw"], remarks=["plus @Use[Grab;as=auto]"]))
    assert (claw.claw, claw.grab, use().claw, use().grab) == (True, True, False, False)


def test_holy_water_is_a_splash_of_energy_that_harms_the_incorporeal():
    own = longsword(10)["rows"][0]["damage"][0] | {"types": ["untyped"]}
    flask = {"action_type": "twak", "touch": True, "splash": True, **named("Holy water")}
    read = attack(row={"damage": [own]}, **flask)
    assert (read.damage.types, read.weapon.is_magic) == (("untyped_energy", "area"), True)


def test_flanking_is_for_melee_and_seeking_for_missiles():
    facts = {"flanking": True, **named("Seeking thing")}
    melee, ranged = attack(**facts), attack(**facts, action_type="rwak")
    assert [(one.flanking, one.seeking) for one in (melee, ranged)] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    "facts",
    [
        {"bypass": bypass(1e9)},
        {"routine": "x" * 201},
        {"row": {"ammunition": {"name": "Arrow", "ignores_dr": True}}},
        {"row": {"damage": [part(7, helpings=1000)]}},
    ],
    ids=["enhancement", "routine", "ammunition", "multiplier"],
)
def test_a_forged_stamp_is_refused(facts):
    with pytest.raises(ValidationError):
        use(**facts)
