"""The players' view of an attack holds no secret, so no template can show them one."""

import pytest

from heft.cards.views import Viewer
from heft.games.d20.view import view

# The ogre's AC is 23, and a 19 hits it by 1 for 8.
SECRETS = {"its name": "Ogre", "its AC": "23", "the margin": "margin", "the damage": "damage=8"}


@pytest.mark.parametrize(
    ("viewer", "seen"),
    [
        (Viewer(gm=True, secrecy="words"), set(SECRETS)),
        (Viewer(gm=False, secrecy="full"), {"its AC", "the margin", "the damage"}),
        (Viewer(gm=False, secrecy="results"), {"the damage"}),
        (Viewer(gm=False, secrecy="words"), set()),
    ],
)
def test_what_a_view_of_a_hit_on_a_hidden_ogre_holds(night, table, ogre, fighter, viewer, seen):
    ogre.ac = 23
    report = table.report(fighter, ogre, [19])
    report["targets"][0]["place"]["hidden"] = True
    table.drain(table.call("attack", **report))
    held = repr(view(night.record(report["key"]), viewer))
    assert {secret for secret, text in SECRETS.items() if text in held} == seen
