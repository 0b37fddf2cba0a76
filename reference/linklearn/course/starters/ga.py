"""Assignment 1: write a GA, and size its population by bisection.

Replace each `raise NotImplementedError` by your code. Then, in this folder:

    linklearn course check      tests each function, and then runs the experiment
    python ga.py                runs the experiment alone

A string is a tuple of 0 and 1. An `Individual` has a string `x` and a `fitness`.
No function may change its arguments. Take every random choice from `rng`, or `run.rng`:

    rng.below(k)    0 to k - 1        rng.shuffled(items)     a new list in random order
    rng.bits(n)     a random string   rng.sample(items, k)    k different items

`run.n` is the number of bits. `run.individual(x)` evaluates a string, and gives an `Individual`.
It also ends the run at the optimum or the budget, so your code looks at neither.
"""

from collections.abc import Callable
from functools import partial

import linklearn as ll
from linklearn import Individual, Run, State
from linklearn.course.kit import Algorithm, Bits, Generations, Generator, beside_ranges

Crossover = Callable[[Bits, Bits, Generator], tuple[Bits, Bits]]


def uniform_crossover(mother: Bits, father: Bits, rng: Generator) -> tuple[Bits, Bits]:
    """Two children: copies of the parents that exchange each bit with probability 1/2."""
    raise NotImplementedError


def two_point_crossover(mother: Bits, father: Bits, rng: Generator) -> tuple[Bits, Bits]:
    """Two children: copies of the parents that exchange the bits between two random cuts."""
    raise NotImplementedError


def survivors(parents: list[Individual], children: list[Individual]) -> list[Individual]:
    """The best two of two parents and their two children. A child wins a tie with a parent."""
    raise NotImplementedError


def next_generation(run: Run, population: list[Individual], cross: Crossover) -> list[Individual]:
    """Shuffle the population, pair it off, and replace each pair by its family's survivors.

    A pair's children are `cross(mother.x, father.x, run.rng)`, and each is evaluated once.
    In a population of odd size, the member that is left over stays as it is.
    """
    raise NotImplementedError


def smallest_population(is_enough: Callable[[int], bool]) -> int:
    """Bisection: the smallest multiple of 10 for which `is_enough(size)` is true.

    Try 10, 20, 40, ... until one is enough. Then halve the gap between the largest size that
    failed and the smallest that was enough, until it is 10. Each test is costly, so repeat none.
    """
    raise NotImplementedError


# The rest is given. Read it, and leave it as it is: the ranges were measured with it.

CROSSOVERS = {"two-point": two_point_crossover, "uniform": uniform_crossover}
LAYOUTS = {"tight": "tight", "scattered": "interleaved"}


def ga(run: Run, *, population_size: int, crossover: str = "uniform") -> Generations:
    """Your GA. It gives up after 10 generations in which the total fitness did not rise."""
    population = [run.individual(run.rng.bits(run.n)) for _ in range(population_size)]
    stalled = 0
    while stalled < 10:
        yield State(population)
        before = sorted(member.fitness for member in population)
        population = next_generation(run, population, CROSSOVERS[crossover])
        stalled = stalled + 1 if sorted(member.fitness for member in population) == before else 0


def solves(algorithm: str | Algorithm, spec: str, crossover: str, seed: int, size: int) -> bool:
    """Whether at least 9 of 10 runs find the optimum."""
    traps, seeds, failures = ll.problem(spec), Generator(seed), 0
    optimise = partial(ll.maximize, traps, algorithm=algorithm, crossover=crossover, progress=False)
    for _ in range(10):
        failures += optimise(population_size=size, seed=seeds.word()).stop_reason != "target"
        if failures > 1:
            return False
    return True


def experiment(seed: int, algorithm: str | Algorithm = ga) -> dict[str, float]:
    """The population that six traps of 3 bits need. A scattered trap's bits are 6 apart."""
    sizes: dict[str, float] = {}
    for name, layout in LAYOUTS.items():
        for crossover in CROSSOVERS:
            spec = f"trap:n=18,k=3,high=3,low=2,layout={layout}"
            is_enough = partial(solves, algorithm, spec, crossover, seed)
            sizes[f"population: {name} traps, {crossover}"] = smallest_population(is_enough)
    return sizes


if __name__ == "__main__":
    print(beside_ranges("ga", experiment(seed=1)))
