"""Other processes and a Dask cluster give the results of one worker."""

import io
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import linklearn as ll
from linklearn.core import progress


def experiment(**where):
    weights = list(range(1, 11))
    options = {"algorithm": "ltga", "target": 55, "repeats": 1, "runs": 8, "final_runs": 30}
    results = ll.bisect(lambda x: x @ weights, 10, **options, **where)
    return results.csv(), results[0].trials, results[0].bisections


def test_two_workers_give_the_results_of_one():
    assert experiment(workers=2) == experiment(workers=1)


def local_cluster(folder, workers, threads=1, processes=True):
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=folder,
    )


@pytest.mark.slow
def test_the_threads_of_a_dask_worker_do_not_share_a_work_array(tmp_path):
    def fitness(x):
        work[:] = x
        time.sleep(1e-4)
        return work.sum()

    work = np.zeros(12)
    options = {"algorithm": "rmhc", "target": 12, "runs": 40}
    with local_cluster(tmp_path, 1, threads=2, processes=False) as cluster:
        there = ll.repeat(fitness, 12, scheduler=cluster.scheduler_address, **options)
    assert there.csv() == ll.repeat(fitness, 12, **options).csv()


@pytest.mark.slow
def test_a_cluster_with_no_workers_says_so_and_so_does_one_that_closes(tmp_path, caplog):
    with ThreadPoolExecutor(1) as thread:
        with local_cluster(tmp_path, 0) as cluster:
            waiting = thread.submit(ll.repeat, "onemax:n=4", scheduler=cluster.scheduler_address)
            while "has no workers" not in caplog.text and not waiting.done():
                time.sleep(0.05)
        with pytest.raises(ConnectionError, match=r"the scheduler at .* has closed"):
            waiting.result()


@pytest.mark.slow
def test_a_dask_cluster_gives_the_results_of_one_worker(tmp_path):
    with local_cluster(tmp_path, 2) as cluster:
        address = cluster.scheduler_address
        assert experiment(scheduler=address, results=tmp_path / "runs") == experiment()
        options = {"algorithm": "rmhc", "max_evaluations": 2000, "runs": 40, "scheduler": address}
        processes = set(ll.repeat(lambda x: os.getpid(), 4, **options)[0].fitnesses)
        assert len(processes) == 2 and os.getpid() not in processes


def test_an_exception_in_a_worker_comes_back_as_itself():
    with pytest.raises(ZeroDivisionError) as raised:
        ll.repeat(lambda x: 1 // 0, 4, algorithm="rmhc", workers=2)
    assert "with seed" in raised.value.__notes__[0] and "<lambda>" in raised.value.__notes__[1]


@pytest.mark.slow
def test_a_worker_that_dies_ends_the_experiment():
    with pytest.raises(ChildProcessError, match="a worker failed"):
        ll.repeat(lambda x: os._exit(1), 4, algorithm="rmhc", workers=2)


def test_a_function_that_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="Use one worker"):
        ll.repeat(lambda x: lock.locked(), 4, algorithm="rmhc", workers=2)


@pytest.mark.parametrize("is_terminal", [False, True])
def test_long_work_shows_progress(is_terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", stream)
    ll.repeat("onemax:n=4", algorithm="rmhc", runs=1)
    assert is_terminal or not stream.getvalue()
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0.01)

    def waits_to_be_shown(run):
        deadline = time.monotonic() + 10
        while "onemax:n=4: 50%, 5 runs" not in stream.getvalue():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        yield run.evaluate([1] * run.n)

    ll.compare("onemax:n=4", algorithms=["rmhc", waits_to_be_shown], runs=5)
    shown = stream.getvalue()
    ll.repeat(lambda x: time.sleep(0.05) or 0, 4, runs=1, max_evaluations=2, progress=False)
    assert stream.getvalue() == shown
