"""Two ways to cluster the variables into a linkage tree (Burger 2015, section 2.2).

A cluster has a row in the table of distances. Row i starts as the variable `order[i]`, and a merged
cluster takes the lower row of its two parts.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from linklearn.algorithms.optimal_mixing.information import (
    joint_entropy,
    pairwise_distances,
    scaled_vi,
)
from linklearn.core.bits import Population

Distances = list[list[int]]
Nearest = Callable[[Collection[int], Distances], tuple[int, int]]
"""Picks the two rows to merge, the lower first."""


class Merge(NamedTuple):
    """Two clusters, by number, and the distance between them as a share of `UNRELATED`."""

    left: int
    right: int
    distance: int


def upgma(distance: Distances, order: Sequence[int], nearest: Nearest) -> list[Merge]:
    """The merges of UPGMA, oldest first. The last makes the root, which is not a mask.

    Listing: Burger 2015, section 2.2, with eq. 2.9
        1  Make a cluster of each variable.
        2  While there are several clusters:
        3      Take the two that are nearest.
        4      Merge them.
        5      For each cluster:
        6          Its distance to the new one is the mean over their pairs of variables.
    """
    cluster, size = dict(enumerate(order)), [1] * len(order)  # 1
    merges: list[Merge] = []
    while len(cluster) > 1:  # 2
        a, b = nearest(cluster, distance)  # 3
        merges.append(Merge(cluster[a], cluster.pop(b), distance[a][b]))  # 4
        cluster[a] = len(order) + len(merges) - 1
        for row in cluster:  # 5
            total = size[a] * distance[a][row] + size[b] * distance[b][row]
            distance[a][row] = distance[row][a] = total // (size[a] + size[b])  # 6
        size[a] += size[b]
    return merges


def exact_tree(population: Population, order: Sequence[int]) -> list[Merge]:
    """The merges of the exact tree, oldest first.

    Listing: Burger 2015, section 2.2, with eq. 2.8
        1  Make a cluster of each variable.
        2  While there are several clusters:
        3      Take the two that are nearest.
        4      Merge them.
        5      For each cluster:
        6          Its distance to the new one is their scaled VI, each taken as a whole.
    """
    cluster = dict(enumerate(order))  # 1
    variables = {row: [variable] for row, variable in cluster.items()}
    entropy = {row: joint_entropy(population, variables[row]) for row in cluster}
    distance = pairwise_distances(population, order)
    merges: list[Merge] = []
    while len(cluster) > 1:  # 2
        a, b = nearest_pair(cluster, distance)  # 3
        merges.append(Merge(cluster[a], cluster.pop(b), distance[a][b]))  # 4
        cluster[a] = len(order) + len(merges) - 1
        variables[a] += variables[b]
        entropy[a] = joint_entropy(population, variables[a])
        for row in cluster:  # 5
            joint = joint_entropy(population, variables[a] + variables[row])
            distance[a][row] = distance[row][a] = scaled_vi(entropy[a], entropy[row], joint)  # 6
    return merges


def nearest_pair(rows: Collection[int], distance: Distances) -> tuple[int, int]:
    """The first of the nearest pairs of all, as the thesis has it."""
    return min(combinations(rows, 2), key=lambda pair: distance[pair[0]][pair[1]])


class NeighbourChain:
    """Goes from row to nearest row, until two are each other's nearest.

    No merge of other clusters can come nearer to either, so UPGMA would merge those two sooner or
    later. But for ties it makes the clusters of `nearest_pair`, in another order and in quadratic
    time. That order is the order of mixing, so it is part of the seeded results.
    """

    def __init__(self) -> None:
        self.chain: list[int] = []

    def __call__(self, rows: Collection[int], distance: Distances) -> tuple[int, int]:
        chain = self.chain = self.chain or [min(rows)]
        while True:
            tip, previous = chain[-1], chain[-2:-1]
            others = previous + [row for row in rows if row != tip]  # a tie goes to `previous`
            nearest = min(others, key=distance[tip].__getitem__)
            if [nearest] == previous:
                del chain[-2:]
                return min(tip, nearest), max(tip, nearest)
            chain.append(nearest)
