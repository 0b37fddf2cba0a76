"""How does the cost of solving MAX-CUT grow with the number of vertices?

Replace each `raise NotImplementedError` by your code. Then, in this folder:

    linklearn course check      tests each function
    python maxcut.py            runs the experiment
"""

from statistics import median

import linklearn as ll
from linklearn.course.kit import Bits

Edge = tuple[int, int, float]


def cut_weight(edges: list[Edge], x: Bits) -> float:
    """The total weight of the edges `(u, v, weight)` whose ends have different bits in `x`."""
    raise NotImplementedError


def evaluations_needed(n: int, seed: int) -> int:
    """The evaluations that `p3` takes to solve `graph(n, seed)`, in a run with the same seed."""
    raise NotImplementedError


def exponent(sizes: list[int], costs: list[float]) -> float:
    """The b in cost = a * size ** b, by least squares on the logarithms."""
    raise NotImplementedError


# The rest is given.


def graph(n: int, seed: int) -> ll.problems.Problem:
    """A graph whose best cut is known, so a run stops when it finds one."""
    return ll.problem(f"maxcut:n={n},k=4,seed={seed}")


if __name__ == "__main__":
    sizes = [25, 50, 100, 200]
    costs = [median(evaluations_needed(n, seed) for seed in range(1, 12)) for n in sizes]
    print(f"The median evaluations are {costs}, which grow as n^{exponent(sizes, costs):.2f}.")
