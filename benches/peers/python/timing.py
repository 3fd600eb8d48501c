"""The time of a short piece of work."""

from collections.abc import Callable
from math import inf
from time import perf_counter

BURST_SECONDS = 0.05


def quickest(work: Callable[[], object], prepare: Callable[[], None] = lambda: None) -> float:
    """The least time of `work` in a burst of repeats, with `prepare` untimed before each."""
    best, began = inf, perf_counter()
    while best == inf or perf_counter() - began < BURST_SECONDS:
        prepare()
        start = perf_counter()
        work()
        best = min(best, perf_counter() - start)
    return best
