"""Reading a port's counts, and comparing them with the reference's."""

import numpy as np
import pytest

import linklearn as ll
from cli.commands import invoke
from linklearn.verify import compare_counts, read_counts
from linklearn.verify.count_statistics import share_bound, superiority
from linklearn.verify.count_verdict import FACTOR_TOLERANCE, Runs, compare_samples


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "counts.csv").write_bytes(text.encode())
        return tmp_path / "counts.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "950\n12345\n",
        "950,\r12345,\r",
        "950\n12,345\n",
        "\ufeffEvaluations\r\n950\r\n\r\n12,345",
        "seed,evaluations\n1,950\n2,12345\n",
        'seed, Fitness evals\n1, 950\n,,\n2, "12,345"\n',
        "sep=;\nRun;NFE;Time\n1;950,0;0,5\n2;12.345;1,25\n",
        "max_evaluations\t# evals\n9999\t9.5e2\n9999\t12 345\n",
        "Evaluations of my port\nbudget,1000\n\nrun,evaluations\na,950\nb,12345\nMean,6647.5\n",
        'evaluations,run,note\n950,"two\nlines",\n12345,b,\n',
        ",evaluations,Time (s)\n0,950,0.1\n1,12345,0.2\n",
        "# seed,evaluations\n1.0e+00,9.5e+02\n# a comment\n2.0e+00,1.2345e+04\n",
        "# my port\n950\n12345\n",
        "evaluations,run\n950,1\n12345,2\n13295,Total\n",
        "seed,evaluations\n1,950\nseed,evaluations\n2,12345\n",
    ],
)
def test_files_as_people_save_them(saved, text):
    assert read_counts(saved(text)).evaluations == [950, 12345]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no column"),
        ("950\nn/a\n", "line 2"),
        ("1,950\n2,960\n", "no column"),
        ("evaluations\n950\n12.345\n", "line 3: '12.345' is ambiguous"),
        ("seed,evaluations\n1,950\n2,12,345\n", "line 3: it has more cells"),
        ("seed,evaluations\n1,NA\n", "line 2: 'NA'"),
        ("seed,evaluations\n1,950\n2,\n", "line 3"),
        ("evaluations\n950\n-1\n", "line 3"),
        ("seed evaluations\n1 950\n", "line 2"),
        ("my evals,their evals\n1,2\n", "--column"),
        ("evaluations,solved\n950,maybe\n", "true or false"),
        ("evaluations,solved\n950,1\n960,\n", "line 3: column 'solved'"),
        ("evaluations,won\n950,false\n", "'won' is not known.*--ignore-column"),
        ("evaluations,note\n950,\n960,gave up\n", "'note' is not known"),
        ("evaluations,\n950,max\n960,max\n", "'' is not known"),
        ("evaluations,status\n950,crashed\n", "line 2: column 'status': 'crashed' is not a known"),
        ("evaluations,stop\n950,target\n950,Mean\n", "line 3: column 'stop'"),
        ("evaluations,solved,stop\n950,true,max\n", "line 2: its columns disagree"),
        ("evaluations,fitness\n950,nan\n", "line 2: column 'fitness'"),
        ("run,evaluations\n1,950\nmax,99\nmax,99\n", "lines 3 and 4 are both labelled 'max'"),
        ("seed,evaluations\n1,950\n1,950\n", "line 3: the seed '1' is also on line 2"),
        ("n,evaluations\n20,950\n40,990\n", "line 3: 'n' changes to '40'"),
        ("1,5000\nseed,evaluations\n2,950\n", "line 1: it looks like a run"),
        pytest.param("5\n" * 200_001, "past the limit of 200,000 lines", id="too long"),
    ],
)
def test_an_unclear_file_is_refused(saved, text, words):
    with pytest.raises(ValueError, match=words):
        read_counts(saved(text))


def test_a_named_column_and_successes(saved):
    counts = read_counts(saved("Calls,Success\n5,TRUE\n7,0\n"), "calls")
    assert (counts.evaluations, counts.solved) == ([5, 7], [True, False])


