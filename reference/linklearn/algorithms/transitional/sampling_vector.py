"""The model of EPBS and PBS: a weight for each allele (Hammond 2007, eq. 5.2 and 5.5)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from linklearn.algorithms.common.population import count_ones
from linklearn.core.bits import Population


class Weighting(NamedTuple):
    """An allele weighs beta plus its count (eq. 5.2), or plus its share if normalised (5.5)."""

    beta: Fraction
    normalised: bool

    def odds(self, ones: int, size: int) -> tuple[int, int]:
        """The weights of alleles 0 and 1, scaled to whole numbers, if `ones` of `size` have 1."""
        p, q = self.beta.as_integer_ratio()
        base = p * size if self.normalised else p
        return (size - ones) * q + base, ones * q + base


@dataclass(frozen=True, repr=False)
class SamplingVector:
    """The search distribution that a population defines."""

    population: Population
    weighting: Weighting

    @property
    def probabilities(self) -> list[float]:
        """The chance of a 1 at each locus."""
        size = len(self.population)
        odds = [self.weighting.odds(ones, size) for ones in count_ones(self.population)]
        return [one / (zero + one) for zero, one in odds]

    def as_dict(self) -> dict[str, Any]:
        return {"population_size": len(self.population), "probabilities": self.probabilities}

    def __repr__(self) -> str:
        chances = " ".join(f"{chance:.2f}" for chance in self.probabilities)
        return f"population of {len(self.population)}, p(1) = {chances}"
