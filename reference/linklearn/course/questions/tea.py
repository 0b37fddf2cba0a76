"""The personal questions of assignment 5."""

from typing import Any

from linklearn.core.bits import as_bits, as_text
from linklearn.core.generator import Generator
from linklearn.problems import problem

QUESTIONS = [
    "What is the H-IFF score of `x`?",
    "A population has no modules. `holders` says how many members have each setting of variables "
    "0 and 1. What is delta for the genes (0, 1) and (1, 1)?",
]


def inputs(rng: Generator) -> dict[str, Any]:
    # Random runs of equal bits, since a uniform string has hardly any block to find.
    runs = [rng.bits(1) * (1 + rng.below(8)) for _ in range(32)]
    holders = {setting: 1 + rng.below(15) for setting in ("00", "01", "10", "11")}
    return {"x": as_text(sum(runs, ())[:32]), "holders": holders}


def answers(x: str, holders: dict[str, int]) -> list[object]:
    both = holders["11"]
    delta = both * sum(holders.values()) / (both + holders["10"]) / (both + holders["01"])
    return [int(problem("hiff:n=32")(as_bits(x))), f"{delta:.4f}"]
