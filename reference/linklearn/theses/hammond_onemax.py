"""Hammond's Figures 5.1 to 5.3: univariate models on OneMax (section 5.2)."""

from collections.abc import Sequence
from typing import Any

from linklearn.lab.bisection import Protocol
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import hitting_times
from linklearn.theses.hammond_measures import EPBS, RMHC, setups
from linklearn.theses.hammond_reports import report, scaling_chart
from linklearn.theses.rules import SIMILAR, Claim, Judge, always_solves
from linklearn.theses.study import Findings, Study, experiment

RUNS = 100

ALGORITHMS: dict[str, tuple[str, dict[str, Any]]] = {
    RMHC: ("rmhc", {}),
    "RMHC, unchanged free": ("rmhc", {"skip_unchanged": True}),
    "RMHC, one bit": ("rmhc", {"mutation": "one-bit"}),
    "cGA": ("cga", {"population_size": 100}),
    "PBIL 10": ("pbil", {"population_size": 10}),
    "PBIL 100": ("pbil", {"population_size": 100}),
    "GA": ("ga", {"population_size": 100, "selection": "proportionate", "budget": 100_000}),
    EPBS: ("epbs", {}),
    "EPBS, copies charged": ("epbs", {"duplicates": "charge"}),
    "EPBS, copies kept": ("epbs", {"duplicates": "keep", "budget": 10_000}),
    **{
        f"{size} members": ("epbs", {"population_size": size, "evict": "random"})
        for size in (2, 3, 5, 10)
    },
}


def _runs(study: Study, sizes: Sequence[int], *labels: str) -> Results:
    chosen = []
    for label in labels:
        algorithm, options = ALGORITHMS[label]
        chosen += setups(label, algorithm, "onemax", sizes, **options)
    return study.repeat(chosen, RUNS)


@experiment("hammond-figure-5.1", "Univariate models on OneMax")
def all_models(study: Study) -> Findings:
    """BSC and UMDA get the least population that is reliable, as the thesis's did by hand."""
    sizes = study.pick("n", [16, 32, 64, 128, 256], [16, 32, 64])
    short = [n for n in sizes if n <= 64]  # beyond that, BSC and the GA are far off the scale
    unsized = setups("BSC", "bsc", "onemax", short) + setups("UMDA", "umda", "onemax", sizes)
    protocol = Protocol(start=16, limit=4096, gap=16, repeats=1, final_runs=RUNS)
    others = _runs(study, sizes, "PBIL 10", "PBIL 100", "cGA", RMHC, EPBS)
    results = Results([*study.bisect(unsized, protocol), *_runs(study, short, "GA"), *others])
    judge, capped = Judge(results), Judge(results, hitting_times)
    per_bit = [(bsc.population_size or protocol.limit) / bsc.n for bsc in results.by_label["BSC"]]
    for label in ("BSC", "UMDA", "PBIL 10", "PBIL 100", "cGA"):
        yield judge.lower(f"RMHC outperforms {label}.", RMHC, label)
    yield Claim(
        "BSC needs a population several times the problem size.",
        f"{min(per_bit):.1f} to {max(per_bit):.1f} members for each bit",
        min(per_bit) >= 2,
    )
    yield judge.lower("UMDA converges faster than BSC.", "UMDA", "BSC")
    yield judge.less_steep("PBIL scales badly.", RMHC, "PBIL 100")
    yield capped.ratio("The canonical GA is off the others' scale.", "GA", RMHC, (10, 1e9))
    yield report(results, scaling_chart(results))


def _sizes(study: Study) -> Sequence[int]:
    return study.pick("n", [32, 64, 128, 256], [32, 64, 128])


@experiment("hammond-figure-5.2", "The leading univariate models on OneMax")
def leading_models(study: Study) -> Findings:
    """EPBS pays nothing for a copy of a member, so it also meets an RMHC that pays nothing."""
    free, charged, kept = "RMHC, unchanged free", "EPBS, copies charged", "EPBS, copies kept"
    judge = Judge(_runs(study, _sizes(study), "cGA", RMHC, free, "RMHC, one bit", EPBS, charged))
    unchecked = _runs(study, _sizes(study), kept)
    yield judge.lower("EPBS outperforms per-locus RMHC.", EPBS, RMHC)
    yield judge.lower("It does so even if RMHC's unchanged offspring are free.", EPBS, free)
    yield judge.ratio("cGA is competitive with RMHC (within twice).", "cGA", RMHC, (0, 2))
    yield judge.ratio("The uniqueness check gains little.", charged, EPBS, SIMILAR)
    yield always_solves("So EPBS could do without it (given 10,000 evaluations).", unchecked)
    yield report([*judge.results, *unchecked], scaling_chart(judge.results, log=False))


@experiment("hammond-figure-5.3", "EPBS with adaptive and fixed population sizes on OneMax")
def fixed_sizes(study: Study) -> Findings:
    two, three, five, ten = (f"{size} members" for size in (2, 3, 5, 10))
    judge = Judge(_runs(study, _sizes(study), EPBS, two, three, five, ten))
    yield judge.lower("An adaptive size has an edge over 2 members.", EPBS, two)
    yield judge.lower("Of the fixed sizes, 2 comes closest.", two, three)
    for more in (five, ten):
        yield judge.ratio(f"{more} do about as well as 3.", more, three, SIMILAR)
    yield report(judge.results, scaling_chart(judge.results, log=False))
