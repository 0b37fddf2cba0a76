"""The interaction network: any function as a sum of effects (Hammond 2007, eq. 5.3 and 5.4)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from linklearn.core.parameters import Length, Seed, parameter
from linklearn.core.schema import Schema
from linklearn.problems.base import common_scale, exact, positions
from linklearn.problems.sum_of_terms import SumOfTerms, by_match

Pattern = str | Mapping[int, int]


class Effect(NamedTuple):
    """Adds `weight` to every string that has all of `alleles`, as (position, value) pairs."""

    alleles: Schema
    weight: float

    def pattern(self, n: int) -> str:
        """The alleles in the form `00*11*`."""
        return self.alleles.pattern(n)


class InteractionNetwork(SumOfTerms):
    """The sum of the weights of the patterns that a string matches.

    `InteractionNetwork({"00*11*": 20, "1*****": 1})` has two effects on six bits.

    Args:
        effects: Patterns with their weights, as a mapping or as pairs. A pattern is text of
            0, 1 and *, or a mapping from positions to values.
        n: The number of bits. The default is the length of the text patterns.
        optimum: The highest fitness, if you know it.
        shuffle: A seed that scatters the variables.
    """

    def __init__(
        self,
        effects: Mapping[str, float] | Iterable[tuple[Pattern, float]],
        n: int | None = None,
        optimum: float | None = None,
        shuffle: int | None = None,
    ) -> None:
        pairs = list(effects.items() if isinstance(effects, Mapping) else effects)
        lengths = [len(_squeeze(pattern)) for pattern, _ in pairs if isinstance(pattern, str)]
        if n is None and not lengths:
            raise ValueError("give n, or at least one pattern as text")
        n = int(parameter("n", Length).check(lengths[0] if n is None else n))
        place = positions(n, parameter("shuffle", Seed | None).check(shuffle))
        self.effects = tuple(
            Effect(Schema.of((place[i], bit) for i, bit in _alleles(pattern, n)), weight)
            for pattern, weight in pairs
        )
        weights = [_weight(pattern, weight) for pattern, weight in pairs]
        scale = common_scale(weights, sum(map(abs, weights), Fraction()))
        terms = [
            by_match(dict(effect.alleles), round(weight * scale))
            for effect, weight in zip(self.effects, weights, strict=True)
        ]
        super().__init__(n, terms, scale)
        self.optimum = parameter("optimum", float | None).check(optimum)

    def as_dict(self) -> dict[str, object]:
        """The size and the effects, as plain data."""
        return {"n": self.n, "effects": [(e.alleles, float(e.weight)) for e in self.effects]}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, InteractionNetwork):
            return NotImplemented
        return (self.n, self.effects) == (other.n, other.effects)

    def __hash__(self) -> int:
        return hash((self.n, len(self.effects)))

    def __str__(self) -> str:
        return "\n".join(f"{e.pattern(self.n)}  {float(e.weight):+.10g}" for e in self.effects)


def _squeeze(pattern: str) -> str:
    return "".join(pattern.split())


def _alleles(pattern: Pattern, n: int) -> Schema:
    if isinstance(pattern, str):
        text = _squeeze(pattern)
        if len(text) != n or set(text) - set("01*#"):
            raise ValueError(f"a pattern is {n} characters of 0, 1 and *, got {pattern!r}")
        return Schema.parse(text)
    if not all(i in range(n) and bit in (0, 1) for i, bit in pattern.items()):
        raise ValueError(f"a pattern maps positions below {n} to 0 or 1, got {pattern!r}")
    return Schema.of((int(i), int(bit)) for i, bit in pattern.items())


def _weight(pattern: Pattern, weight: float) -> Fraction:
    if not isinstance(weight, Real):
        raise TypeError(f"the weight of {pattern!r} must be a number, got {weight!r}")
    return exact(weight)
