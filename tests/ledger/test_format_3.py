"""A ledger that release 0.2.0 wrote opens whole. formats/README.md says what is in it."""

import json
import lzma
from contextlib import closing

import pytest

from tests.ledger.panel import WorldPanel
from tests.ledger.test_formats import FORMATS, Heft, assert_still_says, columns, live, outcomes

WORLDS = json.loads(lzma.decompress((FORMATS / "3.json.xz").read_bytes()))


@pytest.fixture
def heft(tmp_path):
    folder = tmp_path / "heft"
    folder.mkdir()
    (folder / "ledger.sqlite").write_bytes(lzma.decompress((FORMATS / "3.sqlite.xz").read_bytes()))
    with closing(Heft(folder).start()) as server:
        yield server


@pytest.mark.parametrize("world", WORLDS)
def test_the_panel_shows_what_it_showed_and_a_note_changes_nothing(heft, world):
    panel, released = WorldPanel(heft, world), WORLDS[world]
    assert columns(panel.log(), released["log"]) == released["log"]
    assert_still_says(outcomes(panel.feed()), outcomes(released["feed"]))
    assert dict(panel.page("settings").fields).items() >= released["settings"].items()

    for key, revision in live(released["feed"]).items():
        panel.rule(key, revision, "explain", reason="Years later")
    expected = columns(released["log"], released["log"], without=("Revisions",))
    assert columns(panel.log(), expected) == expected
