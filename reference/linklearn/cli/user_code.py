"""Turns the command line's PROBLEM and `--algorithm` into functions, loading users' files."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path
from types import ModuleType
from typing import Any

from linklearn.core.parameters import parameters_of, unknown
from linklearn.core.run import Algorithm
from linklearn.evaluation.objective import Fitness
from linklearn.problems import PROBLEMS, load, parse_spec

_PACKAGE = Path(__file__).parents[1]


def fitness_from(text: str, format: str | None = None, n: int | None = None) -> Fitness:
    """The fitness that PROBLEM names: a spec, an instance file or `file.py:function`.

    `n` sizes a spec that gives no size of its own.
    """
    if format is None and names_a_file(text):
        return function_from(text)
    if format is not None or not is_a_spec(text):
        return load(text, format)
    name, _, settings = text.partition(":")
    if name.strip().lower() not in PROBLEMS and os.path.isfile(f"{name}.py"):
        raise ValueError(f"name the file with its suffix, as in {name}.py:{settings or 'fitness'}")
    kind, arguments = parse_spec(text)
    if n and "n" in parameters_of(kind):
        arguments.setdefault("n", n)
    return kind(**arguments)


def is_a_spec(text: str) -> bool:
    """Whether the text is a spec, perhaps a misspelt one, and not the path of an instance."""
    name = text.partition(":")[0].strip()
    looks_like_a_path = os.path.exists(text) or any(mark in name for mark in "./\\")
    return name.lower() in PROBLEMS or not looks_like_a_path


def algorithm_from(text: str) -> str | Algorithm:
    """A registered name as it is, or the function in `file.py:function`."""
    return function_from(text) if names_a_file(text) else text


def split_settings(text: str) -> tuple[str, str]:
    """The algorithm and the settings in `algorithm:name=value,...`, where these are optional."""
    name, _, settings = text.rpartition(":")
    return (name, settings) if name and "=" in settings else (text, "")


def refuse_to_overwrite(out: str | Path, sources: Iterable[str]) -> None:
    """Refuse an output that is the file behind PROBLEM or `--algorithm`."""
    for text in sources:
        for source in map(os.path.expanduser, accumulate(text.split(":"), "{}:{}".format)):
            if os.path.exists(source) and os.path.exists(out) and os.path.samefile(source, out):
                raise ValueError(f"the output would overwrite {source}, which the run reads")


def names_a_file(text: str) -> bool:
    """Whether the text points into a Python file."""
    return any(part.lower().endswith(".py") for part in (text, text.rpartition(":")[0]))


def function_from(text: str) -> Callable[..., Any]:
    """Run a user's file, as an import would, and take one function from it."""
    file, _, name = text.rpartition(":")
    if not file.lower().endswith(".py"):
        raise ValueError(f"name a function in the file, as in {text}:fitness")
    path = Path(file).expanduser()
    if not path.is_file():
        raise ValueError(f"there is no file {file}")
    module = ModuleType(f"linklearn_user_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.insert(0, str(path.resolve().parent))  # it may import its neighbours
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        raise ValueError(f"cannot load {file}: {describe(error)}") from error
    functions: dict[str, Callable[..., Any]] = dict(inspect.getmembers(module, callable))
    if name not in functions:
        raise ValueError(f"{file}: {unknown('function', name, functions)}")
    return functions[name]


def describe(error: BaseException) -> str:
    """An exception in one line, with the line of the user's code that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    where = f" ({theirs[0].filename}, line {theirs[0].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{where}"
