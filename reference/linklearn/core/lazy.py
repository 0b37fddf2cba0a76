"""Values that a twin may keep in its own form until somebody reads them."""

from collections import UserList
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self, TypeVar

T = TypeVar("T")


class Lazy:
    """Once an attribute has been read, the value is exactly what the reference would have made.

    Until then it goes from twin to twin at no cost.
    """

    _packed: Any = None

    @classmethod
    def _held_by(cls, packed: Any, **known: Any) -> Self:
        """A value with the `known` attributes. `packed.attributes()` gives the others."""
        value = object.__new__(cls)
        known["_packed"] = packed
        object.__setattr__(value, "__dict__", known)
        return value

    def __getstate__(self) -> dict[str, Any]:
        if (packed := self._packed) is not None:
            vars(self).update(packed.attributes())
            vars(self).pop("_packed", None)  # the reader may change what they were given
        return vars(self)

    if not TYPE_CHECKING:  # or the type checker would accept any attribute

        def __getattr__(self, name):
            if not name.startswith("_"):
                self.__getstate__()
            return object.__getattribute__(self, name)


class LazyList(Lazy, UserList[T]):
    """A list in all but name. To count it or go through it changes nothing, so it stays packed."""

    def __len__(self) -> int:
        return len(self.data if self._packed is None else self._packed)

    def __iter__(self) -> Iterator[T]:
        return iter(self.data if self._packed is None else self._packed.items)

    def __copy__(self) -> Self:
        return self.copy()
