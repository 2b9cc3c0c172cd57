"""Distributions as whole numbers: each total, and in how many ways it comes up."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from heft.rules.dice import Dice

Counts = Mapping[int, int]


@lru_cache(maxsize=256)
def pool(dice: tuple[Dice, ...]) -> Counts:
    """The sum of some dice."""
    lowest, ways = 0, [1]
    for group in dice:
        lowest += group.count
        for _ in range(group.count if group.sides > 1 else 0):
            # One more die sums each run of `sides` neighbours.
            sums = list(accumulate([0] * group.sides + ways + [0] * (group.sides - 1)))
            ways = [high - low for low, high in zip(sums, sums[group.sides :], strict=False)]
    return dict(enumerate(ways, lowest))


def add_sums(into: dict[int, int], first: Counts, second: Counts, times: int = 1) -> None:
    """Adds to `into` every sum of a total from each, counted `times` over."""
    if len(first) > len(second):
        first, second = second, first
    known, pairs = into.get, second.items()
    for shift, ways in first.items():
        scale = ways * times
        for total, other_ways in pairs:
            key = total + shift
            into[key] = known(key, 0) + scale * other_ways


def sums(first: Counts, second: Counts) -> Counts:
    result: dict[int, int] = {}
    add_sums(result, first, second)
    return result


def weighted_sum(counts: Counts) -> int:
    return sum(total * ways for total, ways in counts.items())


def chances(counts: Counts) -> tuple[tuple[int, float], ...]:
    """Each total with its probability, lowest total first."""
    all_ways = sum(counts.values())
    return tuple((total, ways / all_ways) for total, ways in sorted(counts.items()))
