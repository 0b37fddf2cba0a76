"""Hammond's Table 5.2 and Figures 5.17 to 5.21, 5.24 and 5.27: hierarchical problems."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from linklearn.lab.execution.trials import Setup
from linklearn.lab.reporting.charts import Chart, Series
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import Sample, milliseconds, solved_runs
from linklearn.lab.reporting.tables import Table, mean_and_sd
from linklearn.theses.hammond_measures import ECGA, PBS, RMHC, SEAM, SEAM_ALL, TEA, setups
from linklearn.theses.hammond_reports import curves_report, mean_curve, report, scaling_chart
from linklearn.theses.hammond_traps import seam_on_traps
from linklearn.theses.rules import Claim, Judge, always_solves, faster, near, rate_agrees
from linklearn.theses.study import Findings, Report, Study, experiment

TABLE_5_2 = {
    5000: (45_000, 6, 100),
    10_000: (87_600, 25, 100),
    20_000: (162_000, 10, 10),
    30_000: (249_000, 10, 10),
    40_000: (296_000, 10, 10),
    50_000: (350_000, 10, 10),
}
"""For each population size: the mean evaluations, the successes and the runs."""


def _solved(sample: Sample) -> str:
    return f"{len(sample.successful)} of {len(sample.trials)}"


def _ecga(size: int, sizes: Sequence[int]) -> list[Setup]:
    return setups(f"{ECGA} {size:,}", "ecga", "hiff", sizes, population_size=size)


@experiment("hammond-table-5.2", "ECGA's population size on H-IFF 64")
@experiment("hammond-figure-5.17", "ECGA's population size on H-IFF 64")
def ecga_populations(study: Study) -> Findings:
    """Table 5.2 and Figure 5.17, whose caption gives 100 runs at every size."""
    sizes = study.pick("population", list(TABLE_5_2), [5000, 10_000, 20_000])
    each = [_ecga(size, [64])[0] for size in sizes]
    results = [*study.repeat(each[:3], 100), *study.repeat(each[3:], 100, most=10)]
    rows, shown = [], []
    for size, sample in zip(sizes, results, strict=True):
        mean, successes, runs = TABLE_5_2[size]
        close = abs((sample.mean or 0) - mean) <= 0.2 * mean
        printed = {"published_mean": mean, "published_successes": successes, "published_runs": runs}
        rows.append(sample.row() | printed)
        shown.append(
            {
                "population": size,
                "measured (sd)": mean_and_sd(sample.mean, sample.sd),
                "published": mean,
                "mean": "agrees" if close else "DIFFERS",
                "solved": sample.cells()["solved"],
                "published solved": f"{successes}/{runs}",
                "share": "agrees" if rate_agrees(sample, successes, runs) else "DIFFERS",
            }
        )
    for column, says in (("mean", "mean evaluations"), ("share", "shares of runs solved")):
        agree = sum(row[column] == "agrees" for row in shown)
        measured = f"{agree} of {len(shown)} sizes agree"
        yield Claim(f"ECGA has the printed {says}.", measured, agree == len(shown))

    as_one = Results([replace(s, setup=replace(s.setup, label=ECGA)) for s in results])
    judge = Judge(as_one, x=lambda sample: sample.population_size or 0, x_name="population")
    in_text = "With 10,000 individuals 75 of 100 runs succeed, says the text."
    yield Claim(in_text, _solved(results[1]), rate_agrees(results[1], 75, 100))
    yield judge.slope("Evaluations are roughly proportional to the population.", ECGA, (0.8, 1.2))
    yield always_solves("Only populations under 20,000 converge prematurely.", results[2:])
    means = [TABLE_5_2[size][0] for size in sizes]
    published = Series("published", sizes, means, style="published", like=ECGA)
    chart = Chart(
        "population", "evaluations of solved runs", [*as_one.series(x=judge.x), published]
    )
    yield Report(rows, Table(shown), [chart])


def _lengths(study: Study) -> Sequence[int]:
    return study.pick("n", [16, 32, 64, 128], [16, 32, 64])


def _ecga_by_length(study: Study) -> Results:
    sizes = study.pick("population", [1000, 5000, 20_000, 50_000], [1000, 5000, 20_000])
    return study.repeat([s for size in sizes for s in _ecga(size, _lengths(study))], 10, quick=3)


@experiment("hammond-figure-5.18", "ECGA's run time on H-IFF")
def ecga_run_times(study: Study) -> Findings:
    results = _ecga_by_length(study)
    *_, smaller, largest = results.by_label
    judge = Judge(results, milliseconds)
    rows = [sample.row() | {"milliseconds": fmean(milliseconds(sample))} for sample in results]
    shown = [sample.cells() | {"CPU ms": fmean(milliseconds(sample))} for sample in results]
    yield judge.lower("Too large a population costs time.", smaller, largest, [32, 64])
    yield judge.slope("Time grows far faster than the length.", largest, (2, 10))
    chart = Chart("bits", "CPU time of a run, ms", results.series(milliseconds), True, True)
    yield Report(rows, Table(shown), [chart])


def _reliable_chart(results: Results, share: float) -> Chart:
    """A point is plotted only if this share of its runs was solved."""
    return scaling_chart(results, lambda s: s.evaluations if (s.success_rate or 0) >= share else [])


@experiment("hammond-figure-5.19", "ECGA and SEAM on H-IFF")
def ecga_against_seam(study: Study) -> Findings:
    """Slopes start at 32 bits: at 16, a large first population often holds an optimum."""
    ecga, lengths = _ecga_by_length(study), _lengths(study)
    seam = setups(SEAM, "seam", "hiff", lengths)
    thorough = setups(SEAM_ALL, "seam", "hiff", lengths[:-1], early_exit=False)
    results = Results([*ecga, *study.repeat(seam + thorough, 10, quick=3)])
    largest = ecga[-1].label
    judge = Judge(Results([*(sample for sample in ecga if sample.n > 16), *seam_on_traps(study)]))
    small = [results[label, 16].mean or 0 for label in (SEAM, SEAM_ALL)]
    yield judge.slope("With enough individuals, evaluations grow linearly.", largest, (0.8, 1.2))
    yield judge.less_steep("ECGA scales better here than SEAM does on traps.", largest, SEAM)
    yield Claim(
        "At 16 bits SEAM lags behind random search.",
        f"{small[0]:,.0f}, or {small[1]:,.0f} with all contexts; random search expects 32,768",
        max(small) > 2**16 / 2,
    )
    note = "As in the thesis, a point is plotted only if every run solved it."
    yield report(results, _reliable_chart(results, 1), note)


@experiment("hammond-figure-5.20", "PBS and SEAM on H-IFF 32", 32, 300_000, 26)
@experiment("hammond-figure-5.21", "PBS and SEAM on H-IFF 16", 16, 100_000, 79)
def pbs_against_seam(study: Study, n: int, budget: int, successes: int) -> Findings:
    """Judged with PBS's default tie rule, which was chosen because it fits Figure 5.20."""
    on_hiff = partial(setups, problem="hiff", sizes=[n], budget=budget, probe="best fitness")
    contenders = [
        *on_hiff(PBS, "pbs", population_size=10, evict="newest"),
        *on_hiff(f"{PBS}, evict random", "pbs", population_size=10, evict="random"),
        *on_hiff(SEAM, "seam"),
    ]
    pbs, _, seam = results = study.repeat(contenders, 100)
    early, late = ([mean_curve(sample)[at] for sample in (pbs, seam)] for at in (1000, budget))
    yield Claim(
        f"PBS solves {successes} of 100 runs within {budget:,} evaluations.",
        _solved(pbs),
        rate_agrees(pbs, successes, 100),
    )
    if n == 32:
        yield near("It converges to a mean fitness of 160.", pbs.fitnesses, 160, 0.05)
        yield Claim(
            "It converges rapidly, to solutions worse than SEAM's.",
            f"PBS {early[0]:.0f} and SEAM {early[1]:.0f} after 1,000 evaluations; "
            f"{late[0]:.0f} and {late[1]:.0f} at the end",
            early[0] > early[1] and late[0] < late[1],
        )
    yield curves_report(results, [n * n.bit_length()])


