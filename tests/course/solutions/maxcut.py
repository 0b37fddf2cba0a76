"""The functions that the example of a teacher's own assignment asks for."""

from math import log
from statistics import linear_regression

import linklearn as ll


def cut_weight(edges, x):
    return sum(weight for u, v, weight in edges if x[u] != x[v])


def evaluations_needed(n, seed):
    graph = ll.problem(f"maxcut:n={n},k=4,seed={seed}")
    return ll.maximize(graph, algorithm="p3", seed=seed, progress=False).evaluations


def exponent(sizes, costs):
    return linear_regression(list(map(log, sizes)), list(map(log, costs))).slope
