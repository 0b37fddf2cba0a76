"""What Burger's experiments share: his algorithms, measured beside their printed cells."""

from collections.abc import Generator, Sequence
from functools import cache
from typing import Any

from linklearn.lab.bisection import Protocol
from linklearn.lab.burger_tables import Cell, cells
from linklearn.lab.execution.probes import first_population
from linklearn.lab.execution.trials import Setup
from linklearn.lab.reporting.charts import Chart, Series
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import Sample, found_sizes, mean_of, sd_of
from linklearn.lab.reporting.tables import Table, mean_and_sd
from linklearn.theses.rules import FEW_RUNS, Claim, Judge, cells_agree, mean_verdict, size_verdict
from linklearn.theses.study import Report, Study

SG, V11, LTGA = "SG", "SG v1.1", "LTGA"
V11_FI, LTGA_FI = "SG v1.1 (FI)", "LTGA (FI)"
SG_TRAP, SG_NK = "SG-Trap", "SG-NK"  # these two have plots, but no table

RUNS = 100
PROBLEM_NAMES = {"trap": "traps", "spin": "2D spin glasses", "nk": "NK landscapes"}

EXPONENTS = {
    "trap": {SG: 1.3, V11: 1.4, LTGA: 1.2, V11_FI: 1.3, LTGA_FI: 1.3},
    "spin": {SG: 2.7, V11: 2.0, LTGA: 2.1, V11_FI: 2.1, LTGA_FI: 2.5},
    "nk": {SG: 2.4, V11: 1.8, LTGA: 1.4, V11_FI: 1.9, LTGA_FI: 1.6},
}
"""The tables' "estimated scalability". Table 4.4 repeats SG's on traps as 1.2."""

Comparison = Generator[Claim | Report, None, Judge]
"""Yields the findings on the printed cells, and returns a judge for the claims of the prose."""


@cache
def published(problem: str, label: str) -> dict[int, Cell]:
    """An algorithm's printed cells, by n."""

    def label_of(cell: Cell) -> str:
        name = {"sg": SG, "sg-v1.1": V11, "ltga": LTGA}[cell.algorithm]
        return name + " (FI)" * (cell.climb == "first-improvement")

    return {cell.n: cell for cell in cells() if (cell.problem, label_of(cell)) == (problem, label)}


def cell_setup(cell: Cell, label: str, **more: Any) -> Setup:
    """A printed cell's runs, at its population size."""
    options = cell.options() | more
    algorithm = options.pop("algorithm")
    return Setup(cell.problem, cell.n, algorithm, options, probe=first_population, label=label)


def _bisected(study: Study, problem: str, label: str, final_runs: int = 0) -> Results:
    """Section 4.1's bisection at each of the thesis's sizes."""
    sizes, setups = list(published(problem, LTGA)), []
    for n in study.pick("n", sizes, sizes[:4]):
        cell = published(problem, label).get(n)
        name, options = (cell.algorithm, {"climb": cell.climb}) if cell else (label.lower(), {})
        setups.append(Setup(problem, n, name, options, label=label))
    return study.bisect(setups, Protocol(final_runs=final_runs))


def _evaluated(study: Study, problem: str, label: str) -> Results:
    """Runs at the published population sizes, or at bisected ones where none are printed."""
    if printed := published(problem, label):
        return study.repeat([cell_setup(cell, label) for cell in printed.values()], RUNS)
    return _bisected(study, problem, label, RUNS)


def climbing(sample: Sample) -> list[int]:
    """The evaluations that successful runs spent on their first population."""
    return [trial.extra["first_population"] for trial in sample.successful]


