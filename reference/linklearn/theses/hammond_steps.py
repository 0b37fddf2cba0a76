"""Hammond's Figures 5.5 to 5.11: elites on the plateaus of 64-bit step functions (section 5.3)."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from linklearn.lab.execution.trials import Setup
from linklearn.lab.reporting.charts import Chart, Series
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import hitting_times, solved_runs
from linklearn.theses.hammond_measures import ECGA, PBS, RMHC, SEAM, setups
from linklearn.theses.hammond_reports import curves_report, mean_curve, report
from linklearn.theses.rules import SIMILAR, Claim, faster, near, rises, times
from linklearn.theses.study import Findings, Study, experiment

BOUNDS = (1, 2, 5, 10, 20, 50, 100, None)
RUNS_BY_ORDER = {1: 1000, 2: 1000, 4: 1000, 8: 500}


def _on_steps(k: int, label: str, algorithm: str, **options: Any) -> Setup:
    return setups(label, algorithm, f"step:k={k}", [64], **options)[0]


def _bounded(k: int, algorithm: str, bounds: Sequence[int | None], budget: int) -> list[Setup]:
    """A full elite drops a random member. Dropping the newest would freeze all the others."""
    labels = {bound: f"bound {bound:,}" if bound else "no bound" for bound in bounds}
    return [
        _on_steps(k, label, algorithm, budget=budget, bound=bound, evict="random")
        for bound, label in labels.items()
    ]


def _boxes(results: Results) -> Chart:
    boxes = Series("", range(len(results)), [hitting_times(s) for s in results], style="boxes")
    names = [sample.label.removeprefix("bound ") for sample in results]
    what = "evaluations, with a failed run at the budget"
    return Chart("bound on the elite", what, [boxes], log_y=True, x_names=names)


@experiment("hammond-figure-5.5", "The size of EPBS's unbounded elite on step functions")
def bloat(study: Study) -> Findings:
    watched = {"budget": 2000, "probe": "population size"}
    orders = [_on_steps(k, f"k={k}", "epbs", generation_length=5, **watched) for k in RUNS_BY_ORDER]
    results = study.repeat(orders, 10, quick=3)
    peaks = [max(mean_curve(sample).values()) for sample in results]
    yield Claim(
        "The elite grows with the order k.",
        "the mean size peaks at " + ", ".join(f"{peak:,.0f}" for peak in peaks),
        peaks[0] < peaks[1] < min(peaks[2:]),  # from k=4 on, nearly every string is kept
    )
    yield Claim(
        "At k=1 it rarely has more than a few members.",
        f"the mean size peaks at {peaks[0]:.1f}",
        peaks[0] <= 5,
    )
    yield curves_report(results)


@experiment("hammond-figure-5.6", "EPBS with a bounded elite on the step function, k=4")
def degradation(study: Study) -> Findings:
    budget = 50_000
    elites = study.repeat(_bounded(4, "epbs", (1, 10, 100, 1000, None), budget), 100)
    climber, random = baselines = study.repeat(
        [
            _on_steps(4, RMHC, "rmhc", budget=budget, skip_unchanged=True),
            _on_steps(4, "random search", "rmhc", budget=budget, mutation_rate=0.5),
        ],
        100,
    )
    best, worst, unbounded = (fmean(s.fitnesses) for s in (climber, random, elites[-1]))
    means = [fmean(hitting_times(sample)) for sample in elites[:-1]]
    yield times("With one member EPBS is at RMHC's level.", elites[0], climber, SIMILAR)
    yield rises("A larger bound makes it slower.", "mean evaluations of at least", means)
    yield Claim(
        "In the end it is nearly a random search.",
        f"best fitness {unbounded:.1f} with no bound; RMHC {best:.1f}, random {worst:.1f}",
        unbounded - worst < best - unbounded,
    )
    yield report([*elites, *baselines], _boxes(elites), f"The budget is {budget:,} evaluations.")


def _normalised(study: Study, k: int) -> Results:
    return study.repeat(_bounded(k, "pbs", BOUNDS, 1_000_000), RUNS_BY_ORDER[k], quick=30)


@experiment("hammond-figure-5.7", "PBS with a bounded elite on steps of k=1", 1)
@experiment("hammond-figure-5.8", "PBS with a bounded elite on steps of k=2", 2)
@experiment("hammond-figure-5.9", "PBS with a bounded elite on steps of k=4", 4)
@experiment("hammond-figure-5.10", "PBS with a bounded elite on steps of k=8", 8)
def normalised(study: Study, k: int) -> Findings:
    """The captions say EPBS, but the text describes these four figures as PBS's."""
    results = _normalised(study, k)
    one, ten, hundred, unbounded = (results[BOUNDS.index(b)] for b in (1, 10, 100, None))
    alone, free = (np.quantile(hitting_times(s), 0.95) for s in (one, unbounded))
    yield faster("Up to 10 members take fewer evaluations than one.", ten, one)
    yield faster("So does an elite with no bound.", unbounded, one)
    yield Claim(
        "The longest hitting times fall.",
        f"the 95th percentile is {alone:,.0f} with one member and {free:,.0f} with no bound",
        bool(free < alone),
    )
    yield times("It levels off: no bound is like a bound of 100.", unbounded, hundred, SIMILAR)
    if k == 8:
        yield _gain_diminishes(study)
    yield report(results, _boxes(results))


def _gain_diminishes(study: Study) -> Claim:
    ratios = []
    for k in RUNS_BY_ORDER:
        results = _normalised(study, k)
        ratios.append(fmean(hitting_times(results[-1])) / fmean(hitting_times(results[0])))
    measured = "no bound over one member, k = 1 to 8: " + ", ".join(f"{r:.2f}" for r in ratios)
    return Claim("The gain is greater for lower k.", measured, ratios == sorted(ratios))


@experiment("hammond-figure-5.11", "SEAM, ECGA and PBS on the step function, k=4")
def complex_models(study: Study) -> Findings:
    watched = {"budget": 2_000_000, "probe": "best fitness"}
    contenders = [
        _on_steps(4, PBS, "pbs", **watched),
        _on_steps(4, ECGA, "ecga", population_size=1000, **watched),
        _on_steps(4, SEAM, "seam", **watched),
    ]
    pbs, ecga, seam = results = study.repeat(contenders, 100)
    early = mean_curve(pbs)[1000]
    yield near("PBS takes a little over 1,200 evaluations.", hitting_times(pbs), 1200, 0.2)
    yield Claim(
        "After 1,000 it has all but reached the optimum.",
        f"mean best fitness {early:.1f} of 64, where a step is worth 4",
        early >= 60,
    )
    yield faster("PBS takes fewer evaluations than ECGA.", pbs, ecga, solved_runs)
    for rival in (pbs, ecga):
        says = f"SEAM is two orders of magnitude behind {rival.label}."
        yield times(says, seam, rival, (30, 1000))
    yield curves_report(results, [64])
