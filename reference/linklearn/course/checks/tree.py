"""The self-check of assignment 3."""

from itertools import combinations
from math import inf, log
from statistics import fmean

from linklearn.algorithms.optimal_mixing.information import joint_entropy
from linklearn.algorithms.optimal_mixing.mixing import donate
from linklearn.core.bits import Bits, Individual, as_population, as_text
from linklearn.core.generator import Generator
from linklearn.core.logarithm import ONE
from linklearn.course.work import Task, Work, show, strings, watched_run

Cluster = frozenset[int]


def right_entropy(strings: list[Bits], variables: list[int]) -> float:
    """The reference's entropy, as a float."""
    return joint_entropy(as_population(strings), tuple(variables)) / ONE / len(strings)


def right_distance(strings: list[Bits], i: int, j: int) -> float:
    joint = right_entropy(strings, [i, j])
    return 2 - (right_entropy(strings, [i]) + right_entropy(strings, [j])) / joint if joint else 0


def entropy(work: Work) -> None:
    for text, variables, why in [
        ("0 1", [0], "a fair coin."),
        ("1 1 1", [0], "a constant."),
        ("00 00 01 00", [1], "shares of 3/4 and 1/4."),
        ("00 11", [0, 1], "together the variables take two values, equally often."),
        ("000 001 100 111 111", [0, 2], "shares of 1/5, 1/5, 1/5 and 2/5."),
        ("000 011 101 110 111", [0, 1, 2], "five values, equally often."),
        ("0110 0100 1110 0111 0100 1011 0100", [3, 1], "shares of 5/7, 1/7 and 1/7."),
        ("0000 0001 0010 0011 0011", [0, 1, 2, 3], "shares of 1/5, 1/5, 1/5 and 2/5."),
    ]:
        population = strings(text)
        right = right_entropy(population, variables)
        work.expect_number(
            work.call("entropy", population, variables),
            right,
            why,
            (-right, "The sum has a minus sign before it."),
            (right * log(2), "Take logarithms to base 2."),
            (
                sum(right_entropy(population, [v]) for v in variables),
                "Count the combinations of values, and do not add up single entropies.",
            ),
        )


def scaled_vi(work: Work) -> None:
    for text, why in [
        ("00 11", "each variable fixes the other."),
        ("01 10", "each variable fixes the other, though they never agree."),
        ("00 01 10 11", "the variables are independent."),
        ("00 01 11 11", "the entropies are 1 and 0.811, and 1.5 together."),
        ("01 11", "a constant tells nothing about the other variable."),
        ("01 01", "both are constant, so the joint entropy is 0."),
    ]:
        population = [(1, *x) for x in strings(text)]
        right = right_distance(population, 1, 2)
        work.expect_number(
            work.call("scaled_vi", population, 1, 2),
            right,
            why,
            (right * right_entropy(population, [1, 2]), "Divide by the joint entropy."),
            (1 - right, "It is a distance, so linked variables are near 0."),
        )
    rng = Generator(1)
    for size in range(2, 22):
        population, (i, j) = [rng.bits(4) for _ in range(size)], rng.sample(range(4), 2)
        found = work.call("scaled_vi", population, i, j)
        work.expect_number(found, right_distance(population, i, j), "1 - I(i; j) / H(i, j).")


def upgma(work: Work) -> None:
    rng = Generator(1)
    for n in [3, 2, 1] + [4] * 30 + [5] * 100 + [6] * 30 + [10] * 10 + [20]:
        distance = [[0.0] * n for _ in range(n)]
        for i, j in combinations(range(n), 2):
            distance[i][j] = distance[j][i] = rng.below(10) / 10
        merged = [frozenset(cluster) for cluster in work.call("upgma", distance)]
        work.expect(len(merged) == n - 1, f"{n} variables take {n - 1} merges, the root included.")
        if fault := first_fault(distance, merged):
            in_order = oldest_first(distance, merged)
            work.expect(
                first_fault(distance, in_order),
                f"Those are the right clusters in another order. Oldest first is {show(in_order)}.",
            )
            raise work.mistake(fault)


def possible_merges(distance: list[list[float]], merged: list[Cluster]) -> dict[Cluster, float]:
    """After these merges, each union of two clusters, and how far apart they are."""
    made = [*(frozenset([i]) for i in range(len(distance))), *merged]
    clusters = [cluster for cluster in made if not any(cluster < other for other in merged)]
    return {
        a | b: fmean([distance[i][j] for i in a for j in b]) for a, b in combinations(clusters, 2)
    }


