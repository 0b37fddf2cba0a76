"""Resuming an experiment."""

import json
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest

import linklearn as ll
from linklearn.lab.execution.fingerprint import Fingerprints
from linklearn.lab.execution.results_file import ResultsFile
from linklearn.lab.execution.trials import Setup

RUNS = 6


def experiment(path, **options):
    options = {"algorithm": "rmhc", "runs": RUNS, "results": path} | options
    return ll.repeat(options.pop("fitness", "onemax:n=6"), **options)


def saved_runs(path):
    records = [json.loads(line) for line in path.read_bytes().splitlines()[1:]]
    return sorted((record["setup"], record["seed"], record["evaluations"]) for record in records)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "runs.jsonl"


@pytest.fixture
def made(monkeypatch):
    """The seeds of the runs that are really made."""
    seeds, call = [], Setup.__call__
    monkeypatch.setattr(Setup, "__call__", lambda self, s: seeds.append(s) or call(self, s))
    return seeds


def test_a_file_cut_anywhere_resumes_with_nothing_lost_or_doubled(path, made):
    expected, whole, runs = experiment(path).csv(), path.read_bytes(), saved_runs(path)
    ends = [i for i, byte in enumerate(whole) if byte == ord("\n")]
    for cut in {*range(0, len(whole), 41), *(end + d for end in ends for d in (-1, 0, 1))}:
        path.write_bytes(whole[:cut])
        made.clear()
        assert experiment(path).csv() == expected
        assert saved_runs(path) == runs
        assert len(made) == sum(end > cut for end in ends[1:])


def test_a_bisection_resumes(path, made):
    options = {"algorithm": "ltga", "repeats": 2, "runs": 3, "final_runs": 3, "results": path}
    expected, runs = ll.bisect("trap:n=6", **options).csv(), saved_runs(path)
    path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-7]))
    made.clear()
    assert ll.bisect("trap:n=6", **options).csv() == expected
    assert len(made) == 7 and saved_runs(path) == runs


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
    assert experiment(path).runs_csv() == expected and len(made) == RUNS


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"seed": 2}, "seed is 1 there and 2 here"),
        ({"runs": 7}, "runs is 6 there and 7 here"),
        ({"fitness": "onemax:n=7"}, "problem is"),
        ({"algorithm": "ltga"}, "algorithms is"),
        ({"max_evaluations": 9}, "options, code and data"),
    ],
)
def test_a_file_from_other_settings_is_refused_and_kept(path, other, message):
    experiment(path)
    path.write_bytes(before := path.read_bytes()[:-9])
    with pytest.raises(ValueError, match=message):
        experiment(path, **other)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"my notes", "not a linklearn results file"),
        (lambda data: b'{"my": "notes"', "not a linklearn results file"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "version 2"),
        (lambda data: data.replace(b'"solved":true', b'"solved":"no"', 1), "line 2"),
        (lambda data: data.replace(b'"solved":true,', b"", 1), 'line 2: .* "solved" is missing'),
        (lambda data: data.replace(b":6.0,", b':"x",'), '"fitness" must'),
        (lambda data: data.replace(b'"target"', b'"bored"', 1), '"stop_reason" must be target or'),
        (lambda data: data.replace(b'"extra":{}}', b'"ex', 1), "line 2"),
        (lambda data: data + b"my notes", "line 8"),
    ],
)
def test_another_or_a_damaged_file_is_refused_and_kept(path, damage, message):
    experiment(path)
    path.write_bytes(before := damage(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        experiment(path)
    assert path.read_bytes() == before


def test_an_open_file_is_locked_with_no_second_file(path):
    with closing(ResultsFile(path, {})):
        with pytest.raises(ValueError, match="in use"):
            ResultsFile(path, {})
        assert list(path.parent.iterdir()) == [path]
    ResultsFile(path, {}).close()


def test_a_changed_function_or_its_changed_data_is_noticed():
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

    digests = [Fingerprints()(function) for function in functions()]
    assert len(set(digests)) == len(digests)
    assert digests == [Fingerprints()(function) for function in functions()]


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
