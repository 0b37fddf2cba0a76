"""Burger's tables, and his figures of population size and evaluations, with their claims."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from linklearn.lab.reporting.tables import Table, mean_and_sd
from linklearn.theses.burger_measures import (
    LTGA,
    LTGA_FI,
    SG,
    SG_NK,
    SG_TRAP,
    V11,
    V11_FI,
    climbing,
    evaluations,
    populations,
    published,
)
from linklearn.theses.rules import SIMILAR, Claim, Judge, cells_agree
from linklearn.theses.study import Findings, Report, Study, experiment


@experiment("burger-table-4.1", "Evaluations of SG on traps", "trap")
@experiment("burger-table-4.2", "Evaluations of SG on 2D spin glasses", "spin")
@experiment("burger-table-4.3", "Evaluations of SG on NK landscapes", "nk")
def table_of_sg(study: Study, problem: str) -> Findings:
    """These tables have further columns: the climbing, and Cox's original results."""
    *claims, report = evaluations(study, [SG], problem)
    assert isinstance(report, Report)
    rows: Sequence[Any] = report.rows
    shown = [
        {name: text for name, text in texts.items() if name not in ("problem", "algorithm")}
        | {
            "climbing": mean_and_sd(row["climbing_mean"], None),
            "published climbing": row["published_climbing_mean"],
            "Cox": row["original_mean"],
        }
        for texts, row in zip(report.table.rows, rows, strict=True)
    ]
    yield from claims
    verdicts = {row["n"]: row["climbing_verdict"] for row in rows}
    yield cells_agree("Climbing the first population takes the printed evaluations.", verdicts)
    yield replace(report, table=Table(shown, report.table.notes))


OVERLAPPING = "2D spin glasses and NK landscapes"


@experiment("burger-table-4.4", "Evaluations of SG, SG v1.1, LTGA on traps", "trap")
@experiment("burger-table-4.5", f"Evaluations of SG, SG v1.1, LTGA on {OVERLAPPING}", "spin", "nk")
def table_of_all_three(study: Study, *problems: str) -> Findings:
    yield from evaluations(study, [SG, V11, LTGA], *problems)


@experiment("burger-table-4.6", f"Evaluations of {V11_FI}, {LTGA_FI} on traps", "trap")
@experiment(
    "burger-table-4.7", f"Evaluations of {V11_FI}, {LTGA_FI} on {OVERLAPPING}", "spin", "nk"
)
def table_with_first_improvement(study: Study, *problems: str) -> Findings:
    yield from evaluations(study, [V11_FI, LTGA_FI], *problems)


# Section 4.2.3: SG-Trap on overlapping sub-functions


@experiment("burger-figure-4.6", "Populations of SG-Trap, LTGA on 2D spin glasses")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG_TRAP, LTGA], "spin")
    yield judge.lower("SG-Trap needs larger populations than LTGA.", LTGA, SG_TRAP)
    for label in (SG_TRAP, LTGA):
        says = f"{label}'s population hardly grows from 64 to 81 bits."
        yield judge.slope(says, label, (-10, 0.5), [64, 81])


@experiment("burger-figure-4.7", "Evaluations of SG-Trap, LTGA on 2D spin glasses")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG_TRAP, LTGA], "spin")
    yield judge.lower("SG-Trap wins on very small problems.", SG_TRAP, LTGA, [16, 25])
    yield judge.lower("LTGA wins from 49 bits on.", LTGA, SG_TRAP, range(49, 101))
    yield judge.scales_better("SG-Trap scales worse.", LTGA, SG_TRAP)


@experiment("burger-figure-4.8", "Populations of SG-Trap, LTGA on NK landscapes")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG_TRAP, LTGA], "nk")
    points = judge.points(SG_TRAP)
    failed = ", ".join(str(n) for n, sizes in points.items() if not sizes)
    measured = f"past it at n = {failed}" if failed else f"within it up to n = {max(points)}"
    holds = not points[70] if 70 in points else None
    says, last = "SG-Trap comes to need far larger populations.", [*judge.means(SG_TRAP)][-1:]
    yield judge.ratio(says, SG_TRAP, LTGA, (1.5, 1024), last)
    yield Claim("On larger problems it passes the limit of 1,024.", measured, holds)


@experiment("burger-figure-4.9", "Evaluations of SG-Trap, LTGA on NK landscapes")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG_TRAP, LTGA], "nk")
    yield judge.lower("SG-Trap wins on small problems.", SG_TRAP, LTGA, [10, 15])
    yield judge.lower("It is no match for LTGA on the others.", LTGA, SG_TRAP, range(25, 71))


# Section 4.3: SG-NK


@experiment("burger-figure-4.10", "Populations of SG-NK, LTGA on traps")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG_NK, LTGA], "trap")
    yield judge.lower("SG-NK needs smaller populations than LTGA.", SG_NK, LTGA)


