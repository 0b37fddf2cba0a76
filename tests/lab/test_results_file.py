"""Resuming an experiment."""

import json
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest

import linklearn as ll
from linklearn.lab.execution.results_file import ResultsFile

RUNS = 6


def experiment(path, **options):
    options = {"algorithm": "rmhc", "runs": RUNS, "results": path} | options
    return ll.repeat(options.pop("fitness", "onemax:n=6"), **options)


def saved_runs(path):
    records = [json.loads(line) for line in path.read_bytes().splitlines()[1:]]
    runs = [record for record in records if "seed" in record]
    return sorted((record["seed"], record["evaluations"], record["course"]) for record in runs)


def test_a_file_cut_anywhere_resumes_with_nothing_lost_or_doubled(path, made):
    expected, whole, runs = experiment(path).csv(), path.read_bytes(), saved_runs(path)
    ends = [i for i, byte in enumerate(whole) if byte == ord("\n")]
    for cut in {*range(0, len(whole), 41), *(end + d for end in ends for d in (-1, 0, 1))}:
        path.write_bytes(whole[:cut])
        made.clear()
        assert experiment(path).csv() == expected
        assert saved_runs(path) == runs
        lost = sum(end > cut for end in ends[2:])
        assert len(made) == lost + (lost < RUNS)  # one saved run is made again, as a check


def test_a_bisection_resumes(path, made):
    options = {"algorithm": "ltga", "repeats": 2, "runs": 3, "final_runs": 3, "results": path}
    expected, runs = ll.bisect("trap:n=6", **options).csv(), saved_runs(path)
    lines = path.read_bytes().splitlines(True)
    kept = lines[: [i for i, line in enumerate(lines) if b'"seed"' in line][-7]]
    path.write_bytes(b"".join(kept))
    checks = len({json.loads(line)["setup"] for line in kept if b'"seed"' in line})
    made.clear()
    assert ll.bisect("trap:n=6", **options).csv() == expected
    assert len(made) == 7 + checks and saved_runs(path) == runs


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: b"\xef\xbb\xbf" + data + b"  ",
        lambda data: data + data.splitlines(True)[-1],
    ],
)
def test_a_file_saved_by_an_editor_gives_the_same_result(path, made, resave):
    expected = experiment(path).runs_csv()
    path.write_bytes(resave(path.read_bytes()))
    assert experiment(path).runs_csv() == expected and len(made) == RUNS + 1


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 2},
        {"runs": 7},
        {"fitness": "onemax:n=7"},
        {"algorithm": "ltga"},
        {"max_evaluations": 9},
        {"target": 5},
        {"minimize": True, "target": 1},
    ],
)
def test_other_settings_get_their_own_runs_and_the_saved_ones_stay(path, made, other):
    first, before = experiment(path).runs_csv(), path.read_bytes()
    assert experiment(path, **other)[0].trials == experiment(None, **other)[0].trials
    assert path.read_bytes().startswith(before)
    made.clear()
    assert experiment(path).runs_csv() == first and len(made) == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"my notes", "not a linklearn results file"),
        (lambda data: b'{"my": "notes"', "not a linklearn results file"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "version 3"),
        (lambda data: data.replace(b'"solved":true', b'"solved":"no"', 1), "line 3"),
        (lambda data: data.replace(b'"solved":true,', b"", 1), 'line 3: .* "solved" is missing'),
        (lambda data: data.replace(b":6.0,", b':"x",'), '"fitness" must'),
        (lambda data: data.replace(b'"target"', b'"bored"', 1), '"stop_reason" must be target or'),
        (lambda data: data.replace(b'"extra":{}', b'"ex', 1), "line 3"),
        (lambda data: data + b"my notes", "line 9"),
        (lambda data: data.replace(b'"source"', b'"sauce"'), "line 2"),
    ],
)
def test_another_or_a_damaged_file_is_refused_and_kept(path, damage, message):
    experiment(path)
    path.write_bytes(before := damage(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        experiment(path)
    assert path.read_bytes() == before


def test_an_open_file_is_locked_with_no_second_file(path):
    with closing(ResultsFile(path)):
        with pytest.raises(ValueError, match="in use"):
            ResultsFile(path)
        assert list(path.parent.iterdir()) == [path]
    ResultsFile(path).close()


def test_different_functions_never_share_runs(path, made):
    def weighted(weights):
        return lambda x: x @ weights

    class Scorer:
        def __init__(self, bonus):
            self.bonus = bonus

        def __call__(self, x):
            return x.sum() + self.bonus

    def functions():
        yield from (lambda x: x.sum(), lambda x: x.max(), lambda x: x[0], lambda x: x[1])
        yield from (np.sum, np.max, sum, max, Scorer(1), Scorer(2), Scorer(3).__call__)
        yield from map(weighted, ([1, 2], [1, 3], np.ones(2), np.zeros(2), range(2), range(1, 3)))

    options = {"n": 2, "max_evaluations": 9}
    first = [experiment(path, fitness=each, **options).runs_csv() for each in functions()]
    assert len(saved_runs(path)) == RUNS * len(first)
    assert first == [experiment(path, fitness=each, **options).runs_csv() for each in functions()]


def test_infinite_fitness_survives_the_file(path):
    options = {"fitness": lambda x: -np.inf, "n": 3, "max_evaluations": 2}
    assert experiment(path, **options).csv() == experiment(path, **options).csv()
    assert experiment(path, **options)[0].fitnesses == [-np.inf] * RUNS


def test_runs_before_an_exception_are_saved(path):
    def third_fails(run):
        started.append(run)
        if len(started) == 3:
            raise KeyError("mine")
        yield run.evaluate([1] * run.n)

    started = []
    with pytest.raises(KeyError, match="mine") as raised:
        experiment(path, algorithm=third_fails)
    assert "third_fails with seed" in raised.value.__notes__[0] and len(saved_runs(path)) == 2


def test_a_killed_command_resumes(path, tmp_path):
    (tmp_path / "f.py").write_text(
        "import os, time\nLABELS = {'a', 'b', 'c'}\n"
        "def f(x):\n    time.sleep(float(os.getenv('PAUSE', 0)))\n    return x.sum() + len(LABELS)"
    )
    command = [sys.executable, "-m", "linklearn", "repeat", f"{tmp_path}/f.py:f", "--n", "8"]
    command += ["--algorithm", "rmhc", "--max-evaluations", "9", "--runs", "500"]
    resumable = [*command, "--results", str(path)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAUSE", "0.02")
        process = subprocess.Popen(resumable)
    try:
        while process.poll() is None and not (path.exists() and path.read_text().count("\n") > 2):
            time.sleep(0.02)
        with pytest.raises(ValueError, match="in use"):
            experiment(path)
    finally:
        process.kill()
        process.wait()
    kept = path.read_bytes()
    assert subprocess.check_output(resumable) == subprocess.check_output(command)
    assert path.read_bytes().startswith(kept) and len(set(saved_runs(path))) == 500
    assert len(saved_runs(path)) == 500
