"""Twins of the kernels in `algorithms.distributions.marginal_product`."""

from typing import Self

from linklearn.algorithms.distributions.marginal_product import (
    LARGEST_GROUP,
    Marginal,
    MarginalProductModel,
)
from linklearn.core.bits import Population, as_bits, as_text
from linklearn.core.logarithm import log2
from linklearn.core.run import Run
from linklearn.native._c import lib
from linklearn.native.calls import call, k_log_k, new_population
from linklearn.native.packed import PackedLists, members, require, require_below
from linklearn.native.twins import twin


class PackedMarginals(PackedLists[Marginal]):
    """Each list holds a group's size, its variables, and then each setting and its count."""

    attribute = "marginals"

    def decode(self, numbers: list[int]) -> Marginal:
        size, *rest = numbers
        settings = [as_bits(f"{code:0{size}b}") for code in rest[size::2]]
        return Marginal(tuple(rest[:size]), dict(zip(settings, rest[size + 1 :: 2], strict=True)))

    @classmethod
    def pack(cls, n: int, value: MarginalProductModel) -> Self:
        lists = []
        for marginal in value.marginals:
            variables, counts = marginal.variables, marginal.counts
            require_below(variables, n)
            require(len(variables) <= LARGEST_GROUP and sum(counts.values()) == value.size > 0)
            table = [number for x in counts for number in (int(as_text(x), 2), counts[x])]
            lists.append([len(variables), *variables, *table])
        return cls.from_lists(n, lists)


@twin
def learn_marginal_product(run: Run, population: Population) -> MarginalProductModel:
    packed, size = members(run, population), len(population)
    settings_per_variable = max(min(size, 2**k) // k + 1 for k in range(1, LARGEST_GROUP + 1))
    marginals = PackedMarginals(run.n, run.n, 2 * run.n * (1 + settings_per_variable))
    call(run, lib.learn_marginal_product, packed, k_log_k(size), log2(size + 1), marginals)
    return MarginalProductModel._held_by(marginals, n=run.n, size=size)


@twin
def sample_marginal_product(run: Run, model: MarginalProductModel, count: int) -> Population:
    marginals = PackedMarginals.of(run, model)
    return new_population(run, count, lib.sample_marginal_product, marginals, model.size)
