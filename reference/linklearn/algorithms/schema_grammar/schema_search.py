"""Schema Search, and the number of steps that SG and SG v1.1 give it."""

from linklearn.algorithms.schema_grammar.units import Units
from linklearn.core.bits import Individual
from linklearn.core.kernel import kernel
from linklearn.core.run import Run
from linklearn.core.schema import expand_into


@kernel
def schema_search(run: Run, p: Individual, units: Units) -> Individual:  # 1
    """Algorithm 3: try every unit once, and keep each strict improvement.

    Listing: Burger 2015, Algorithm 3
        1  Start from the given string p.
        2  For each unit, in random order:
        3      The candidate is p with the unit expanded into it.
        4      If it is fitter than p, whose fitness is remembered here:
        5          It becomes p.
    """
    for unit in run.rng.random_order(units):  # 2
        candidate = expand_into(p.x, unit)  # 3
        if (fitness := run.evaluate(candidate)) > p.fitness:  # 4
            p = Individual(candidate, fitness)  # 5
    return p


def default_steps(n: int) -> int:
    """m = 2n - 2, the number of masks in a linkage tree (chapter 4)."""
    return max(2 * n - 2, 1)
