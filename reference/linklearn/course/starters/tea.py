"""Assignment 5: TEA on H-IFF, and why it stalls.

Replace each `raise NotImplementedError` by your code. Then, in this folder:

    linklearn course check      tests each function, and then runs the experiment
    python tea.py               runs the experiment alone

A gene is `(variable, value)`. A component is a frozenset of genes: a single gene, or a module of
several. An individual is a set of components that specify each variable exactly once.
No function may change its arguments. Equations and figures are those of Hammond (2007).
"""

from functools import partial
from statistics import mean

import linklearn as ll
from linklearn.course.kit import Bits, Generator, beside_ranges

Gene = tuple[int, int]
Component = frozenset[Gene]
Individual = set[Component]


def hiff(x: Bits) -> int:
    """H-IFF (section 2.2.1): each block of 1, 2, 4, ... equal bits scores its length.

    The blocks are the string, its two halves, their halves, and so on. The length is a power of 2.
    """
    raise NotImplementedError


def pool(population: list[Individual], n: int, beta: float) -> dict[Component, float]:
    """Eq. 4.2: the weight of all 2n single genes, and of each module that some individual holds.

    With g individuals that hold it, a single gene weighs g + beta, and a module g times its
    number of genes. A gene inside a module does not count as held.
    """
    raise NotImplementedError


def construct(weights: dict[Component, float], rng: Generator) -> Individual:
    """Figure 4.3: draw components in proportion to their weights, until no candidate is left.

    After each draw, drop every candidate that shares a variable with the one that was drawn.
    `rng.uniform()` is a random number from 0 up to 1.
    """
    raise NotImplementedError


def delta(c0: Component, c1: Component, population: list[Individual]) -> float:
    """Eq. 5.7: the share that hold both, over the product of the shares that hold each.

    First leave out each individual with a module that shares a variable with both components.
    The shares are those of the rest, in which at least one individual holds both.
    """
    raise NotImplementedError


def bits_in_the_way(strings: list[Bits]) -> int:
    """How many fixed variables must change before a population can give an optimum of H-IFF.

    A variable is fixed if all strings agree on it. Count for the optimum that needs fewer changes.
    """
    raise NotImplementedError


# The rest is given. Read it, and leave it as it is: the ranges were measured with it.


def last_step(algorithm: str, n: int, seed: int) -> ll.Step:
    """The end of a run of linklearn's own algorithm on H-IFF, with 20,000 evaluations."""
    problem = ll.problem(f"hiff:n={n}")
    *_, last = ll.steps(problem, algorithm=algorithm, seed=seed, max_evaluations=20_000)
    return last


def individuals(step: ll.Step) -> list[Individual]:
    """The population of a step of TEA, in the form that your functions take."""
    return [
        {frozenset((gene.variable, gene.value) for gene in m.genes) for m in member.components}
        for member in step.model.individuals
    ]


def offspring(step: ll.Step, count: int, rng: Generator) -> list[Bits]:
    """New strings that your functions sample from a step's population, with beta = 1."""
    weights = pool(individuals(step), len(step.best_x), 1.0)
    samples = [construct(weights, rng) for _ in range(count)]
    return [tuple(value for _, value in sorted(set[Gene]().union(*i))) for i in samples]


def experiment(seed: int) -> dict[str, float]:
    """How far TEA gets on 32 and 64 bits, and what its last population looks like."""
    rng = Generator(seed)
    seeds = [rng.word() for _ in range(8)]
    results: dict[str, float] = {}
    for n in (32, 64):
        ends = list(map(partial(last_step, "tea", n), seeds))
        best = mean(hiff(tuple(end.best_x.tolist())) for end in ends)
        results[f"{n} bits: best fitness, as % of the optimum"] = 100 * best / hiff((1,) * n)
    populations = [[member.x for member in end.population] for end in ends]
    results["64 bits: fixed bits in the way"] = mean(map(bits_in_the_way, populations))
    samples = [hiff(x) / end.best_fitness for end in ends for x in offspring(end, 5, rng)]
    results["64 bits: fitness of a new sample, as % of the best"] = 100 * mean(samples)
    return results


if __name__ == "__main__":
    print(beside_ranges("tea", experiment(seed=1)))
