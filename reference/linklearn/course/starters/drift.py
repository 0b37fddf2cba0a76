"""Assignment 2: univariate EDAs and drift.

Replace each `raise NotImplementedError` by your code. Then, in this folder:

    linklearn course check      tests each function, and then runs the experiment
    python drift.py             runs the experiment alone

A string is a tuple of 0 and 1. A vector is a list with the probability of a 1 at each locus.
No function may change its arguments. `rng.uniform()` is a random number from 0 up to 1.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from statistics import mean

import linklearn as ll
from linklearn import Run, State
from linklearn.course.kit import (
    Algorithm,
    Bits,
    Generations,
    Generator,
    beside_ranges,
    tournament_selection,
)


def sample(vector: list[float], rng: Generator) -> Bits:
    """A string whose bits are drawn independently, each with its own probability of a 1."""
    raise NotImplementedError


def frequencies(strings: list[Bits]) -> list[float]:
    """UMDA's model: for each locus, the share of the strings that have a 1 there."""
    raise NotImplementedError


def cga_update(vector: list[float], winner: Bits, loser: Bits, size: int) -> list[float]:
    """The cGA's next model: where the strings differ, a step of 1 / size towards the winner.

    No probability may leave the range from 0 to 1.
    """
    raise NotImplementedError


def with_margins(vector: list[float], margin: float) -> list[float]:
    """The nearest vector whose probabilities all lie from `margin` to `1 - margin`."""
    raise NotImplementedError


def fixation_times(vectors: list[list[float]]) -> list[int]:
    """For each locus, the first generation in which its probability is exactly 0 or 1.

    `vectors[0]` is the model of generation 1. Leave out a locus that never fixes.
    """
    raise NotImplementedError


# The rest is given. Read it, and leave it as it is: the ranges were measured with it.


def umda(run: Run, *, population_size: int, margin: float = 0.0) -> Generations:
    """Your UMDA, with tournaments of two (Hammond 2007, Figure 2.3 and Table 5.1)."""
    vector = [0.5] * run.n
    while any(0 < p < 1 for p in vector):
        population = [run.individual(sample(vector, run.rng)) for _ in range(population_size)]
        winners = tournament_selection(run, population, population_size, 2)
        vector = with_margins(frequencies([winner.x for winner in winners]), margin)
        yield State(population, vector)


def cga(run: Run, *, population_size: int) -> Generations:
    """Your compact GA (Hammond 2007, section 5.2.2). Each duel is a generation."""
    vector = [0.5] * run.n
    while any(1e-9 < p < 1 - 1e-9 for p in vector):  # the steps add up with rounding errors
        duel = [run.individual(sample(vector, run.rng)) for _ in range(2)]
        loser, winner = sorted(duel, key=lambda member: member.fitness)
        vector = cga_update(vector, winner.x, loser.x, population_size)
        yield State(duel, vector)


def flat(x: Iterable[int]) -> float:
    """A fitness under which no bit matters."""
    return 0.0


def models(algorithm: str | Algorithm, size: int, seed: int) -> list[list[float]]:
    """The vector of each generation, in a run on 100 bits that do not matter."""
    steps = ll.steps(flat, 100, algorithm=algorithm, population_size=size, seed=seed)
    return [list(step.model) for step in steps if not step.result]


def wrong_bits(algorithm: str | Algorithm, seeds: Sequence[int], size: int) -> float:
    """The mean number of zeros in the best string that a run finds on 50 bits of onemax."""
    optimise = partial(ll.maximize, ll.problem("onemax:n=50"), algorithm=algorithm, progress=False)
    return mean(50 - optimise(population_size=size, seed=seed).fitness for seed in seeds)


def experiment(
    seed: int, umda: str | Algorithm = umda, cga: str | Algorithm = cga
) -> dict[str, float]:
    """How fast a bit fixes for no reason, and what that costs where every bit matters."""
    rng = Generator(seed)
    seeds = [rng.word() for _ in range(10)]
    results: dict[str, float] = {}
    for size in (10, 20, 40):
        times = fixation_times(models(umda, size, rng.word()))
        results[f"generations until a neutral bit fixes: UMDA of {size}"] = mean(times)
    for size in (10, 20):
        results[f"wrong bits on onemax: UMDA of {size}"] = wrong_bits(umda, seeds, size)
    results["wrong bits on onemax: cGA of 10"] = wrong_bits(cga, seeds, 10)
    return results


if __name__ == "__main__":
    print(beside_ranges("drift", experiment(seed=1)))
