"""The Extended Compact Genetic Algorithm."""

from linklearn.algorithms.common.population import is_converged, random_population
from linklearn.algorithms.common.selection import tournament_selection
from linklearn.algorithms.distributions.marginal_product import (
    learn_marginal_product,
    sample_marginal_product,
)
from linklearn.core.parameters import Count, PopulationSize
from linklearn.core.run import Generations, Run, State


def ecga(run: Run, *, population_size: PopulationSize, tournament_size: Count = 8) -> Generations:
    """The Extended Compact Genetic Algorithm (Hammond 2007, sections 2.3.2 and 2.4).

    Args:
        population_size: The number of individuals.
        tournament_size: The rivals in a tournament.

    Listing: Hammond 2007, Figure 2.3
        1  Start from the uniform model, whose samples are a random population.
        2  Repeat:
        3      Replace the population with samples of the model.
        4      Learn a new model from the winners of tournaments.
        5  Until all individuals are the same.
    """
    population = random_population(run, population_size)  # 1, 3
    while not is_converged(run, population):  # 2, 5
        winners = tournament_selection(run, population, population_size, tournament_size)
        model = learn_marginal_product(run, winners)  # 4
        yield State(population, model)
        population = sample_marginal_product(run, model, population_size)  # 3
