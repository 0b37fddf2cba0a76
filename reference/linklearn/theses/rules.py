"""The kinds of claim that the theses make, each judged by one stated rule.

A rule takes the claim in words first. docs/results/ says which rule serves which words.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, geometric_mean, linear_regression

import scipy  # it loads scipy.stats only on first use

from linklearn.lab.burger_tables import Published
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import (
    Sample,
    Values,
    hitting_times,
    mean_of,
    sd_of,
    solved_runs,
)
from linklearn.lab.reporting.scaling import least_squares
from linklearn.lab.reporting.tables import shown

SIMILAR = (0.8, 1.25)
EXPONENT_TOLERANCE = 0.3
FEW_RUNS = 30

Bounds = tuple[float, float]
Points = Collection[float] | None
"""The values of x that a claim is about, or None for all."""


@dataclass(frozen=True)
class Claim:
    """Something that a thesis says, what was measured, and whether that bears it out.

    `holds` is None where the measurements cannot tell, as when a size was left out.
    """

    published: str
    measured: str
    holds: bool | None

    @property
    def verdict(self) -> str:
        return "untested" if self.holds is None else "holds" if self.holds else "FAILS"


@dataclass(frozen=True)
class Judge:
    """Judges claims about one quantity, for algorithms named by their labels.

    A point with no values is a failure, and counts as worse than any other.

    Attributes:
        values: The quantity's values in a sample.
        x: What varies between an algorithm's samples. `x_name` is its name.
        least_for_fit: With fewer values than this at a point, a fitted exponent is not judged.
    """

    results: Results
    values: Values = solved_runs
    x: Callable[[Sample], float] = lambda sample: sample.n
    x_name: str = "n"
    least_for_fit: int = 1

    def points(self, label: str) -> dict[float, Sequence[float]]:
        """The values at each point."""
        return {self.x(sample): self.values(sample) for sample in self.results.by_label[label]}

    def means(self, label: str) -> dict[float, float]:
        """The mean at each point that has one."""
        return {x: fmean(values) for x, values in self.points(label).items() if values}

    def lower(self, says: str, low: str, high: str, at: Points = None) -> Claim:
        """Holds if `low` is lower on the whole, and nowhere higher by two standard errors."""
        lows, highs = self.points(low), self.points(high)
        xs = [x for x in lows if x in highs and (at is None or x in at) and (lows[x] or highs[x])]
        if not xs:
            return Claim(says, "those points were not measured", None)
        gaps = {x: standard_errors_above(lows[x], highs[x]) for x in xs}
        ratios = self._ratios(low, high, xs)
        measured = f"{low} is lower at {sum(gap < 0 for gap in gaps.values())} of {len(xs)} points"
        if ratios:
            measured += f", and {_span(ratios)} times {high}"
        if against := [f"{x:,}" for x, gap in gaps.items() if gap > 2]:
            measured += f"; clearly higher at {self.x_name} = {', '.join(against)}"
        return Claim(says, measured, not against and (not ratios or geometric_mean(ratios) < 1))

    def ratio(self, says: str, top: str, bottom: str, within: Bounds, at: Points = None) -> Claim:
        """Holds if the geometric mean of the ratios lies `within` these bounds."""
        ratios = self._ratios(top, bottom, self.points(top) if at is None else at)
        if not ratios:
            return Claim(says, "no point has both", None)
        mean = geometric_mean(ratios)
        measured = f"{top} is {_span(ratios)} times {bottom}"
        if len(ratios) > 1:
            measured += f", {mean:.2f} on the whole"
        return Claim(says, measured, within[0] <= mean <= within[1])

    def slope(self, says: str, label: str, within: Bounds, at: Points = None) -> Claim:
        """Holds if the slope of a straight line on log-log axes lies `within` these bounds."""
        if (slope := self._slope(label, at)) is None:
            return Claim(says, "fewer than two points", None)
        measured = f"{label} grows as {self.x_name}^{slope:.2f}"
        return Claim(says, measured, within[0] <= slope <= within[1])

    def less_steep(self, says: str, better: str, worse: str) -> Claim:
        """Holds if that slope is smaller for `better`. It serves Hammond, who fits no curves."""
        low, high = self._slope(better), self._slope(worse)
        if low is None or high is None:
            short = better if low is None else worse
            return Claim(says, f"{short} has fewer than two points", None)
        return Claim(says, f"{better} n^{low:.2f}, {worse} n^{high:.2f}", low < high)

    def exponent(self, says: str, label: str, published: float) -> Claim:
        """Holds if c in the fit a + b n^c is within 0.3 of the published one."""
        if (c := self._exponent(label)) is None:
            return Claim(says, "there is no fit", None)
        return self._of_fits(says, f"n^{c:.2f}", abs(c - published) <= EXPONENT_TOLERANCE, label)

    def scales_better(self, says: str, better: str, worse: str) -> Claim:
        """Holds if c in the fit a + b n^c is smaller for `better`."""
        low, high = self._exponent(better), self._exponent(worse)
        if low is None or high is None:
            return Claim(says, "there is no fit", None)
        measured = f"{better} n^{low:.2f}, {worse} n^{high:.2f}"
        return self._of_fits(says, measured, low < high, better, worse)

    def _of_fits(self, says: str, measured: str, holds: bool, *labels: str) -> Claim:
        counts = [len(values) for label in labels for values in self.points(label).values()]
        if any(0 < count < self.least_for_fit for count in counts):
            return Claim(says, f"{measured}, from too few runs to judge", None)
        return Claim(says, measured, holds)

    def _slope(self, label: str, at: Points = None) -> float | None:
        means = {x: mean for x, mean in self.means(label).items() if at is None or x in at}
        logs = [math.log(x) for x in means], [math.log(y) for y in means.values()]
        return linear_regression(*logs).slope if len(means) > 1 else None

    def _exponent(self, label: str) -> float | None:
        means = self.means(label)
        curve = least_squares(list(means), list(means.values()))
        return curve.c if curve else None

    def _ratios(self, top: str, bottom: str, xs: Collection[float]) -> list[float]:
        tops, bottoms = self.means(top), self.means(bottom)
        return [tops[x] / bottoms[x] for x in xs if tops.get(x) and bottoms.get(x)]


def _span(ratios: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(f"{ratio:.2f}" for ratio in (min(ratios), max(ratios))))


# Rules for single samples


def standard_errors_above(these: Sequence[float], those: Sequence[float]) -> float:
    """How far one mean lies above another: Welch's t. With no spread to go by, -1, 0 or 1."""
    if not these or not those:
        return -math.inf if these else math.inf
    this, that = ((fmean(each), sd_of(each) or 0, len(each)) for each in (these, those))
    t = scipy.stats.ttest_ind_from_stats(*this, *that, equal_var=False).statistic
    return float(t) if math.isfinite(t) else (this[0] > that[0]) - (this[0] < that[0])