def evaluations(study: Study, labels: Sequence[str], *problems: str) -> Comparison:
    """Evaluations against n, with a chart for each problem. The judge is that of the last."""
    rows, shown, charts, notes = [], [], [], []
    for problem in problems:
        results = Results([s for label in labels for s in _evaluated(study, problem, label)])
        judge = Judge(results, least_for_fit=FEW_RUNS)
        for sample, row in zip(results, results.rows(), strict=True):
            numbers, texts = _beside(sample, published(problem, sample.label).get(sample.n))
            rows.append({**row, **numbers})
            shown.append({"problem": problem} | texts)
        for label in filter(lambda label: published(problem, label), labels):
            c, where = EXPONENTS[problem][label], f"{label} on {PROBLEM_NAMES[problem]}"
            own = [row for row in rows if (row["problem"], row["algorithm"]) == (problem, label)]
            verdicts = {row["n"]: row["verdict"] for row in own}
            yield cells_agree(f"{where} takes the printed evaluations.", verdicts)
            yield judge.exponent(f"{where} scales as n^{c}.", label, c)
        notes += [f"{label} on {problem}: {curve}" for label, curve in results.fits.items()]
        series = results.series(fitted=True) + _published_series(problem, labels, "mean")
        title = PROBLEM_NAMES[problem] if len(problems) > 1 else ""
        charts.append(Chart("n", "evaluations of solved runs", series, True, True, title))
    yield Report(rows, Table(shown, notes), charts)
    return judge


def populations(study: Study, labels: Sequence[str], problem: str) -> Comparison:
    """Bisected population sizes against n."""
    results = Results([s for label in labels for s in _bisected(study, problem, label)])
    rows, shown = [], []
    for label, samples in results.by_label.items():
        verdicts = {}
        for sample in samples:
            beside: dict[str, Any] = {}
            if cell := published(problem, label).get(sample.n):
                verdicts[sample.n] = size_verdict(sample, cell.population_size)
                beside = {"published": cell.population_size, "verdict": verdicts[sample.n]}
            rows.append({name: sample.row()[name] for name in _POPULATION_COLUMNS} | beside)
            shown.append(sample.cells() | beside)
        if verdicts:
            yield cells_agree(f"{label} needs the printed populations.", verdicts)
    series = results.series(found_sizes) + _published_series(problem, labels, "population_size")
    chart = Chart("n", "population size", series, log_x=True, log_y=SG_TRAP in labels)
    yield Report(rows, Table(shown), [chart])
    return Judge(results, found_sizes)


_POPULATION_COLUMNS = (
    *("algorithm", "problem", "n"),
    *("population_size", "population_sd", "bisections", "failed_bisections"),
)


def _beside(sample: Sample, cell: Cell | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """Further columns for the CSV, and the row to print."""
    texts: dict[str, Any] = {
        "algorithm": sample.label,
        "n": sample.n,
        "population": sample.population_size or "FAIL",
        "solved": sample.cells().get("solved"),
        "measured (sd)": mean_and_sd(sample.mean, sample.sd),
    }
    if cell is None:
        return {}, texts
    numbers: dict[str, Any] = {"published_mean": cell.mean, "published_sd": cell.sd}
    texts["published (sd)"] = mean_and_sd(cell.mean, cell.sd)
    texts["ratio"] = sample.mean and f"{sample.mean / cell.mean:.2f}"
    numbers["verdict"] = texts["verdict"] = mean_verdict(sample.evaluations, cell)
    if cell.climbing and cell.original:
        numbers |= {
            "climbing_mean": mean_of(climbing(sample)),
            "climbing_sd": sd_of(climbing(sample)),
            "published_climbing_mean": cell.climbing.mean,
            "published_climbing_sd": cell.climbing.sd,
            "climbing_verdict": mean_verdict(climbing(sample), cell.climbing),
            "original_population_size": cell.original.population_size,
            "original_mean": cell.original.mean,
            "original_sd": cell.original.sd,
        }
    return numbers, texts


def _published_series(problem: str, labels: Sequence[str], field: str) -> list[Series]:
    series = []
    for label in labels:
        if printed := published(problem, label):
            values = [getattr(cell, field) for cell in printed.values()]
            name = f"{label}, published"
            series.append(Series(name, list(printed), values, style="published", like=label))
    if list(labels) == [SG]:
        printed = published(problem, SG)
        values = [getattr(cell.original, field) for cell in printed.values()]
        series.append(Series("SG, Cox's original", list(printed), values, style="published"))
    return series