def first_fault(distance: list[list[float]], merged: list[Cluster]) -> str:
    """Each merge must join two nearest clusters, whichever way ties were broken."""
    for k, new in enumerate(merged):
        apart, after = possible_merges(distance, merged[:k]), f"After {show(merged[:k])}"
        if new not in apart:
            return f"{after}, {show(new)} is not the union of two clusters."
        nearest = min(apart, key=apart.__getitem__)
        if apart[new] > apart[nearest] + 1e-9:
            return (
                f"{after} it made {show(new)}, whose halves are {apart[new]:.4g} apart. Those of "
                f"{show(nearest)} are only {apart[nearest]:.4g} apart. Take the mean over all "
                "pairs of variables, so a large cluster counts more."
            )
    return ""


def oldest_first(distance: list[list[float]], merged: list[Cluster]) -> list[Cluster]:
    """The same clusters, each as soon as it is the nearest of them that can be made."""
    waiting, ordered = list(merged), list[Cluster]()
    while waiting:
        apart = possible_merges(distance, ordered)
        ordered.append(min(waiting, key=lambda cluster: apart.get(cluster, inf)))
        waiting.remove(ordered[-1])
    return ordered


def family(work: Work) -> None:
    for n, text in (
        (4, "13 013 0123"),
        (2, "01"),
        (7, "25 256 01 34 0134 0123456"),
        (5, "01 012 34 01234"),
    ):
        merged = list(map(frozenset, strings(text)))
        masks = [frozenset(mask) for mask in work.call("family", n, merged)]
        work.expect(merged[-1] not in masks, "Leave out the root: it would only copy the donor.")
        inner, leaves = merged[:-1][::-1], [frozenset([i]) for i in range(n)]
        work.expect(
            masks[: n - 2] == inner,
            f"It must begin {show(inner)}: newest first, whatever their sizes.",
        )
        work.expect(sorted(masks[n - 2 :], key=min) == leaves, f"It must end with {show(leaves)}.")


def mix(work: Work) -> None:
    def scored(text: str) -> list[Individual]:
        return [Individual(x, float(sum(x))) for x in strings(text)]

    for start, donor, sets, why in [
        ("000", "111", [{0, 1}], "Copy the donor's values inside the mask, and no others."),
        ("000", "111", [{0}, {2}], "Go on from the improved string."),
        ("100", "011", [{0}, {1}], "Undo a change that was not an improvement."),
        ("100", "010", [{0, 1}], "Keep a change only if it is strictly fitter."),
        ("000", "110", [{0, 1}, {1}, {2}], "Do not evaluate a string that did not change."),
        ("000", "111", [{2}, {0, 1}, {0}], "Take the masks in their order."),
        ("0010", "1100", [{0, 1}, {2}], "Compare with the fitness of the improved string."),
    ]:
        (b,), masks = scored(start), list(map(frozenset, sets))
        run, evaluated = watched_run(sum, len(b.x), 1)
        result = work.call("mix", run, b, scored(donor), masks)
        work.expect_individual(result)
        right = []
        for mask in masks:
            if (x := donate(b.x, strings(donor)[0], tuple(mask))) != b.x:
                right.append(as_text(x))
                b = Individual(x, float(sum(x))) if sum(x) > b.fitness else b
        found = [as_text(x) for x, _ in evaluated]
        work.expect(
            found == right and tuple(result) == b,
            f"With the number of ones as the fitness, it should evaluate {right} and give "
            f"{show(b)}. It evaluated {found}. {why}",
        )
    masks, population = [frozenset([i]) for i in range(6)], scored("101010 010101")
    work.expect_seeded(
        "mix", lambda seed: (watched_run(sum, 6, seed)[0], *scored("000000"), population, masks)
    )
    masks, population = masks[:2], scored("10 01")
    runs = [watched_run(sum, 2, seed)[0] for seed in range(60)]
    ends = {tuple(work.call("mix", run, *scored("00"), population, masks)[0]) for run in runs}
    work.expect(len(ends) == 4, "Some results never occur. Draw a new donor for each mask.")
    population = scored("000 100 010 001")
    arguments = population[0], population, [frozenset([0, 1, 2])]
    ends = {work.call("mix", watched_run(sum, 3, seed)[0], *arguments).x for seed in range(60)}
    work.expect(len(ends) == 4, "Some member is never the donor. Any may be, even `b` itself.")


TASKS = [
    Task("entropy", entropy, 8, stand_in=right_entropy),
    Task("scaled_vi", scaled_vi, 8),
    Task("upgma", upgma, 14),
    Task("family", family, 6),
    Task("mix", mix, 14),
]
