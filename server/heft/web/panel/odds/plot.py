"""Lays a chart out. Positions are percentages of the plot, so that its text never scales."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from heft.odds.charts import Band, Series


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: tuple[float, ...]
    unit: str = ""

    def along(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        return round(100 - self.along(value), 2)


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis


def _step(span: float, most: int) -> int:
    """The smallest round step that covers the span in at most `most` steps."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _across(label: str, low: int, high: int, margin: float = 0) -> Axis:
    step = _step(high - low, 8)
    ticks = tuple(value for value in range(low - low % step, high + 1, step) if value >= low)
    return Axis(label, low - margin, high + margin, ticks)


def _upward(label: str, highest: float, unit: str = "") -> Axis:
    step = _step(highest, 6)
    top = max(1, int(-(-highest // step))) * step
    return Axis(label, 0, top, tuple(range(0, top + 1, step)), unit)


def lines(series: Sequence[Series], across: str, upward: str) -> Plot:
    xs, ys = zip(*(point for each in series for point in each.points), strict=True)
    return Plot(_across(across, min(xs), max(xs)), _upward(upward, max(ys)))


def bars(bands: Sequence[Band], hit_points: int | None) -> Plot:
    """The axis runs on to the hit points, unless that would crush the bars."""
    high = max(1, bands[-1].high)
    if hit_points and high < hit_points <= 3 * high:
        high = hit_points
    tallest = 100 * max(band.chance for band in bands)
    return Plot(_across("Damage in the round", 0, high, 0.5), _upward("Chance", tallest, "%"))
