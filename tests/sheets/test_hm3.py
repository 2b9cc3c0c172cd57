import pytest
from pydantic import ValidationError

from heft.sheets.systems.hm3 import MAX_HTML, read_attack, read_sheet


def row(cell, label="<strong>Weight</strong>"):
    return f'<tr>\n<td style="width: 30%">{label}</td>\n<td>{cell}</td></tr>'


def sheet(**fields):
    person = {"type": "character", "strength": 14, "abilities": [14, 11], "stumble_target": 11}
    return read_sheet(person | fields)


@pytest.mark.parametrize(
    ("html", "pounds"),
    [
        (row("149 lb"), 149),
        (row("1,500 lbs."), 1500),
        (row("9&ndash;75 lb"), 9),
        (row("<p>149&nbsp;<em>lb</em></p>"), 149),
        (row("149"), 149),
        (row("149", "WEIGHT:&nbsp;"), 149),
        (row("10", "Body weight (st)"), 140),
        ("<tr><th>Height</th><td>6'</td><th>Weight</th><td>180</td></tr>", 180),
        (row("Price") + row("149 lb"), 149),
        (row("12 lb", "Weight carried"), None),
        ("<tr><td>Weight</td></tr><tr><td>12</td></tr>", None),
        ("<tr><td>Weight</td><td>14", None),
        ("<p>Weight</p><p>149 lb</p>", None),
    ],
)
def test_weight_is_the_cell_after_its_label(html, pounds):
    assert sheet(description=html).pounds == pounds


@pytest.mark.parametrize("cell", ["", "&nbsp;", "0", "—"])
def test_a_blank_cell_gives_way_without_a_note(cell):
    read = sheet(description=row(cell), biography=row("72 lb"))
    assert (read.pounds, read.weight_field, read.notes) == (72, "biography", ())


@pytest.mark.parametrize(("kind", "pounds"), [("character", 100), ("creature", 200)])
def test_each_type_of_actor_prefers_its_own_table(kind, pounds):
    assert sheet(type=kind, description=row("100"), biography=row("200")).pounds == pounds


def test_an_unreadable_weight_is_named_and_not_guessed():
    read = sheet(description=row("Varies by breed"))
    assert read.pounds is None
    (note,) = read.notes
    assert "description" in note
    assert "“Varies by breed”" in note


@pytest.mark.parametrize(("modified", "strength"), [(15.9, 15), (0, 0), (-2, 0)])
def test_strength_is_rounded_down(modified, strength):
    assert sheet(strength=modified).strength == strength


def test_only_a_sheet_with_no_ability_at_all_is_unfilled():
    assert not sheet(strength=0, abilities=[0, 0]).filled
    assert sheet(strength=0, abilities=[0, 18]).filled


@pytest.mark.parametrize(("agility", "target"), [(0, 5), (5, 5), (13, 13)])
def test_the_stumble_target_is_at_least_five(agility, target):
    assert sheet(stumble_target=agility).stumble_target == target


@pytest.mark.parametrize(
    ("actor", "skill", "quality", "kind"),
    [
        ("character", "Unarmed", 0, "unarmed"),
        ("character", "Punch (unarmed)", 0, "unarmed"),
        ("character", "Claws", 0, "unarmed"),
        ("character", "Broadsword (Sword)", 0, "weapon"),
        ("creature", "Pseudopod", 0, "unarmed"),
        ("creature", "Club", 9, "weapon"),
    ],
)
def test_fists_and_claws_are_unarmed(actor, skill, quality, kind):
    weapons = [{"id": "a", "name": "It", "skill": skill, "quality": quality}]
    assert sheet(type=actor, weapons=weapons).weapon("It").kind == kind


def test_the_first_weapon_of_a_name_counts():
    weapons = [{"id": "a", "name": "Axe"}, {"id": "b", "name": "Axe"}]
    assert sheet(weapons=weapons).weapon("Axe").id == "a"


def test_text_past_the_limit_is_refused():
    with pytest.raises(ValidationError, match="description"):
        sheet(description="x" * (MAX_HTML + 1))


@pytest.mark.parametrize("fields", [{"dice": [7]}, {"dice": [1] * 101}, {"flow": "missile"}])
def test_an_impossible_strike_is_refused(fields):
    with pytest.raises(ValidationError, match=next(iter(fields))):
        read_attack({"flow": "dodge", "weapon": "Axe"} | fields)
