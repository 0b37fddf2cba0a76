"""Assignment 3: build a linkage tree.

Replace each `raise NotImplementedError` by your code. Then, in this folder:

    linklearn course check      tests each function, and then runs the experiment
    python tree.py              runs the experiment alone

A string is a tuple of 0 and 1. A cluster, or mask, is a frozenset of variables, counted from 0.
No function may change its arguments. Equations and line numbers are those of Burger (2015).
"""

from functools import partial
from statistics import mean, median

import linklearn as ll
from linklearn import Individual, Run, State
from linklearn.course.kit import (
    Algorithm,
    Bits,
    Generations,
    Generator,
    beside_ranges,
    positions,
    tournament_selection,
)

Cluster = frozenset[int]


def entropy(strings: list[Bits], variables: list[int]) -> float:
    """Eq. 2.6: the joint entropy, in bits, of the values that these variables take together."""
    raise NotImplementedError


def scaled_vi(strings: list[Bits], i: int, j: int) -> float:
    """Eq. 2.7 and 2.8: the distance between two variables, from 0 to 1.

    The thesis leaves it undefined where both variables are constant. Make it 0 there.
    """
    raise NotImplementedError


def upgma(distance: list[list[float]]) -> list[Cluster]:
    """Merge the two nearest clusters until one is left. Give each new cluster, oldest first.

    `distance[i][j]` is that between two variables. The distance between two clusters is its
    mean over all pairs with one variable in each (eq. 2.9). Break ties as you like.
    """
    raise NotImplementedError


def family(n: int, merged: list[Cluster]) -> list[Cluster]:
    """The masks for mixing, from what `upgma` gave for `n` variables (section 2.2).

    They are the merged clusters, newest first and without the root, and then the single variables.
    """
    raise NotImplementedError


def mix(run: Run, b: Individual, population: list[Individual], masks: list[Cluster]) -> Individual:
    """Algorithm 1, lines 7 to 23: improve `b` mask by mask, and give the result.

    For each mask take a new donor, `run.rng.choice(population)`, and copy its values inside the
    mask. If that changes the string, evaluate it with `run.individual(x)`, and keep it only if
    it is strictly fitter. A string that you evaluate is a tuple, as every string is.
    """
    raise NotImplementedError


# The rest is given. Read it, and leave it as it is: the ranges were measured with it.


def linkage_tree(strings: list[Bits]) -> list[Cluster]:
    """The masks that your functions learn from a population."""
    n = len(strings[0])
    distance = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i):
            distance[i][j] = distance[j][i] = scaled_vi(strings, i, j)
    return family(n, upgma(distance))


def gomea(run: Run, *, population_size: int) -> Generations:
    """Your GOMEA (Algorithm 1). It gives up when all members are equally fit."""
    population = [run.individual(run.rng.bits(run.n)) for _ in range(population_size)]  # 1
    while len({member.fitness for member in population}) > 1:  # 2
        masks = linkage_tree([member.x for member in population])  # 4
        yield State(population, masks)
        offspring = [mix(run, parent, population, masks) for parent in population]  # 6-24
        population = list(tournament_selection(run, offspring, population_size, 2))  # 25


def scattered_traps(seed: int) -> tuple[ll.problems.Problem, list[Cluster]]:
    """Four traps of 4 bits, and their variables: the answer, which no optimiser may see."""
    places = positions(16, seed)
    blocks = [frozenset(places[i : i + 4]) for i in range(0, 16, 4)]
    return ll.problem(f"trap:n=16,k=4,shuffle={seed}"), blocks


def traps_found(drawn: int, kept: int, seed: int) -> float:
    """The percentage of traps that are masks, in a tree of the best `kept` of `drawn` strings."""
    rng, (traps, blocks) = Generator(seed), scattered_traps(seed)
    best = sorted([rng.bits(traps.n) for _ in range(drawn)], key=traps, reverse=True)[:kept]
    masks = {frozenset(mask) for mask in linkage_tree(best)}
    return 100 * mean(block in masks for block in blocks)


def experiment(seed: int, algorithm: str | Algorithm = gomea) -> dict[str, float]:
    """What a tree needs to find the traps, and what GOMEA then needs to solve them."""
    rng = Generator(seed)
    seeds = [rng.word() for _ in range(9)]
    results: dict[str, float] = {}
    for drawn, kept in (100, 100), (100, 25), (400, 100):
        found = [traps_found(drawn, kept, each) for each in seeds]
        results[f"% of traps in the tree: best {kept} of {drawn}"] = mean(found)
    optimise = partial(ll.maximize, algorithm=algorithm, population_size=60, progress=False)
    runs = [optimise(scattered_traps(s)[0], seed=s, max_evaluations=20_000) for s in seeds]
    results["median evaluations of GOMEA"] = median(run.evaluations for run in runs)
    return results


if __name__ == "__main__":
    print(beside_ranges("tree", experiment(seed=1)))
