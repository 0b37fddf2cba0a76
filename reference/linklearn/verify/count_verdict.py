"""Judges two sets of runs: they agree, they differ, or the runs cannot tell."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from linklearn.verify import count_statistics as statistics
from linklearn.verify.count_statistics import LEVEL, Flags
from linklearn.verify.verdict import plural

FACTOR_TOLERANCE = 1.25
"""To agree, the counts are shown to be within this factor. Tens of runs can show that much."""

SHARE_TOLERANCE = 0.25
"""The same for the difference between the shares of runs that reach the target."""

LEAST_RUNS = 20
"""Fewer runs say too little about the tails, and the normal approximations fail."""


@dataclass(frozen=True, eq=False)
class Runs:
    """One entry for each run. What is not known is None.

    Attributes:
        evaluations: The evaluations that it made.
        cut_off: Whether a budget ended it, so that its count is only a lower bound.
        solved: Whether it reached the target.
        fitness: Its best fitness.
        generations: The generations that it began.
    """

    evaluations: NDArray[np.float64]
    cut_off: Flags
    solved: Flags | None = None
    fitness: NDArray[np.float64] | None = None
    generations: NDArray[np.int64] | None = None

    def __len__(self) -> int:
        return len(self.evaluations)

    def __str__(self) -> str:
        low, middle, high = np.percentile(self.evaluations, [25, 50, 75])
        text = f"{plural(len(self), 'run')}, median {middle:,.0f} "
        text += f"(quartiles {low:,.0f} to {high:,.0f})"
        if self.solved is not None:
            text += f", {self.solved.sum()} reached the target"
        return text + f", {self.cut_off.sum()} cut off" * bool(self.cut_off.any())


@dataclass(frozen=True)
class CountComparison:
    """The outcome of `compare_counts`. It is true only if the port agrees.

    Attributes:
        verdict: `"agrees"`, `"differs"` or `"cannot tell"`.
        reasons: Why, in sentences.
        port: The port's runs.
        reference: The reference's runs.
        ratio: The port's median over the reference's.
        a: The chance that a run of the port takes more evaluations than one of the reference,
            with ties as half. It is 0.5 for a correct port.
        p_values: That of each test for a difference, by what it compares.
    """

    verdict: Literal["agrees", "differs", "cannot tell"]
    reasons: tuple[str, ...]
    port: Runs
    reference: Runs
    ratio: float
    a: float
    p_values: dict[str, float]

    @property
    def differs(self) -> bool:
        """Whether a difference was found. That none was is not yet agreement."""
        return self.verdict == "differs"

    def __bool__(self) -> bool:
        return self.verdict == "agrees"

    def __str__(self) -> str:
        tests = ", ".join(f"p = {p:.2g} for the {name}" for name, p in self.p_values.items())
        lines = [
            f"port       {self.port}",
            f"reference  {self.reference}",
            f"effect     the port's median is {self.ratio:.3f} times the reference's; "
            f"A = {self.a:.2f}, where 0.50 is no difference",
            f"tests      {tests}",
            f"verdict    {self.verdict}",
        ]
        return "\n".join([*lines, *self.reasons])


def compare_samples(port: Runs, reference: Runs) -> CountComparison:
    """Finding no difference is not enough to agree: the runs must show that none is large."""
    theirs, ours = port.evaluations, reference.evaluations
    p_values = _differences(port, reference)
    ratio, a = float(np.median(theirs) / np.median(ours)), statistics.superiority(theirs, ours)
    measures = port, reference, ratio, a, p_values
    if found := [name for name, p in p_values.items() if p < LEVEL / len(p_values)]:
        reason = f"The port differs in the {' and the '.join(found)}, at the {LEVEL:.0%} level."
        return CountComparison("differs", (reason,), *measures)
    if doubts := tuple(_doubts(port, reference)):
        return CountComparison("cannot tell", doubts, *measures)
    is_close, shown = _closeness(port, reference)
    return CountComparison("agrees" if is_close else "cannot tell", shown, *measures)


def _differences(port: Runs, reference: Runs) -> dict[str, float]:
    """Runs are compared only up to the first cut on either side, since budgets may differ."""
    both = port, reference
    horizon = min(runs.evaluations[runs.cut_off].min(initial=math.inf) for runs in both)
    counts = [np.minimum(runs.evaluations, horizon) for runs in both]
    p_values = {"counts": statistics.rank_test(*counts), "shape": statistics.shape_test(*counts)}
    if port.solved is not None and reference.solved is not None:
        in_time = (runs.solved & (runs.evaluations < horizon) for runs in both)
        p_values["successes"] = statistics.share_test(*in_time)
    if port.fitness is not None and horizon == math.inf:
        p_values["fitness"] = statistics.rank_test(*(statistics.rounded(r.fitness) for r in both))
    return p_values


def _doubts(port: Runs, reference: Runs) -> Iterator[str]:
    """What rules out agreement, however alike the numbers are."""
    if port.cut_off.any() or reference.cut_off.any():
        yield (
            f"A budget cut off {port.cut_off.sum()} of the port's runs and "
            f"{reference.cut_off.sum()} of the reference's, so their counts are not known. "
            "Raise the budget on both sides, or take a smaller problem."
        )
    elif _only_the_port_fails(port, reference):
        yield (
            "Some of the port's runs missed the target and none of the reference's did. "
            "That may be a budget, a fault or chance: make more runs on both sides."
        )
    if min(len(port), len(reference)) < LEAST_RUNS:
        yield f"Each side needs at least {LEAST_RUNS} runs."
    if reference.generations is not None and np.median(reference.generations) < 1:
        yield (
            "Most of the reference's runs end before their first generation, so they hardly use "
            "the algorithm. Take a harder problem."
        )


def _only_the_port_fails(port: Runs, reference: Runs) -> bool:
    if port.solved is None or reference.solved is None:
        return False
    return bool(reference.solved.all() and not port.solved.all())


def _closeness(port: Runs, reference: Runs) -> tuple[bool, tuple[str, ...]]:
    """Whether the runs show the port to be within the tolerances, and what they show."""
    factor = statistics.factor_bound(port.evaluations, reference.evaluations)
    is_close = factor <= FACTOR_TOLERANCE
    shown = f"The counts are within a factor of {math.ceil(100 * factor) / 100:.2f}"
    needed = f"a factor of {FACTOR_TOLERANCE}"
    if port.solved is not None and reference.solved is not None:
        gap = statistics.share_bound(port.solved, reference.solved)
        is_close &= gap <= SHARE_TOLERANCE
        shown += f", and the success rates within {math.ceil(100 * gap)} points"
        needed += f" and {100 * SHARE_TOLERANCE:.0f} points"
    reasons = [f"{shown}, at the {LEVEL:.0%} level."]
    if not is_close:
        reasons.append(f"To agree they must be within {needed}. Make more runs on both sides.")
    if port.solved is None and reference.solved is not None:
        reasons.append("Only the counts were compared. A column `solved` adds the successes.")
    return is_close, tuple(reasons)
