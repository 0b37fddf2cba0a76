"""Assignment 4: implement Grammar Inference.

Replace each `raise NotImplementedError` by your code. Then, in this folder:

    linklearn course check      tests each function, and then runs the experiment
    python grammar.py           runs the experiment alone

A symbol is a terminal `(position, value)`, or the name of a schema such as "s0". A rule is kept
as its right-hand side, a frozenset of symbols. A grammar is two things:

    individuals     a list with the rule of each individual
    schemata        a dict from each schema's name to its rule, oldest first

No function may change its arguments. Line numbers are those of Burger (2015), Algorithm 2.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from statistics import mean

import linklearn as ll
from linklearn.course.kit import Bits, Generator, beside_ranges

Terminal = tuple[int, int]
Symbol = Terminal | str
Rule = frozenset[Symbol]
Schemata = dict[str, Rule]
Grammar = tuple[list[Rule], Schemata]


def encode(strings: list[Bits]) -> list[Rule]:
    """Lines 1 to 9: the rule of each string, in order. That of 10 holds (0, 1) and (1, 0)."""
    raise NotImplementedError


def count_pairs(rules: list[Rule]) -> Counter[Rule]:
    """Lines 10 to 13: how many of the rules hold each pair, a frozenset of two symbols."""
    raise NotImplementedError


def compress(individuals: list[Rule], rng: Generator) -> Grammar:
    """Lines 14 to 24: while a pair is in two individuals or more, replace the most frequent one.

    The pair becomes the rule of a new schema: "s0", then "s1", and so on. Choose between equally
    frequent pairs with `pick`, below. You may count all pairs again after each replacement.
    """
    raise NotImplementedError


def prune(individuals: list[Rule], schemata: Schemata) -> Grammar:
    """Lines 25 to 29: remove each schema that is used once, and put its symbols in its place.

    A use is an occurrence in any rule, an individual's or a schema's. Rename no schema.
    """
    raise NotImplementedError


def expand(symbol: Symbol, schemata: Schemata) -> frozenset[Terminal]:
    """The terminals that a symbol stands for."""
    raise NotImplementedError


# The rest is given. Read it, and leave it as it is: the ranges were measured with it.


def pick(pairs: Iterable[Rule], rng: Generator) -> Rule:
    """A random pair. They are sorted first, as a set's order changes between runs of Python."""
    return rng.choice(sorted(pairs, key=lambda pair: sorted(map(str, pair))))


def infer(strings: list[Bits], rng: Generator) -> Grammar:
    """Your Grammar Inference."""
    return prune(*compress(encode(strings), rng))


def show(grammar: Grammar, n: int) -> str:
    """Each schema as a pattern such as `##1000`, with its rule."""
    _, schemata = grammar
    lines = []
    for name, rule in schemata.items():
        values = dict(expand(name, schemata))
        pattern = "".join(str(values.get(position, "#")) for position in range(n))
        lines.append(f"{pattern}  {name} -> {' '.join(sorted(map(str, rule)))}")
    return "\n".join(lines)


def local_optimum(traps: ll.problems.Problem, rng: Generator) -> Bits:
    """A random string after one pass of bit flips (Algorithm 5), and a second to finish it."""
    x = rng.bits(traps.n)
    for i in 2 * rng.shuffled(range(traps.n)):
        x = max(x, (*x[:i], 1 - x[i], *x[i + 1 :]), key=traps)
    return x


def experiment(
    seed: int, infer: Callable[[list[Bits], Generator], Grammar] = infer
) -> dict[str, float]:
    """Grammars of 20 strings of 18 bits: random ones, and local optima of six traps of 3 bits."""
    rng, traps = Generator(seed), ll.problem("trap:n=18,k=3")
    results: dict[str, float] = {}
    for name in "random", "climbed":
        sizes, whole = [], []
        for _ in range(3):
            climb = name == "climbed"
            strings = [local_optimum(traps, rng) if climb else rng.bits(18) for _ in range(20)]
            individuals, schemata = infer(strings, rng)
            sizes.append(sum(map(len, [*individuals, *schemata.values()])))
            for schema in schemata:
                per_trap = Counter(position // 3 for position, _ in expand(schema, schemata))
                whole.append(set(per_trap.values()) == {3})
        results[f"symbols left of 360: {name} strings"] = mean(sizes)
        results[f"% of schemata made of whole traps: {name} strings"] = 100 * mean(whole)
    return results


if __name__ == "__main__":
    example: list[Bits] = [(0, 1, 1, 0, 0, 0), (1, 0, 1, 0, 0, 0), (0, 0, 0, 0, 0, 0)]
    print("The example of Tables 3.3 to 3.7:", show(infer(example, Generator(1)), 6), "", sep="\n")
    print(beside_ranges("grammar", experiment(seed=1)))
