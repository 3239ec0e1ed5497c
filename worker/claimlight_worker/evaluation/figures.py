"""Measures with their 95% intervals, and a table of them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

from claimlight_worker.arrays import Floats

_RESAMPLES = 500
_BINS = 10


class Figure(NamedTuple):
    """The value is None where there was nothing to measure."""

    set: str
    measure: str
    value: float | None
    low: float | None
    high: float | None
    n: int


def share(name: str, measure: str, hits: Sequence[bool] | NDArray[np.bool_]) -> Figure:
    """A proportion, with Wilson's interval."""
    if not len(hits):
        return Figure(name, measure, None, None, None, 0)
    test = binomtest(int(np.sum(hits)), len(hits))
    low, high = test.proportion_ci(method="wilson")
    return Figure(name, measure, float(test.statistic), float(low), float(high), len(hits))


def resampled(name: str, measure: str, statistic: Callable[..., float], *columns: Any) -> Figure:
    """A statistic of some columns, with a bootstrap interval over their rows."""
    arrays = [np.asarray(column) for column in columns]
    count = len(arrays[0])
    if not count:
        return Figure(name, measure, None, None, None, 0)
    draws = np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))
    values = [statistic(*(array[draw] for array in arrays)) for draw in draws]
    low, high = np.percentile(values, [2.5, 97.5])
    return Figure(name, measure, float(statistic(*arrays)), float(low), float(high), count)


def f1(truth: NDArray[np.bool_], said: NDArray[np.bool_]) -> float:
    return 2 * int(np.sum(truth & said)) / max(int(np.sum(truth) + np.sum(said)), 1)


def reliability(confidence: Floats, right: NDArray[np.bool_]) -> list[tuple[float, float, int]]:
    """Mean confidence, accuracy and size of each tenth of the confidence scale that is in use."""
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    members = [bins == number for number in np.unique(bins)]
    return [(float(confidence[m].mean()), float(right[m].mean()), int(m.sum())) for m in members]


def calibration_error(confidence: Floats, right: NDArray[np.bool_]) -> float:
    """Expected calibration error of the likeliest label."""
    gaps = (abs(said - found) * size for said, found, size in reliability(confidence, right))
    return sum(gaps) / len(right)


def table(figures: Sequence[Figure]) -> str:
    lines = ["| Set | Measure | Value | 95% interval | n |", "|---|---|---|---|---|"]
    for name, measure, value, low, high, count in figures:
        shown = "- | -" if value is None else f"{value:.3f} | {low:.2f} to {high:.2f}"
        lines.append(f"| {name} | {measure} | {shown} | {count} |")
    return "\n".join(lines)
