"""The personal questions of assignment 3."""

from itertools import combinations
from typing import Any

from linklearn.core.bits import as_bits, as_text
from linklearn.core.generator import Generator
from linklearn.course.checks.tree import right_distance, right_entropy

QUESTIONS = [
    "What is the joint entropy of variables 0 and 1 in `strings`, in bits?",
    "Which two variables does UPGMA merge first, and at what distance? Name all pairs that tie.",
]


def inputs(rng: Generator) -> dict[str, Any]:
    return {"strings": [as_text(rng.bits(4)) for _ in range(10)]}


def answers(strings: list[str]) -> list[object]:
    population = [as_bits(x) for x in strings]
    apart = {pair: right_distance(population, *pair) for pair in combinations(range(4), 2)}
    least = min(apart.values())
    nearest = [pair for pair in apart if apart[pair] < least + 1e-6]
    return [f"{right_entropy(population, [0, 1]):.4f}", f"{nearest} at {least:.4f}"]
