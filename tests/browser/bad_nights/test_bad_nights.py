"""Every attack lands exactly once or is plainly handed back, whatever breaks."""

import shutil
from pathlib import Path

import pytest

from tests.browser.bad_nights.campaign import Campaign
from tests.browser.bad_nights.faults import FAULTS

ROOT = Path(__file__).parents[3]
# Between two faults. With the faults' own attacks, more than one attack in ten meets a fault.
CALM_ATTACKS = 7


@pytest.mark.timeout(0)
def test_a_campaign_of_bad_nights(new_game, pytestconfig, capsys):
    """Every fault once, or as many attacks as --attacks asks for."""
    attacks = pytestconfig.getoption("attacks")
    night = Campaign(new_game(), pytestconfig.getoption("seed"))
    while night.tally["attacks"] < max(1, attacks):
        for name in night.random.sample(list(FAULTS), len(FAULTS)):
            print(name)
            FAULTS[name](night)
            night.tally["faults"] += 1
            night.audit()
            night.next_round()
            for _ in range(CALM_ATTACKS if attacks else 1):
                key = night.roll(night.random.randrange(2))
                night.world.until(lambda key=key: night.fates()[key], 30)
            night.audit()
    with capsys.disabled():
        print(f"\nBad nights: {dict(night.tally)}")
    assert night.tally["landed"] > 2 * night.tally["handed back"] > 0
    assert night.tally["faults"] >= attacks / 10


def test_the_run_fails_if_a_hit_is_not_idempotent(new_game, tmp_path):
    broken = tmp_path / "broken" / "heft"
    shutil.copytree(ROOT / "module", broken / "module")
    shutil.copy(ROOT / "module.json", broken)
    hit = broken / "module" / "effects" / "hit.js"
    replay = "orders.filter((order) => !receiptFor(order))"
    source = hit.read_text(encoding="utf-8")
    assert replay in source
    hit.write_text(source.replace(replay, "orders"), encoding="utf-8")

    night = Campaign(new_game(module=broken), 1)
    FAULTS["kill -9 before commit 2"](night)
    with pytest.raises(AssertionError, match="lost or doubled"):
        night.audit()
