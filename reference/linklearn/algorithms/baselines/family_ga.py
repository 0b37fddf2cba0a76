"""The genetic algorithm with family competition, as courses use it to study linkage."""

from dataclasses import dataclass
from typing import NamedTuple

from linklearn.algorithms.baselines.crossover import Crossover, cross
from linklearn.algorithms.common.population import random_population
from linklearn.core.bits import Individual, Population
from linklearn.core.kernel import kernel
from linklearn.core.parameters import Count, PopulationSize
from linklearn.core.run import Generations, Run, State


class Tally(NamedTuple):
    """What a generation's families decided: the counts in a `Census`."""

    improvements: int = 0
    selection_errors: int = 0
    correct_decisions: int = 0


@dataclass(frozen=True)
class Census:
    """A population, and the decisions of the families that made it.

    Attributes:
        share_of_ones: The share of all its bits that are 1.
        improvements: The families in which a child was fitter than both parents.
        selection_errors: The loci at which two parents differed and both survivors have a 0.
        correct_decisions: The loci at which two parents differed and both survivors have a 1.
    """

    share_of_ones: float
    improvements: int
    selection_errors: int
    correct_decisions: int


def family_ga(
    run: Run,
    *,
    population_size: PopulationSize,
    crossover: Crossover = "uniform",
    patience: Count = 10,
) -> Generations:
    """A GA without mutation, in which two children compete with their own two parents.

    Args:
        population_size: The number of individuals.
        crossover: Which bits two parents exchange.
        patience: Give up after this many generations in a row in which no child is fitter than
            both of its parents.
    """
    population = random_population(run, population_size)
    yield State(population, Census(share_of_ones(run, population), *Tally()))
    stalled = 0
    while stalled < patience and population_size > 1:
        population, tally = family_competitions(run, population, crossover)
        yield State(population, Census(share_of_ones(run, population), *tally))
        stalled = 0 if tally.improvements else stalled + 1


@kernel
def family_competitions(
    run: Run, population: Population, crossover: Crossover
) -> tuple[Population, Tally]:
    """Shuffle, pair, cross, and keep the best two of each family of four."""
    members = run.rng.shuffled(population)
    tallies = [Tally()]
    for i in range(0, len(members) - 1, 2):  # the last of an odd number sits out
        parents = members[i : i + 2]
        children = [run.individual(x) for x in cross(run, parents[0].x, parents[1].x, crossover)]
        family = children + parents  # the sort is stable, so children win ties
        members[i : i + 2] = survivors = sorted(family, key=lambda member: -member.fitness)[:2]
        tallies.append(tally_family(parents, survivors))
    return Population(members), Tally(*map(sum, zip(*tallies, strict=True)))


def tally_family(parents: list[Individual], survivors: list[Individual]) -> Tally:
    """What one family decided. Nothing is decided at a locus where the parents agree."""
    mother, father = parents
    first, second = survivors
    ones = [first.x[i] + second.x[i] for i in range(len(mother.x)) if mother.x[i] != father.x[i]]
    return Tally(
        improvements=int(first.fitness > max(mother.fitness, father.fitness)),
        selection_errors=ones.count(0),
        correct_decisions=ones.count(2),
    )


@kernel
def share_of_ones(run: Run, population: Population) -> float:
    """The share of all the population's bits that are 1."""
    return sum(sum(member.x) for member in population) / (len(population) * run.n)
