"""Keeps the benchmark, which is run by hand, in step with the server. Nothing here is timed."""

from contextlib import closing

from tests.benchmark import measures
from tests.benchmark.fight import Fight


def test_the_benchmarks_attacks_reach_the_ledger_and_the_echo(tmp_path):
    with closing(Fight(tmp_path / "heft")) as fight:
        echoes, answers, settled = measures.against_an_echo(fight, tmp_path, 5)
        assert len(echoes) == len(answers) == len(settled) == 5
        cards = fight.wire.call("cards", {"keys": list(fight.keys)})["cards"]
    assert len(cards) == fight.attacks
