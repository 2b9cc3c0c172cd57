import pytest

from heft.sheets.forms import form_buff
from heft.sheets.items import RawItem
from heft.sheets.weights import Build, weigh


@pytest.mark.parametrize(
    ("name", "changes_form"),
    [
        ("Wild Shape", True),
        ("wildshape: tiger", True),
        ("Dire Bear (Beast Shape III)", True),
        ("Form of the Dragon I", True),
        ("Polymorph, Greater", True),
        ("Baleful Polymorph", True),
        ("Stone Shape", False),
        ("Gaseous Form", False),
        ("Alter Self", False),
        ("Immunity to Polymorph", False),
    ],
)
def test_which_buffs_change_a_form(name, changes_form):
    assert form_buff([RawItem(name="Bless"), RawItem(name=name)]) == (name if changes_form else "")


def test_a_translated_buff_is_known_by_its_original_name():
    assert form_buff([RawItem(name="Tiergestalt", original="Wild Shape")]) == "Tiergestalt"


@pytest.mark.parametrize(
    "buff",
    [
        "Dire Bear",
        "Wild Shape (Dire Bear)",
        "Beast Shape II - bear, dire",
        "Dire Bear [Wild Shape]",
    ],
)
def test_a_buff_that_names_its_creature_gives_the_form_its_weight_and_legs(buff):
    body = weigh(Build(weight="150 lb", size="lg", own_size="med", polymorphed=True, form=buff))
    assert (body.pounds, body.legs, body.notes) == (8000, 4, ())
