"""TEA's model in the C core's form, where a component is a number."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from linklearn.algorithms.transitional.model import TeaModel
from linklearn.algorithms.transitional.pool import Weights
from linklearn.algorithms.transitional.structures import Component, Gene, Module, in_order
from linklearn.core.bits import Population
from linklearn.native._c import ffi
from linklearn.native.packed import PackedLists, PackedPopulation, uncleared


class PackedGenotypes(PackedLists[list[int]]):
    """The numbers of each member's components."""

    def decode(self, numbers: list[int]) -> list[int]:
        return numbers


class PackedTea:
    """Room for `size` members, and for so many genes and modules."""

    def __init__(self, n: int, size: int, components: int, beta: Fraction) -> None:
        self.n, self.beta = n, beta
        self.members, self.genotypes = PackedPopulation(n, size), PackedGenotypes(n, size, size * n)
        self._arrays = uncleared("TeaComponent[]", components), uncleared("int32_t[]", components)
        fields = self.members.c, self.genotypes.c, components, 0, *self._arrays
        self.c = ffi.new("TeaModel *", (*fields, beta.as_integer_ratio()))

    def model(self) -> TeaModel:
        population = Population._held_by(self.members)
        return TeaModel._held_by(self, population=population, beta=self.beta)

    def attributes(self) -> dict[str, Any]:
        numbers = [*range(2 * self.n), *self.c.modules[0 : self.c.module_count]]
        return {
            "genotypes": [frozenset(map(self._component, each)) for each in self.genotypes.items],
            "frequencies": [(self._component(m), self.c.components[m].frequency) for m in numbers],
        }

    @cached_property
    def _made(self) -> dict[int, Component]:
        return {m: Gene(m // 2, m % 2) for m in range(2 * self.n)}

    def _component(self, m: int) -> Component:
        if m not in self._made:
            row = self.c.components[m]
            self._made[m] = Module(frozenset(map(self._component, (row.left, row.right))))
        return self._made[m]


def primed_pool(n: int, known: Weights, beta: Fraction) -> tuple[PackedTea, list[int]]:
    """A pool with the `known` components and no members, and the weight of each component."""
    rows, weights = [(0, 0, 0)] * (2 * n), [0] * (2 * n)
    numbers: dict[Module, int] = {}

    def number(m: Component) -> int:
        if isinstance(m, Gene):
            return 2 * m.variable + m.value
        if m not in numbers:
            left, right = map(number, in_order(m.parts))
            numbers[m] = len(rows)
            rows.append((left, right, 0))
            weights.append(0)
        return numbers[m]

    for m, weight in known.items():
        weights[number(m)] += weight
    modules = [numbers[m] for m in known if isinstance(m, Module)]
    pool = PackedTea(n, 0, len(rows), beta)
    pool.c.components[0 : len(rows)], pool.c.modules[0 : len(modules)] = rows, modules
    pool.c.module_count = len(modules)
    return pool, weights
