"""A student's file, and the words for what is wrong with it."""

import io
import runpy
import textwrap
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from functools import cached_property
from math import isclose
from pathlib import Path
from typing import Any, NamedTuple

from linklearn.backends import new_run
from linklearn.core.bits import Bits, Individual
from linklearn.core.generator import Generator
from linklearn.core.ledger import Budget, Stop
from linklearn.core.run import Run
from linklearn.evaluation.objective import Fitness, Objective


class Mistake(Exception):
    """What is wrong, as the student is to read it."""


class NotWritten(Mistake):
    """A function of the starter has not been filled in."""


class Work:
    """Calls a student's functions, and remembers the last call as the example for a mistake."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.forget()

    def forget(self) -> None:
        """Have no example."""
        self._call: tuple[str, tuple[Any, ...]] | None = None
        self._returned: list[Any] = []
        self._printed = io.StringIO()

    @cached_property
    def names(self) -> dict[str, Any]:
        """What the file defines."""
        with self.running():
            return runpy.run_path(str(self.path), run_name=self.path.stem + "_under_check")

    def __getitem__(self, name: str) -> Any:
        if name not in self.names:
            raise Mistake(f"{self.path.name} no longer defines {name}. Keep the starter's names.")
        return self.names[name]

    def call(self, name: str, *arguments: Any) -> Any:
        """The result of one of the functions, which must leave its arguments as they were."""
        function = self[name]
        self.forget()
        self._call = name, arguments
        given = [deepcopy(a) if isinstance(a, list | set | dict) else a for a in arguments]
        with self.running():
            result = function(*given)
        self._returned = [result]
        for before, after in zip(arguments, given, strict=True):
            if before is not after and before != after:
                raise self.mistake(f"It changed its argument to {show(after)}. Work on a copy.")
        self.expect(result is not None, "Is a `return` missing?")
        return result

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run the student's code, and turn what it raises into a mistake that names their line."""
        try:
            with redirect_stdout(self._printed):
                yield
        except Mistake:
            raise
        except Stop:
            raise self.mistake("It evaluates strings without end.") from None
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [frame for frame in frames if Path(frame.filename) == self.path][-1:]
            if isinstance(error, NotImplementedError) and theirs:
                raise NotWritten(f"{theirs[0].name} is not written yet") from None
            where = "".join(f"\nat line {f.lineno} of {self.path.name}: {f.line}" for f in theirs)
            raise self.mistake(f"It raised {type(error).__name__}: {error}{where}") from None

    def expect(self, holds: object, explanation: str) -> None:
        """Fail, showing the last call, unless something holds."""
        if not holds:
            raise self.mistake(explanation)

    def expect_number(self, found: Any, right: float, why: str, *slips: tuple[float, str]) -> None:
        """Compare two numbers. A slip is a wrong value that is common, with its cause."""
        if not isclose(found, right, abs_tol=1e-6):
            causes = [cause for wrong, cause in slips if isclose(found, wrong, abs_tol=1e-6)]
            raise self.mistake(" ".join([f"It should be {right:.6g}: {why}", *causes[:1]]))

    def expect_seeded(self, name: str, *arguments: Any) -> None:
        """A function whose last argument is `rng` must take all its chance from there."""
        for seed in range(5):
            first, second = (self.call(name, *arguments, Generator(seed)) for _ in range(2))
            self.expect(
                first == second,
                f"With the same seed it also returned {show(first)}. Draw from `rng` alone.",
            )

    @property
    def printed(self) -> list[str]:
        """The lines that the last call printed."""
        return self._printed.getvalue().splitlines()

    def mistake(self, explanation: str) -> Mistake:
        """The last call, its result, the end of what it printed, and the explanation."""
        lines = []
        if self._call:
            lines.append(f"{self._call[0]}({', '.join(map(show, self._call[1]))})")
        lines += [f"returned {show(result)}" for result in self._returned]
        lines += [f"printed {line}" for line in self.printed[-5:]]
        example = [textwrap.shorten(line, 600, placeholder=" ...") for line in lines]
        return Mistake("\n".join([*example, explanation]))


class Task(NamedTuple):
    """One thing to check. It waits for the tasks that it `needs`, and is stopped at `seconds`."""

    name: str
    check: Callable[[Work], str | None]
    needs: tuple[str, ...] = ()
    seconds: float = 20


def show(value: Any) -> str:
    """A value as Python, short, and with sets in order so that a message is always the same."""
    match value:
        case Generator():
            return "rng"
        case Run():
            return "run"
        case Individual():
            return f"Individual{show(tuple(value))}"
        case float():
            return f"{value:.6g}"
        case dict():
            return "{" + ", ".join(f"{show(k)}: {show(v)}" for k, v in value.items()) + "}"
        case set() | frozenset() if value:
            return "{" + ", ".join(sorted(map(show, value))) + "}"
        case list():
            return "[" + ", ".join(map(show, value)) + "]"
        case tuple():
            return "(" + ", ".join(map(show, value)) + "," * (len(value) == 1) + ")"
    return getattr(value, "__name__", None) or repr(value)


def strings(text: str) -> list[Bits]:
    """`"01 11"` as `[(0, 1), (1, 1)]`."""
    return [tuple(map(int, word)) for word in text.split()]


def watched_run(fitness: Fitness, n: int, seed: int) -> tuple[Run, list[Individual]]:
    """A short run, and the list to which it adds all that it evaluates."""
    seen: list[Individual] = []
    run = new_run(Objective(fitness, n), seed, Budget(5000), lambda *o: seen.append(Individual(*o)))
    return run, seen
