import math
from collections import Counter
from itertools import combinations, product
from typing import get_args

import pytest
from hypothesis import given, strategies as st
from scipy.stats import chisquare

import linklearn as ll
from linklearn.algorithms.baselines.crossover import Crossover, cross
from linklearn.algorithms.baselines.ga import breed
from linklearn.algorithms.baselines.selection import (
    proportionate_selection,
    proportionate_weights,
    truncation_selection,
)
from linklearn.core.bits import Individual, as_text
from support import make_run, needs_c, on_both_backends, population_of, seeds, sizes

INF = math.inf
CROSSOVERS = get_args(Crossover)
fitnesses = st.lists(st.floats(allow_nan=False) | st.integers(-2, 2).map(float), min_size=1)


def scored(values):
    """Different strings of 8 bits with these fitness values."""
    return [Individual(*pair) for pair in zip(product((0, 1), repeat=8), values, strict=False)]


@pytest.mark.parametrize(
    ("crossover", "children"),
    [
        ("one-point", ["0111", "0011", "0001"]),
        (
            "two-point",
            ["0" * a + "1" * (b - a) + "0" * (4 - b) for a, b in combinations(range(4), 2)],
        ),
        ("uniform", [as_text(x) for x in product((0, 1), repeat=4)]),
    ],
)
def test_each_possible_child_is_equally_likely(crossover, children):
    run = make_run(sum, 4)
    pairs = [cross(run, (0,) * 4, (1,) * 4, crossover) for _ in range(2000)]
    assert all(a + b == 1 for pair in pairs for a, b in zip(*pair, strict=True))
    seen = Counter(as_text(first) for first, _ in pairs)
    assert set(seen) == set(children)
    assert chisquare(list(seen.values())).pvalue > 0.01


@pytest.mark.parametrize(
    ("values", "shares"),
    [
        ([1, 3, 0, 4], [1, 3, 0, 4]),
        ([-4, -3, -1], [0, 1, 3]),
        ([-1, 1, -INF], [0, 1, 0]),
        ([1, 3, -INF], [1, 3, 0]),
        ([INF, 5, INF, -INF], [1, 0, 1, 0]),
        ([-2, -INF, -2], [1, 0, 1]),
        ([-INF, -INF], [1, 1]),
        ([0, 0], [1, 1]),
        ([1.5e308, -1.5e308, 0, 1.5e308], [2, 0, 1, 2]),
    ],
)
def test_proportionate_selection(values, shares, backend):
    population, expected = scored(values), [share / sum(shares) for share in shares]
    weights = proportionate_weights(population)
    assert [weight / sum(weights) for weight in weights] == pytest.approx(expected)
    seen = Counter(proportionate_selection(make_run(sum, 8, backend=backend), population, 3000))
    assert [seen[member] / 3000 for member in population] == pytest.approx(expected, abs=0.03)
    assert len(seen) == sum(map(bool, shares))


@given(fitnesses, seeds, st.floats(0, 1))
def test_selection_on_both_backends(values, seed, share):
    population = scored(values)
    on_both_backends(lambda run: proportionate_selection(run, population, 20), 8, seed=seed)
    on_both_backends(lambda run: truncation_selection(run, population, 20, share), 8, seed=seed)


@pytest.mark.parametrize(("share", "kept"), [(0, [1]), (0.4, [1, 2]), (0.5, [1, 2, 4])])
def test_truncation_keeps_the_first_of_the_fittest(share, kept, backend):
    population = scored([0, 7, 5, 1, 5])
    chosen = truncation_selection(make_run(sum, 8, backend=backend), population, 100, share)
    assert set(chosen) == {population[i] for i in kept}


@given(sizes | st.just(130), seeds, st.integers(1, 8), st.sampled_from(CROSSOVERS), st.data())
def test_breeding_on_both_backends(n, seed, count, crossover, data):
    parents, rates = population_of(n, 8, seed), [data.draw(st.floats(0, 1)) for _ in range(2)]
    children = on_both_backends(
        lambda run: breed(run, parents, count, crossover, *rates), n, seed=seed
    )
    assert len(children) == count


def test_rates_of_zero_copy_the_parents(backend):
    parents, run = population_of(30, 6, seed=2), make_run(sum, 30, backend=backend)
    children = breed(run, parents, 6, "uniform", 0, 0)
    assert [child.x for child in children] == [parent.x for parent in parents]


def test_without_mutation_a_converged_population_ends(backend):
    options = {"population_size": 6, "mutation_rate": 0, "seed": 1, "backend": backend}
    *_, last = ll.steps(sum, 40, algorithm="ga", **options)
    assert last.result.stop_reason == "converged"
    assert len(set(last.population)) == 1


@needs_c
@pytest.mark.parametrize("selection", ["tournament", "proportionate", "truncation"])
@pytest.mark.parametrize("crossover", CROSSOVERS)
def test_every_variant_minimises(selection, crossover):
    options = {"selection": selection, "crossover": crossover, "max_evaluations": 30_000}
    result = ll.minimize(ll.problem("onemax:n=40"), algorithm="ga", target=0, seed=1, **options)
    assert result.fitness == 0
