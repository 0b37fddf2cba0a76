"""P3: its twin, its invariants, and its cost against the authors' own code."""

from statistics import median
from typing import get_args

import pytest

import linklearn as ll
from linklearn.algorithms.parameterless.pyramid import (
    Level,
    Pyramid,
    PyramidClimb,
    cyclic_climb,
    grow_pyramid,
    update_masks,
)
from linklearn.core.bits import as_population, flip
from support import make_run, needs_c, on_both_backends, plateaus, rugged


def grown(iterations, climb):
    def action(run):
        pyramid = Pyramid()
        steps = [(grow_pyramid(run, pyramid, climb), pyramid.state()) for _ in range(iterations)]
        return [(o, list(state.population), state.model) for o, state in steps]

    return action


@pytest.mark.parametrize("climb", get_args(PyramidClimb))
def test_twins_with_each_climber(climb):
    on_both_backends(grown(10, climb), 11, plateaus)


def test_twins_with_more_than_a_word_of_members():
    *_, (_, _, model) = on_both_backends(grown(85, "none"), 9, rugged(9))
    assert model.sizes[0] > 64


def test_the_cyclic_climber_ends_at_a_local_optimum():
    problem = rugged(30)
    run = make_run(problem, 30)
    top = cyclic_climb(run, run.individual(run.rng.bits(30)))
    assert max(problem(flip(top.x, i)) for i in range(30)) <= top.fitness == problem(top.x)


def test_variables_that_fix_one_another_are_one_mask():
    level = Level(as_population(["00001", "00111", "11001", "11111"]))
    update_masks(make_run(sum, 5), level)
    assert level.masks[0] == (4,)
    assert sorted(level.masks[1:3]) == [(0, 1), (2, 3)]
    assert len(level.masks) == 4


def test_no_string_is_stored_twice(backend):
    options = {"algorithm": "p3", "seed": 1, "target": None, "max_evaluations": 2000}
    *_, last = ll.steps(ll.problem("trap:n=12,k=3"), backend=backend, **options)
    assert len({o.x for o in last.population}) == sum(last.model.sizes)
    assert str(last.model).endswith(f"level 0: {last.model.sizes[0]} strings")


@needs_c
@pytest.mark.parametrize(("spec", "goldman"), [("trap:n=100,k=5", 11_800), ("hiff:n=128", 11_900)])
def test_it_costs_what_the_authors_code_does(spec, goldman):
    runs = [ll.maximize(ll.problem(spec, shuffle=s), algorithm="p3", seed=s) for s in range(21)]
    assert {run.stop_reason for run in runs} == {"target"}
    assert median(run.evaluations for run in runs) == pytest.approx(goldman, rel=0.25)
