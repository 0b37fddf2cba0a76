"""Twins of the kernels in `algorithms.baselines`."""

from linklearn.algorithms.baselines.crossover import Crossover
from linklearn.algorithms.baselines.family_ga import Tally
from linklearn.algorithms.baselines.rmhc import per_locus_rate
from linklearn.core.bits import Population
from linklearn.core.run import Generations, Run, State
from linklearn.native._c import ffi, lib
from linklearn.native.calls import call, new_population
from linklearn.native.common import random_population
from linklearn.native.packed import PackedPopulation, members
from linklearn.native.twins import require, twin

CROSSOVERS: dict[Crossover, int] = {
    "uniform": lib.UNIFORM_CROSSOVER,
    "one-point": lib.ONE_POINT_CROSSOVER,
    "two-point": lib.TWO_POINT_CROSSOVER,
}


@twin
def rmhc(
    run: Run,
    mutation: str,
    mutation_rate: float | None,
    skip_unchanged: bool,
    steps_per_generation: int,
) -> Generations:
    rate = per_locus_rate(run, mutation, mutation_rate)
    settings = rate is None, rate or 0, skip_unchanged, steps_per_generation
    population = random_population(run, 1)
    while True:
        current = members(run, population)
        yield State(population)
        population = new_population(run, 1, lib.rmhc_steps, current, *settings)


@twin
def proportionate_selection(run: Run, population: Population, count: int) -> Population:
    return new_population(run, count, lib.proportionate_selection, members(run, population))


@twin
def fittest_members(run: Run, population: Population, count: int) -> Population:
    packed = members(run, population)
    return new_population(run, min(count, packed.c.size), lib.fittest_members, packed)


@twin
def uniform_selection(run: Run, population: Population, count: int) -> Population:
    return new_population(run, count, lib.uniform_selection, members(run, population))


@twin
def breed(
    run: Run,
    parents: Population,
    count: int,
    crossover: Crossover,
    crossover_rate: float,
    mutation_rate: float,
) -> Population:
    packed = PackedPopulation.of(run, parents)
    require(packed.c.size >= count + count % 2 and 0 <= mutation_rate <= 1)
    settings = CROSSOVERS[crossover], crossover_rate, mutation_rate
    return new_population(run, count, lib.breed, packed, *settings)


@twin
def family_competitions(
    run: Run, population: Population, crossover: Crossover
) -> tuple[Population, Tally]:
    parents, kind, tally = members(run, population), CROSSOVERS[crossover], ffi.new("FamilyTally *")
    survivors = new_population(run, len(parents), lib.family_competitions, parents, kind, tally)
    return survivors, Tally(tally.improvements, tally.selection_errors, tally.correct_decisions)


@twin
def share_of_ones(run: Run, population: Population) -> float:
    return float(call(run, lib.share_of_ones, members(run, population)))
