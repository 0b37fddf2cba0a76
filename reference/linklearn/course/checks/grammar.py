"""The self-check of assignment 4."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from linklearn.core.generator import Generator
from linklearn.course.starters.grammar import Grammar, Rule, Schemata, Symbol
from linklearn.course.work import Task, Work, show, strings


def rule(text: str) -> Rule:
    """`"1#0 s2"` as the symbols (0, 1), (2, 0) and "s2"."""
    symbols: list[Symbol] = []
    for word in text.split():
        is_name = word.startswith("s")
        symbols += [word] if is_name else [(i, int(c)) for i, c in enumerate(word) if c != "#"]
    return frozenset(symbols)


def grammar(individuals: str, **schemata: str) -> Grammar:
    """A grammar from text, with commas between its individuals."""
    return list(map(rule, individuals.split(","))), {s: rule(t) for s, t in schemata.items()}


def pairs_in(rules: Iterable[Rule]) -> Counter[Rule]:
    return Counter(frozenset(pair) for each in rules for pair in combinations(each, 2))


def encode(work: Work) -> None:
    for text in "10", "011 110 011", "1101000110101 0000000000000":
        found, right = work.call("encode", strings(text)), list(map(rule, text.split()))
        work.expect(list(found) == right, f"It should be {show(right)}. Keep equal strings.")


def count_pairs(work: Work) -> None:
    for text in "10", "101, 100", "1 s0, 1 s0, s0 s1, s2", "10110 s0 s1, 10010 s1, #01":
        rules, _ = grammar(text)
        found, right = dict(work.call("count_pairs", rules)), pairs_in(rules)
        for key in found:
            is_pair = isinstance(key, frozenset) and len(key) == 2
            work.expect(is_pair, f"The key {show(key)} is not a frozenset of two symbols.")
        for pair in sorted({*found, *right}, key=show):
            work.expect(
                found.get(pair, 0) == right[pair],
                f"{show(pair)} is in {right[pair]} of the rules. Count each pair once in a rule.",
            )


def compress(work: Work) -> None:
    rng = Generator(1)
    examples = ["10, 10, 01", "10, 01", "110, 110", "110, 111, 110", "011000, 101000, 000000"]
    populations = [grammar(text)[0] for text in examples]
    for n, size in [(3, 4), (4, 5), (5, 6), (8, 12)] * 5:
        populations.append([frozenset(enumerate(rng.bits(n))) for _ in range(size)])
    for population in populations:
        individuals, schemata = work.call("compress", population, rng)
        replay_replacements(work, population, (list(individuals), dict(schemata)))
    tied = grammar("111, 111")[0]
    firsts = {frozenset(work.call("compress", tied, rng)[1]["s0"]) for _ in range(60)}
    work.expect(len(firsts) == 3, "Three pairs tie for s0, but some are never chosen. Use `pick`.")
    work.expect_seeded("compress", lambda seed: (grammar("111111, 111111")[0], Generator(seed)))


def replay_replacements(work: Work, rules: list[Rule], result: Grammar) -> None:
    """Each schema must be a most frequent pair at its time, whichever way ties were broken."""
    individuals, schemata = result
    names = [f"s{k}" for k in range(len(schemata))]
    work.expect(list(schemata) == names, f"The schemata must be named {names}, in that order.")
    for name in [*names, None]:
        counts = pairs_in(rules)
        top = max(sorted(counts, key=show), key=counts.__getitem__, default=frozenset())
        state = f"the individuals should be {show(rules)}."
        if name is None:
            break
        pair = frozenset(schemata[name])
        work.expect(
            counts[pair] >= 2,
            f"Before {name}, {state} Its rule is not a pair that two of them hold.",
        )
        work.expect(
            counts[pair] == counts[top],
            f"Before {name}, {state} Its pair is in {counts[pair]} of them, "
            f"but {show(top)} is in {counts[top]}.",
        )
        rules = [each - pair | {name} if pair <= each else each for each in rules]
    work.expect(individuals == rules, f"With those schemata, {state} Replace only whole pairs.")
    work.expect(counts[top] < 2, f"It stopped early: {counts[top]} individuals hold {show(top)}.")


def prune(work: Work) -> None:
    for before, after, why in [
        (
            grammar("s0, s0", s0="11"),
            grammar("s0, s0", s0="11"),
            "s0 is used twice, so it stays.",
        ),
        (
            grammar("s1, s1", s0="11", s1="s0 ##1"),
            grammar("s1, s1", s1="111"),
            "s0 is used once, in the rule of s1, which takes its symbols.",
        ),
        (
            grammar("s1, s1, s0 ##0", s0="11", s1="s0 ##1"),
            grammar("s1, s1, s0 ##0", s0="11", s1="s0 ##1"),
            "s0 is used twice: by an individual and by s1.",
        ),
        (
            grammar("s2, s2", s0="11", s1="s0 ##1", s2="s1 ###1"),
            grammar("s2, s2", s2="1111"),
            "s0 moves into s1, and s1, with the symbols of s0, into s2.",
        ),
        (
            grammar("s2, s2", s0="11", s1="##00", s2="s0 s1"),
            grammar("s2, s2", s2="1100"),
            "both s0 and s1 move into s2.",
        ),
        (
            grammar("s2, s2, s0 ##00", s0="11", s1="s0 ##1", s2="s1 ###1"),
            grammar("s2, s2, s0 ##00", s0="11", s2="s0 ##11"),
            "s1 is replaced by its own symbols, and s0 among them stays a schema.",
        ),
        (
            grammar("s1, s1, s2, s2", s0="11", s1="s0 ##1", s2="s0 ##0"),
            grammar("s1, s1, s2, s2", s0="11", s1="s0 ##1", s2="s0 ##0"),
            "s0 is used twice, though by no individual: by s1 and by s2.",
        ),
        (grammar("10, 01"), grammar("10, 01"), "there is no schema to remove."),
    ]:
        individuals, schemata = work.call("prune", *before)
        work.expect((list(individuals), schemata) == after, f"It should be {show(after)}: {why}")


def right_expansion(symbol: Symbol, schemata: Schemata) -> Rule:
    if isinstance(symbol, tuple):
        return frozenset([symbol])
    return frozenset[Symbol]().union(*(right_expansion(s, schemata) for s in schemata[symbol]))


def expand(work: Work) -> None:
    _, schemata = grammar("", s0="10", s1="s0 ##1", s2="s1 ###0", s3="####11", s4="s2 s3 ######0")
    for symbol, pattern, why in [
        ("s0", "10", "the terminals in its rule."),
        ("s2", "1010", "expand the schemata in its rule too, to any depth."),
        ("s4", "1010110", "a rule may hold several schemata, and more than two symbols."),
        ((0, 1), "1", "a terminal stands for itself."),
    ]:
        found = work.call("expand", symbol, schemata)
        work.expect(found == rule(pattern), f"It should be {show(rule(pattern))}: {why}")


TASKS = [
    Task("encode", encode, 6),
    Task("count_pairs", count_pairs, 8, stand_in=pairs_in),
    Task("expand", expand, 8, stand_in=right_expansion),
    Task("compress", compress, 14),
    Task("prune", prune, 14),
]
