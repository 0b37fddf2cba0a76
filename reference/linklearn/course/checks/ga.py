"""The self-check of assignment 1."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from math import ceil, log2

from linklearn.core.bits import Bits, Individual
from linklearn.core.generator import Generator
from linklearn.course.work import Task, Work, show, strings, watched_run

MOTHER, FATHER = strings("0011010110 1100101001")
TRIES = 1000


def loci(pair: Sequence[Bits]) -> list[list[int]]:
    return [sorted(bits) for bits in zip(*pair, strict=True)]


def exchanges(work: Work, name: str) -> list[Bits]:
    """Where the first child has the father's bit, in many tries that are each a crossover."""
    rng, masks = Generator(1), []
    for _ in range(TRIES):
        first, second = work.call(name, MOTHER, FATHER, rng)
        for child in first, second:
            work.expect(isinstance(child, tuple), "Each child must be a tuple.")
            work.expect(len(child) == len(MOTHER), "A child must be as long as its parents.")
        for i, bits in enumerate(zip(first, second, strict=True)):
            work.expect(
                set(bits) == {0, 1},
                f"The parents differ at locus {i}, so the children must: bits are only exchanged.",
            )
        masks.append(tuple(int(a == b) for a, b in zip(first, FATHER, strict=True)))
    work.expect_seeded(name, lambda seed: (MOTHER, FATHER, Generator(seed)))
    alike = strings("0110 0110")
    children = work.call(name, *alike, rng)
    work.expect(list(children) == alike, "Equal parents have nothing to exchange.")
    for n in [3, 4, 17, 70] * 5:
        parents = rng.bits(n), rng.bits(n)
        children = work.call(name, *parents, rng)
        work.expect(
            [len(child) for child in children] == [n, n] and loci(children) == loci(parents),
            "At each locus the children must hold the two bits that the parents hold.",
        )
    work.forget()
    return masks


def uniform_crossover(work: Work) -> None:
    masks = exchanges(work, "uniform_crossover")
    for i in range(len(MOTHER)):
        share = sum(mask[i] for mask in masks) / TRIES
        work.expect(
            0.42 < share < 0.58,
            f"Locus {i} was exchanged in {share:.0%} of {TRIES} tries, not half.",
        )
    for i, j in combinations(range(len(MOTHER)), 2):
        share = sum(mask[i] == mask[j] for mask in masks) / TRIES
        work.expect(
            0.42 < share < 0.58,
            f"Loci {i} and {j} stayed together in {share:.0%} of {TRIES} tries, not half. "
            "Toss a new coin for each locus.",
        )


def two_point_crossover(work: Work) -> None:
    masks = exchanges(work, "two_point_crossover")
    cuts = [[i for i in range(1, len(mask)) if mask[i] != mask[i - 1]] for mask in masks]
    most = max(cuts, key=len)
    work.expect(len(most) <= 2, f"One pair of children was cut before each of the loci {most}.")
    work.expect(len(most) == 2, f"In {TRIES} tries no child was cut twice. Draw two cuts.")
    unused = sorted(set(range(1, len(MOTHER))).difference(*cuts))
    work.expect(
        not unused,
        f"In {TRIES} tries on {len(MOTHER)} bits, no cut fell just before the loci {unused}.",
    )
    copies = cuts.count([]) / TRIES
    work.expect(
        copies < 0.25,
        f"{copies:.0%} of the children were copies of their parents. "
        "Does it work when the first cut that you draw lies after the second?",
    )


def survivors(work: Work) -> None:
    for values in product((1.0, 2.0, -0.5, 2.5), repeat=4):
        family = list(map(Individual, strings("00 11 01 10"), values))
        parents, children = family[:2], family[2:]
        kept = list(work.call("survivors", parents, children))
        work.expect(
            len(kept) == 2 and kept[0] != kept[1] and all(member in family for member in kept),
            "It must give two different members of the family.",
        )
        for winner, loser in product(kept, [member for member in family if member not in kept]):
            work.expect(winner.fitness >= loser.fitness, f"It left out the fitter {show(loser)}.")
            work.expect(
                not (winner in parents and loser in children and winner.fitness == loser.fitness),
                f"The child {show(loser)} ties with a parent that survived. Children win ties.",
            )
    for text, scores in [("00 11 00 01", (2.0, 1.0, 2.0, 0.0)), ("11 11 11 11", (1.0,) * 4)]:
        family = list(map(Individual, strings(text), scores))
        kept = list(work.call("survivors", family[:2], family[2:]))
        work.expect(kept == family[:1] * 2, "Two equal members may both survive. Keep copies.")


