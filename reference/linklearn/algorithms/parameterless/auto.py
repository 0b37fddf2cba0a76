"""The default optimiser: the network learner where it pays, and P3 where it does not."""

from functools import cache

from linklearn.algorithms.optimal_mixing.linkage_tree import tree_memory
from linklearn.algorithms.parameterless.additivity import additivity_test
from linklearn.algorithms.parameterless.learner import Learner
from linklearn.algorithms.parameterless.pyramid import Pyramid, PyramidClimb, grow_pyramid
from linklearn.core.kernel import kernel
from linklearn.core.limits import needs_memory
from linklearn.core.logarithm import ONE, log2
from linklearn.core.run import Generations, Run, State
from linklearn.evaluation.memory import CAPACITY, remembering

LEAST_COST, MOST_COST = 5, 32
"""What a model of a sparse function costs, in units of n log2 n evaluations."""


@remembering
@needs_memory(tree_memory)
def auto(run: Run) -> Generations:
    """The default: learn the interactions if they are few, and otherwise run P3.

    Listing: The default optimiser
        1  Climb one string, which solves any linear function.
        2  Start the learner, if the budget allows a model and the additivity test passes.
        3  Until half of a small space has been evaluated:
        4      If the learner is within its allowance, it takes a step.
        5      Otherwise P3 takes an iteration.
        6  Evaluate the other half, and end as converged.
    """
    budget = run.budget.max_evaluations
    grant = min(MOST_COST * n_log_n(run.n), budget)
    pyramid = Pyramid()
    grow_pyramid(run, pyramid, "cyclic")  # 1
    state, by_p3 = pyramid.state(), run.evaluations
    yield state
    learner = start_learner(run, grant)  # 2
    # By itself, P3 stays exactly `p3`. The cheaper climber makes up for a learner's share.
    climb: PyramidClimb = "single-pass" if learner and grant < budget else "cyclic"
    while not is_half_explored(run):  # 3
        if learner and learner.may_spend(grant, by_p3 // 8):  # 4
            learner.step()
        else:  # 5
            before = run.evaluations
            grow_pyramid(run, pyramid, climb)
            state, by_p3 = pyramid.state(), by_p3 + run.evaluations - before
        yield State(state.population, learner.model) if learner else state
    try_every_string(run)  # 6


def start_learner(run: Run, grant: int) -> Learner | None:
    """A learner, if `grant` evaluations look enough to finish its model."""
    if grant < LEAST_COST * n_log_n(run.n):
        return None
    most_pairs = 2 * grant * run.n // (5 * n_log_n(run.n))  # each costs about 2.5 log2 n
    is_sparse, noise = additivity_test(run, most_pairs)
    return Learner(run, noise) if is_sparse else None


def is_half_explored(run: Run) -> bool:
    """Whether the memory can hold every string, and has half. Searching then mostly repeats."""
    return run.n < CAPACITY.bit_length() and 2 * run.evaluations >= 1 << run.n


@kernel
def try_every_string(run: Run) -> None:
    """Count through a small space. The memory answers for the strings that it has."""
    for number in range(2**run.n):
        run.evaluate([number >> i & 1 for i in range(run.n)])


@cache
def n_log_n(n: int) -> int:
    """n log2 n, rounded down, and at least 1."""
    return max(1, n * log2(n) // ONE)
