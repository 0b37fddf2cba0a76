"""Hammond's Figures 5.13, 5.14, 5.22 and 5.23: concatenated traps of 4 bits."""

from collections.abc import Sequence
from functools import partial

from linklearn.lab.reporting.results import Results
from linklearn.theses.hammond_measures import ECGA, PBS, SEAM, SEAM_ALL, TEA, TRAP, setups
from linklearn.theses.hammond_reports import curves_report, mean_curve, report, scaling_chart
from linklearn.theses.rules import Claim, Judge, always_solves, faster
from linklearn.theses.study import Findings, Study, experiment

# Two readings of section 5.4.1's "base weighting of 10".
PBS_ELITE, PBS_FIXED = "PBS, elite, β=10/n", "PBS, 30 members, β=10"

TEA_RUNS = 30
"""The thesis has 10, which are too few to order hitting times that vary this much."""


def _sizes(study: Study) -> Sequence[int]:
    return study.pick("n", range(16, 41, 4), [16, 20, 24])


def _ecga(study: Study) -> Results:
    return study.repeat(setups(ECGA, "ecga", TRAP, _sizes(study), population_size=3000), 100)


def _noisy_pbs(study: Study) -> Results:
    sizes = _sizes(study)
    elite = [setups(PBS_ELITE, "pbs", TRAP, [n], beta=10 / n)[0] for n in sizes]
    fixed = setups(PBS_FIXED, "pbs", TRAP, sizes, population_size=30, beta=10, evict="random")
    return study.repeat(elite + fixed, 100, most=10)


def seam_on_traps(study: Study) -> Results:
    """Section 5.4.4 comes back to these runs."""
    return study.repeat(setups(SEAM, "seam", TRAP, _sizes(study)), 100)


@experiment("hammond-figure-5.13", "ECGA, PBS and SEAM on 4 to 10 traps")
def scaling(study: Study) -> Findings:
    thorough = setups(SEAM_ALL, "seam", TRAP, _sizes(study), early_exit=False)
    pbs, ecga, seam = _noisy_pbs(study), _ecga(study), seam_on_traps(study)
    results = Results([*ecga, *pbs, *seam, *study.repeat(thorough, 100, most=10)])
    judge = Judge(results)
    for other in (SEAM, PBS_ELITE):
        yield judge.less_steep(f"ECGA scales better than {other}.", ECGA, other)
    yield judge.less_steep("PBS scales well and SEAM poorly.", PBS_ELITE, SEAM)
    yield judge.less_steep("The same, with the other reading of each.", PBS_FIXED, SEAM_ALL)
    yield always_solves("PBS never converges prematurely.", pbs)
    yield report(results, scaling_chart(results))


@experiment("hammond-figure-5.14", "ECGA on 4 to 10 traps")
def ecga_alone(study: Study) -> Findings:
    results = _ecga(study)
    yield always_solves("With 3,000 individuals ECGA always finds the optimum.", results)
    yield report(results, scaling_chart(results, log=False))


@experiment("hammond-figure-5.22", "No, naive and conditional transmutation on 8 traps")
def transmutation(study: Study) -> Findings:
    """The thesis does not say which of the least fit members leaves, so both rules are tried."""
    watched = partial(setups, problem=TRAP, sizes=[32], budget=1_000_000, probe="best fitness")
    panels = {}
    for evict in study.pick("evict", ["random", "newest"], ["random"]):
        contenders = []
        for label, name in ((PBS, "pbs"), ("naive", "tea-naive"), ("conditional", "tea")):
            contenders += watched(f"{label}, evict {evict}", name, population_size=20, evict=evict)
        pbs, naive, conditional = panels[f'evict="{evict}"'] = study.repeat(contenders, TEA_RUNS)
        slowest = min(mean_curve(sample)[1000] for sample in (pbs, naive, conditional))
        yield faster("Naive transmutation does worse than PBS.", pbs, naive)
        yield faster("Conditional transmutation is faster than PBS.", conditional, pbs)
        yield faster("It is faster than naive transmutation.", conditional, naive)
        yield Claim(
            "All three soon reach the local optimum of 32.",
            f"mean best fitness {slowest:.1f} or more after 1,000 evaluations, evict {evict}",
            slowest >= 32,
        )
    yield curves_report(panels, [32, 40])


@experiment("hammond-figure-5.23", "TEA, PBS and ECGA on 4 to 10 traps")
def tea_scaling(study: Study) -> Findings:
    """Beside the earlier PBS stands one that differs from TEA only in having no transmutation."""
    sizes, alike = _sizes(study), "PBS, 30 members, β=1"
    tea = setups(TEA, "tea", TRAP, sizes)
    pbs = setups(alike, "pbs", TRAP, sizes, population_size=30, evict="random")
    results = Results([*study.repeat(tea + pbs, TEA_RUNS), *_noisy_pbs(study), *_ecga(study)])
    judge = Judge(results)
    yield judge.lower("TEA outperforms the PBS of Figure 5.13.", TEA, PBS_ELITE)
    yield judge.lower("The gain is due to transmutation.", TEA, alike)
    yield report(results, scaling_chart(results))
