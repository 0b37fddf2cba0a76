"""What students hand in besides the worked solutions: typical mistakes, and other right answers."""

# ruff: noqa: E501

# The assignment, the task, a piece of the solution, what replaces it, and words of the message.
MISTAKES = [
    ("ga", "uniform_crossover", "coins = rng.bits(len(mother))", "coins = rng.bits(1) * len(mother)", "new coin"),
    ("ga", "uniform_crossover", "return first, second", "return first, first", "only exchanged"),
    ("ga", "uniform_crossover", "coins = rng.", "coins = Generator(__import__('random').getrandbits(60)).", "`rng` alone"),
    ("ga", "two_point_crossover", "sorted(rng.sample(range(len(mother)), 2))", "rng.sample(range(len(mother)), 2)", "as long as"),
    ("ga", "two_point_crossover", "range(len(mother)), 2)", "range(len(mother) - 1), 2)", "loci [9]"),
    ("ga", "survivors", "children + parents", "parents + children", "Children win ties"),
    ("ga", "survivors", "-member.fitness", "member.fitness", "left out the fitter"),
    ("ga", "next_generation", "run.rng.shuffled(population)", "list(population)", "Shuffle"),
    ("ga", "next_generation", "run.rng.shuffled(population)", "population", "Work on a copy"),
    ("ga", "next_generation", "return members", "return members[:4]", "size of 5"),
    ("ga", "smallest_population", "return high", "return low", "The answer is 60"),
    ("ga", "smallest_population", "high - low > 10", "high > low", "does not end"),
    ("drift", "sample", "uniform() < p", "uniform() > p", "p is that of a 1"),
    ("drift", "sample", "return tuple(int(rng.uniform() < p)", "u = rng.uniform(); return tuple(int(u < p)", "anew for each"),
    ("drift", "frequencies", "/ len(strings)", "/ len(strings[0])", "[1, 0.75, 0]"),
    ("drift", "frequencies", "sum(locus) / len(strings)", "sum(locus) * (1 / len(strings))", "Count first"),
    ("drift", "cga_update", "winner[i] - loser[i]", "2 * winner[i] - 1", "where they agree"),
    ("drift", "cga_update", "with_margins(moved, 0.0)", "moved", "stops at 0 and at 1"),
    ("drift", "fixation_times", "enumerate(locus, 1)", "enumerate(locus)", "counted from 1"),
    ("drift", "fixation_times", "    return times\n", "", "`return` missing"),
    ("tree", "entropy", "import log2", "import log as log2", "base 2"),
    ("tree", "scaled_vi", " if joint else 0.0", "", "ZeroDivisionError"),
    ("tree", "scaled_vi", "1 - shared / joint", "joint - shared", "Divide by the joint"),
    ("tree", "upgma", "sum(distance[i][j] for i in a for j in b) / (len(a) * len(b))", "min(distance[i][j] for i in a for j in b)", "Take the mean"),
    ("tree", "family", "merged[:-1][::-1]", "merged[::-1]", "Leave out the root"),
    ("tree", "mix", "o.fitness > b.fitness", "o.fitness >= b.fitness", "strictly fitter"),
    ("tree", "mix", "if x != b.x:", "if True:", "did not change"),
    ("tree", "mix", "for mask in masks:\n        donor = run.rng.choice(population)", "donor = run.rng.choice(population)\n    for mask in masks:", "new donor"),
    ("grammar", "count_pairs", "import combinations", "import permutations as combinations", "once in a rule"),
    ("grammar", "compress", "most < 2", "most < 3", "stopped early"),
    ("grammar", "compress", "most < 2", "most < 1", "not a pair that two"),
    ("grammar", "compress", "counts[pair] == most", "counts[pair] > 1", "is in 3"),
    ("grammar", "compress", "if pair <= rule", "if pair & rule", "whole pairs"),
    ("grammar", "compress", "pick([pair for pair in counts if counts[pair] == most], rng)", "max(counts, key=counts.get)", "Use `pick`"),
    ("grammar", "prune", "[*individuals, *schemata.values()] for symbol", "individuals for symbol", "s0 is used once"),
    ("grammar", "prune", "inlined(schemata[name])", "schemata[name]", "s1, with the symbols of s0"),
    ("tea", "hiff", "len(set(x)) == 1", "all(x)", "block of zeros"),
    ("tea", "pool", "+ len(m)", "+ 1", "weighs 4"),
    ("tea", "construct", "taken.isdisjoint(c)", "m.isdisjoint(c)", "whatever value"),
    ("tea", "construct", "individual.add(m)", "m = rng.choice(list(weights)); individual.add(m)", "by weight"),
    ("tea", "delta", "both * len(rest)", "both", "Use shares"),
    ("tea", "delta", "overlap(m, c0) and overlap(m, c1)", "False", "leave it out"),
    ("tea", "bits_in_the_way", "return min(values", "return max(values", "suit the optimum"),
    ("port", "port.c", "return z ^ z >> 31;", "return z ^ z >> 31", "does not compile"),
    ("port", "below", "return product >> 64", "return word(state) % bound", "not a remainder"),
    ("port", "below", ">= -bound % bound", ">= 0", "Draw again"),
    ("port", "shuffle", "i < count; i++", "i < count - 1; i++", "same draws"),
    ("port", "tournament_selection", "order[k]] > pop", "order[k]] >= pop", "first dealt wins"),
    ("port", "gene_pool_mixing", "memcmp(x, b, n) == 0", "0", "evaluate only a change"),
    ("port", "gene_pool_mixing", "f > best_fitness", "f >= best_fitness", "strictly fitter"),
    ("port", "gene_pool_mixing", "best_fitness = population->fitness[first]", "best_fitness = population->fitness[first] > 0 ? population->fitness[first] : 0", "may be negative"),
    ("port", "gene_pool_mixing", "double f = evaluate(x)", "int f = evaluate(x)", "need not be whole"),
    ("tea", "hiff", "len(set(x)) == 1", "x[:half] == x[half:]", "all its bits are equal"),
    ("tea", "hiff", "half = len(x) // 2", "if len(x) > 1: return ll.problem(f'hiff:n={len(x)}')(x)\n    half = 0", "linklearn's own `problem`"),
    ("tea", "pool", "frozenset([(variable, value)]): beta", "(variable, value): beta", "is not a component"),
    ("tea", "construct", "for variable, _ in m for", "for variable, _ in sorted(m)[:2] for", "each one once"),
    ("grammar", "prune", "if uses[name] == 1", "if uses[name] == 1 or not any(name in i for i in individuals)", "by no individual"),
    ("tree", "family", "merged[:-1][::-1]", "sorted(merged[:-1][::-1], key=len, reverse=True)", "whatever their sizes"),
    ("tree", "upgma", "    return merged", "    return sorted(merged, key=len)", "in another order"),
    ("tree", "upgma", "    return merged", "    return merged[::-1]", "in another order"),
    ("tree", "mix", "run.rng.choice", "__import__('random').choice", "module `random`"),
    ("tree", "mix", "    return b\n", "    return list(b.x)\n", "type list"),
    ("tree", "mix", "    return b\n", "    return __import__('numpy').array(b.x)\n", "type ndarray"),
    ("tree", "mix", "o = run.individual(x)", "o = run.individual(list(x))", "must be a tuple"),
    ("tree", "mix", "x = tuple(donor.x[i] if i in mask else bit for i, bit in enumerate(b.x))", "from linklearn.course.kit import donate; x = donate(b.x, donor.x, tuple(mask))", "linklearn's own `donate`"),
    ("ga", "survivors", "sorted(children + parents,", "sorted(dict.fromkeys(children + parents),", "Keep copies"),
    ("ga", "next_generation", "run.rng.shuffled(population)", "__import__('random').sample(population, len(population))", "module `random`"),
]  # fmt: skip