def test_the_effect_size_is_the_share_of_pairs_won():
    these, those = np.random.default_rng(1).integers(1, 9, (2, 30))
    wins = sum((this > that) + (this == that) / 2 for this in these for that in those)
    assert superiority(these, those) == pytest.approx(wins / 900)
    assert superiority([5] * 3, [5] * 4) == 0.5


@pytest.mark.parametrize(
    ("column", "cells", "solved", "cut_off"),
    [
        ("reached_target", "true,false", [True, False], None),
        ("foundOptimum", "1.0,0.0", [True, False], None),
        ("Failed?", "no,yes", [True, False], None),
        ("stop", "target,max", [True, False], [False, True]),
        ("stop_reason", "converged,max_evaluations", [False, False], [False, True]),
        ("Status", "Solved,Time limit", [True, False], [False, True]),
        ("timed out", "F,T", None, [False, True]),
        ("budget", "7,7", None, [False, True]),
    ],
)
def test_every_way_to_say_how_a_run_ended(saved, column, cells, solved, cut_off):
    first, second = cells.split(",")
    counts = read_counts(saved(f"evaluations,{column}\n5,{first}\n7,{second}\n"))
    assert (counts.evaluations, counts.solved, counts.cut_off) == ([5, 7], solved, cut_off)


def test_an_ignored_column_drops_no_row(saved):
    path = saved("evaluations,why\n5,max\n7,ok\n")
    assert read_counts(path, ignore=["Why"]).evaluations == [5, 7]
    with pytest.raises(ValueError, match="Did you mean 'why'"):
        read_counts(path, ignore=["whi"])


def test_the_bound_on_two_shares_is_newcombes(monkeypatch):
    # Newcombe (1998), Table II: 56/70 against 48/80 has the 95% interval 0.0524 to 0.3339.
    monkeypatch.setattr("linklearn.verify.count_statistics.LEVEL", 0.025)
    bound = share_bound(np.arange(70) < 56, np.arange(80) < 48)
    assert bound == pytest.approx(0.3339, abs=1e-4)


def finished(counts, solved=None):
    flags = None if solved is None else np.arange(len(counts)) < solved
    return Runs(np.array(counts, float), np.zeros(len(counts), bool), flags)


@pytest.mark.slow
def test_both_errors_keep_to_their_level():
    rng = np.random.default_rng(1)

    def verdicts(factor):
        def counts(runs):
            return rng.lognormal(8, 0.4, runs)

        pairs = ((finished(factor * counts(40)), finished(counts(200))) for _ in range(300))
        return [compare_samples(*pair).verdict for pair in pairs]

    right = verdicts(1)
    assert right.count("differs") <= 9 and right.count("agrees") >= 150
    for factor in FACTOR_TOLERANCE, 1 / FACTOR_TOLERANCE:
        assert verdicts(factor).count("agrees") <= 9


def test_finding_no_difference_is_not_agreement():
    wide = np.geomspace(100, 100_000, 200)
    comparison = compare_samples(finished(wide[3::8]), finished(wide))
    assert comparison.verdict == "cannot tell" and not comparison and not comparison.differs
    assert "more runs" in str(comparison)


def test_the_same_median_with_another_spread_differs():
    spread = np.linspace(500, 1500, 200)
    assert compare_samples(finished(np.linspace(990, 1010, 40)), finished(spread)).differs


@pytest.mark.parametrize(
    ("solved", "of_reference", "verdict"),
    [(10, 95, "differs"), (29, 95, "agrees"), (29, 99, "cannot tell"), (15, 50, "agrees")],
)
def test_failures_are_compared_too(solved, of_reference, verdict):
    port, reference = finished([9] * 30, solved), finished([9] * 99, of_reference)
    assert compare_samples(port, reference).verdict == verdict


UMDA = {"algorithm": "umda", "population_size": 60}
ONEMAX = ll.problem("onemax:n=20")


def port_runs(runs=40, **changes):
    return [ll.maximize(ONEMAX, seed=900 + i, **UMDA | changes) for i in range(runs)]


