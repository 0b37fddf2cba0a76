"""What students get: the checks for feedback, and the questions for the report."""

import linklearn as ll
from linklearn.course.work import Task


def cut_weight(work):
    triangle = [(0, 1, 1), (1, 2, 2), (0, 2, 4)]
    for x, right in ((0, 0, 0), 0), ((1, 0, 0), 5), ((1, 0, 1), 3):
        work.expect_number(work.call("cut_weight", triangle, x), right, "count each cut edge once.")


def evaluations_needed(work):
    for n, seed in (12, 1), (20, 2):
        run = ll.maximize(work["graph"](n, seed), algorithm="p3", seed=seed, progress=False)
        found = work.call("evaluations_needed", n, seed)
        work.expect_number(found, run.evaluations, "give the graph and the run the same seed.")


def exponent(work):
    found = work.call("exponent", [10, 20, 40], [300, 1200, 4800])
    work.expect_number(found, 2, "twice the size costs four times as much.")


TASKS = [
    Task("cut_weight", cut_weight, points=2),
    Task("evaluations_needed", evaluations_needed, points=3),
    Task("exponent", exponent, points=2),
]

QUESTIONS = ["What is the weight of the best cut of graph(n, seed)?"]


def inputs(rng):
    return {"n": 30 + rng.below(20), "seed": rng.below(10**6)}
