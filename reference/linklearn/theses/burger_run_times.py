"""Burger's Figures 4.28 and 4.29: run time with two structures for the bag of pairs."""

from dataclasses import replace

from linklearn.lab.reporting.charts import Chart
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import mean_of, milliseconds, sd_of
from linklearn.lab.reporting.tables import Table, mean_and_sd
from linklearn.theses.burger_measures import LTGA, RUNS, V11, cell_setup, published
from linklearn.theses.rules import FEW_RUNS, Judge
from linklearn.theses.study import Findings, Report, Study, experiment

TREES, HASH_TABLE = "SG v1.1 (trees)", "SG v1.1 (hash table)"
V11_IN_C, LTGA_IN_C = "SG v1.1 in C", "LTGA in C"

EXPONENTS = {"spin": {TREES: 3.0, HASH_TABLE: 3.9}, "nk": {TREES: 2.7, HASH_TABLE: 3.2}}
PYTHON_RUNS = 2


@experiment("burger-figure-4.28", "Run time on 2D spin glasses", "spin")
@experiment("burger-figure-4.29", "Run time on NK landscapes", "nk")
def run_times(study: Study, problem: str) -> Findings:
    """The two structures exist only in Python, so the thesis's three lines are all timed there."""
    v11, ltga = published(problem, V11), published(problem, LTGA)
    full = list(v11)
    sizes = study.pick("n", full, full[:2])
    if not (study.quick or study.runs):
        sizes = full[:-2]
        study.reduce(f"without n = {full[-2]}, {full[-1]} in Python, unless --runs is given")
    in_python = {TREES: {"bag": "trees"}, HASH_TABLE: {"bag": "hash-table"}, LTGA: {}}
    slow = [
        cell_setup((ltga if label == LTGA else v11)[n], label, backend="python", **options)
        for label, options in in_python.items()
        for n in sizes
    ]
    fast = [cell_setup(cell, V11_IN_C) for cell in v11.values()]
    fast += [cell_setup(cell, LTGA_IN_C) for cell in ltga.values()]
    results = Results([*study.repeat(slow, RUNS, 1, PYTHON_RUNS), *study.repeat(fast, RUNS)])

    judge = Judge(results, milliseconds, least_for_fit=FEW_RUNS)
    largest = judge.lower("Trees are faster on the largest problem.", TREES, HASH_TABLE, sizes[-1:])
    if sizes != full:
        largest = replace(largest, measured=f"at n = {sizes[-1]}, {largest.measured}", holds=None)
    for label, c in EXPONENTS[problem].items():
        yield judge.exponent(f"{label} scales as n^{c}.", label, c)
    yield judge.scales_better("Trees scale better than the hash table.", TREES, HASH_TABLE)
    yield largest
    yield judge.ratio("SG v1.1 takes 10 to 50 times as long as LTGA.", TREES, LTGA, (10, 50))
    rows, shown = [], []
    for sample in results:
        mean, sd = mean_of(milliseconds(sample)), sd_of(milliseconds(sample))
        rows.append(sample.row() | {"milliseconds": mean, "milliseconds_sd": sd})
        cells = {name: sample.cells()[name] for name in ("algorithm", "n", "solved")}
        shown.append(cells | {"CPU ms (sd)": mean_and_sd(mean, sd)})
    chart = Chart("n", "CPU time of a run, ms", results.series(milliseconds), True, True)
    yield Report(rows, Table(shown), [chart])
