"""What the learner reports: an interaction network, built only when somebody looks at it."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from linklearn.core.bits import Individual
from linklearn.core.schema import Schema
from linklearn.problems.interaction_network import Effect, InteractionNetwork
from linklearn.problems.sum_of_terms import Term, by_match

Entries = Sequence[tuple[Iterable[tuple[int, int]], float]]
"""Each effect's positions, with 1 where it differs from the reference, and its weight."""


class LearnedNetwork(InteractionNetwork):
    """An `InteractionNetwork` that predicts the user's function, in the user's sign."""

    def __init__(self, reference: Individual, sign: float, entries: Callable[[], Entries]) -> None:
        self.n = len(reference.x)
        self._reference, self._sign, self._entries = reference, sign, entries

    @cached_property
    def effects(self) -> tuple[Effect, ...]:  # type: ignore[override]
        """The constant, then the others from the smallest to the largest."""
        x, constant = self._reference
        effects = [Effect(Schema(), self._sign * constant)] if 0 < abs(constant) < math.inf else []
        for flips, weight in self._entries():
            effects.append(
                Effect(Schema.of((i, x[i] ^ flip) for i, flip in flips), self._sign * weight)
            )
        return tuple(sorted(effects, key=lambda effect: (len(effect.alleles), effect)))

    @cached_property
    def scale(self) -> float:  # type: ignore[override]
        """The power of two that fills 60 bits. It is below 1 for huge weights."""
        _, exponent = math.frexp(math.fsum(abs(weight) / 2 for _, weight in self.effects))
        return math.ldexp(1, min(59 - exponent, 1000))

    @cached_property
    def terms(self) -> tuple[Term, ...]:  # type: ignore[override]
        return tuple(by_match(dict(e.alleles), round(e.weight * self.scale)) for e in self.effects)

    def __reduce__(self) -> tuple[Any, ...]:
        return LearnedNetwork, (self._reference, self._sign, partial(list, self._entries()))

    def __repr__(self) -> str:
        return f"<LearnedNetwork of {len(self.effects):,} effects on {self.n:,} bits>"
