"""The generational genetic algorithm."""

from typing import Literal

from linklearn.algorithms.baselines.crossover import Crossover, cross
from linklearn.algorithms.baselines.mutation import flip_all, mutated_loci, rate_or_default
from linklearn.algorithms.baselines.selection import proportionate_selection, truncation_selection
from linklearn.algorithms.common.population import is_converged, random_population
from linklearn.algorithms.common.selection import tournament_selection
from linklearn.core.bits import Population
from linklearn.core.kernel import kernel
from linklearn.core.parameters import Count, PopulationSize, Probability
from linklearn.core.run import Generations, Run, State


def ga(
    run: Run,
    *,
    population_size: PopulationSize,
    selection: Literal["tournament", "proportionate", "truncation"] = "tournament",
    tournament_size: Count = 2,
    truncation: Probability = 0.5,
    crossover: Crossover = "uniform",
    crossover_rate: Probability = 1.0,
    mutation_rate: Probability | None = None,
) -> Generations:
    """The generational genetic algorithm (Hammond 2007, sections 2.1 and 5.2.2).

    Args:
        population_size: The number of individuals.
        selection: How parents are chosen.
        tournament_size: The rivals in a tournament.
        truncation: The share of the population that truncation selection keeps.
        crossover: Which bits two parents exchange.
        crossover_rate: The chance that a pair is crossed rather than copied.
        mutation_rate: The chance that a child's bit flips. Left out, it is 1/n.
    """
    rate = rate_or_default(run, mutation_rate)
    count = population_size + population_size % 2  # parents come in pairs
    population = random_population(run, population_size)
    yield State(population)
    while rate > 0 or not is_converged(run, population):
        match selection:
            case "tournament":
                parents = tournament_selection(run, population, count, tournament_size)
            case "proportionate":
                parents = proportionate_selection(run, population, count)
            case "truncation":
                parents = truncation_selection(run, population, count, truncation)
        population = breed(run, parents, population_size, crossover, crossover_rate, rate)
        yield State(population)


@kernel
def breed(
    run: Run,
    parents: Population,
    count: int,
    crossover: Crossover,
    crossover_rate: float,
    mutation_rate: float,
) -> Population:
    """`count` children. Each two parents in turn are crossed, and their children mutated."""
    offspring = Population()
    for i in range(0, count, 2):
        children = parents[i].x, parents[i + 1].x
        if run.rng.uniform() < crossover_rate:
            children = cross(run, *children, crossover)
        for child in children[: count - i]:  # an odd count has no room for the last
            offspring.append(run.individual(flip_all(child, mutated_loci(run, mutation_rate))))
    return offspring