@experiment("burger-figure-4.11", "Evaluations of SG-NK, LTGA on traps")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG_NK, LTGA], "trap")
    yield judge.lower("SG-NK wins at the sizes tested.", SG_NK, LTGA)
    yield judge.scales_better("LTGA scales better.", LTGA, SG_NK)


@experiment("burger-figure-4.12", "Populations of SG-NK, SG-Trap, LTGA on 2D spin glasses", "spin")
@experiment("burger-figure-4.13", "Populations of SG-NK, SG-Trap, LTGA on NK landscapes", "nk")
def _(study: Study, problem: str) -> Findings:
    judge = yield from populations(study, [SG_NK, SG_TRAP, LTGA], problem)
    for other in (LTGA, SG_TRAP):
        says = f"SG-NK needs far smaller populations than {other}."
        yield judge.ratio(says, SG_NK, other, (0, 2 / 3))


@experiment("burger-figure-4.14", "Evaluations of SG-NK, SG-Trap, LTGA on 2D spin glasses", "spin")
@experiment("burger-figure-4.15", "Evaluations of SG-NK, SG-Trap, LTGA on NK landscapes", "nk")
def _(study: Study, problem: str) -> Findings:
    judge = yield from evaluations(study, [SG_NK, SG_TRAP, LTGA], problem)
    sizes = list(judge.points(LTGA))
    yield judge.lower("SG-NK beats LTGA on small problems.", SG_NK, LTGA, sizes[:2])
    yield judge.lower("LTGA wins on the largest.", LTGA, SG_NK, sizes[-1:])
    yield judge.scales_better("LTGA scales better.", LTGA, SG_NK)
    yield judge.lower("SG-NK beats SG-Trap.", SG_NK, SG_TRAP)


# Section 4.4: SG, beside the results in Cox's thesis


def _against_cox(judge: Judge, says: str, field: str, low: float, high: float) -> Claim:
    """Holds if the ratio of measured to Cox's lies between `low` and `high`, summed over sizes."""
    means, printed = judge.means(SG), published(judge.results[0].setup.problem_name, SG)
    if not means:
        return Claim(says, "no size was solved", False)
    ratio = sum(means.values()) / sum(getattr(printed[int(n)].original, field) for n in means)
    return Claim(says, f"{ratio:.2f} times Cox's, summed over the sizes", low <= ratio <= high)


@experiment("burger-figure-4.16", "Populations of SG on traps")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG], "trap")
    yield judge.slope("The population grows less than linearly.", SG, (0, 1))
    yield _against_cox(judge, "It is slightly smaller than Cox's.", "population_size", 0.7, 1)


@experiment("burger-figure-4.17", "Evaluations of SG on traps")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG], "trap")
    yield _against_cox(judge, "SG takes about twice Cox's evaluations.", "mean", 1.5, 2.5)


@experiment("burger-figure-4.18", "Populations of SG on 2D spin glasses")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG], "spin")
    yield _against_cox(judge, "Populations are smaller than Cox's.", "population_size", 0, 1)


@experiment("burger-figure-4.19", "Evaluations of SG on 2D spin glasses")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG], "spin")
    climbs = replace(judge, values=climbing)
    yield _against_cox(judge, "SG takes far more evaluations than Cox's.", "mean", 1.5, 100)
    yield _against_cox(climbs, "Its hill climbing alone takes more.", "mean", 1, 100)


@experiment("burger-figure-4.20", "Populations of SG on NK landscapes")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG], "nk")
    yield _against_cox(judge, "Populations are about half Cox's.", "population_size", 0.35, 0.65)


@experiment("burger-figure-4.21", "Evaluations of SG on NK landscapes")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG], "nk")
    yield _against_cox(judge, "Evaluations are similar to Cox's.", "mean", *SIMILAR)
    spent = sum(sum(climbing(sample)) for sample in judge.results)
    share = spent / max(1, sum(sum(sample.evaluations) for sample in judge.results))
    yield Claim("Most evaluations go to hill climbing.", f"{share:.0%} do", share > 0.5)


# Section 4.5: SG v1.1


@experiment("burger-figure-4.22", "Populations of SG, SG v1.1, LTGA on traps")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG, V11, LTGA], "trap")
    yield judge.ratio("SG v1.1 and LTGA need similar populations.", V11, LTGA, SIMILAR)
    yield judge.lower("SG needs smaller ones on small problems.", SG, V11, [9, 18])


@experiment("burger-figure-4.23", "Evaluations of SG, SG v1.1, LTGA on traps")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG, V11, LTGA], "trap")
    yield judge.lower("SG takes fewer evaluations than SG v1.1.", SG, V11)
    yield judge.scales_better("SG scales better than SG v1.1.", SG, V11)
    yield judge.lower("LTGA takes fewer than SG v1.1 at every size.", LTGA, V11)
    yield judge.scales_better("LTGA scales better than SG v1.1.", LTGA, V11)


