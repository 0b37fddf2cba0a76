"""Compares the evaluation counts of a port that has another generator with the reference's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, median
from typing import Annotated, Any

import numpy as np

from linklearn.api import choose_seed, steps
from linklearn.core.parameters import Between, parameter
from linklearn.evaluation.objective import Fitness
from linklearn.verify.verdict import plural

LEVEL = 0.01
"""The chance that a correct port is said to differ."""

POWER = 0.8


@dataclass(frozen=True)
class Runs:
    """The evaluations of each run, and how many of the runs reached the target, if known."""

    evaluations: Sequence[int]
    solved: int | None

    def __str__(self) -> str:
        low, high = np.percentile(self.evaluations, [25, 75])
        solved = "" if self.solved is None else f", {self.solved} reached the target"
        return (
            f"{plural(len(self.evaluations), 'run')}, median {median(self.evaluations):,.0f} "
            f"(quartiles {low:,.0f} to {high:,.0f}){solved}"
        )


@dataclass(frozen=True)
class CountComparison:
    """The outcome of `compare_counts`.

    Attributes:
        port: The port's runs.
        reference: The reference's runs.
        ratio: The port's median over the reference's.
        a: The chance that a run of the port takes more evaluations than one of the reference,
            with ties as half. It is 0.5 for a correct port.
        p_value: That of the two-sided Mann-Whitney test on the counts.
        success_p_value: That of Fisher's exact test on the successes, if the port gives them.
        differs: Whether a test rejects. Two tests share `LEVEL` equally.
        detectable: The least factor on all counts that would be found with chance `POWER`.
            It is None if there are too few runs for any factor.
    """

    port: Runs
    reference: Runs
    ratio: float
    a: float
    p_value: float
    success_p_value: float | None
    differs: bool
    detectable: float | None

    def __str__(self) -> str:
        lines = [
            f"port       {self.port}",
            f"reference  {self.reference}",
            f"effect     the port's median is {self.ratio:.3f} times the reference's; "
            f"A = {self.a:.2f}, where 0.50 is no difference",
            f"test       p = {self.p_value:.2g} for the counts (Mann-Whitney)",
        ]
        if self.success_p_value is not None:
            lines[-1] += f", p = {self.success_p_value:.2g} for the successes (Fisher)"
        if self.differs:
            lines.append(f"The port differs from the reference, at the {LEVEL:.0%} level.")
        elif self.detectable is None:
            lines.append("Inconclusive: so few runs cannot reliably show any difference.")
        else:
            percent = math.ceil(100 * (self.detectable - 1))
            lines.append(
                f"No difference found, at the {LEVEL:.0%} level. These runs have an {POWER:.0%} "
                f"chance to show counts that are {percent:,}% higher. A smaller fault may hide."
            )
        if self.port.solved is None and self.reference.solved != len(self.reference.evaluations):
            lines.append("Runs that missed the target are counted too, so list all of yours.")
        return "\n".join(lines)


def compare_counts(
    counts: Sequence[int],
    fitness: Fitness,
    n: int | None = None,
    *,
    solved: Sequence[bool] | None = None,
    runs: int = 200,
    seed: int = 1,
    **options: Any,
) -> CountComparison:
    """Test whether a port's runs could have come from the reference.

    Args:
        counts: The evaluations that each run of the port made, failed runs included.
        fitness: A problem, or any function from an array of 0 and 1 to a number.
        n: The number of bits. A problem knows its own.
        solved: Whether each run reached the target.
        runs: The number of runs of the reference.
        seed: The seed of the first. The others count up from it.
        **options: The arguments of `linklearn.steps`.
    """
    count = parameter("a count", Annotated[int, Between(1)])
    counts = [count.check(each) for each in counts]
    if not counts or (solved is not None and len(solved) != len(counts)):
        raise ValueError("give one count, and one success if any, for each of at least one run")
    if options.get("max_seconds") is not None:
        raise ValueError("a time limit makes counts depend on the machine: use max_evaluations")
    runs = parameter("runs", Annotated[int, Between(2, 100_000)]).check(runs)
    seed, evaluations, successes = choose_seed(seed), [], 0
    for i in range(runs):
        result = steps(fitness, n, seed=(seed + i) % 2**64, **options).finish()
        evaluations.append(result.evaluations)
        successes += result.stop_reason == "target"
    port = Runs(counts, None if solved is None else sum(map(bool, solved)))
    return compare_samples(port, Runs(evaluations, successes))


def compare_samples(port: Runs, reference: Runs) -> CountComparison:
    """The tests and effect sizes, from two sets of runs."""
    from scipy.stats import fisher_exact, mannwhitneyu

    theirs, ours = port.evaluations, reference.evaluations
    all_equal = len({*theirs, *ours}) == 1
    p_value = 1.0 if all_equal else float(mannwhitneyu(theirs, ours).pvalue)
    success_p_value, level = None, LEVEL
    if port.solved is not None and reference.solved is not None:
        table = [
            [port.solved, len(theirs) - port.solved],
            [reference.solved, len(ours) - reference.solved],
        ]
        success_p_value, level = float(fisher_exact(np.array(table)).pvalue), LEVEL / 2
    return CountComparison(
        port,
        reference,
        ratio=median(theirs) / median(ours),
        a=superiority(theirs, ours),
        p_value=p_value,
        success_p_value=success_p_value,
        differs=p_value < level or (success_p_value is not None and success_p_value < level),
        detectable=detectable_factor(ours, len(theirs), level),
    )


def superiority(these: Any, those: Any) -> float:
    """The share of all pairs in which one of `these` is the larger, with ties as half."""
    from scipy.stats import mannwhitneyu

    wins = mannwhitneyu(these, those, method="asymptotic").statistic
    return float(wins / (len(these) * len(those)))


def detectable_factor(reference: Sequence[int], runs: int, level: float = LEVEL) -> float | None:
    """The least factor on the counts that `runs` runs reveal, by the normal approximation to A."""
    z = NormalDist().inv_cdf
    spread = math.sqrt((runs + len(reference) + 1) / (12 * runs * len(reference)))
    needed = 0.5 + (z(1 - level / 2) + z(POWER)) * spread
    if needed >= 1:
        return None
    counts = np.array(reference, dtype=float)
    low, high = 1.0, 2 * float(counts.max() / counts.min())
    while high > 1.0001 * low:
        middle = math.sqrt(low * high)
        low, high = (
            (middle, high) if superiority(middle * counts, counts) < needed else (low, middle)
        )
    return high
