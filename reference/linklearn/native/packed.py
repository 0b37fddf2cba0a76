"""Values in the C core's own form. Python owns all their memory: arrays, or an arena.

A value that C cannot take is left to the reference, so both backends treat it alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, ClassVar, Generic, Self, TypeVar

from linklearn.core.bits import Bits, Individual, Population, as_bytes
from linklearn.core.kernel import Declined
from linklearn.core.run import Run
from linklearn.core.schema import Schema
from linklearn.native._c import ffi, lib
from linklearn.native.twins import require, require_below

T = TypeVar("T")

uncleared = ffi.new_allocator(should_clear_after_alloc=False)
"""Like `ffi.new`, for memory that C will fill."""


def new_arena() -> Any:
    """Memory that C takes as it goes, and that lasts as long as what this returns."""
    return ffi.gc(ffi.new("Arena *"), lib.free_arena)


def words_for(n: int) -> int:
    """The number of 64-bit words in a string of `n` bits."""
    return (n + 63) // 64


def new_words(n: int, count: int = 1) -> Any:
    """Room for `count` strings of `n` bits, for C to fill."""
    return uncleared("Word[]", (n + 63) // 64 * count)


def pack_bits(x: Sequence[int], n: int) -> Any:
    """A bit string as C words."""
    words = new_words(n)
    lib.pack_bits(as_bytes(x, n), n, words)
    return words


def unpack_bits(words: Any, n: int, row: int = 0) -> Bits:
    """C words as a bit string. They may hold several, one after another."""
    bits = uncleared("uint8_t[]", n)
    lib.unpack_bits(words + row * words_for(n) if row else words, n, bits)
    return tuple(ffi.buffer(bits)[:])


class Packed(ABC, Generic[T]):
    """A list for strings of `n` bits, held in C arrays until a `Lazy` value's owner reads it."""

    attribute: ClassVar[str] = "data"
    """The attribute of the value that it stands for."""

    n: int
    c: Any
    """What a C function takes. It points into arrays that this object keeps alive."""

    @classmethod
    def of(cls, run: Run, value: Any) -> Self:
        """A value in this form, which it may be in already."""
        packed = getattr(value, "_packed", None)
        return packed if type(packed) is cls and packed.n == run.n else cls.pack(run.n, value)

    @classmethod
    def pack(cls, n: int, value: Any) -> Self:
        raise NotImplementedError(f"only C makes a {cls.__name__}")

    @abstractmethod
    def unpack(self) -> list[T]:
        """The plain list."""

    @cached_property
    def items(self) -> list[T]:
        return self.unpack()

    def attributes(self) -> dict[str, Any]:
        return {self.attribute: self.items.copy()}


class PackedPopulation(Packed[Individual]):
    """Room for `size` individuals. C lowers `c.size` if it makes fewer."""

    def __init__(self, n: int, size: int) -> None:
        require(size >= 0)
        self.n = n
        self._arrays = new_words(n, size), uncleared("double[]", size)
        self.c = ffi.new("Population *", (size, *self._arrays))

    @classmethod
    def pack(cls, n: int, value: Population) -> Self:
        packed = cls(n, len(value))
        for i, member in enumerate(value):
            lib.pack_bits(as_bytes(member.x, n), n, packed.c.bits + i * words_for(n))
            packed.c.fitness[i] = member.fitness
        return packed

    def member(self, i: int) -> Individual:
        """One individual, leaving the others packed."""
        return Individual(unpack_bits(self.c.bits, self.n, i), self.c.fitness[i])

    def unpack(self) -> list[Individual]:
        return [self.member(i) for i in range(len(self))]

    def __len__(self) -> int:
        return int(self.c.size)


def members(run: Run, population: Population) -> PackedPopulation:
    """A population that must not be empty, in C's form."""
    packed = PackedPopulation.of(run, population)
    if not packed.c.size:
        raise Declined
    return packed


class PackedLists(Packed[T]):
    """Room for `count` lists of `total` small integers. A subclass says what a list stands for."""

    def __init__(self, n: int, count: int, total: int) -> None:
        self.n = n
        self._arrays = ffi.new("int64_t[]", count + 1), uncleared("int32_t[]", total)
        self.c = ffi.new("Lists *", (count, *self._arrays))

    @abstractmethod
    def decode(self, numbers: list[int]) -> T:
        """The value that one list stands for."""

    @classmethod
    def from_lists(cls, n: int, lists: Sequence[Collection[int]]) -> Self:
        numbers = list(chain.from_iterable(lists))
        packed = cls(n, len(lists), len(numbers))
        packed.c.start[0 : len(lists) + 1] = list(accumulate(map(len, lists), initial=0))
        packed.c.items[0 : len(numbers)] = numbers
        return packed

    def unpack(self) -> list[T]:
        start = ffi.unpack(self.c.start, len(self) + 1)
        numbers = ffi.unpack(self.c.items, start[-1])
        return [self.decode(numbers[start[i] : start[i + 1]]) for i in range(len(self))]

    def __len__(self) -> int:
        return int(self.c.count)


class PackedSchemata(PackedLists[Schema]):
    """Schemata, each a list of 2 * position + value."""

    @classmethod
    def pack(cls, n: int, value: Iterable[Iterable[tuple[int, int]]]) -> Self:
        lists = [[2 * position + bit for position, bit in schema] for schema in value]
        require_below(list(chain.from_iterable(lists)), 2 * n)
        require(all(len({t // 2 for t in each}) == len(each) for each in lists if len(each) > 1))
        return cls.from_lists(n, lists)

    def decode(self, numbers: list[int]) -> Schema:
        return Schema.of(divmod(number, 2) for number in numbers)
