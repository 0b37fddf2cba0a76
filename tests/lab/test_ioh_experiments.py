"""Problems from `ioh` in the lab."""

import json

import pytest

import linklearn as ll

ioh = pytest.importorskip("ioh")

OPTIONS = {"algorithm": "rmhc", "runs": 3, "max_evaluations": 30}


def wrapped(name, **options):
    return ioh.wrap_problem(sum, name, ioh.ProblemClass.INTEGER, dimension=4, **options)


def test_integers_are_not_searched_as_bits():
    with pytest.raises(TypeError, match="takes integers from 0 to 9"):
        ll.minimize(wrapped("digits", lb=0, ub=9))


@pytest.mark.parametrize("call", [ll.maximize, ll.repeat])
def test_a_cost_is_not_maximised(call):
    with pytest.raises(ValueError, match="is to be minimised"):
        call(wrapped("cost"))
    assert ll.minimize(wrapped("cost"), target=0).fitness == 0


def test_each_run_may_have_its_own_instance_in_any_process():
    def make(n, seed):
        return ioh.get_problem(1, 1 + seed % 50, n, ioh.ProblemClass.PBO)

    one, two = (ll.repeat(make, 8, fresh_instances=True, workers=w, **OPTIONS) for w in (1, 2))
    assert one.csv() == two.csv() and len(set(one[0].fitnesses)) == 3


def test_a_logger_sees_every_run_even_with_workers(tmp_path):
    problem = ioh.get_problem(1, 1, 8, ioh.ProblemClass.PBO)
    logger = ioh.logger.Analyzer(root=str(tmp_path))
    problem.attach_logger(logger)
    (sample,) = ll.repeat(problem, workers=2, **OPTIONS)
    logger.close()
    (log,) = tmp_path.rglob("*.json")
    runs = json.loads(log.read_text())["scenarios"][0]["runs"]
    assert [run["best"]["y"] for run in runs] == sample.fitnesses
