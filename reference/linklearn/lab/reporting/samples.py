"""The runs of one algorithm at one size, and their statistics."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from linklearn.core.search import Search
from linklearn.lab.bisection import Bisection, mean_size
from linklearn.lab.execution.trials import Setup, Trial
from linklearn.lab.reporting.tables import Row, Table, mean_and_sd


def mean_of(values: Sequence[float]) -> float | None:
    """The mean, or None if there are no values. The sum is exact, so it cannot overflow."""
    if not all(map(math.isfinite, values)):
        return sum(values)
    return float(statistics.mean(values)) if values else None


def sd_of(values: Sequence[float]) -> float | None:
    """The sample standard deviation, or None if there is none."""
    if len(values) < 2 or not all(map(math.isfinite, values)):
        return None
    try:
        return statistics.stdev(values)
    except OverflowError:
        return math.inf


@dataclass(frozen=True, repr=False)
class Sample:
    """The runs of one algorithm on one problem size, failed ones included.

    As in Burger's section 4.1, `mean`, `sd` and `median` are of the evaluations of the successful
    runs, and None if there were none. Without a target, they are of all runs.

    Attributes:
        trials: Every run.
        bisections: The bisections that chose the population size, if any did.
    """

    setup: Setup
    trials: Sequence[Trial]
    bisections: Sequence[Bisection] = ()

    @property
    def label(self) -> str:
        return self.setup.name

    @property
    def n(self) -> int:
        return self.setup.length

    @property
    def population_size(self) -> int | None:
        """The size given, or the mean that bisection found. None if most bisections failed."""
        if self.bisections:
            return mean_size(self.bisections)
        return self.setup.options.get("population_size")

    @property
    def sizes(self) -> list[int]:
        """The size found by each bisection that found one."""
        return [each.size for each in self.bisections if each.size is not None]

    @property
    def has_target(self) -> bool:
        return all(trial.solved is not None for trial in self.trials)

    @property
    def successful(self) -> list[Trial]:
        """The runs that did not fail."""
        return [trial for trial in self.trials if trial.solved is not False]

    @property
    def evaluations(self) -> list[int]:
        return [trial.evaluations for trial in self.successful]

    @property
    def success_rate(self) -> float | None:
        """The share of runs that reached the target, if there was one."""
        return len(self.successful) / len(self.trials) if self.trials and self.has_target else None

    @property
    def mean(self) -> float | None:
        return mean_of(self.evaluations)

    @property
    def sd(self) -> float | None:
        return sd_of(self.evaluations)

    @property
    def median(self) -> float | None:
        return float(statistics.median(self.evaluations)) if self.successful else None

    @property
    def fitnesses(self) -> list[float]:
        """The best fitness of every run."""
        return [trial.fitness for trial in self.trials]

    def steps(self, trial: Trial) -> Search:
        """One of its runs again, on the same instance. Iterate over it, or `finish()` it."""
        return self.setup.steps(trial.seed)

    def row(self) -> dict[str, Any]:
        """The statistics as numbers, for a CSV."""
        row = self._identity()
        if self.bisections:
            row["population_sd"] = sd_of(self.sizes)
            row["bisections"] = len(self.bisections)
            row["failed_bisections"] = len(self.bisections) - len(self.sizes)
        return row | {
            "runs": len(self.trials),
            "successes": len(self.successful) if self.has_target else None,
            "success_rate": self.success_rate,
            "mean": self.mean,
            "sd": self.sd,
            "median": self.median,
            "mean_fitness": mean_of(self.fitnesses),
        }

    def run_rows(self) -> list[Row]:
        """One row for each run."""
        return [
            self._identity()
            | {
                name: value
                for name, value in vars(trial).items()
                if name not in ("extra", "course")
            }
            for trial in self.trials
        ]

    def cells(self) -> dict[str, object]:
        """The statistics as text, for a table."""
        cells: dict[str, object] = {"algorithm": self.label, "n": self.n}
        if self.bisections:
            size, sd = self.population_size, sd_of(self.sizes)
            spread = "" if sd is None else f" ({sd:.1f})"
            cells["population (sd)"] = "FAIL" if size is None else f"{size:,}{spread}"
            cells["bisected"] = f"{len(self.sizes)}/{len(self.bisections)}"
        elif self.population_size:
            cells["population"] = self.population_size
        if self.trials:
            if self.has_target:
                cells["solved"] = f"{len(self.successful)}/{len(self.trials)}"
            cells["evaluations (sd)"] = mean_and_sd(self.mean, self.sd)
            cells["median"] = self.median
        return cells

    def _identity(self) -> dict[str, Any]:
        names = {"algorithm": self.label, "problem": self.setup.problem_name}
        return {**names, "n": self.n, "population_size": self.population_size}

    def __repr__(self) -> str:
        return str(Table([self.cells()]))


Values = Callable[[Sample], Sequence[float]]
"""Picks from a sample the values to plot or to judge."""


def solved_runs(sample: Sample) -> list[int]:
    """The evaluations of the runs that did not fail."""
    return sample.evaluations


def found_sizes(sample: Sample) -> list[int]:
    """The sizes that bisection found, unless most bisections passed the limit."""
    return sample.sizes if sample.population_size else []


def hitting_times(sample: Sample) -> list[int]:
    """Evaluations with each failed run counted at the budget, so that failing is no gain."""
    budget = sample.setup.options["max_evaluations"]
    return [trial.evaluations if trial.solved else budget for trial in sample.trials]


def milliseconds(sample: Sample) -> list[float]:
    """The CPU time of every run, solved or not."""
    return [1000 * trial.seconds for trial in sample.trials]
