"""`reproduce`, its verdicts, and Burger's experiments."""

import csv
from dataclasses import replace

import pytest

import linklearn as ll
from linklearn.lab.execution.trials import Setup, Trial
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import Sample
from linklearn.theses import burger_measures
from linklearn.theses.burger_sg_trap import FindsLocalOptima
from linklearn.theses.rules import Judge
from support import needs_c

BURGER = [f"burger-table-4.{i}" for i in range(1, 8)]
BURGER += [f"burger-figure-4.{i}" for i in range(1, 36)]


def judge(**evaluations):
    """For each label, the evaluations of the solved runs at n = 10, 20 and so on."""
    samples = [
        Sample(
            Setup("onemax", 10 * i, label=label),
            [Trial(0, True, count, 0.0, 0, "target", 0.0) for count in counts],
        )
        for label, sizes in evaluations.items()
        for i, counts in enumerate(sizes, 1)
    ]
    return Judge(Results(samples))


def test_every_table_and_figure_of_burger_has_a_name():
    assert [name for name in ll.lab.catalogue() if name.startswith("burger")] == BURGER


def test_the_rule_for_lower():
    low, high = [10, 12], [100, 102]
    assert judge(a=[low, [90, 120]], b=[high, high]).lower("", "a", "b").holds  # within noise
    assert judge(a=[low, [110, 112]], b=[high, high]).lower("", "a", "b").holds is False
    assert judge(a=[low, []], b=[high, high]).lower("", "a", "b").holds is False
    assert judge(a=[high], b=[[]]).lower("", "a", "b").holds
    assert judge(a=[low], b=[low]).lower("", "a", "b").holds is False
    assert judge(a=[low], b=[high]).lower("", "a", "b", at=[99]).verdict == "untested"


def test_the_rules_for_growth_and_ratios():
    both = judge(linear=[[10], [20], [30], [40]], square=[[10], [40], [90], [160]])
    assert both.exponent("", "square", 2.2).holds and not both.exponent("", "square", 2.4).holds
    assert both.slope("", "linear", (0.9, 1.1)).holds
    assert both.scales_better("", "square", "linear").verdict == "FAILS"
    assert both.ratio("", "square", "linear", (2.2, 2.3)).holds  # the fourth root of 24
    assert replace(both, least_for_fit=2).exponent("", "square", 2).holds is None


@needs_c
def test_a_table_is_written_and_a_figure_shares_its_runs(tmp_path):
    (table,) = ll.reproduce("burger-table-4.1", quick=True, out=tmp_path, workers=1)
    rows = list(csv.DictReader((tmp_path / "burger-table-4.1.csv").read_text().splitlines()))
    assert [row["published_mean"] for row in rows][::5] == ["425", "28871"]
    assert {row["verdict"] for row in rows} == {"agrees"}
    assert "28,871 (2,877)" in str(table) and "Reduced: 10 of 100 runs" in str(table)
    assert (tmp_path / "burger-table-4.1.png").read_bytes().startswith(b"\x89PNG")
    saved = (tmp_path / "runs.jsonl").read_bytes()
    ll.reproduce("burger-figure-4.17", quick=True, out=tmp_path, workers=1)
    assert (tmp_path / "runs.jsonl").read_bytes() == saved


@needs_c
def test_one_folder_serves_any_effort_in_any_order(tmp_path):
    def figure(**effort):
        return ll.reproduce("burger-figure-4.5", quick=True, workers=1, **effort)[0].csv()

    for effort in ({"runs": 3}, {"runs": 3, "repeats": 5}, {"runs": 4}, {"runs": 2, "seed": 2}):
        assert figure(out=tmp_path, **effort) == figure(**effort)
    assert (tmp_path / "runs.jsonl").read_text().count('"seed"') == 4 * (4 + 2)


@needs_c
def test_a_cell_that_does_not_reproduce_is_reported_as_failing(monkeypatch):
    printed = burger_measures.published("trap", "SG")
    monkeypatch.setitem(printed, 81, replace(printed[81], mean=6000.0))
    (table,) = ll.reproduce("burger-table-4.1", quick=True, workers=1)
    assert "DIFFERS" in str(table) and "not n = 81" in str(table) and "1 FAILING" in table.verdict


@pytest.mark.parametrize("seed", range(6))
def test_finding_the_local_optima_agrees_with_the_grammars_own_patterns(seed):
    def search():
        options = {"algorithm": "sg-trap", "population_size": 14, "target": None}
        return ll.steps(ll.problem("trap:n=9"), seed=seed, **options)

    grammar = next(search()).model
    optima = {"#" * i + bit * 3 + "#" * (6 - i) for i in (0, 3, 6) for bit in "01"}
    found = optima <= set(map(grammar.pattern, grammar.S))
    assert FindsLocalOptima(3)(search()) == {"solved": found}


@needs_c
def test_a_probe_of_the_theses_reaches_other_workers():
    one, two = (ll.reproduce("hammond-figure-5.15", runs=2, workers=count) for count in (1, 2))
    assert one[0].markdown() == two[0].markdown()


@needs_c
@pytest.mark.slow
@pytest.mark.timeout(300)
def test_all_of_burger_runs():
    for each in ll.reproduce("burger", quick=True, workers=1):
        assert each.report.claims and each.csv().count("\n") > 1 and each.plot().axes
        assert each.name in each.markdown()
