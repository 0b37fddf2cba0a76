"""How many members of a population match a schema, and how fit they are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from linklearn.core.bits import Individual
from linklearn.core.schema import Schema

MAX_ORDER = 16
"""The most fixed bits in a schema whose competitors are listed."""


@dataclass(frozen=True)
class SchemaStatistics:
    """The members that match a schema.

    Attributes:
        count: Their number.
        mean: Their mean fitness, or NaN if there are none.
        sd: The standard deviation of their fitness (dividing by `count`), or NaN.
    """

    count: int
    mean: float
    sd: float


def of_schema(population: Sequence[Individual], n: int, schema: str) -> SchemaStatistics:
    """The statistics of a schema such as `"1*0"`, which is filled up to `n` bits with `*`."""
    fixed = _checked(schema, n)
    return _summarise([fitness for x, fitness in population if fixed.matches(x)])


def of_competitors(
    population: Sequence[Individual], n: int, schema: str
) -> dict[str, SchemaStatistics]:
    """The statistics of each other schema that fixes the same loci."""
    fixed = dict(_checked(schema, n))
    if len(fixed) > MAX_ORDER:
        raise ValueError(f"a schema of {len(fixed)} fixed bits is past the limit of {MAX_ORDER}")
    values: dict[tuple[int, ...], list[float]] = {b: [] for b in product((0, 1), repeat=len(fixed))}
    for x, fitness in population:
        values[tuple(x[i] for i in fixed)].append(fitness)
    del values[tuple(fixed.values())]
    template = "".join("{}" if i in fixed else "*" for i in range(len(schema)))
    return {template.format(*bits): _summarise(each) for bits, each in values.items()}


def _checked(schema: str, n: int) -> Schema:
    if not isinstance(schema, str) or set(schema) - set("01*"):
        raise ValueError(f"a schema is text made of 0, 1 and *, got {schema!r}")
    if len(schema) > n:
        raise ValueError(f"the schema has {len(schema)} symbols, but strings have {n} bits")
    return Schema.parse(schema)


def _summarise(values: list[float]) -> SchemaStatistics:
    if not values:
        return SchemaStatistics(0, math.nan, math.nan)
    mean = sum(values) / len(values)
    variance = sum((value - mean) * (value - mean) for value in values) / len(values)
    return SchemaStatistics(len(values), mean, math.sqrt(variance))
