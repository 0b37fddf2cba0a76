"""Hammond's Figures 5.15 and 5.16: a fixed population on four traps, seen over time."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from linklearn.core.search import Search
from linklearn.lab.reporting.samples import Sample
from linklearn.lab.reporting.tables import Table
from linklearn.theses.hammond_measures import PBS, TRAP, setups
from linklearn.theses.rules import Claim
from linklearn.theses.study import Findings, Report, Study, experiment

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STRIDE = 20
MOMENTS = (0, 20, 100, 500, 2000)
"""The iterations after which the population is seen. It is also seen just before the optimum."""

START, SOON, EARLY, END = 0, 1, 3, -1
OPTIMAL, DECEPTIVE = "1111", "0000"


def snapshots(search: Search) -> Mapping[str, Any]:
    """The members as text, fittest first. A run that has ended keeps its last population."""
    seen = {}
    for number, step in enumerate(search):
        iterations = number * STRIDE
        if iterations in MOMENTS or step.result:
            ranked = sorted(step.population, key=lambda member: -member.fitness)
            seen[iterations] = ["".join(map(str, member.x)) for member in ranked]
    populations = [seen.get(moment, seen[iterations]) for moment in (*MOMENTS, iterations)]
    return {"iterations": iterations, "populations": populations}


def holders(population: Sequence[str], block: str) -> list[float]:
    """For each trap, the share of members that have this block there."""
    starts = range(0, len(population[0]), 4)
    return [fmean(x[start : start + 4] == block for x in population) for start in starts]


def _shares(sample: Sample, moment: int, block: str) -> list[float]:
    """`holders`, for every trap of every run."""
    return [s for t in sample.trials for s in holders(t.extra["populations"][moment], block)]


def _runs(study: Study, beta: int) -> Sample:
    options = {"population_size": 20, "evict": "random", "generation_length": STRIDE}
    runs = setups(PBS, "pbs", TRAP, [16], 1_000_000, snapshots, beta=beta, **options)
    return study.repeat(runs, 100).samples[0]


@experiment("hammond-figure-5.15", "PBS's population on 4 traps, β=1")
def low_base_weight(study: Study) -> Findings:
    sample = _runs(study, 1)
    yield _report(sample, f"{study.title}: PBS on 4 traps, β=1")
    deceptive, optimal = (fmean(_shares(sample, EARLY, block)) for block in (DECEPTIVE, OPTIMAL))
    last = _shares(sample, END, OPTIMAL)
    found = [now for then, now in zip(_shares(sample, EARLY, OPTIMAL), last, strict=True) if then]
    kept, spread = fmean(map(bool, found or [0])), fmean(found or [0])
    yield Claim(
        "The population quickly converges on optima, most of them deceptive.",
        f"after 500 iterations {deceptive:.0%} of blocks are 0000 and {optimal:.0%} are 1111",
        deceptive + optimal > 0.5 and deceptive > optimal,
    )
    yield Claim(
        "Uniqueness alone retains a building block once it is found.",
        f"{kept:.0%} of those present after 500 iterations are there at the end",
        kept >= 0.9,
    )
    yield Claim(
        "Building blocks are amplified to fixation.",
        f"by then they are in {spread:.0%} of the members",
        spread >= 0.9,
    )


@experiment("hammond-figure-5.16", "PBS's population on 4 traps, β=10")
def high_base_weight(study: Study) -> Findings:
    sample = _runs(study, 10)
    yield _report(sample, f"{study.title}: PBS on 4 traps, β=10")
    noisy, calm = (fmean(_shares(each, EARLY, DECEPTIVE)) for each in (sample, _runs(study, 1)))
    first, soon = (4 * fmean(map(bool, _shares(sample, at, OPTIMAL))) for at in (START, SOON))
    iterations = [trial.extra["iterations"] for trial in sample.trials]
    within = fmean(count <= 10_000 for count in iterations)
    yield Claim(
        "There is less bias toward deceptive optima.",
        f"after 500 iterations {noisy:.0%} of blocks are 0000, against {calm:.0%} at β=1",
        noisy < calm,
    )
    yield Claim(
        "Several traps have their optimum after a few iterations.",
        f"{soon:.1f} of 4 after 20 iterations, and {first:.1f} in the first population",
        soon >= 2,
    )
    yield Claim(
        "Sampling them together takes up to 10,000 iterations.",
        f"the mean is {fmean(iterations):,.0f}, and {within:.0%} of runs take at most 10,000",
        within > 0.5,
    )


def _report(sample: Sample, title: str) -> Report:
    """The picture and the CSV show the run of median length. The claims are judged on all runs."""
    typical = sorted(sample.trials, key=lambda t: t.extra["iterations"])[len(sample.trials) // 2]
    last = typical.extra["iterations"]
    moments = zip((*MOMENTS, last), typical.extra["populations"], strict=True)
    seen = {min(moment, last): members for moment, members in moments}
    rows = [
        {"iterations": moment, "rank": rank} | {f"x{at}": int(bit) for at, bit in enumerate(x)}
        for moment, members in seen.items()
        for rank, x in enumerate(members, 1)
    ]
    shown = [
        {"iterations": moment}
        | {f"blocks {b}": f"{fmean(_shares(sample, at, b)):.0%}" for b in (DECEPTIVE, OPTIMAL)}
        for at, moment in enumerate((*MOMENTS, "the end"))
    ]
    note = f"Means of {len(sample.trials)} runs. The picture shows the run of median length."

    def picture() -> "Figure":
        from linklearn.pictures import figures

        figure = figures.snapshots({f"{at:,} iterations": members for at, members in seen.items()})
        figure.suptitle(title, fontsize=10)
        return figure

    return Report(rows, Table(shown, [note]), picture)