@experiment("burger-figure-4.24", "Populations of SG, SG v1.1, LTGA on 2D spin glasses")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG, V11, LTGA], "spin")
    yield judge.ratio("LTGA needs about 50% more than SG v1.1.", LTGA, V11, (1.25, 1.75))
    yield judge.lower("SG needs more than SG v1.1.", V11, SG)


@experiment("burger-figure-4.25", "Populations of SG, SG v1.1, LTGA on NK landscapes")
def _(study: Study) -> Findings:
    judge = yield from populations(study, [SG, V11, LTGA], "nk")
    yield judge.ratio("LTGA needs about twice as many as SG v1.1.", LTGA, V11, (1.5, 2.5))
    yield judge.lower("SG needs more than SG v1.1.", V11, SG)


@experiment("burger-figure-4.26", "Evaluations of SG, SG v1.1, LTGA on 2D spin glasses")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG, V11, LTGA], "spin")
    yield judge.ratio("SG v1.1 takes less than half of SG's evaluations.", V11, SG, (0, 0.5))
    yield judge.lower("SG v1.1 takes fewer than LTGA.", V11, LTGA)
    yield judge.scales_better("SG v1.1 scales slightly better than LTGA.", V11, LTGA)


@experiment("burger-figure-4.27", "Evaluations of SG, SG v1.1, LTGA on NK landscapes")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, [SG, V11, LTGA], "nk")
    yield judge.lower("From 25 bits on, SG v1.1 takes fewer than SG.", V11, SG, range(25, 71))
    yield judge.scales_better("SG v1.1 scales better than SG.", V11, SG)
    yield judge.scales_better("LTGA scales better than SG v1.1.", LTGA, V11)
    yield judge.lower("LTGA takes fewer evaluations than SG v1.1.", LTGA, V11)


# Section 4.6: First Improvement for the first population

WITH_AND_WITHOUT = (V11_FI, LTGA_FI, V11, LTGA)
ALL_FOUR = ", ".join(WITH_AND_WITHOUT)


@experiment("burger-figure-4.30", f"Populations of {ALL_FOUR} on traps")
def _(study: Study) -> Findings:
    judge = yield from populations(study, WITH_AND_WITHOUT, "trap")
    yield judge.lower("Climbing lowers SG v1.1's on small problems.", V11_FI, V11, [9, 18])
    yield judge.lower("Climbing lowers LTGA's.", LTGA_FI, LTGA)
    yield judge.lower("With climbing, SG v1.1 needs more than LTGA.", LTGA_FI, V11_FI)


@experiment("burger-figure-4.31", f"Evaluations of {ALL_FOUR} on traps")
def _(study: Study) -> Findings:
    judge = yield from evaluations(study, WITH_AND_WITHOUT, "trap")
    yield judge.lower("Climbing costs SG v1.1 evaluations at every size.", V11, V11_FI)
    yield judge.scales_better("With climbing, SG v1.1 scales slightly better.", V11_FI, V11)
    yield judge.lower("Climbing costs LTGA evaluations.", LTGA, LTGA_FI)
    yield judge.lower("With climbing too, LTGA takes fewer than SG v1.1.", LTGA_FI, V11_FI)


@experiment("burger-figure-4.32", f"Populations of {ALL_FOUR} on 2D spin glasses", "spin")
@experiment("burger-figure-4.33", f"Populations of {ALL_FOUR} on NK landscapes", "nk")
def _(study: Study, problem: str) -> Findings:
    judge = yield from populations(study, WITH_AND_WITHOUT, problem)
    small = list(judge.points(LTGA))[:2]
    yield judge.lower("Climbing lowers SG v1.1's on small problems.", V11_FI, V11, small)
    yield judge.lower("Climbing lowers LTGA's on small problems.", LTGA_FI, LTGA, small)
    yield judge.lower("With climbing too, SG v1.1 needs less than LTGA.", V11_FI, LTGA_FI)


@experiment("burger-figure-4.34", f"Evaluations of {ALL_FOUR} on 2D spin glasses", "spin")
@experiment("burger-figure-4.35", f"Evaluations of {ALL_FOUR} on NK landscapes", "nk")
def _(study: Study, problem: str) -> Findings:
    judge = yield from evaluations(study, WITH_AND_WITHOUT, problem)
    for plain, climbed in ((V11, V11_FI), (LTGA, LTGA_FI)):
        yield judge.lower(f"Climbing costs {plain} evaluations.", plain, climbed)
        yield judge.scales_better(f"With climbing, {plain} scales worse.", plain, climbed)
