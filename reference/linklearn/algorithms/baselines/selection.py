"""Fitness-proportionate and truncation selection. Tournaments are in `common.selection`."""

import math
from bisect import bisect_right
from itertools import accumulate

from linklearn.core.bits import Population
from linklearn.core.kernel import kernel
from linklearn.core.run import Run


def proportionate_weights(population: Population) -> list[float]:
    """Weights in proportion to fitness, or to its height above the worst if that is negative."""
    values = [member.fitness for member in population]
    best = max(values)
    floor = min([0.0, *filter(math.isfinite, values)])
    if best == math.inf or best <= floor:  # there are no proportions, so the fittest share alike
        return [float(value == best) for value in values]
    scale = max(best, -floor)  # keeps sums of huge values finite
    return [value / scale - floor / scale if value > floor else 0.0 for value in values]


@kernel
def proportionate_selection(run: Run, population: Population, count: int) -> Population:
    """`count` spins of a roulette wheel, on which each member's slot is as wide as its weight."""
    ends = list(accumulate(proportionate_weights(population)))
    spins = [run.rng.uniform() * ends[-1] for _ in range(count)]
    return Population([population[bisect_right(ends, spin)] for spin in spins])


@kernel
def fittest_members(run: Run, population: Population, count: int) -> Population:
    """The `count` fittest, best first. Ties keep their order."""
    return Population(sorted(population, key=lambda member: -member.fitness)[:count])


@kernel
def uniform_selection(run: Run, population: Population, count: int) -> Population:
    """`count` members drawn with replacement, whatever their fitness."""
    return Population([run.rng.choice(population) for _ in range(count)])


def truncation_selection(run: Run, population: Population, count: int, share: float) -> Population:
    """`count` draws from the fittest `share` of the population."""
    kept = max(1, int(share * len(population) + 0.5))
    return uniform_selection(run, fittest_members(run, population, kept), count)
