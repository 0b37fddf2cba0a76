"""The self-check of assignment 2."""

from math import isclose
from typing import Any

from linklearn.core.generator import Generator
from linklearn.course.work import Task, Work, show, strings

TRIES = 2000


def expect_list(
    work: Work, name: str, arguments: tuple[Any, ...], right: list[float], why: str
) -> None:
    """Compare the numbers that a function gives with the right ones."""
    found = list(work.call(name, *arguments))
    same = len(found) == len(right) and all(
        isclose(a, b, abs_tol=1e-9) for a, b in zip(found, right, strict=True)
    )
    work.expect(same, f"It should be {show(right)}: {why}")


def sample(work: Work) -> None:
    rng, vector = Generator(1), [1.0, 0.0, 0.2, 0.5, 0.5, 0.9]
    samples = []
    for _ in range(TRIES):
        x = work.call("sample", vector, rng)
        work.expect(
            isinstance(x, tuple) and len(x) == len(vector) and set(x) <= {0, 1},
            "It must be a tuple with a 0 or a 1 for each locus.",
        )
        work.expect(x[:2] == (1, 0), "Locus 0 must be 1, and locus 1 must be 0: p is that of a 1.")
        samples.append(x)
    work.expect_seeded("sample", lambda seed: ([0.5] * 8, Generator(seed)))
    work.forget()
    story = f"In {TRIES} samples of {vector},"
    for i, p in enumerate(vector):
        share = sum(x[i] for x in samples) / TRIES
        work.expect(abs(share - p) < 0.06, f"{story} locus {i} was 1 in {share:.0%}.")
    agree = sum(x[3] == x[4] for x in samples) / TRIES
    work.expect(
        abs(agree - 0.5) < 0.06,
        f"{story} loci 3 and 4 agreed in {agree:.0%}, not half. Draw anew for each locus.",
    )
    rare = sum(sum(work.call("sample", [0.004] * 100, rng)) for _ in range(200))
    work.forget()
    work.expect(
        40 < rare < 125, f"Of 20,000 bits with a probability of 0.004, {rare} were 1, not about 80."
    )


def frequencies(work: Work) -> None:
    examples: list[tuple[str, list[float], str]] = [
        (
            "110 100 110 110",
            [1, 0.75, 0],
            "the ones at each locus, over the 4 strings. Copies count.",
        ),
        ("01", [0, 1], "one string is its own model."),
        ("10 11 00", [2 / 3, 1 / 3], "a share is not rounded."),
    ]
    for text, right, why in examples:
        expect_list(work, "frequencies", (strings(text),), right, why)
    for size in range(1, 50):
        found = work.call("frequencies", strings("1 " * size))
        work.expect(
            found[0] == 1, f"That is {found[0]!r}, and must be exactly 1. Count first, then divide."
        )


def cga_update(work: Work) -> None:
    examples: list[tuple[list[float], str, int, list[float], str]] = [
        ([0.5, 0.5], "10 01", 10, [0.6, 0.4], "each locus moves by 1/10 towards the winner's bit."),
        (
            [0.5, 0.5, 0.5],
            "101 100",
            4,
            [0.5, 0.5, 0.75],
            "a locus where they agree does not move.",
        ),
        ([0.9, 0.1], "10 01", 4, [1, 0], "a probability stops at 0 and at 1."),
        (
            [0.2, 0.7, 0.4],
            "001 010",
            3,
            [0.2, 0.7 - 1 / 3, 0.4 + 1 / 3],
            "a step is 1/3 from any p.",
        ),
        ([1.0, 0.0], "01 10", 200, [0.995, 0.005], "a step may lead away from 0 and from 1."),
    ]
    for vector, duel, size, right, why in examples:
        expect_list(work, "cga_update", (vector, *strings(duel), size), right, why)


def right_margins(vector: list[float], margin: float) -> list[float]:
    return [min(max(p, margin), 1 - margin) for p in vector]


def with_margins(work: Work) -> None:
    vector = [0.0, 0.05, 0.3, 0.95, 1.0]
    why = "only a probability outside the margins moves, to the nearer one."
    expect_list(work, "with_margins", (vector, 0.1), [0.1, 0.1, 0.3, 0.9, 0.9], why)
    expect_list(work, "with_margins", (vector, 0.0), vector, "a margin of 0 changes nothing.")
    expect_list(work, "with_margins", (vector, 1 / 3), [1 / 3] * 3 + [2 / 3] * 2, why)


def fixation_times(work: Work) -> None:
    examples: list[tuple[list[list[float]], list[float], str]] = [
        ([[0.5], [1.0]], [2], "generations are counted from 1."),
        ([[0.0], [0.0], [0.0]], [1], "0 is fixed too, and only the first time counts."),
        ([[0.5, 0.5, 0.0], [0.9, 0.999, 0.0], [1.0, 0.5, 0.0]], [3, 1], "locus 1 never fixes."),
        ([[1e-12, 1 - 1e-12]], [], "only exactly 0 or 1 is fixed."),
        ([[1.0, 0.5], [0.5, 0.0], [1.0, 0.5]], [1, 2], "it counts even if it moves again."),
        ([[0.5, 0.5], [0.0, 1.0]], [2, 2], "each locus has an entry of its own."),
    ]
    for vectors, right, why in examples:
        expect_list(work, "fixation_times", (vectors,), right, why)


TASKS = [
    Task("sample", sample, 10),
    Task("frequencies", frequencies, 10),
    Task("with_margins", with_margins, 8, stand_in=right_margins),
    Task("cga_update", cga_update, 10),
    Task("fixation_times", fixation_times, 12),
]
