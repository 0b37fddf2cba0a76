"""The personal questions of assignment 4."""

from typing import Any

from linklearn.core.bits import as_text
from linklearn.core.generator import Generator
from linklearn.course.checks.grammar import pairs_in, rule

QUESTIONS = [
    "Which pairs of terminals in `strings` may become the first schema? Name all that tie.",
    "How many symbols do all rules hold together after that first replacement?",
]


def inputs(rng: Generator) -> dict[str, Any]:
    return {"strings": [as_text(rng.bits(5)) for _ in range(8)]}


def answers(strings: list[str]) -> list[object]:
    counts = pairs_in(map(rule, strings))
    most = max(counts.values())
    tied = sorted(sorted(pair) for pair in counts if counts[pair] == most)
    return [f"{tied}, each in {most} strings", sum(map(len, strings)) - most + 2]
