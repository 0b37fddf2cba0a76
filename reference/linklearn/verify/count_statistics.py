"""The tests that two sets of runs differ, and the tests that they are alike."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

LEVEL = 0.01
"""The most chance of either error: that a right port differs, or that a port which is beyond a
tolerance agrees."""

FITNESS_DIGITS = 6
"""The significant digits of a fitness that are compared. C and C++ print this many."""

Flags = NDArray[np.bool_]


def rank_test(these: Any, those: Any, alternative: Any = "two-sided") -> float:
    """The p-value of Mann and Whitney's test, which finds a shift."""
    from scipy.stats import mannwhitneyu

    if len(np.unique(np.concatenate((these, those)))) == 1:
        return 1.0
    return float(mannwhitneyu(these, those, alternative=alternative, method="asymptotic").pvalue)


def shape_test(these: Any, those: Any) -> float:
    """The p-value of Kolmogorov and Smirnov's test, which also finds another spread."""
    from scipy.stats import ks_2samp

    return float(ks_2samp(these, those).pvalue)


def share_test(these: Flags, those: Flags) -> float:
    """The p-value of Fisher's exact test that two shares are the same."""
    from scipy.stats import fisher_exact

    table = [[flags.sum(), (~flags).sum()] for flags in (these, those)]
    return float(fisher_exact(np.array(table)).pvalue)


def rounded(fitness: Any) -> NDArray[np.float64]:
    """The values to `FITNESS_DIGITS` digits, so that the way they were printed breaks no tie."""
    return np.array([float(f"{value:.{FITNESS_DIGITS}g}") for value in fitness])


def superiority(these: Any, those: Any) -> float:
    """The share of all pairs in which one of `these` is the larger, with ties as half."""
    from scipy.stats import mannwhitneyu

    wins = mannwhitneyu(these, those, method="asymptotic").statistic
    return float(wins / (len(these) * len(those)))


def factor_bound(these: Any, those: Any) -> float:
    """The least factor within which two one-sided rank tests place the counts, if any does."""

    def is_within(factor: float) -> bool:
        pairs = (these, factor * those), (those, factor * these)
        return all(rank_test(*pair, alternative="less") < LEVEL for pair in pairs)

    both = np.concatenate((these, those))
    low, high = 1.0, 2 * float(both.max() / both.min())
    if not is_within(high):
        return math.inf
    while high > 1.001 * low:
        middle = math.sqrt(low * high)
        low, high = (low, middle) if is_within(middle) else (middle, high)
    return high


def share_bound(these: Flags, those: Flags) -> float:
    """The most that two shares may differ by, from Newcombe's interval on Wilson's scores."""
    from scipy.stats import binomtest

    (p, p_low, p_high), (q, q_low, q_high) = (
        (
            flags.mean(),
            *binomtest(int(flags.sum()), len(flags)).proportion_ci(1 - 2 * LEVEL, "wilson"),
        )
        for flags in (these, those)
    )
    above = p - q + math.hypot(p_high - p, q - q_low)
    below = q - p + math.hypot(q_high - q, p - p_low)
    return float(max(above, below))
