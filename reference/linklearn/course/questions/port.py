"""The personal questions of assignment 6."""

from typing import Any

from linklearn.core.generator import Generator

QUESTIONS = [
    "From `state`, what order does your `shuffle` give the items 0 to 7?",
    "Suppose that words had only 8 bits. For how many of the 256 words would `below` draw again "
    "with this `bound`, and how many of the others would give each result?",
]


def inputs(rng: Generator) -> dict[str, Any]:
    return {"state": rng.word(), "bound": 11 + 2 * rng.below(55)}


def answers(state: int, bound: int) -> list[object]:
    return [Generator(state).shuffled(range(8)), f"{256 % bound} again, {256 // bound} each"]
