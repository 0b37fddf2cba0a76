"""Reading a port's counts, and comparing them with the reference's."""

import numpy as np
import pytest

import linklearn as ll
from cli.commands import invoke
from linklearn.verify import compare_counts, read_counts
from linklearn.verify.counts import Runs, compare_samples, detectable_factor, superiority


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
        'evaluations,note\n950,"two\nlines"\n12345,\n',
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


def test_the_stated_level_and_power_hold():
    rng = np.random.default_rng(1)

    def counts(runs):
        return rng.lognormal(8, 0.3, runs)

    def share_that_differ(factor):
        pairs = ((Runs(factor * counts(15), None), Runs(counts(200), None)) for _ in range(200))
        return np.mean([compare_samples(*pair).differs for pair in pairs])

    assert share_that_differ(1) <= 0.03
    assert 0.75 <= share_that_differ(detectable_factor(counts(200), 15)) <= 0.95


def test_failures_are_compared_too():
    assert compare_samples(Runs([9] * 30, 10), Runs([9] * 99, 95)).differs
    assert not compare_samples(Runs([9] * 30, 29), Runs([9] * 99, 95)).differs


@pytest.mark.parametrize(
    ("size", "runs", "status", "words"),
    [(40, 30, 0, "No difference"), (80, 30, 1, "differs"), (40, 2, 1, "Inconclusive")],
)
def test_the_command(saved, size, runs, status, words):
    options = {"algorithm": "umda", "population_size": size}
    results = [ll.maximize(ll.problem("onemax:n=20"), seed=900 + i, **options) for i in range(runs)]
    path = saved("".join(f"{result.evaluations}\n" for result in results))
    shown = invoke(
        "verify-counts --algorithm umda --population-size 40 --runs 60", path, "onemax:n=20"
    )
    assert shown.status == status and words in shown.out and "A = " in shown.out


@pytest.mark.parametrize(
    "arguments", [{"counts": []}, {"counts": [0]}, {"runs": 0}, {"solved": []}, {"max_seconds": 1}]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError):
        compare_counts(**{"counts": [5], "fitness": ll.problem("onemax:n=5")} | arguments)
