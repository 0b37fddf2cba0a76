"""Probes: measurements taken while a run is under way."""

import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from linklearn.core.search import Search

Quantity = Literal["best fitness", "population size"]


def first_population(search: Search) -> Mapping[str, Any]:
    """The evaluations spent before the first generation."""
    return {"first_population": next(search).evaluations}


@dataclass(frozen=True)
class Curve:
    """A quantity at given numbers of evaluations. A run that has ended keeps its last value.

    The best fitness is exact. The population size is that of the last generation begun by then, or
    of the first generation before that.
    """

    quantity: Quantity
    at: Sequence[int]

    def __call__(self, search: Search) -> Mapping[str, Any]:
        if self.quantity == "population size":
            return {"curve": self._population_sizes(search)}
        times, values = zip(*search.finish().history, strict=True)
        return {"curve": [values[max(0, bisect.bisect(times, at) - 1)] for at in self.at]}

    def _population_sizes(self, search: Search) -> list[int]:
        sizes: list[int] = []
        last = next(search)
        for step in search:
            due = bisect.bisect_left(self.at, step.evaluations) - len(sizes)
            sizes += [len(last.population)] * due if due > 0 else []
            last = step
        return sizes + [len(last.population)] * (len(self.at) - len(sizes))
