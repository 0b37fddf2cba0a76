"""The source and the data that a fitness, an algorithm or an option comes from."""

import ast
import hashlib
import io
import linecache
import os
import pickle
import random
import sys
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from linklearn.lab.execution.python_files import (
    functions_at,
    imported_files,
    is_installed,
    names_in,
    needed_by,
    parsed,
)
from linklearn.problems.sum_of_terms import Term

Named = Iterator[tuple[str, Any]]

_WRAPPERS = MethodType, partial, property, cached_property, staticmethod, classmethod
_WRAPPED = "__func__", "__self__", "func", "args", "keywords", "fget"
_GENERATORS = random.Random, np.random.Generator, np.random.RandomState

_parsed = lru_cache(maxsize=32)(parsed)


def digest(value: object) -> str:
    """Of a value whose `repr` is the same in every process."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class Origin:
    """What one object is made from, as it is now.

    Attributes:
        source: The user's definitions that it needs, and the whole of each file that they import.
        files: The files that this came from.
        modules: The modules of linklearn that it uses.
        data: A digest of each value that this source names, and of each file that it names.
    """

    def __init__(self, root: object) -> None:
        self._root = root
        self.source: set[str] = set()
        self.files: set[Path] = set()
        self.modules: set[str] = set()
        self.data: dict[str, str] = {}
        seen: dict[int, object] = {}  # holding an object keeps its id unique
        pending = deque([("", root)])
        while pending:
            name, value = pending.popleft()
            is_settled = _is_data(value) and self._note(name, value)
            if id(value) not in seen:
                seen[id(value)] = value
                parts = self._code_in(value) if is_settled else self._parts(value)
                pending += ((f"{name}.{part}", each) for part, each in parts)

    @cached_property
    def constants(self) -> dict[str, str]:
        """The data that the runs so far left alone, unlike a counter, a cache or a work array."""
        now = Origin(self._root).data if self.data else {}
        return {name: value for name, value in self.data.items() if now.get(name) == value}

    def _note(self, name: str, value: object) -> bool:
        """Keep a digest of some data. False if it cannot be pickled, though its parts may be."""
        self._note_file(name, value)
        # The user's own object is noted by its attributes, so that a counter hides no weight.
        is_split = not _is_installed(type(value)) and not isinstance(value, Collection)
        pieces = (_attributes(value) if is_split else {}) or {"": value}
        try:
            for part, piece in pieces.items():
                with suppress(RecursionError):  # too deep to pickle, so behaviour judges it
                    if _is_data(piece):
                        self.data[f"{name}.{part}".rstrip(".")] = _hashed(piece)
        except Exception:
            return False
        return True

    def _note_file(self, name: str, path: object) -> None:
        """A file that the code names may be read during a run, where no replay need touch it."""
        if isinstance(path, str | PurePath) and os.path.isfile(path):
            with suppress(OSError), open(path, "rb") as file:
                self.data[f"{name} (file)"] = hashlib.file_digest(file, "sha256").hexdigest()

    def _code_in(self, data: object) -> Named:
        """A pickle has only the names of the functions and classes in it."""
        if not _is_installed(type(data)):
            yield "__class__", type(data)
        yield from ((name, each) for name, each in _members(data) if callable(each))

    def _parts(self, value: Any) -> Named:
        if isinstance(value, FunctionType | type) and _is_installed(value):
            yield from self._parts_of_installed(value)
        elif isinstance(value, FunctionType):
            yield from self._parts_of_function(value)
        elif isinstance(value, type):
            yield from ((base.__name__, base) for base in value.__bases__)
            yield from ((k, v) for k, v in vars(value).items() if k[:2] != "__" or callable(v))
        elif isinstance(value, _WRAPPERS):
            yield from ((name, getattr(value, name)) for name in _WRAPPED if hasattr(value, name))
        elif not isinstance(value, (ModuleType, *_GENERATORS)):
            if not (_is_data(value) and _is_installed(type(value))):
                yield "__class__", type(value)
            yield from _members(value)

    def _parts_of_installed(self, definition: FunctionType | type) -> Named:
        module, file = definition.__module__ or "", Path(_file_of(definition))
        self.source.add(definition.__qualname__)
        if module.startswith("linklearn."):
            self.modules.add(module)
        elif file.suffix == ".py" and file.is_file():
            self.source.add(digest(file.read_bytes()))
        if not module.startswith("linklearn.") or "<locals>" in definition.__qualname__:
            yield from _enclosed(definition)  # a library's decorator holds the user's function

    def _parts_of_function(self, function: FunctionType) -> Named:
        code = function.__code__
        yield from _enclosed(function)
        yield from vars(function).items()
        yield "__defaults__", function.__defaults__
        yield "__kwdefaults__", function.__kwdefaults__
        linecache.checkcache(code.co_filename)
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        itself = functions_at(_parsed(text), code.co_firstlineno)
        needed = needed_by(itself, _parsed(text))
        files = imported_files(needed, Path(code.co_filename))
        self.source.update(map(ast.dump, [*needed, *files.values()]))
        self.source.add(_compiled(code))
        for node in (node for each in needed for node in ast.walk(each)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._note_file(node.value, node.value)
                self._note_file(f"beside {node.value}", Path(code.co_filename).parent / node.value)
        self.files.update(filter(os.path.isfile, [Path(code.co_filename), *files]))
        names = names_in(itself) if text else sorted(code.co_names)
        yield from _look_up(names, function.__globals__)


def _hashed(data: object) -> str:
    if isinstance(data, tuple) and data and isinstance(data[0], Term):
        # joblib sorts sets and dicts. An instance's terms have none, and C pickles them far faster.
        pickler = pickle.Pickler(content := io.BytesIO(), protocol=5)
        pickler.fast = True  # equal terms then give equal bytes, whichever objects they share
        pickler.dump(data)
        return hashlib.sha256(content.getvalue()).hexdigest()
    import joblib

    return str(joblib.hash(data))


def _file_of(definition: FunctionType | type) -> str:
    if isinstance(definition, FunctionType):
        return definition.__code__.co_filename
    return getattr(sys.modules.get(definition.__module__), "__file__", None) or "<unknown>"


def _is_installed(definition: FunctionType | type) -> bool:
    file, is_built_in = _file_of(definition), definition.__module__ in sys.builtin_module_names
    return is_built_in or file.startswith("<frozen") or is_installed(file)


def _enclosed(definition: FunctionType | type) -> Named:
    if isinstance(definition, FunctionType) and definition.__closure__:
        for name, cell in zip(definition.__code__.co_freevars, definition.__closure__, strict=True):
            with suppress(ValueError):  # a cell may be empty
                yield name, cell.cell_contents


def _members(value: object) -> Named:
    if isinstance(value, list | tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        yield from ((str(place), each) for place, each in enumerate(items))
    yield from _attributes(value).items()


def _compiled(code: CodeType) -> str:
    """What really runs. Its text may be missing, edited since, or on a line with another's."""

    def shown(constant: object) -> object:
        if isinstance(constant, frozenset):
            return sorted(map(repr, constant))
        return _compiled(constant) if isinstance(constant, CodeType) else constant

    return repr((code.co_code, code.co_names, list(map(shown, code.co_consts))))


def _look_up(names: list[str], space: Mapping[str, Any], inside: tuple[object, ...] = ()) -> Named:
    """What the names stand for in a namespace, and in the user's modules that it holds."""
    for name in filter(space.__contains__, names):
        value = space[name]
        if not isinstance(value, ModuleType):
            yield name, value
            continue
        file, folders = vars(value).get("__file__"), vars(value).get("__path__", ())
        if value not in inside and not all(map(is_installed, [file] if file else folders)):
            members = _look_up(names, vars(value), (*inside, value))
            yield from ((f"{name}.{member}", each) for member, each in members)


def _attributes(value: object) -> Mapping[str, Any]:
    return getattr(value, "__dict__", {})


def _is_data(value: object) -> bool:
    """Code is not data, and nor is a generator. An object that is called is taken apart."""
    if isinstance(value, (FunctionType, ModuleType, type, *_WRAPPERS, *_GENERATORS)):
        return False
    return not (callable(value) and _attributes(value))