# The assignment, the task, a piece of the solution, and another way to write it that is right.
SMALL_VARIATIONS = [
    ("ga", "uniform_crossover", "rng.bits(len(mother))", "[rng.choice([True, False]) for _ in mother]"),
    ("ga", "two_point_crossover", "range(len(mother)), 2)", "range(1, len(mother)), 2)"),
    ("ga", "two_point_crossover", "range(len(mother)), 2)", "range(len(mother) + 1), 2)"),
    ("ga", "survivors", "sorted(children + parents, key=lambda member: -member.fitness)[:2]", "__import__('heapq').nlargest(2, children + parents, key=lambda m: m.fitness)"),
    ("ga", "next_generation", "run.rng.shuffled(population)", "[population[i] for i in run.rng.sample(range(len(population)), len(population))]"),
    ("ga", "next_generation", "return members", "return ll.Population(members)"),
    ("ga", "smallest_population", "(low + high) // 2", "(low + high) / 2"),
    ("ga", "smallest_population", "(low + high) // 2", "(low + high) // 20 * 10"),
    ("drift", "sample", "int(rng.uniform() < p)", "1 if p == 1 else 0 if p == 0 else int(rng.uniform() <= p)"),
    ("drift", "frequencies", "sum(locus) / len(strings)", "mean(locus)"),
    ("drift", "with_margins", "[min(max(p, margin), 1 - margin) for p in vector]", "__import__('numpy').clip(vector, margin, 1 - margin)"),
    ("drift", "cga_update", "with_margins(moved, 0.0)", "tuple(sorted([0, p, 1])[1] for p in moved)"),
    ("drift", "fixation_times", "return times", "return tuple(times)"),
    ("tree", "entropy", "-sum(count / len(strings) * log2(count / len(strings)) for count in counts)", "log2(len(strings)) - sum(c * log2(c) for c in counts) / len(strings)"),
    ("tree", "scaled_vi", "1 - shared / joint if joint else 0.0", "0 if joint < 1e-12 else (joint - shared) / joint"),
    ("tree", "upgma", "min(combinations(clusters, 2), key=apart)", "min(combinations(clusters[::-1], 2), key=apart)"),
    ("tree", "mix", "run.rng.choice(population)", "population[int(run.rng.uniform() * len(population))]"),
    ("tree", "mix", "o = run.individual(x)", "o = ll.Individual(x, run.evaluate(list(x)))"),
    ("grammar", "encode", "frozenset(enumerate(x))", "set(enumerate(x))"),
    ("grammar", "count_pairs", "return Counter(", "return (lambda pairs: dict(Counter(pairs)))("),
    ("grammar", "compress", "pick([pair for pair in counts if counts[pair] == most], rng)", "max(rng.shuffled(list(counts)), key=counts.get)"),
    ("grammar", "expand", "symbol not in schemata", "not isinstance(symbol, str)"),
    ("tea", "hiff", "len(set(x)) == 1", "sum(x) in (0, len(x))"),
    ("tea", "pool", "    return weights", "    return __import__('collections').Counter(weights)"),
    ("tea", "construct", "return individual\n", "return frozenset(individual)\n"),
    ("tea", "delta", "return both * len(rest) /", "return __import__('fractions').Fraction(both * len(rest)) /"),
    ("port", "below", "for (;;) {", "while (1) {"),
    ("port", "word", "uint64_t word(uint64_t *state) {", "uint64_t\nword(uint64_t state[1])\n{"),
]  # fmt: skip

