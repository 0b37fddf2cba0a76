"""Notices when a function or a constant of the package is replaced, or its module is reloaded."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import getitem
from types import FunctionType
from typing import Any

Definition = tuple[Mapping[str, Any], str, object]
"""A namespace, a name in it, and what that stood for when its module was imported."""

_as_imported: dict[str, list[Definition]] = {}


def remember_definitions() -> None:
    """Take note of each of the package's modules that has been imported since the last call."""
    for name, module in list(sys.modules.items()):
        if name.startswith("linklearn.") and name not in _as_imported:
            _as_imported[name] = list(_definitions(vars(module), name))


def _definitions(namespace: Mapping[str, Any], module: str) -> Iterator[Definition]:
    for name, value in namespace.items():
        if isinstance(value, type) and value.__module__ == module:
            yield namespace, name, value
            yield from _definitions(vars(value), module)
        elif name.isupper() or isinstance(value, property | cached_property) or _is_ours(value):
            yield namespace, name, value


def _is_ours(value: object) -> bool:
    return isinstance(value, FunctionType) and str(value.__module__).startswith("linklearn.")


class Definitions:
    """Those of some modules. To ask about them takes microseconds, so every run does."""

    def __init__(self, modules: Iterable[str]) -> None:
        remember_definitions()
        self._by_module = {module: _as_imported.get(module, []) for module in modules}
        every = [each for definitions in self._by_module.values() for each in definitions]
        self._namespaces, self._names, self._values = map(list, zip(*every, strict=True))

    def replaced(self) -> frozenset[str]:
        """The modules in which one no longer stands for the same thing."""
        try:
            if list(map(getitem, self._namespaces, self._names)) == self._values:
                return frozenset()
        except KeyError:
            pass
        return frozenset(
            module
            for module, definitions in self._by_module.items()
            if any(namespace.get(name) != value for namespace, name, value in definitions)
        )
