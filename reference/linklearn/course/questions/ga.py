"""The personal questions of assignment 1."""

from itertools import combinations
from typing import Any

from linklearn.core.generator import Generator

QUESTIONS = [
    "Two-point crossover picks two different cuts among the n places before a bit. What is the "
    "chance that it leaves the bits at the positions `block` together in one child?",
    "Populations of `needed` and more are enough. Which sizes does bisection try, in order?",
]


def inputs(rng: Generator) -> dict[str, Any]:
    n = 20 + rng.below(21)
    return {"n": n, "block": sorted(rng.sample(range(n), 3)), "needed": 161 + rng.below(2400)}


def answers(n: int, block: list[int], needed: int) -> list[object]:
    cuts = list(combinations(range(n), 2))
    whole = sum(len({a <= i < b for i in block}) == 1 for a, b in cuts)
    tried = [10]
    while tried[-1] < needed:
        tried.append(2 * tried[-1])
    step = tried[-1] // 4
    while step >= 10:
        tried.append(tried[-1] + (step if tried[-1] < needed else -step))
        step //= 2
    return [f"{whole} of {len(cuts)}, or {whole / len(cuts):.4f}", tried]
