import math
from collections import Counter

import pytest
from hypothesis import given, strategies as st

import linklearn as ll
from linklearn.algorithms.schema_grammar.balanced_tree import BalancedTree
from linklearn.algorithms.schema_grammar.pair_bag import BAGS
from support import Recorder, population_of, seeds

NAMED = ["array", "hash-table", "trees"]
pairs = st.tuples(st.integers(3, 5), st.integers(0, 2))


@pytest.mark.parametrize("name", NAMED)
@given(st.lists(st.tuples(pairs, st.booleans()), min_size=20, max_size=80))
def test_a_bag_agrees_with_a_counter(name, changes):
    bag, counts = BAGS[name](), Counter()
    for pair, take_out in changes:
        take_out = take_out and counts[pair] > 0
        (bag.remove if take_out else bag.add)([pair])
        counts[pair] += -1 if take_out else 1
        top = max(counts.values())
        assert list(bag.most_frequent()) == sorted(p for p in counts if counts[p] == top > 1)


def height(node):
    return 1 + max(height(node.left), height(node.right)) if node else 0


@given(st.lists(st.integers(0, 60), max_size=200))
def test_the_tree_agrees_with_a_sorted_dictionary(numbers):
    tree, expected = BalancedTree(), {}
    for value, number in enumerate(numbers):
        key = (number, 0)
        if key in expected:
            assert tree.find(key).value == expected.pop(key)
            tree.delete(key)
        else:
            assert tree.find(key) is None
            expected[key] = tree.insert(key, value).value
    assert list(tree) == sorted(expected)
    assert len(tree) == len(expected)


@pytest.mark.parametrize("order", [range(2000), range(2000, 0, -1)])
def test_the_tree_stays_shallow_on_sorted_keys(order):
    tree = BalancedTree()
    for number in order:
        tree.insert((number, 0))
    assert height(tree.root) <= 2 * math.log2(2000)
    for number in order[:-20]:
        tree.delete((number, 0))
    assert height(tree.root) <= 2 * math.log2(20)


@given(st.integers(1, 12), st.integers(1, 10), seeds, st.booleans())
def test_every_structure_gives_the_same_grammar(n, size, seed, prune):
    population = population_of(n, size, seed)
    expected = ll.infer_grammar(population, seed=seed, prune=prune)
    for bag in NAMED:
        assert ll.infer_grammar(population, seed=seed, prune=prune, bag=bag) == expected


@pytest.mark.parametrize("bag", NAMED)
def test_a_run_uses_the_structure_and_does_not_change(bag, backend, monkeypatch):
    made, structure = [], BAGS[bag]
    bags = {bag: lambda: made.append(bag) or structure()}
    monkeypatch.setattr("linklearn.algorithms.schema_grammar.grammar_inference.BAGS", BAGS | bags)
    options = {"algorithm": "sg-v1.1", "population_size": 8, "seed": 2, "backend": backend}
    problem = ll.problem("nk:n=16")
    result, usual = ll.maximize(problem, bag=bag, **options), ll.maximize(problem, **options)
    assert (result.history, result.model) == (usual.history, usual.model)
    assert len(made) == result.generations > 0


@pytest.mark.parametrize("bag", NAMED)
def test_a_structure_past_the_memory_limit_is_refused_at_once(bag, backend):
    fitness = Recorder()
    with pytest.raises(ValueError, match=f"bag='{bag}' .* past the memory limit"):
        ll.maximize(
            fitness, 2000, algorithm="sg-v1.1", population_size=99, bag=bag, backend=backend
        )
    assert not fitness.calls
    with pytest.raises(ValueError, match="past the memory limit"):
        ll.infer_grammar(["0" * 2000] * 99, bag=bag, backend=backend)


def test_a_misspelt_structure_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'trees'"):
        ll.infer_grammar(["01"], bag="tree")
