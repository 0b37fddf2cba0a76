"""The personal questions of assignment 2."""

from typing import Any

from linklearn.core.generator import Generator

QUESTIONS = [
    "A neutral bit has the probability p. UMDA samples `size` strings and, without selection, "
    "learns from them all. What is the chance that the bit is then fixed, at 0 or at 1?",
    "What is the expected value of p(1 - p) after `generations` such generations?",
]


def inputs(rng: Generator) -> dict[str, Any]:
    return {
        "p": (60 + rng.below(31)) / 100,
        "size": 5 + rng.below(8),
        "generations": 5 + rng.below(16),
    }


def answers(p: float, size: int, generations: int) -> list[object]:
    return [
        f"{p**size + (1 - p) ** size:.4g}",
        f"{p * (1 - p) * (1 - 1 / size) ** generations:.4g}",
    ]
