"""What a function does on random inputs, none of which come from the checks.

A function that draws may draw in its own way, so it is known by how often each result comes.
"""

import copy
import random
from collections import Counter
from itertools import combinations

from linklearn import Individual
from linklearn.core.generator import Generator
from linklearn.course.work import show, watched_run

INPUTS, DRAWS = 150, 1500
DEVIATIONS = 4.5  # of a difference of two counts: chance gives that once in 150,000


def bits(r, n):
    return tuple(r.randrange(2) for _ in range(n))


def strings(r, n=None):
    n = n or r.randint(4, 7)
    return [bits(r, n) for _ in range(r.randint(1, 8))]


def members(r, n, size):
    return [Individual(x, sum(x) - 2.5) for x in [bits(r, n) for _ in range(size)]]


def vector(r, n=5):
    return [r.choice([0.0, 1.0, r.random(), r.random()]) for _ in range(n)]


def distances(r):
    n = r.randint(1, 8)
    apart = {pair: r.random() for pair in combinations(range(n), 2)}
    return [[apart.get((min(i, j), max(i, j)), 0.0) for j in range(n)] for i in range(n)]


def tree(r):
    n = r.randint(2, 9)
    clusters, merged = [frozenset([i]) for i in range(n)], []
    while len(clusters) > 1:
        r.shuffle(clusters)
        merged.append(clusters.pop() | clusters.pop())
        clusters.append(merged[-1])
    return n, merged


def rules(r):
    return [frozenset(enumerate(x)) for x in strings(r)]


def grammar(r):
    symbols, schemata = [(i, 0) for i in range(5)], {}
    for k in range(r.randint(1, 5)):
        schemata[f"s{k}"] = frozenset(r.sample(symbols, 2))
        symbols.append(f"s{k}")
    return [frozenset(r.sample(symbols, 2)) for _ in range(3)] + [frozenset(symbols[-1:])], schemata


def modular(r, n=4):
    def individual():
        genes, cuts = list(enumerate(bits(r, n))), [i for i in range(1, n) if r.random() < 0.7]
        return {frozenset(genes[a:b]) for a, b in zip([0, *cuts], [*cuts, n], strict=True)}

    return [individual() for _ in range(r.randint(4, 12))]


def linked(r):
    population = [each for each in modular(r) + modular(r) if len(each) > 1]
    return *r.sample(sorted(population[0], key=sorted), 2), population + modular(r)


def masks(r, n):
    return [tuple(sorted(r.sample(range(n), r.randint(1, n)))) for _ in range(r.randint(1, 4))]


def one_point(mother, father, rng):
    return mother[:2] + father[2:], father[:2] + mother[2:]


def weights(r):
    held = {m for individual in modular(r, 3) for m in individual}
    held |= {frozenset([(i, value)]) for i in range(3) for value in (0, 1)}
    return {m: r.uniform(0.1, 3) for m in sorted(held, key=sorted)}


RNG, RUN = object(), object()
FIXED = {
    "survivors": lambda r: (members(r, 3, 2), members(r, 3, 2)),
    "frequencies": lambda r: (strings(r),),
    "with_margins": lambda r: (vector(r), r.random() / 2),
    "cga_update": lambda r: (vector(r), bits(r, 5), bits(r, 5), r.randint(1, 20)),
    "fixation_times": lambda r: ([vector(r) for _ in range(r.randint(1, 5))],),
    "entropy": lambda r: (strings(r), r.sample(range(4), r.randint(1, 4))),
    "scaled_vi": lambda r: (strings(r), *r.sample(range(4), 2)),
    "upgma": lambda r: (distances(r),),
    "family": tree,
    "encode": lambda r: (strings(r),),
    "count_pairs": lambda r: (rules(r),),
    "prune": grammar,
    "expand": lambda r: (r.choice([(0, 0), *(schemata := grammar(r)[1])]), schemata),
    "hiff": lambda r: (bits(r, 2 ** r.randint(0, 5)),),
    "pool": lambda r: (modular(r), 4, r.random()),
    "delta": linked,
    "bits_in_the_way": lambda r: (strings(r, 8)[:3],),
    # Assignment 6 must also make the same draws.
    "tournament_selection": lambda r: (
        RUN,
        members(r, 4, r.randint(1, 9)),
        *r.sample(range(1, 9), 2),
    ),
    "gene_pool_mixing": lambda r: (RUN, members(r, 4, r.randint(1, 9)), masks(r, 4), *bits(r, 2)),
}
RANDOM = {
    "uniform_crossover": lambda r: (bits(r, 5), bits(r, 5), RNG),
    "two_point_crossover": lambda r: (bits(r, 7), bits(r, 7), RNG),
    "next_generation": lambda r: (RUN, members(r, 4, r.randint(4, 7)), one_point),
    "sample": lambda r: (vector(r), RNG),
    "mix": lambda r: (RUN, *members(r, 4, 1), members(r, 4, 3), list(map(frozenset, masks(r, 4)))),
    "compress": lambda r: ([frozenset(enumerate(bits(r, 3))) for _ in range(5)], RNG),
    "construct": lambda r: (weights(r), RNG),
}
UNORDERED = {"survivors", "next_generation", "uniform_crossover", "two_point_crossover"}
"""Those whose docstrings leave the order of the result open."""


def outcome(work, function, arguments, seed):
    """The result as text, with the evaluations that it took, and the generator after it."""
    run, evaluated = (
        watched_run(lambda x: sum(x) - 2.5, 4, seed) if RUN in arguments else (None, [])
    )
    rng = run.rng if run else Generator(seed)
    given = [run if a is RUN else rng if a is RNG else copy.copy(a) for a in arguments]
    result = work[function](*given)
    if function in UNORDERED:
        result, evaluated = sorted(result), sorted(evaluated)
    if function == "survivors":
        result = [(member.fitness, member in arguments[1]) for member in result]
        result.sort()
    if isinstance(result, dict):
        result = sorted(map(show, result.items()))
    return show([result + 0.0 if isinstance(result, int | float) else result, evaluated]), rng.state


def sizes_tried(work, needed):
    tried = []
    return work["smallest_population"](lambda size: tried.append(size) or size >= needed), tried


def drawn(work, function, r):
    rng = Generator(r.getrandbits(64))
    if function == "shuffle":
        return work["shuffled"](rng, range(r.randint(1, 20))), rng.state
    bound = [r.getrandbits(r.choice([3, 20, 64])) + 1] if function == "below" else []
    return work["draw"](rng, function, *bound), rng.state


def behaviour(work, function):
    """A list that must be equal, or for a function that draws, a count of its results."""
    r = random.Random(function)
    if function in RANDOM:
        inputs = [RANDOM[function](r) for _ in range(3)]
        return Counter(
            (i, outcome(work, function, arguments, seed)[0])
            for i, arguments in enumerate(inputs)
            for seed in range(DRAWS)
        )
    if function in FIXED:
        return [outcome(work, function, FIXED[function](r), seed) for seed in range(INPUTS)]
    if function == "smallest_population":
        return [sizes_tried(work, r.randint(1, 2 ** r.randint(3, 12))) for _ in range(INPUTS)]
    return [drawn(work, function, r) for _ in range(INPUTS)]


def is_alike(one, other):
    if not isinstance(one, Counter):
        return one == other
    return all((one[k] - other[k]) ** 2 <= DEVIATIONS**2 * (one[k] + other[k]) for k in one | other)
