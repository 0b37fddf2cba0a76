"""The default optimiser: its memory, its additivity test, its cost and its safety."""

from functools import cache
from statistics import median

import numpy as np
import pytest

import linklearn as ll
from benchmarks.default_optimiser import AWKWARD, CEILINGS, NK, SPIN, TRAP, calls_to_optimum
from benchmarks.opaque import bimodal_trap, built_in, changed, unmasked
from linklearn.algorithms.parameterless.additivity import additivity_test
from support import Recorder, assert_same_runs, make_run, needs_c, plateaus

SEEDS = range(2001, 2008)


def median_calls(make, algorithm, budget=100_000):
    return median(calls_to_optimum(make(seed), algorithm, seed, budget) for seed in SEEDS)


@pytest.mark.parametrize("n", [1, 2, 5, 9])
def test_a_small_space_is_tried_once_and_then_the_run_ends(backend, n):
    fitness = Recorder()
    result = ll.maximize(fitness, n, seed=n, backend=backend)
    assert result.stop_reason == "converged"
    assert len(fitness.calls) == len(set(fitness.calls)) == 2**n


@needs_c
def test_no_string_is_evaluated_twice_even_if_its_fitness_would_change():
    noise = np.random.RandomState(1).normal
    fitness = Recorder(lambda x: plateaus(x) + noise(0, 1e-4))
    result = ll.maximize(fitness, 70, seed=1, max_evaluations=5000)
    assert len(set(fitness.calls)) == 5000
    assert result.fitness == max(fitness.values)


@pytest.mark.parametrize(
    ("change", "is_sparse"),
    [
        (lambda f, top: f, True),
        (lambda f, top: np.float32(f), True),
        (lambda f, top: f + 1e12, True),
        (lambda f, top: round(f, 4), True),
        (lambda f, top: f * f, False),
        (lambda f, top: (f + 1000) ** 0.5, False),
    ],
)
def test_additivity_is_told_from_noise(change, is_sparse):
    for seed in range(3):
        fitness, n, _ = changed(NK, change)(seed)
        assert additivity_test(make_run(fitness, n, seed), 900)[0] == is_sparse


def test_additivity_is_judged_by_the_pairs_that_can_be_afforded():
    """A spin glass of 100 has 200 interacting pairs."""
    fitness, n, _ = built_in(SPIN)(1)
    assert additivity_test(make_run(fitness, n), 600)[0]
    assert not additivity_test(make_run(fitness, n), 60)[0]


@needs_c
def test_a_small_budget_makes_the_calls_of_p3_without_its_repeats():
    auto, p3 = Recorder(), Recorder()
    ll.maximize(auto, 40, seed=1, max_evaluations=1000)
    ll.maximize(p3, 40, seed=1, max_evaluations=1000, algorithm="p3")
    distinct = list(dict.fromkeys(p3.calls))
    assert auto.calls[: len(distinct)] == distinct


@needs_c
@pytest.mark.parametrize("change", ["float32", "plus 1e9", "times 1e200", "noise 0.001"])
def test_the_gain_survives(change):
    assert median_calls(AWKWARD[f"{TRAP}, {change}"], "auto") <= CEILINGS[TRAP]


@needs_c
def test_a_model_that_defeats_p3_is_solved_by_its_blocks():
    assert calls_to_optimum(bimodal_trap(60)(1), "auto", 1, 20_000) < 4000


@needs_c
@pytest.mark.slow
@pytest.mark.parametrize("spec", CEILINGS)
def test_the_ceilings(spec):
    assert median_calls(built_in(spec), "auto", 40_000) <= CEILINGS[spec]


@needs_c
@pytest.mark.slow
@pytest.mark.parametrize("name", [f"{TRAP}, 1 decimal", f"{TRAP}, kink", "dense QUBO 22"])
def test_an_awkward_function_costs_little_more_than_p3(name):
    make = cache(AWKWARD[name])
    assert median_calls(make, "auto") <= 1.5 * median_calls(make, "p3")


@needs_c
@pytest.mark.slow
@pytest.mark.parametrize("spec", ["hiff:n=128", "nk:n=200,k=5", "maxsat:n=100"])
def test_a_budget_too_small_for_a_model_does_as_well_as_p3(spec):
    problems = {seed: unmasked(spec)(seed).fitness for seed in SEEDS}

    def best(**options):
        return median(ll.maximize(f, seed=s, **options).fitness for s, f in problems.items())

    for budget in (500, 2000, 8000):
        assert best(max_evaluations=budget) >= best(max_evaluations=budget, algorithm="p3")


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["htrap:n=27,shuffle=1", "maxsat:n=24", "royal-road:n=32"])
def test_whole_runs_are_the_same_on_both_backends(spec):
    assert_same_runs(ll.problem(spec), seed=2, max_evaluations=5000)
