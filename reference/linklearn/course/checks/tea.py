"""The self-check of assignment 5."""

from collections import Counter

from linklearn.core.generator import Generator
from linklearn.course.starters.tea import Component, Individual
from linklearn.course.work import Task, Work, show, strings
from linklearn.problems import problem

TRIES = 2000


def component(pattern: str) -> Component:
    """`"1*0"` as the genes (0, 1) and (2, 0)."""
    return frozenset((i, int(c)) for i, c in enumerate(pattern) if c != "*")


def individuals(text: str) -> list[Individual]:
    """Patterns, with commas between the individuals."""
    return [set(map(component, each.split())) for each in text.split(",")]


def hiff(work: Work) -> None:
    rng = Generator(1)
    long = [*(rng.bits(n) for n in [8, 16, 32, 64] * 3), (0,) * 64]
    for x in [*strings("1 0 01 11 00 0011 0110 1111 0101 00001101 1111111100000000"), *long]:
        right = problem(f"hiff:n={len(x)}")(x) if len(x) > 1 else 1
        work.expect_number(
            work.call("hiff", x),
            right,
            "a block scores only if all its bits are equal, a single bit scores 1, a block of "
            "zeros scores as one of ones does, and the blocks inside a block score too.",
        )


def pool(work: Work) -> None:
    examples: list[tuple[str, int, float, dict[str, float]]] = [
        ("1* *0, 1* *1", 2, 0.5, {"1*": 2.5, "0*": 0.5, "*0": 1.5, "*1": 1.5}),
        ("11, 11, 1* *0", 2, 0.5, {"11": 4, "1*": 1.5, "*1": 0.5, "0*": 0.5, "*0": 1.5}),
        ("101", 3, 2.0, {"101": 3, "0": 2, "1": 2, "*0": 2, "*1": 2, "**0": 2, "**1": 2}),
        ("1, 1, 1", 1, 0.25, {"1": 3.25, "0": 0.25}),
        ("10, 10, 10, 01", 2, 0.0, {"10": 6, "01": 2, "1": 0, "0": 0, "*1": 0, "*0": 0}),
    ]
    for text, n, beta, right in examples:
        population = individuals(text)
        found = dict(work.call("pool", population, n, beta))
        for key in found:
            work.expect(
                isinstance(key, frozenset) and all(isinstance(gene, tuple) for gene in key),
                f"The key {show(key)} is not a component. Even for a single gene, that is a "
                "frozenset of (variable, value) pairs.",
            )
        weights = {component(pattern): weight for pattern, weight in right.items()}
        for m, weight in weights.items():
            work.expect(
                m in found, f"{show(m)} is missing. Even a gene that nobody holds is there."
            )
            g = sum(m in individual for individual in population)
            rule = "a single gene adds beta" if len(m) == 1 else f"it has {len(m)} genes"
            work.expect(
                abs(found[m] - weight) < 1e-9,
                f"{show(m)} weighs {weight}: it is a component of {g} of them, and {rule}.",
            )
        work.expect(found.keys() == weights.keys(), "It holds a module that no individual does.")


def draw(work: Work, weights: dict[Component, float], rng: Generator) -> frozenset[Component]:
    """One result of `construct`, which must be an individual."""
    individual = frozenset(work.call("construct", weights, rng))
    work.expect(individual <= weights.keys(), "It must be a set of the pool's components.")
    variables = sorted(variable for m in individual for variable, _ in m)
    work.expect(
        variables == sorted({variable for m in weights for variable, _ in m}),
        f"It specifies the variables {variables}, but must specify each one once. Drop a "
        "candidate that shares any variable with a drawn one, whatever value it gives.",
    )
    return individual


def construct(work: Work) -> None:
    rng = Generator(1)
    weights = {
        component(p): w for p, w in {"11": 2.0, "1": 0.5, "0": 1.5, "*1": 1, "*0": 3}.items()
    }
    made: Counter[frozenset[Component]] = Counter()
    for _ in range(TRIES):
        made[draw(work, weights, rng)] += 1
    genes = {component("*" * i + c): 1.0 for i in range(8) for c in "01"}
    work.expect_seeded("construct", lambda seed: (genes, Generator(seed)))
    modules = genes | {
        component(p): 3.0 for p in ("111", "**000", "*0*1**0", "****1111", "1******0")
    }
    for _ in range(200):
        draw(work, modules, rng)
    work.forget()
    for text, right in {"11": 1 / 4, "0 *0": 27 / 64, "1 *1": 3 / 64, "0 *1": 9 / 64}.items():
        individual = frozenset(individuals(text)[0])
        share = made[individual] / TRIES
        work.expect(
            abs(share - right) < 0.05,
            f"From {show(weights)}, it made {show(individual)} in {share:.0%} of {TRIES} tries. "
            f"Drawing from all candidates by weight makes it in {right:.0%}.",
        )


def delta(work: Work) -> None:
    for text, right, why in [
        ("1 *1, 0 *0", 2, "half hold both, and half hold each: (1/2) / (1/2 * 1/2). Use shares."),
        ("1 *1, 1 *0, 0 *1, 0 *0", 1, "the genes are independent."),
        ("1 *1, 1 *0, 0 *0", 1.5, "(1/3) / (2/3 * 1/3)."),
        ("1 *1, 1 *1, 1 *0, 0 *1, 0 *1, 0 *0, 0 *0", 7 / 6, "(2/7) / (3/7 * 4/7)."),
        ("1 *1, 0 *0, 00", 2, "the last individual's module covers both variables: leave it out."),
        (
            "1 *1 **0, 0 *0 **0, 1*1 *0",
            3,
            "the last individual stays, as its module reaches into only one of the two. "
            "A gene inside that module does not count as held.",
        ),
    ]:
        found = work.call("delta", component("1"), component("*1"), individuals(text))
        work.expect_number(found, right, why)
    population = individuals("11 **1, 00 **0, 1 *1 **1, 0 *01")
    found = work.call("delta", component("11"), component("**1"), population)
    work.expect_number(
        found, 1.5, "the last is left out, and of the rest only one holds c0 itself."
    )


def bits_in_the_way(work: Work) -> None:
    for text, right, why in [
        ("0101 1010", 0, "no variable is fixed."),
        ("1101 1110", 0, "two are fixed, but both suit the optimum of ones."),
        ("0111", 1, "the optimum of ones needs one change, and that of zeros three."),
        ("00011001 00011010", 2, "four are fixed at 0 and two at 1, so zeros need fewer changes."),
        ("0011 0011 0110", 1, "a variable is fixed only if all the strings agree on it."),
        ("00111100 01101100 00111100", 3, "three are fixed at 0, and three at 1."),
    ]:
        work.expect_number(work.call("bits_in_the_way", strings(text)), right, why)


TASKS = [
    Task("hiff", hiff, 8),
    Task("pool", pool, 10),
    Task("construct", construct, 12),
    Task("delta", delta, 12),
    Task("bits_in_the_way", bits_in_the_way, 8),
]