def right_survivors(parents: list[Individual], children: list[Individual]) -> list[Individual]:
    return sorted([*children, *parents], key=lambda member: -member.fitness)[:2]


def next_generation(work: Work) -> None:
    pairs: list[tuple[Bits, Bits]] = []

    def invert_last_bit(mother: Bits, father: Bits, rng: Generator) -> tuple[Bits, Bits]:
        pairs.append((mother, father))
        return (*mother[:-1], 1 - mother[-1]), (*father[:-1], 1 - father[-1])

    def as_number(x: Bits) -> float:
        return float(int("".join(map(str, x)), 2))

    population = [Individual(x, as_number(x)) for x in strings("0000 0011 0100 0111 1000")]
    couples = set()
    for size, seed in product((4, 5), range(40)):
        pairs.clear()
        members = population[:size]
        run, evaluated = watched_run(lambda x: as_number(tuple(x)), 4, seed)
        result = work.call("next_generation", run, members, invert_last_bit)
        work.expect(len(result) == size, f"The population must keep its size of {size}.")
        for member in result:
            work.expect_individual(member)
        mated = [x for pair in pairs for x in pair]
        work.expect(
            len(pairs) == 2 and len({member.x for member in members} & set(mated)) == 4,
            f"It crossed {show(pairs)}. Call `cross` once for each pair, with no member in two.",
        )
        work.expect(len(evaluated) == 4, f"It made {len(evaluated)} evaluations for 4 children.")
        right = [member for member in members if member.x not in mated]
        for pair in pairs.copy():
            family = sorted([*pair, *invert_last_bit(*pair, run.rng)])
            right += [Individual(x, as_number(x)) for x in family[2:]]
            couples.add(frozenset(pair))
        work.expect(
            Counter(result) == Counter(right),
            f"It crossed {show(pairs[:2])}, whose families leave {show(right)}. "
            "Children compete with their own parents only.",
        )
    work.expect(len(couples) == 10, "Some members are never paired. Shuffle with `run.rng` first.")
    for size in 1, 2, 3, 9, 12:
        # Under a flat fitness each child wins its tie, and here it is a copy of a copy.
        run, evaluated = watched_run(lambda x: 0.0, 4, size)
        members = [Individual((0, 0, 0, 0), 0.0)] * size
        found = Counter(work.call("next_generation", run, members, invert_last_bit))
        work.expect(
            found == Counter([*evaluated, *members[: size % 2]])
            and len(evaluated) == size // 2 * 2,
            "With a fitness of 0 for all, every pair must give way to its two children, each "
            f"evaluated once. It made {len(evaluated)} evaluations.",
        )

    def random_children(mother: Bits, father: Bits, rng: Generator) -> tuple[Bits, Bits]:
        return (1, *rng.bits(3)), (1, *rng.bits(3))

    work.expect_seeded(
        "next_generation",
        lambda seed: (watched_run(sum, 4, seed)[0], population, random_children),
    )


def smallest_population(work: Work) -> None:
    tried: list[int] = []

    def is_enough(size: int) -> bool:
        tried.append(size)
        work.expect(len(tried) < 30, f"It does not end. It tried {tried}, ...")
        return size >= needed

    for needed in 55, 60, 61, 5, 10, 11, 30, 640, 641, 1275, 2345:
        tried.clear()
        right = -(-needed // 10) * 10
        found = work.call("smallest_population", is_enough)
        story = f"Here {needed} and more are enough. It tried {tried}."
        work.expect(found == right, f"{story} The answer is {right}.")
        work.expect(all(size > 0 and size % 10 == 0 for size in tried), f"{story} Try 10, 20, ...")
        work.expect(len(set(tried)) == len(tried), f"{story} Test no size twice.")
        doublings = [10 * 2**k for k in range(ceil(log2(right / 10)) + 1)]
        work.expect(
            tried[: len(doublings)] == doublings and len(tried) <= max(1, 2 * len(doublings) - 2),
            f"{story} Double from 10, then halve the gap.",
        )


TASKS = [
    Task("uniform_crossover", uniform_crossover, 8),
    Task("two_point_crossover", two_point_crossover, 8),
    Task("survivors", survivors, 8, stand_in=right_survivors),
    Task("next_generation", next_generation, 14),
    Task("smallest_population", smallest_population, 12),
]
