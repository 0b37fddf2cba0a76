"""Selection."""

from collections.abc import Sequence

from linklearn.core.bits import Bits, Individual, Population
from linklearn.core.kernel import kernel
from linklearn.core.run import Run


@kernel
def tournament_selection(
    run: Run, population: Sequence[Individual], count: int, size: int
) -> Population:
    """The winners of `count` tournaments of `size`, without replacement.

    The population is shuffled and dealt into tournaments, and shuffled again when too few are
    left. Of equally fit rivals, the first dealt wins.
    """
    size = min(size, len(population))
    winners: list[Individual] = []
    waiting: list[Individual] = []
    while len(winners) < count:
        if len(waiting) < size:
            waiting = run.rng.shuffled(population)
        winners.append(max(waiting[:size], key=lambda member: member.fitness))
        del waiting[:size]
    return Population(winners)


@kernel
def best_of_union(run: Run, parents: Population, offspring: Population, count: int) -> Population:
    """Truncation selection on a set union: the `count` fittest different strings.

    Ties keep their order, parents first.
    """
    union: dict[Bits, Individual] = {}
    for member in [*parents, *offspring]:
        union.setdefault(member.x, member)
    return Population(sorted(union.values(), key=lambda member: -member.fitness)[:count])
