from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, strategies as st

import linklearn as ll
from linklearn.algorithms.common.climbing import Climb, hill_climb
from linklearn.algorithms.common.population import (
    fittest,
    is_converged,
    mean_fitness,
    random_individual,
    random_population,
    same_strings,
    unique_population,
)
from linklearn.algorithms.common.selection import best_of_union, tournament_selection
from linklearn.core.bits import Individual, flip
from support import make_run, on_both_backends, population_of, rugged, seeds, sizes

climbs = st.sampled_from(get_args(Climb))
few = st.integers(1, 9)


@given(sizes, climbs, seeds)
def test_climbers(n, climb, seed):
    problem = rugged(n)
    top = on_both_backends(lambda run: random_individual(run, climb), n, problem, seed)
    assert top.fitness == problem(top.x)
    if climb in ("greedy", "first-improvement"):
        assert all(problem(flip(top.x, i)) <= top.fitness for i in range(n))


@pytest.mark.parametrize(
    ("climb", "cost"), [("greedy", 11 * 10), ("single-pass", 10), ("single-pass-recounted", 20)]
)
def test_what_a_climb_costs(backend, climb, cost):
    run = make_run(sum, 10, backend=backend)
    assert hill_climb(run, Individual((0,) * 10, 0), climb).fitness == 10
    assert run.evaluations == cost


@given(st.integers(1, 9), few, climbs, seeds)
def test_first_populations(n, size, climb, seed):
    def make(run):
        return random_population(run, size, climb), unique_population(run, size, climb)

    plain, unique = on_both_backends(make, n, seed=seed)
    assert len(plain) == size
    assert len({member.x for member in unique}) == len(unique) <= size


def test_a_unique_population_ends_when_local_optima_run_out():
    found = on_both_backends(
        lambda run: unique_population(run, 50, "greedy"), 6, ll.problem("trap:n=6")
    )
    assert len(found) == 4


@given(sizes, few, seeds)
def test_questions_about_a_population(n, size, seed):
    members, others = population_of(n, size, seed), population_of(n, size, seed // 2)

    def ask(run):
        same = [same_strings(run, members, p) for p in (members[::-1] * 2, others, members[:1])]
        return fittest(run, members), mean_fitness(run, members), is_converged(run, members), same

    best, mean, converged, same = on_both_backends(ask, n)
    assert best.fitness >= mean
    assert same[0]
    assert same[2] == converged


@given(sizes, few, st.integers(0, 20), few, seeds)
def test_selection(n, size, count, rivals, seed):
    parents, offspring = population_of(n, size, seed), population_of(n, size + 2, seed)

    def select(run):
        winners = tournament_selection(run, parents, count, rivals)
        return winners, best_of_union(run, parents, offspring, count)

    winners, survivors = on_both_backends(select, n, seed=seed)
    assert len(winners) == count
    union = set(parents + offspring)
    assert [s.fitness for s in survivors] == sorted((m.fitness for m in union), reverse=True)[
        :count
    ]


def test_without_replacement_the_best_wins_twice_and_the_worst_never(backend):
    members = [Individual((i & 1,), i) for i in range(10)]
    winners = tournament_selection(make_run(sum, 1, backend=backend), members, 10, 2)
    wins = Counter(winner.fitness for winner in winners)
    assert (wins[9], wins[0]) == (2, 0)
