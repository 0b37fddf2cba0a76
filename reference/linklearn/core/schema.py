"""A partial solution. Burger calls it a schema or a unit, and Hammond a module or a pattern."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from linklearn.core.bits import Bits


class Terminal(NamedTuple):
    """An allele: a value at a position."""

    position: int
    value: int

    def __repr__(self) -> str:
        return f"<{self.position}|{self.value}>"


class Schema(tuple[Terminal, ...]):
    """Values for some of the positions, in order of position."""

    @classmethod
    def of(cls, values: Iterable[tuple[int, int]]) -> Self:
        """The schema of these (position, value) pairs."""
        return cls(map(Terminal._make, sorted(values)))

    @classmethod
    def parse(cls, pattern: str) -> Self:
        """The schema of text such as `1*0`. Any character but 0 and 1 leaves its position free."""
        return cls.of((i, int(symbol)) for i, symbol in enumerate(pattern) if symbol in "01")

    def pattern(self, n: int, free: str = "*") -> str:
        """The schema as text of `n` characters."""
        values = dict(self)
        return "".join(str(values.get(position, free)) for position in range(n))

    @cached_property
    def positions(self) -> frozenset[int]:
        """The positions that have a value."""
        return frozenset(position for position, _ in self)

    def matches(self, x: Bits) -> bool:
        """Whether a string has all these values."""
        return all(x[position] == value for position, value in self)

    def intersects(self, other: "Schema") -> bool:
        """Whether both give a value to some position, even the same value."""
        return not self.positions.isdisjoint(other.positions)


class AllTerminals(Sequence[Schema]):
    """Both values at each of `n` positions: the schemata that every search starts from."""

    def __init__(self, n: int) -> None:
        self._numbers = range(2 * n)

    def __getitem__(self, index: Any) -> Any:
        return Schema.of([divmod(self._numbers[index], 2)])

    def __len__(self) -> int:
        return len(self._numbers)


def expand_into(x: Bits, values: Iterable[tuple[int, int]]) -> Bits:
    """`x` with a schema's values in place of its own. Hammond says that they are superimposed."""
    expanded = list(x)
    for position, value in values:
        expanded[position] = value
    return tuple(expanded)
