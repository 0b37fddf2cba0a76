"""How the three bags of pairs grow, beside Burger's Theorems 4 to 6, and how Apriori explodes."""

from unittest import mock

import numpy as np
from timing import measure, table

import linklearn as ll
from linklearn.algorithms.schema_grammar.grammar_inference import grammar_inference
from linklearn.algorithms.schema_grammar.pair_bag import BAGS
from linklearn.models import apriori_grammar, krimp_grammar

SIZES = {"n": [(n, 16) for n in (16, 32, 64, 128)], "p": [(64, p) for p in (4, 8, 16, 32)]}
BOUNDS = {  # the theorem, and its powers of n and p
    "array": ("4", {"n": "3", "p": "3"}),
    "hash-table": ("5", {"n": "3", "p": "2"}),
    "trees": ("6", {"n": "2, with a log", "p": "1, with a log"}),
}
READ_BY_F = {
    "array": lambda C: sum(map(len, C.counts)),
    "hash-table": lambda C: len(C.counts),
    "trees": lambda C: len(C.T[C.top]).bit_length(),
}


def random_strings(n, p):
    return np.random.default_rng(1).integers(0, 2, (p, n))


def steps(bag, strings):
    """The entries and tree nodes that one inference visits. That is what the theorems bound."""
    visits = 0

    class Key(tuple):
        def __lt__(self, other):  # a tree asks this once at each node on its way down
            nonlocal visits
            visits += bag == "trees"
            return tuple.__lt__(self, other)

    def counted(pairs):
        nonlocal visits
        for pair in pairs:
            visits += 1
            yield Key(pair)

    class Counting(BAGS[bag]):
        def add(self, pairs):
            super().add(counted(pairs))

        def remove(self, pairs):
            super().remove(counted(pairs))

        def most_frequent(self):
            nonlocal visits
            visits += READ_BY_F[bag](self)
            return super().most_frequent()

    with mock.patch(f"{grammar_inference.__module__}.BAGS", {bag: Counting}):
        ll.infer_grammar(strings, seed=1, bag=bag)
    return visits


def milliseconds(strings, **options):
    return 1000 * measure(lambda seed: ll.infer_grammar(strings, seed=seed, **options), 0.1)[0]


def growth(variable):
    populations = [random_strings(*size) for size in SIZES[variable]]
    for bag, (theorem, powers) in BOUNDS.items():
        counts = [steps(bag, strings) for strings in populations]
        power = np.log2(counts[-1] / counts[-2])
        thousands = [f"{count / 1000:,.0f}" for count in counts]
        bound = f"{powers[variable]} (Theorem {theorem})"
        yield (
            bag,
            *thousands,
            f"{power:.1f}",
            bound,
            f"{milliseconds(populations[-1], bag=bag):,.0f}",
        )
    yield "none, in C", *[""] * 6, f"{milliseconds(populations[-1], backend='c'):.1f}"


def schemata_and_time(learn, strings):
    try:
        each, grammars = measure(lambda _: learn(strings), 0.1)
    except ValueError:
        return "refused"
    return f"{len(grammars[0].S):,} in {1000 * each:,.0f} ms"


def explosion():
    learners = [lambda x: ll.infer_grammar(x, seed=1, backend="python")]
    learners += [apriori_grammar, krimp_grammar]
    for n in (8, 12, 16, 20):
        yield n, *(schemata_and_time(learn, random_strings(n, 10)) for learn in learners)


def main():
    for variable, sizes in SIZES.items():
        header = ["bag", *(f"n={n}, p={p}" for n, p in sizes), "power", "bound", "ms"]
        table(
            f"Growth in {variable}, thousands of steps",
            header,
            growth(variable),
        )
    header = ["n", "Grammar Inference", "Apriori", "Krimp"]
    table("Schemata from 10 random strings", header, explosion())


if __name__ == "__main__":
    main()
