"""What only the teacher has: more checks, and the answers to the questions."""

import linklearn as ll
from linklearn.course.work import Task


def negative_weights(work):
    found = work.call("cut_weight", [(0, 1, -2), (2, 1, 0.5)], (1, 0, 1))
    work.expect_number(found, -1.5, "a weight may be negative, and need not be whole.")


def scattered_costs(work):
    found = work.call("exponent", [1, 2, 4, 8], [1, 8, 4, 8])
    work.expect_number(found, 0.8, "fit a line to all the points, not only to its two ends.")


TASKS = [
    Task("negative_weights", negative_weights, points=1),
    Task("scattered_costs", scattered_costs, points=2),
]


def answers(n, seed):
    return [ll.problem(f"maxcut:n={n},k=4,seed={seed}").optimum]
