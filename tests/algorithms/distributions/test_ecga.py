import itertools
import json
import statistics
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.stats import chisquare, entropy

import linklearn as ll
from linklearn.algorithms.distributions.marginal_product import (
    Marginal,
    MarginalProductModel,
    learn_marginal_product,
    sample_marginal_product,
)
from linklearn.core.bits import as_population
from linklearn.core.generator import Generator
from linklearn.core.plain import as_plain
from support import make_run, needs_c, on_both_backends, population_of, seeds, sizes


def learn_and_sample(population, seed=1):
    def action(run):
        model = learn_marginal_product(run, population)
        return model, sample_marginal_product(run, model, 5)

    return on_both_backends(action, len(population[0].x), seed=seed)


def learn(strings, backend):
    population = as_population(strings)
    return learn_marginal_product(make_run(sum, len(population[0].x), backend=backend), population)


@settings(max_examples=30)
@given(sizes, st.integers(1, 30) | st.sampled_from([63, 64, 65]), seeds)
def test_both_backends_learn_and_sample_the_same(n, size, seed):
    model, sample = learn_and_sample(population_of(n, size, seed), seed)
    assert sorted(itertools.chain(*model.groups)) == list(range(n))
    assert all(model.probability(member.x) > 0 for member in sample)


@pytest.mark.parametrize("seed", range(3))
def test_both_backends_agree_on_large_groups_and_ties(seed):
    rng = Generator(seed)
    ancestors = [rng.bits(16) for _ in range(3 + 4 * seed)]
    model, _ = learn_and_sample(as_population(rng.choice(ancestors) for _ in range(1500)))
    assert max(map(len, model.groups)) > 4


def test_it_is_the_greedy_search_in_floating_point(backend):
    rows = np.array([Generator(seed).bits(10) for seed in range(400)])
    rows[:, 1:] &= rows[:, :-1] | rows[::-1, 1:]

    def bits(group):
        counts = Counter(map(bytes, rows[:, group].astype(np.uint8))).values()
        return np.log2(401) * (2 ** len(group) - 1) + 400 * entropy(list(counts), base=2)

    groups = {(variable,) for variable in range(10)}
    while True:
        pairs = itertools.combinations(groups, 2)
        saving, a, b = max((bits(a) + bits(b) - bits(a + b), a, b) for a, b in pairs)
        if saving <= 0:
            break
        groups ^= {a, b, tuple(sorted(a + b))}
    model = learn(rows, backend)
    assert model.groups == sorted(groups)
    assert 1 < len(groups) < 10
    assert model.description_length == pytest.approx(sum(map(bits, groups)))


def test_samples_follow_the_model(backend):
    linked = Marginal((0, 2), {(0, 0): 5, (0, 1): 1, (1, 1): 4})
    others = [Marginal((1,), {(0,): 3, (1,): 7}), Marginal((3,), {(1,): 10})]
    model = MarginalProductModel(4, 10, [linked, *others])
    sample = sample_marginal_product(make_run(sum, 4, backend=backend), model, 3000)
    seen = Counter(member.x for member in sample)
    assert model.probability("0101") == pytest.approx(0.5 * 0.7)
    assert chisquare(list(seen.values()), [3000 * model.probability(x) for x in seen]).pvalue > 1e-3


def test_a_model_prints(backend):
    model = learn(["000", "101", "010", "111", "111", "101"] * 3, backend)
    assert str(model) == "{0, 2}  11 0.667, 00 0.333\n{1}  0 0.500, 1 0.500"
    assert repr(model) == "<MarginalProductModel of 3 variables in 2 groups>"
    plain = json.loads(json.dumps(as_plain(model)))
    assert plain["marginals"][0] == {"variables": [0, 2], "counts": {"00": 6, "11": 12}}


@needs_c
def test_it_finds_the_blocks_of_a_shuffled_trap():
    trap = ll.problem("trap:n=40,k=4,high=5,low=4,shuffle=1")
    result = ll.maximize(trap, algorithm="ecga", population_size=3000, seed=1)
    assert result.stop_reason == "target"
    assert result.model.groups == sorted(tuple(sorted(term.variables)) for term in trap.terms)
    assert ll.maximize(trap, algorithm="ecga", seed=1).stop_reason == "target"


@needs_c
@pytest.mark.slow
def test_table_5_2():
    """Hammond reports 162,000 evaluations with 20,000 individuals."""
    hiff = ll.problem("hiff:n=64")
    results = [
        ll.maximize(hiff, algorithm="ecga", population_size=20_000, seed=s) for s in range(10)
    ]
    solved = [result.evaluations for result in results if result.stop_reason == "target"]
    assert len(solved) >= 7
    assert statistics.mean(solved) == pytest.approx(162_000, rel=0.1)
