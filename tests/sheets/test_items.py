"""Which feat, feature or buff an item is."""

import pytest

from heft.sheets.items import Catalogue, RawItem

FEATS = Catalogue(
    {
        "blind_fight": ("Blind-Fight", "pmAO1Sni8xx71pLF"),
        "precise_shot": ("Precise Shot", "53urYIbYYpQuoSLd"),
        "greater_invisibility": ("Greater Invisibility",),
        "regeneration": ("Regeneration",),
    }
)


@pytest.mark.parametrize(
    ("item", "key"),
    [
        ("Blind-Fight", "blind_fight"),
        (" blind fight (Combat)", "blind_fight"),
        ("Special Quality: Regeneration 2 (chaotic)", "regeneration"),
        ({"name": "Blind kämpfen", "source": "pmAO1Sni8xx71pLF"}, "blind_fight"),
        ({"name": "精密射撃", "source": "53urYIbYYpQuoSLd"}, "precise_shot"),
        (
            {"name": "Combat en aveugle", "source": "other", "original": "Blind-Fight"},
            "blind_fight",
        ),
        ({"name": "Blind-Fight", "source": "53urYIbYYpQuoSLd"}, "precise_shot"),
        ({"name": "Blind-Fight", "original": "Precise Shot"}, "precise_shot"),
        ("Improved Precise Shot", None),
        ("Precise Shot (Improved)", None),
        ("Invisibility, Greater", "greater_invisibility"),
        ("19 (3d10+3)", None),
        ("", None),
    ],
    ids=str,
)
def test_by_source_then_by_original_name_then_by_name(item, key):
    assert FEATS.find(RawItem.model_validate(item)) == key
