"""LNGA, MLNGA and LTNGA: LTGA's search, over other families of subsets."""

from collections.abc import Callable
from typing import Annotated

from linklearn.algorithms.common.climbing import Climb
from linklearn.algorithms.optimal_mixing.family import Family
from linklearn.algorithms.optimal_mixing.filtering import tree_and_neighbours
from linklearn.algorithms.optimal_mixing.linkage_tree import tree_memory
from linklearn.algorithms.optimal_mixing.ltga import gomea_fi
from linklearn.algorithms.optimal_mixing.neighbours import (
    critical_information,
    linkage_neighbours,
    multiscale_neighbours,
    neighbours_memory,
)
from linklearn.core.bits import Population
from linklearn.core.limits import needs_memory
from linklearn.core.parameters import Between, Count, PopulationSize
from linklearn.core.run import Algorithm, Generations, Run


def mixing_over(
    name: str,
    learn: Callable[[Run, Population, int], Family],
    title: str,
    memory: Callable[[int, int], int] = neighbours_memory,
) -> Algorithm:
    """The algorithm that mixes over the family that `learn` gives."""

    @needs_memory(memory)
    def algorithm(
        run: Run,
        *,
        population_size: PopulationSize,
        threshold: Annotated[float, Between(0, 10**9)] | None = None,
        climb: Climb = "none",
        patience: Count = 16,
    ) -> Generations:
        """The {} GA (Burger 2015, section 2.2).

        Args:
            population_size: The number of individuals.
            threshold: The G statistic above which two variables are linked. Left out, it is 2 ln n.
            climb: The hill climber for the first population.
            patience: Give up after this many generations without a new best.
        """

        def build_fos(run: Run, selected: Population) -> Family:
            return learn(run, selected, critical_information(run.n, threshold))

        yield from gomea_fi(run, build_fos, population_size, climb, patience)

    algorithm.__name__ = algorithm.__qualname__ = name
    algorithm.__doc__ = (algorithm.__doc__ or "").format(title)
    return algorithm


lnga = mixing_over("lnga", linkage_neighbours, "Linkage Neighbours")
mlnga = mixing_over("mlnga", multiscale_neighbours, "Multi-scale Linkage Neighbours")
ltnga = mixing_over(
    "ltnga",
    tree_and_neighbours,
    "Linkage Trees and Neighbours",
    lambda n, size: tree_memory(n, size) + neighbours_memory(n, size),
)
