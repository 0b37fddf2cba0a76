"""Burger's Figures 4.1 to 4.5: SG-Trap on the problems that it was made for (section 4.2.1)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from linklearn.algorithms.schema_grammar.grammar import Grammar
from linklearn.core.search import Search
from linklearn.lab.bisection import Protocol
from linklearn.lab.execution.probes import first_population
from linklearn.lab.execution.trials import Setup
from linklearn.lab.reporting.charts import Chart, Series
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import Sample, found_sizes
from linklearn.theses.burger_measures import RUNS, SG_TRAP, climbing
from linklearn.theses.rules import Claim, Judge
from linklearn.theses.study import Findings, Report, Study, experiment

STEPS = {3: 5, 4: 10, 5: 20}
"""By how much the population grows, for each size of trap."""

LIMIT = 4000  # the thesis sets none here


@dataclass(frozen=True)
class FindsLocalOptima:
    """Success is a first grammar with a schema for both optima of every trap of `k` bits."""

    k: int

    def __call__(self, search: Search) -> Mapping[str, Any]:
        grammar, k = next(search).model, self.k
        optima = {
            frozenset(2 * position + value for position in range(first, first + k))
            for first in range(0, grammar.n, k)
            for value in (0, 1)
        }
        return {"solved": optima <= _small_schemata(grammar, k)}


def _small_schemata(grammar: Grammar, k: int) -> set[frozenset[int]]:
    """The expansions with at most `k` terminals. A rule refers only to older symbols."""
    small = {terminal: frozenset([terminal]) for terminal in range(2 * grammar.n)}
    for symbol, body in enumerate(grammar.schemata, 2 * grammar.n):
        if body and all(part in small for part in body):
            expansion = frozenset[int]().union(*(small[part] for part in body))
            if len(expansion) <= k:
                small[symbol] = expansion
    return set(small.values())


@experiment("burger-figure-4.1", "The population that finds every trap's optima")
def structure(study: Study) -> Findings:
    """The text does not give the sizes. These are multiples of every k."""
    lengths = study.pick("n", [60, 120, 180], [60, 120])
    samples: list[Sample] = []
    for k, step in STEPS.items():
        setup = Setup(f"trap:k={k}", None, "sg-trap", {"target": None}, probe=FindsLocalOptima(k))
        setups = [replace(setup, n=n, label=f"k={k}") for n in lengths]
        protocol = Protocol(
            20, 20, start=35, step=step, gap=step, limit=LIMIT, repeats=10, final_runs=0
        )
        samples += study.bisect(setups, protocol)
    results = Results(samples)
    judge = Judge(results, found_sizes)
    for label, group in results.by_label.items():
        yield judge.slope(f"At {label} the size grows less than linearly.", label, (-1, 1))
        sizes = [sample.population_size for sample in group]
        needed = "needs " + ", ".join(str(size or f"over {LIMIT}") for size in sizes)
        enough = all(size and size <= 80 for size in sizes)
        yield Claim(f"At {label} a population of 80 finds all local optima.", needed, enough)
    chart = Chart("n", "population size", results.series(found_sizes), log_y=True, levels=[80])
    rows = [{k: v for k, v in row.items() if v is not None} for row in results.rows()]
    yield Report(rows, results.table(), [chart])


def _runs(study: Study, problem: str) -> Results:
    """The text does not give the sizes. These are powers of three, as hTrap needs."""
    sizes = study.pick("n", [9, 27, 81, 243, 729], [9, 27, 81, 243])
    options = {"population_size": 80}
    setups = [Setup(problem, n, "sg-trap", options, None, first_population, SG_TRAP) for n in sizes]
    return study.repeat(setups, RUNS)


@experiment("burger-figure-4.2", "Evaluations of SG-Trap on traps", "trap")
@experiment("burger-figure-4.3", "Evaluations of SG-Trap on hTrap", "htrap")
def means(study: Study, problem: str) -> Findings:
    results = _runs(study, problem)
    large = Results(results[1:])  # at n = 9 most runs end inside the first population
    solved, runs = sum(len(s.successful) for s in results), sum(len(s.trials) for s in results)
    yield Judge(large).slope("Evaluations grow about linearly (from n = 27).", SG_TRAP, (0.8, 1.2))
    yield Claim(
        "A population of 80 is enough.", f"{solved} of {runs} solved", solved >= 0.95 * runs
    )
    if problem == "trap":
        n, spent = results[-1].n, max(climbing(results[-1]))
        measured = f"80 + {(spent - 80) / n:.0f}n"
        says = "The first population costs 80 + 160n (section 4.2.2)."
        yield Claim(says, measured, abs(spent / (80 + 160 * n) - 1) <= 0.2)
    chart = Chart("n", "evaluations of solved runs", results.series(fitted=True), True, True)
    yield Report(results.rows(), results.table(), [chart])


@experiment("burger-figure-4.4", "Spread of SG-Trap on traps", "trap")
@experiment("burger-figure-4.5", "Spread of SG-Trap on hTrap", "htrap")
def spread(study: Study, problem: str) -> Findings:
    results = _runs(study, problem)
    ends = [(s.n, (s.sd or 0) / (s.mean or 1)) for s in (results[0], results[-1])]
    measured = ", ".join(f"sd is {share:.1%} of the mean at n = {n}" for n, share in ends)
    yield Claim("Small problems vary more.", measured, ends[0][1] > ends[1][1])
    if problem == "trap":
        trials = results[-1].trials
        first = sum(bool(trial.solved) and trial.generations == 1 for trial in trials)
        measured = f"{first} of {len(trials)} runs at n = {results[-1].n}"
        says = "Large problems are solved with the first grammar."
        yield Claim(says, measured, first >= 0.95 * len(trials))
    values = [sample.evaluations or None for sample in results]
    boxes = Series(SG_TRAP, [sample.n for sample in results], values, style="boxes")
    rows = [
        {k: v for k, v in row.items() if k != "seconds"} for s in results for row in s.run_rows()
    ]
    chart = Chart("n", "evaluations of solved runs", [boxes], True, True)
    yield Report(rows, results.table(), [chart])
