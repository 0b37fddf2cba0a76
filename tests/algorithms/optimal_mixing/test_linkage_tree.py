import functools
import itertools

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.cluster import hierarchy
from scipy.stats import entropy

import linklearn as ll
from linklearn.algorithms.optimal_mixing.clustering import NeighbourChain, nearest_pair, upgma
from linklearn.algorithms.optimal_mixing.linkage_tree import LinkageTree, learn_tree
from linklearn.algorithms.optimal_mixing.mixing import gene_pool_mixing
from linklearn.core.bits import Individual
from linklearn.core.generator import Generator
from support import on_both_backends, population_of, seeds, sizes


@pytest.mark.parametrize("clustering", ["upgma", "exact"])
@given(sizes, st.integers(1, 9) | st.sampled_from([63, 64, 65]), seeds)
def test_both_backends_learn_the_same_tree(clustering, n, size, seed):
    def learn(run):
        population = population_of(n, size, seed)
        tree = learn_tree(run, population, clustering)
        return tree, gene_pool_mixing(run, population[:2], tree, True, False)  # by its masks

    tree, _ = on_both_backends(learn, n, seed=seed)
    assert tree.clusters[-1] == tuple(range(n))
    assert len(set(tree.masks)) == max(2 * n - 2, 1)


rows = np.array([Generator(seed).bits(14) for seed in range(500)])
rows[:, 1:] &= rows[:, :-1] | rows[::-1, 1:]


@functools.cache
def h(*columns):
    return entropy(np.unique(rows[:, columns], axis=0, return_counts=True)[1])


def test_the_exact_tree_always_merges_the_least_scaled_vi(backend):
    tree = ll.linkage_tree(rows, clustering="exact", seed=1, backend=backend)
    clusters = {(variable,) for variable in range(14)}
    for number in range(14, 27):
        pairs = itertools.combinations(sorted(clusters), 2)
        distance, a, b = min((2 - (h(*a) + h(*b)) / h(*a, *b), a, b) for a, b in pairs)
        assert tree.clusters[number] == tuple(sorted(a + b))
        assert tree.distance(number) == pytest.approx(distance, abs=1e-7)
        clusters ^= {a, b, tree.clusters[number]}


def test_it_is_scipys_average_linkage_on_scaled_vi(backend):
    distances = [2 - (h(i) + h(j)) / h(i, j) for i, j in itertools.combinations(range(14), 2)]
    _, nodes = hierarchy.to_tree(hierarchy.linkage(distances, "average"), rd=True)
    tree = ll.linkage_tree(rows, seed=1, backend=backend)
    ours = {cluster: tree.distance(i) for i, cluster in enumerate(tree.clusters)}
    assert ours == pytest.approx({tuple(sorted(n.pre_order())): n.dist for n in nodes}, abs=1e-7)


@given(st.integers(1, 16), seeds)
def test_the_chain_makes_the_clusters_of_always_merging_the_nearest_pair(n, seed):
    def clusters(nearest):
        rng, distance = Generator(seed), [[0] * n for _ in range(n)]
        for i, j in itertools.combinations(range(n), 2):
            distance[i][j] = distance[j][i] = rng.below(2**30)
        return set(LinkageTree(n, upgma(distance, range(n), nearest)).clusters)

    assert clusters(NeighbourChain()) == clusters(nearest_pair)


def test_a_tree_prints_and_answers_questions(backend):
    tree = ll.linkage_tree(["000", "101", "010", "111"], seed=1, backend=backend)
    assert str(tree) == "{0, 1, 2}  at 1.000\n  {0, 2}  at 0.000\n    {0}\n    {2}\n  {1}"
    assert tree.masks == [(0, 2), (0,), (1,), (2,)]
    assert (tree.containing(0, 2), sorted(tree.children(3))) == ((0, 2), [0, 2])


@pytest.mark.parametrize("population", [[], [""], ["01", "011"], ["012"], [[0.5]]])
def test_a_bad_population_is_refused(population):
    with pytest.raises(ValueError, match="bit"):
        ll.linkage_tree(population)


@given(sizes, st.integers(1, 6), st.booleans(), st.booleans(), seeds)
def test_mixing_never_makes_a_member_worse(n, size, accept_equal, force, seed):
    parents, rng = population_of(n, size, seed), Generator(seed)
    masks = [tuple(sorted(rng.sample(range(n), 1 + rng.below(n)))) for _ in range(8)]
    offspring = on_both_backends(
        lambda run: gene_pool_mixing(run, parents, masks, accept_equal, force), n, seed=seed
    )
    assert all(o.fitness >= p.fitness for o, p in zip(offspring, parents, strict=True))


def test_ltga_finds_the_blocks_of_a_shuffled_trap():
    trap = ll.problem("trap:n=24,k=4,shuffle=9")
    result = ll.maximize(trap, algorithm="ltga", population_size=100, climb="greedy", seed=1)
    assert {tuple(sorted(term.variables)) for term in trap.terms} <= set(result.model.masks)


@given(st.integers(2, 40), st.sampled_from([2, 5, 20, 63, 64, 65, 130]), seeds)
def test_both_backends_agree_where_variables_copy_or_negate_one_another(n, size, seed):
    rng = Generator(seed)
    copies = [(rng.below(6), rng.below(2)) for _ in range(n)]
    sources = [(0, *rng.bits(5)) for _ in range(size)]  # the first is constant
    population = [Individual(tuple(x[v] ^ sign for v, sign in copies), 0.0) for x in sources]
    tree = on_both_backends(lambda run: learn_tree(run, population), n, seed=seed)
    assert sum(merge.distance > 0 for merge in tree.merges) <= 5