def judged(path, options=""):
    words = f"verify-counts --algorithm umda --population-size 60 --runs 80 {options}"
    return invoke(words, path, "onemax", "--n", 20)


@pytest.mark.parametrize(
    ("size", "runs", "status", "verdict"),
    [(60, 40, 0, "agrees"), (120, 40, 1, "differs"), (60, 19, 1, "cannot tell")],
)
def test_the_command(saved, size, runs, status, verdict):
    results = port_runs(runs, population_size=size)
    shown = judged(saved("".join(f"{result.evaluations}\n" for result in results)))
    assert shown.status == status and f"verdict    {verdict}\n" in shown.out and "A = " in shown.out


@pytest.mark.parametrize(
    ("column", "cell"), [("stop", "max"), ("reached_target", "false"), ("best_fitness", "19")]
)
def test_failures_count_however_they_are_written(saved, column, cell):
    rows = "".join(f"{result.evaluations},{cell}\n" for result in port_runs())
    path = saved(f"evaluations,{column}\n{rows}")
    shown = judged(path)
    assert shown.status == 1 and "40 runs" in shown.out and ", 0 reached the target" in shown.out
    assert judged(path, f"--ignore-column {column}").status == 0


def test_one_run_that_was_cut_off_rules_out_agreement(saved):
    rows = [f"{result.evaluations},{result.stop_reason}" for result in port_runs()]
    assert judged(saved("\n".join(["evaluations,stop", *rows]))).status == 0
    shown = judged(saved("\n".join(["evaluations,stop", *rows, "999,timeout"])))
    assert shown.status == 1 and "cut off 1 of the port's" in shown.out


@pytest.mark.parametrize("overshoot", [0, 30])
def test_random_search_is_not_ltga_where_the_budget_ends_every_run(overshoot):
    trap, options = ll.problem("trap:n=60,k=5"), {"algorithm": "ltga", "max_evaluations": 300}
    comparison = compare_counts([300 + overshoot] * 60, trap, runs=30, **options)
    assert comparison.verdict == "cannot tell" and "Raise the budget" in str(comparison)


def test_a_budget_that_only_the_port_has_is_noticed():
    counts = np.array([result.evaluations for result in port_runs()])
    cut = np.minimum(counts, np.sort(counts)[-4])
    assert compare_counts(counts, ONEMAX, runs=80, **UMDA)
    assert compare_counts(cut, ONEMAX, runs=80, **UMDA).verdict == "cannot tell"


def test_runs_that_end_in_the_first_population_say_nothing():
    easy, options = ll.problem("onemax:n=1"), {"algorithm": "ltga", "population_size": 50}
    counts = [ll.maximize(easy, seed=900 + i, **options).evaluations for i in range(60)]
    comparison = compare_counts(counts, easy, runs=60, **options)
    assert comparison.verdict == "cannot tell" and "harder problem" in str(comparison)


def test_a_worse_fitness_differs_where_there_is_no_target(saved):
    results = port_runs(target=None)
    for loss, status in (0, 0), (1, 1):
        rows = "".join(f"{result.evaluations},{result.fitness - loss}\n" for result in results)
        assert judged(saved(f"evaluations,fitness\n{rows}"), "--target none").status == status


def test_a_success_needs_the_same_target(saved):
    path = saved("evaluations,solved,fitness\n9,true,19\n")
    assert "misses the target of 20" in judged(path).err
    assert "--target" in judged(path, "--target none").err


def test_the_labs_own_table_of_runs_is_understood(tmp_path):
    words = "repeat onemax:n=20 --algorithm umda --population-size 60 --runs 40 --seed 7"
    assert invoke(f"{words} --runs-csv", tmp_path / "runs.csv").status == 0
    assert judged(tmp_path / "runs.csv").status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {"counts": []},
        {"counts": [0]},
        {"runs": 0},
        {"solved": []},
        {"solved": ["false"]},
        {"max_seconds": 1},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError):
        compare_counts(**{"counts": [5], "fitness": ll.problem("onemax:n=5")} | arguments)
