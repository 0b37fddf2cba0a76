"""Hammond's experiments: their names, their rules for verdicts, and what their probes see."""

import csv

import pytest

import linklearn as ll
from linklearn.lab.execution.trials import Trial
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import Sample
from linklearn.theses import rules
from linklearn.theses.hammond_measures import TRAP, setups
from linklearn.theses.hammond_reports import mean_curve
from linklearn.theses.hammond_snapshots import MOMENTS, STRIDE, holders, snapshots
from linklearn.theses.rules import Judge
from support import needs_c

FIGURES = [1, 2, 3, *range(5, 12), *range(13, 25), 27]


def sample(evaluations, failures=0, label="a", n=8):
    """Solved runs, and failed ones that gave up after one evaluation of a budget of 1,000."""
    outcomes = [(True, count) for count in evaluations] + [(False, 1)] * failures
    trials = [Trial(0, solved, count, 0.0, 0, "", 0.0) for solved, count in outcomes]
    return Sample(setups(label, "rmhc", "onemax", [n], 1000)[0], trials)


def test_every_experiment_of_hammond_has_a_name():
    names = [name for name in ll.lab.catalogue() if name.startswith("hammond")]
    assert names == ["hammond-table-5.2", *(f"hammond-figure-5.{n}" for n in FIGURES)]


def test_faster_needs_a_difference_beyond_the_noise():
    quick, slow = sample([10, 12]), sample([100, 102])
    assert rules.faster("", quick, slow).verdict == "holds"
    assert rules.faster("", slow, quick).verdict == "FAILS"
    assert rules.faster("", sample([50, 140]), slow).verdict == "untested"


def test_giving_up_early_is_not_faster():
    assert rules.faster("", sample([10], failures=9), sample([100, 102])).verdict == "FAILS"


def test_the_rules_for_shares_ratios_and_growth():
    assert rules.rate_agrees(sample([5] * 39, failures=61), 26, 100)  # z = 1.96
    assert not rules.rate_agrees(sample([5] * 57, failures=43), 6, 100)
    assert rules.rate_agrees(sample([5] * 10), 10, 10)
    assert rules.times("", sample([300]), sample([100]), (2.9, 3.1)).holds
    assert rules.times("", sample([], failures=1), sample([100]), (0, 9)).holds is None
    assert rules.rises("", "", [1, 2, 3]).holds and not rules.rises("", "", [1, 2, 2]).holds
    assert not rules.always_solves("", [sample([1]), sample([1], failures=1)]).holds
    powers = Results([sample([n**c], label=f"{c}", n=n) for c in (1, 2) for n in (4, 8)])
    claim = Judge(powers).less_steep("", "2", "1")
    assert (claim.measured, claim.verdict) == ("2 n^2.00, 1 n^1.00", "FAILS")


def test_a_mean_curve_is_the_mean_of_the_runs_at_each_point():
    (setup,) = setups("a", "rmhc", "onemax", [8], 12, "best fitness")
    trials = [Trial(0, True, 12, 0.0, 0, "", 0.0, {"curve": each}) for each in ([1, 2], [3, 8])]
    assert mean_curve(Sample(setup, trials)) == {10: 2, 12: 5}


def test_the_trap_is_the_one_of_section_5_5_1():
    trap = ll.problem(TRAP, n=4)
    assert [trap([1] * ones + [0] * (4 - ones)) for ones in range(5)] == [4, 3, 2, 1, 5]


def test_holders_counts_whole_blocks_in_place():
    assert holders(["11110000", "00111100", "11111111", "00000000"], "1111") == [0.5, 0.25]


def test_snapshots_show_the_population_after_that_many_iterations():
    trap = ll.problem(TRAP, n=16)
    options = {"algorithm": "pbs", "population_size": 5, "seed": 3, "max_evaluations": 150}
    seen = snapshots(ll.steps(trap, generation_length=STRIDE, **options))["populations"]
    single_steps = list(ll.steps(trap, generation_length=1, **options))
    for moment, members in zip(MOMENTS[:3], seen, strict=False):
        expected = {"".join(map(str, member.x)) for member in single_steps[moment].population}
        assert set(members) == expected
        fitnesses = [trap(list(map(int, x))) for x in members]
        assert fitnesses == sorted(fitnesses, reverse=True)


@needs_c
def test_a_figure_is_written_with_a_claim_that_holds_and_one_that_fails(tmp_path):
    (figure,) = ll.reproduce("hammond-figure-5.3", quick=True, out=tmp_path, workers=1)
    verdicts = {claim.published: claim.verdict for claim in figure.report.claims}
    assert verdicts["Of the fixed sizes, 2 comes closest."] == "holds"
    assert verdicts["10 members do about as well as 3."] == "FAILS"
    rows = list(csv.DictReader((tmp_path / "hammond-figure-5.3.csv").read_text().splitlines()))
    assert len(rows) == 15 and {row["successes"] for row in rows} == {"10"}


@needs_c
@pytest.mark.slow
@pytest.mark.timeout(300)
def test_all_of_hammond_runs_even_once():
    for each in ll.reproduce("hammond", quick=True, runs=1, workers=1):
        assert each.report.claims and each.csv().count("\n") > 1 and each.plot().axes
