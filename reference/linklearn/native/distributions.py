"""Twins of the univariate kernels in `algorithms.distributions`."""

from typing import Any, Self

from linklearn.algorithms.distributions.probability_vector import ProbabilityVector, even_odds
from linklearn.core.bits import Population
from linklearn.core.run import Generations, Run, State
from linklearn.native._c import ffi, lib
from linklearn.native.calls import CFunction, call, new_population
from linklearn.native.packed import Packed, PackedPopulation, members, require, uncleared
from linklearn.native.twins import twin


class PackedVector(Packed[float]):
    """Room for the probabilities of `n` loci."""

    attribute = "probabilities"

    def __init__(self, n: int) -> None:
        self.n, self.c = n, uncleared("double[]", n)

    @classmethod
    def pack(cls, n: int, value: ProbabilityVector) -> Self:
        require(len(value) == n)
        packed = cls(n)
        packed.c[0:n] = list(value)
        return packed

    def unpack(self) -> list[float]:
        return list(ffi.unpack(self.c, self.n))


def new_vector(run: Run, function: CFunction, *arguments: Any) -> ProbabilityVector:
    """The vector that a C function writes into its last argument."""
    probabilities = PackedVector(run.n)
    call(run, function, *arguments, probabilities)
    return ProbabilityVector._held_by(probabilities)


@twin
def sample_vector(run: Run, vector: ProbabilityVector, size: int) -> Population:
    return new_population(run, size, lib.sample_vector, PackedVector.of(run, vector))


@twin
def allele_frequencies(run: Run, population: Population) -> ProbabilityVector:
    return new_vector(run, lib.allele_frequencies, members(run, population))


@twin
def is_certain(run: Run, vector: ProbabilityVector) -> bool:
    return bool(call(run, lib.is_certain, PackedVector.of(run, vector)))


@twin
def fitness_weighted_frequencies(run: Run, population: Population) -> ProbabilityVector:
    return new_vector(run, lib.fitness_weighted_frequencies, members(run, population))


@twin
def shift_vector(
    run: Run, vector: ProbabilityVector, goal: ProbabilityVector, share: float
) -> ProbabilityVector:
    start, end = PackedVector.of(run, vector), PackedVector.of(run, goal)
    return new_vector(run, lib.shift_vector, start, end, share)


@twin
def mutate_vector(
    run: Run, vector: ProbabilityVector, rate: float, step: float
) -> ProbabilityVector:
    require(0 <= rate <= 1)
    return new_vector(run, lib.mutate_vector, PackedVector.of(run, vector), rate, step)


@twin
def cga(run: Run, population_size: int, steps_per_generation: int) -> Generations:
    p = PackedVector.of(run, even_odds(run.n))
    while not call(run, lib.is_certain, p):
        pair = PackedPopulation(run.n, 2)
        vector = new_vector(run, lib.cga_steps, p, population_size, steps_per_generation, pair)
        p = PackedVector.of(run, vector)
        yield State(Population._held_by(pair), vector)