OTHER_ANSWERS = {
    "ga": """
def uniform_crossover(mother, father, rng):
    a, b = list(mother), list(father)
    for i in range(len(a)):
        if rng.uniform() < 0.5:
            a[i], b[i] = b[i], a[i]
    return [tuple(b), tuple(a)]

def two_point_crossover(mother, father, rng):
    a, b = sorted(rng.below(len(mother) + 1) for _ in range(2))
    return father[:a] + mother[a:b] + father[b:], mother[:a] + father[a:b] + mother[b:]

def survivors(parents, children):
    return tuple(sorted(parents + children, key=lambda member: member.fitness)[2:])

def next_generation(run, population, cross):
    waiting, new = run.rng.shuffled(population), []
    while len(waiting) > 1:
        a, b = waiting.pop(), waiting.pop()
        new += survivors([a, b], [Individual(x, run.evaluate(x)) for x in cross(a.x, b.x, run.rng)])
    return waiting + new
""",
    "drift": """
def sample(vector, rng):
    return tuple(rng.uniform() >= 1 - p for p in vector)

def frequencies(strings):
    import numpy
    return numpy.mean(strings, axis=0)
""",
    "tree": """
def upgma(distance):
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform
    n = len(distance)
    clusters = [{i} for i in range(n)]
    for a, b, *_ in linkage(squareform(distance), "average") if n > 1 else []:
        clusters.append(clusters[int(a)] | clusters[int(b)])
    return clusters[n:]

def family(n, merged):
    return ([{i} for i in range(n)] + merged)[-2::-1]
""",
    "grammar": """
def prune(individuals, schemata):
    rules = {name: set(rule) for name, rule in schemata.items()}
    for name in reversed(schemata):
        users = [rule for rule in [*individuals, *rules.values()] if name in rule]
        if len(users) == 1:
            users[0].remove(name)
            users[0].update(rules.pop(name))
    return individuals, rules
""",
    "tea": """
def construct(weights, rng):
    from math import log
    chosen, taken = [], set()
    for m in sorted(weights, key=lambda m: -log(1 - rng.uniform()) / weights[m]):
        if taken.isdisjoint(dict(m)):
            chosen.append(m)
            taken.update(dict(m))
    return chosen
""",
}
