"""Measures all of docs/speed.md in one run. Exits with 1 if a target is missed."""

import argparse
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from tests.benchmark import hosted, measures, scale
from tests.benchmark.fight import Fight

SAMPLE = 1000
missed = []


def row(measure, figures, value=None, target=None, unit="×"):
    verdict = "" if target is None else f"{value:.2f}{unit}, target {target}{unit}"
    if target is not None and value > target:
        missed.append(measure)
        verdict += "  MISSED"
    print(f"{measure:<44}{figures:<32}{verdict}", flush=True)


def compare(measure, ours, yardstick, target=None):
    figures = f"{ours * 1000:.2f} ms against {yardstick * 1000:.2f} ms"
    row(measure, figures, ours / yardstick, target)


def p99(laps):
    return quantiles(laps, n=100)[98]


def long_campaign(folder, short, attacks):
    with closing(Fight(folder / "long")) as long:
        memory = []
        for tenth in range(1, 11):
            while long.attacks < attacks * tenth // 10:
                long.attack()
            memory.append(long.megabytes())
        row(f"Memory after {attacks:,} attacks", "", memory[-1], 120, " MB")
        row(
            "  growth since the first tenth",
            f"from {memory[0]:.1f} MB",
            memory[-1] - memory[0],
            5,
            " MB",
        )

        with closing(Fight(folder / "empty")) as empty:
            laps = [(long.attack()[1], empty.attack()[1]) for _ in range(SAMPLE // 2)]
        compare("Attack, against an empty ledger", *map(median, zip(*laps, strict=True)), 1.2)

        (feed, override), (short_feed, short_override) = measures.feed_and_override(long, short)
        compare("Panel feed, against 1,000 attacks", feed, short_feed, 1.5)
        compare("Override, against 1,000 attacks", override, short_override, 1.5)
    size = sum(path.stat().st_size for path in (folder / "long").glob("ledger*"))
    row("Ledger on disk", f"{size / long.attacks / 1000:.1f} kB an attack")


def at_scale(folder):
    compare("Attack with 1,000 tokens, against 30", *scale.with_a_crowd(folder), 1.3)
    compare("Attack with 500 held, against none", *scale.with_held_attacks(folder), 1.5)
    compare("Releasing 80 queued hits, against 10", *scale.releasing(folder), 10)
    viewing, moving, renaming = (count / 1000 for count in scale.traffic(folder / "traffic"))
    row("To each player, on viewing 1,000 tokens", "", viewing, 100, " kB")
    row("  to and from Heft, as one moves", "", moving, 1, " kB")
    row("  as the scene is renamed", "", renaming, 1, " kB")


def on_a_hosted_foundry(data_dir):
    (routine, write), (handed_back, seconds), during_apply_all = hosted.measure(data_dir)
    compare("Six hits at 200 ms a write, against one", routine, write, 3)
    row("Handed back, of a burst of 30", "", handed_back, 0, "")
    row("  until all have landed", "", seconds, 15, " s")
    row("Handed back during Apply all", "", during_apply_all, 0, "")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("--attacks", type=int, default=100_000, help="the long campaign's length")
    attacks = parser.parse_args().attacks
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        milliseconds = measures.in_chromium(folder / "chromium") * 1000
        row("Chat message to hit points in Chromium", "", milliseconds, 50, " ms")
        with closing(Fight(folder / "short")) as short:
            echoes, answers, settled = measures.against_an_echo(short, folder, SAMPLE)
            compare("Attack to card and effects, median", median(answers), median(echoes), 3)
            compare("  p99", p99(answers), p99(echoes), 5)
            compare("  until the last receipt, median", median(settled), median(echoes), 4.5)
            long_campaign(folder, short, attacks)
            usual, worst = measures.during_previews(short)
            row(
                "Attack during previews, median",
                f"worst {worst * 1000:.0f} ms",
                usual * 1000,
                25,
                " ms",
            )
        at_scale(folder)
        on_a_hosted_foundry(folder / "hosted")
        imports, start = measures.start_up(folder / "short")
        compare("Start, against the imports alone", start, imports, 2)
    names = ("Advice for six attacks", "Preview of 20 against 6", "Twelve-headed hydra")
    for name, taken, target in zip(names, measures.odds(), (100, 1000, 1000), strict=True):
        row(name, "", taken * 1000, target, " ms")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
