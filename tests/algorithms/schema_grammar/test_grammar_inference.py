import itertools
from collections import Counter
from unittest import mock

import pytest
from hypothesis import given, strategies as st

import linklearn as ll
from linklearn.algorithms.schema_grammar.grammar_inference import grammar_inference
from linklearn.algorithms.schema_grammar.pair_bag import HashTableBag
from linklearn.algorithms.schema_grammar.schema_search import schema_search, schema_units
from linklearn.algorithms.schema_grammar.sg_v1_1 import sg_v1_1
from linklearn.core.bits import as_population, as_text
from linklearn.core.generator import Generator
from linklearn.core.schema import Terminal
from support import (
    BOUNDARY_SIZES,
    first_states,
    make_run,
    on_both_backends,
    population_of,
    seeds,
    sizes,
)

EXAMPLE = ["011000", "101000", "000000"]
S0, S1 = 12, 13
CHOICES = [(2 * 5, 2 * 4), (S0, 2 * 3), (S1, 2 * 2 + 1)]  # <5|0> <4|0>; s0 <3|0>; s1 <2|1>


class Scripted(Generator):
    """Makes the thesis's choices, each of which must be among the most frequent pairs."""

    def __init__(self, choices):
        self.choices = iter(choices)

    def choice(self, items):
        pair = next(self.choices)
        assert pair in items
        return pair


def worked_example(rules, prune=False):
    run = make_run(sum, 6)
    run.rng = Scripted(CHOICES)
    turns = iter(range(rules, -1, -1))

    class Halting(HashTableBag):
        def most_frequent(self):
            return super().most_frequent() if next(turns) else []

    with mock.patch(f"{grammar_inference.__module__}.BAGS", {"auto": Halting}):
        return grammar_inference(run, as_population(EXAMPLE), prune)


def bodies(grammar):
    return [f"{name}: {' '.join(map(str, body))}" for name, body in grammar.R.items()]


def test_tables_3_3_to_3_6():
    assert bodies(worked_example(0))[0] == "g0: <0|0> <1|1> <2|1> <3|0> <4|0> <5|0>"
    assert bodies(worked_example(1))[2:] == ["g2: <0|0> <1|0> <2|0> <3|0> s0", "s0: <4|0> <5|0>"]
    assert bodies(worked_example(2))[1::3] == ["g1: <0|1> <1|0> <2|1> s1", "s1: <3|0> s0"]
    assert bodies(worked_example(3)) == [
        "g0: <0|0> <1|1> s2",
        "g1: <0|1> <1|0> s2",
        "g2: <0|0> <1|0> <2|0> s1",
        "s0: <4|0> <5|0>",
        "s1: <3|0> s0",
        "s2: <2|1> s1",
    ]


def test_table_3_7():
    grammar = worked_example(3, prune=True)
    assert str(grammar).splitlines() == [
        "V      {g0, g1, g2, s1, s2}",
        "G      {g0, g1, g2}",
        "S      {s1, s2}",
        "Sigma  {<0|0>, <0|1>, <1|0>, <1|1>, <2|0>, <2|1>, <3|0>, <4|0>, <5|0>}",
        "R      011000  g0 -> {<0|0>, <1|1>, s2}",
        "       101000  g1 -> {<0|1>, <1|0>, s2}",
        "       000000  g2 -> {<0|0>, <1|0>, <2|0>, s1}",
        "       ###000  s1 -> {<3|0>, <4|0>, <5|0>}",
        "       ##1000  s2 -> {<2|1>, s1}",
    ]
    assert grammar.pre_terminals == ["s1", "s2"]
    assert grammar.expand("s1") == (Terminal(3, 0), Terminal(4, 0), Terminal(5, 0))


def test_the_examples_last_choice_is_one_of_three(backend):
    grammars = [ll.infer_grammar(EXAMPLE, seed=seed, backend=backend) for seed in range(300)]
    as_printed = sum("##1000" in map(grammar.pattern, grammar.S) for grammar in grammars)
    assert 75 < as_printed < 125


def check_inference(n, size, seed, prune):
    population = population_of(n, size, seed)

    def infer(run):
        grammar = grammar_inference(run, population, prune)
        return grammar, schema_units(run, grammar)

    grammar, units = on_both_backends(infer, n, seed=seed)
    assert [grammar.pattern(g) for g in grammar.G] == [as_text(x) for x, _ in population]
    assert all(len(grammar.expand(g)) == n for g in grammar.G)
    assert len(units) == len(grammar.S)
    pairs = Counter(pair for g in grammar.G for pair in itertools.combinations(grammar.R[g], 2))
    assert max(pairs.values(), default=1) == 1
    uses = Counter(symbol for body in grammar.R.values() for symbol in body)
    assert not prune or all(uses[s] > 1 for s in grammar.S)


@given(sizes, st.integers(1, 10), seeds, st.booleans())
def test_every_grammar_expands_to_its_population(n, size, seed, prune):
    check_inference(n, size, seed, prune)


@pytest.mark.parametrize(("n", "size"), [*((9, p) for p in BOUNDARY_SIZES), (6, 600), (140, 3)])
def test_sizes_either_side_of_a_word_a_counter_and_a_block_of_ties(n, size):
    for seed in range(3):
        check_inference(n, size, seed, prune=True)


@given(sizes, st.integers(1, 4), st.integers(1, 40), seeds)
def test_searching_never_makes_a_member_worse(n, size, m, seed):
    parents = population_of(n, size, seed)
    grammar = ll.infer_grammar(parents, seed=seed)

    def search(run):
        return schema_search(run, parents[0], schema_units(run, grammar))

    assert on_both_backends(search, n, seed=seed).fitness >= parents[0].fitness
    states = on_both_backends(first_states(sg_v1_1, 2, population_size=size, m=m), n, seed=seed)
    before, after = (sorted(o.fitness for o in states[i].population) for i in (0, -1))
    assert all(new >= old for old, new in zip(before, after, strict=True))