@experiment("hammond-figure-5.24", "TEA, SEAM and ECGA on H-IFF")
def tea_on_hiff(study: Study) -> Findings:
    """The thesis has 10 runs. The two sizes that its claim is about get 100 here."""
    lengths, rivals = _lengths(study), (SEAM, f"{ECGA} 1,000", f"{ECGA} 5,000")

    def contenders(sizes: Sequence[int]) -> list[Setup]:
        tea = setups(TEA, "tea", "hiff", sizes, 300_000)
        return tea + setups(SEAM, "seam", "hiff", sizes) + _ecga(1000, sizes) + _ecga(5000, sizes)

    small = study.repeat(contenders(lengths[:2]), 100)
    large = study.repeat(contenders(lengths[2:]), 10, quick=3)
    results = Results([s for label in (TEA, *rivals) for s in (*small, *large) if s.label == label])
    teas = large.by_label[TEA]
    for n in (16, 32):
        for rival in rivals:
            says = f"At {n} bits TEA gains over {rival}."
            yield faster(says, small[TEA, n], small[rival, n], solved_runs)
    yield Claim(
        "On larger problems it does not always find an optimum.",
        ", ".join(f"{_solved(sample)} at {sample.n} bits" for sample in teas),
        any(sample.success_rate != 1 for sample in teas),
    )
    note = "TEA's budget is 300,000. A point is plotted only if 90% of its runs were solved."
    yield report(results, _reliable_chart(results, 0.9), note)


@experiment("hammond-figure-5.27", "TEA and RMHC on the reconstructed polyhierarchical function")
def polyhierarchy(study: Study) -> Findings:
    """A converged population of p flips β/(p + 2β) of its bits, so β = p/30 flips one of 32."""
    watched = partial(
        setups, problem="polyhierarchy", sizes=[None], budget=30_000, probe="best fitness"
    )
    contenders = watched(RMHC, "rmhc", skip_unchanged=True)
    for size in (1, 5, 10, 30):
        contenders += watched(f"{TEA} {size}", "tea", population_size=size, beta=size / 30)
    climber, *teas = results = study.repeat(contenders, 100)
    rmhc, tea = (fmean(f >= 62 for f in sample.fitnesses) for sample in (climber, teas[0]))
    high = fmean(sample.success_rate or 0 for sample in teas)
    yield Claim("RMHC easily finds the lower optima.", f"{rmhc:.0%} of runs do", rmhc >= 0.9)
    yield Claim("It never finds a high one.", _solved(climber), not climber.successful)
    yield Claim("TEA with one member does the same.", f"{tea:.0%} reach 62", tea >= 0.9)
    yield Claim(
        "The high optima are out of TEA's reach.", f"{high:.1%} of runs find one", high < 0.05
    )
    yield curves_report(results, [62, 64])
