"""The accounts of a run: what it has spent, the best that it has found, and why it ended."""

import math
import threading
import time
from typing import Literal, NamedTuple, NoReturn

from linklearn.core.bits import Bits, Individual

StopReason = Literal[
    "target", "max_evaluations", "max_seconds", "converged", "interrupted", "error"
]

MAX_HISTORY = 100_000


class Stop(BaseException):
    """Ends a run from wherever it is, so that no algorithm needs to check a budget."""


class Budget(NamedTuple):
    """When a run ends. `target` is in the maximised sign."""

    max_evaluations: int = 2**63 - 1
    max_seconds: float | None = None
    target: float | None = None
    finish_generation: bool = False


class Ledger:
    """Fitness is always maximised here, and `sign` turns it back into the user's own.

    Whoever evaluates holds `lock`, so threads take turns, and sets `busy` meanwhile.
    """

    def __init__(self, budget: Budget, sign: float) -> None:
        self.budget, self.sign = budget, sign
        self.evaluations = 0
        self.best_fitness = math.nan
        self.stop_reason: StopReason | None = None
        self.target_deferred = False  # with `finish_generation`, until the generation ends
        seconds = budget.max_seconds
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.lock, self.busy = threading.RLock(), False
        self._best_x: Bits = ()
        self._history: list[tuple[int, float]] = []

    @property
    def best(self) -> Individual:
        return Individual(self._best_x, self.best_fitness)

    @property
    def history(self) -> list[tuple[int, float]]:
        return self._history

    @property
    def reached_target(self) -> bool:
        return self.budget.target is not None and self.best_fitness >= self.budget.target

    def record_best(self, x: Bits, fitness: float) -> None:
        self._best_x, self.best_fitness = x, fitness
        self._add_to_history([(self.evaluations, fitness)])

    def stop(self, reason: StopReason) -> NoReturn:
        self.stop_reason = "target" if self.reached_target else reason
        raise Stop

    def check_time(self) -> None:
        """End the run if its time is up, but not before it has a result."""
        if time.monotonic() >= self.deadline and self.evaluations:
            self.stop("max_seconds")

    def check_open(self) -> None:
        """Refuse work after the end, or from inside an evaluation. Call it with the lock held."""
        if self.stop_reason:  # an algorithm swallowed the first Stop, or another thread got it
            raise Stop
        if self.busy:
            raise RuntimeError(
                "a fitness or an observer cannot evaluate, or call a kernel, on its own run"
            )

    def end_generation(self) -> None:
        """End the run if the generation reached the target, used up the time, or caught `Stop`."""
        if self.budget.finish_generation:
            self.target_deferred = False
        if self.stop_reason or (self.budget.finish_generation and self.reached_target):
            self.stop(self.stop_reason or "target")
        self.check_time()

    def _add_to_history(self, improvements: list[tuple[int, float]]) -> None:
        self._history += improvements
        while len(self._history) > MAX_HISTORY:
            del self._history[1:MAX_HISTORY:2]
