"""How much variables tell about one another (Burger 2015, eq. 2.6 to 2.8), in integers."""

from collections import Counter
from collections.abc import Sequence

from linklearn.core.bits import Population
from linklearn.core.logarithm import entropy

UNRELATED = 2**30
"""The scaled variation of information between independent variables: 1, in fixed point."""


def joint_entropy(population: Population, variables: Sequence[int]) -> int:
    """Eq. 2.6, times the size of the population."""
    return entropy(Counter(tuple(x[v] for v in variables) for x, _ in population).values())


def scaled_vi(first: int, second: int, joint: int) -> int:
    """Eq. 2.8, from the entropies of two sets of variables and of their union.

    It is 0 where each fixes the other, constants included.
    """
    mutual_information = first + second - joint  # eq. 2.7
    return int((joint - mutual_information) / joint * UNRELATED) if joint else 0


def pairwise_distances(population: Population, order: Sequence[int]) -> list[list[int]]:
    """The scaled VI between every two variables, with rows and columns in `order`."""
    single = [joint_entropy(population, [variable]) for variable in order]
    distance = [[0] * len(order) for _ in order]
    for i in range(len(order)):
        for j in range(i):
            joint = joint_entropy(population, [order[i], order[j]])
            distance[i][j] = distance[j][i] = scaled_vi(single[i], single[j], joint)
    return distance


def pairwise_information(n: int, population: Population) -> list[list[int]]:
    """Eq. 2.7 for every two variables, times the size of the population. MI(i, i) is H(i)."""
    single = [joint_entropy(population, [variable]) for variable in range(n)]
    information = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i + 1):
            joint = joint_entropy(population, [i, j])
            information[i][j] = information[j][i] = single[i] + single[j] - joint
    return information