def faster(says: str, this: Sample, that: Sample, values: Values = hitting_times) -> Claim:
    """Holds if `this` is lower by two standard errors. A smaller difference decides nothing."""
    gap = standard_errors_above(values(this), values(that))
    measured = " against ".join(f"{shown(mean_of(values(s)))} ({s.label})" for s in (this, that))
    if abs(gap) < 2:
        return Claim(says, f"{measured}, which is within the noise", None)
    return Claim(says, measured, gap < 0)


def times(says: str, top: Sample, bottom: Sample, within: Bounds) -> Claim:
    """Holds if the ratio of the solved runs' mean evaluations lies `within` these bounds."""
    if not (top.mean and bottom.mean):
        return Claim(says, "one of them solved no run", None)
    ratio = top.mean / bottom.mean
    return Claim(says, f"{ratio:.3g} times the evaluations", within[0] <= ratio <= within[1])


def rises(says: str, what: str, values: Sequence[float]) -> Claim:
    """Holds if each value is greater than the one before."""
    measured = f"{what} {', '.join(f'{value:,.0f}' for value in values)}"
    return Claim(says, measured, all(a < b for a, b in pairwise(values)))


def always_solves(says: str, samples: Sequence[Sample]) -> Claim:
    """Holds if no run failed."""
    successes = sum(len(sample.successful) for sample in samples)
    runs = sum(len(sample.trials) for sample in samples)
    return Claim(says, f"{successes:,} of {runs:,} runs solved", successes == runs)


def rate_agrees(sample: Sample, successes: int, runs: int) -> bool:
    """Whether two shares of successes differ by at most three pooled standard errors."""
    if sample.success_rate == successes / runs:  # scipy refuses a table in which no run failed
        return True
    solved = len(sample.successful)
    table = [[solved, len(sample.trials) - solved], [successes, runs - successes]]
    return bool(scipy.stats.chi2_contingency(table, correction=False).statistic <= 3**2)


def near(says: str, values: Sequence[float], published: float, tolerance: float) -> Claim:
    """Holds if the mean is within this fraction of the published value."""
    mean = fmean(values)
    return Claim(says, f"{mean:,.1f}", abs(mean - published) <= tolerance * published)


# Rules for Burger's printed cells


def mean_verdict(evaluations: Sequence[int], printed: Published) -> str:
    """Whether these evaluations of successful runs bear out a printed mean."""
    if len(evaluations) < 2:
        return "untested" if evaluations else "DIFFERS"
    if len(evaluations) < FEW_RUNS:  # their own sd may be far too small, so the printed one serves
        error = printed.sd / math.sqrt(len(evaluations))
        if abs(fmean(evaluations) - printed.mean) <= 3 * error:
            return "agrees"
    return "agrees" if printed.agrees_with(evaluations) else "DIFFERS"


def size_verdict(sample: Sample, printed: int) -> str:
    """Within the larger of 20% and three standard errors. The printed size is a mean of 20."""
    if sample.population_size is None:
        return "DIFFERS"
    if (sd := sd_of(sample.sizes)) is None:
        return "untested"
    tolerance = max(0.2 * printed, 3 * sd * math.sqrt(1 / 20 + 1 / len(sample.sizes)))
    return "agrees" if abs(sample.population_size - printed) <= tolerance else "DIFFERS"


def cells_agree(says: str, verdicts: Mapping[int, str]) -> Claim:
    """Holds if no size's verdict is that it differs."""
    differing = ", ".join(str(n) for n, verdict in verdicts.items() if verdict == "DIFFERS")
    if "untested" in verdicts.values() and not differing:
        return Claim(says, "one value has no spread to judge it by", None)
    measured = f"{[*verdicts.values()].count('agrees')} of {len(verdicts)} sizes agree"
    return Claim(says, measured + (f"; not n = {differing}" if differing else ""), not differing)
