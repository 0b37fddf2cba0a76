from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, strategies as st

import linklearn as ll
from linklearn.algorithms.baselines.crossover import Crossover
from linklearn.algorithms.baselines.family_ga import (
    Tally,
    family_competitions,
    share_of_ones,
    tally_family,
)
from linklearn.core.bits import Individual, as_bits
from support import Recorder, needs_c, on_both_backends, population_of, seeds, sizes


def states(fitness, n=None, **options):
    """One step for each population. The run's last step would repeat the one before."""
    return list(ll.steps(fitness, n, algorithm="family-ga", target=None, **options))[:-1]


@given(sizes, seeds, st.integers(1, 9), st.sampled_from(get_args(Crossover)))
def test_a_generation_on_both_backends(n, seed, size, crossover):
    before = population_of(n, size, seed)
    after, _ = on_both_backends(
        lambda run: family_competitions(run, before, crossover), n, seed=seed
    )
    old, new = (sorted(member.fitness for member in each) for each in (before, after))
    assert all(a <= b for a, b in zip(old, new, strict=True))
    share = on_both_backends(lambda run: share_of_ones(run, after), n)
    assert share == np.mean([member.x for member in after])


def test_a_family_worked_by_hand():
    mother, father = Individual(as_bits("110010"), 3), Individual(as_bits("001110"), 2)
    child = Individual(as_bits("100110"), 4)
    assert tally_family([mother, father], [child, mother]) == Tally(1, 1, 1)


def test_children_win_ties_and_patience_ends_the_run(backend):
    fitness = Recorder(lambda x: 0)
    seen = states(fitness, 30, population_size=6, patience=3, seed=1, backend=backend)
    assert len(seen) == 1 + 3
    assert [member.x for step in seen for member in step.population] == fitness.calls


def test_patience_counts_from_the_last_improvement(backend):
    seen = states(sum, 30, population_size=10, patience=4, seed=1, backend=backend)
    assert [step.model.improvements > 0 for step in seen[-5:]] == [True] + 4 * [False]


def test_decisions_account_for_every_change_in_the_ones(backend):
    seen = states(ll.problem("trap:n=24,k=4"), population_size=21, seed=2, backend=backend)
    assert any(step.model.selection_errors for step in seen)
    for before, after in pairwise(step.model for step in seen):
        gained = round(24 * 21 * (after.share_of_ones - before.share_of_ones))
        assert gained == after.correct_decisions - after.selection_errors


@needs_c
@pytest.mark.parametrize(
    ("layout", "crossover", "solved"),
    [("", "two-point", 5), (",shuffle=1", "two-point", 0), ("", "uniform", 0)],
)
def test_traps_are_solved_only_where_crossover_respects_them(layout, crossover, solved):
    trap = ll.problem("trap:n=40,k=4,high=4,low=3" + layout)
    options = {"algorithm": "family-ga", "crossover": crossover, "population_size": 300}
    results = [ll.maximize(trap, seed=seed, **options) for seed in range(5)]
    assert sum(result.stop_reason == "target" for result in results) == solved
