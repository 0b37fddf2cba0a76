"""A QUBO from a matrix or from pairs, against `x @ Q @ x`."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import coo_matrix, csr_array

import linklearn as ll
from linklearn.problems import QUBO, qubo
from support import needs_c, on_both_backends

STRINGS = list(itertools.product((0, 1), repeat=4))


@given(arrays(np.int64, (4, 4), elements=st.integers(-99, 99)), st.sampled_from([1, 10]))
def test_every_form_scores_x_q_x_exactly(tenths, scale):
    matrix = tenths / scale if scale > 1 else tenths
    expected = [int(np.array(x) @ tenths @ x) / scale for x in STRINGS]
    for form in matrix, matrix.tolist(), csr_array(matrix), dict(np.ndenumerate(matrix)):
        problem = QUBO(form)
        assert (
            on_both_backends(lambda run: list(map(run.evaluate, STRINGS)), 4, problem) == expected
        )


def test_it_is_maximised_or_minimised_in_its_own_sign():
    problem = QUBO({(0, 0): 2, (1, 1): Fraction(1, 2), (1, 0): -7}, n=3)
    assert (problem.n, problem.optimum) == (3, None)
    assert ll.maximize(problem, seed=1, max_evaluations=99).fitness == 2
    assert ll.minimize(problem, seed=1, max_evaluations=99).fitness == -4.5


def test_repeated_entries_of_a_sparse_matrix_add_up():
    assert QUBO(coo_matrix(([1, 2], ([0, 0], [1, 1])), shape=(2, 2)))("11") == 3


@needs_c
def test_it_is_scored_in_c():
    from linklearn.native.problems import packed_problem

    assert packed_problem(QUBO([[1, 2], [0, -1]])) is not None


@pytest.mark.parametrize(
    ("weights", "n", "words"),
    [
        ([[1, 2, 3], [4, 5, 6]], None, r"square matrix.*shape \(2, 3\)"),
        ([[1, 2], [3]], None, "rows differ"),
        ("q.txt", None, "got 'q.txt'"),
        ([[1]], 2, "the matrix has 1 rows"),
        ([[1, np.nan], [0, 1]], None, r"\(0, 1\) must be finite"),
        ([[1, None], [0, 1]], None, r"\(0, 1\) must be a real number"),
        ([[1j]], None, "a real number"),
        ([["1"]], None, "a real number"),
        ({}, None, "give n"),
        ({0: 1}, None, "a key is a pair"),
        ({("a", "b"): 1}, None, "a key is a pair"),
        ({(-1, 0): 1}, None, "from 0 to 99,999"),
        ({(0, 3): 1}, 3, "from 0 to 2"),
        ({(0, 0): 2**53, (1, 1): 1}, None, r"past the limit of 2\^53"),
        ({(0, 0): 10**400}, None, r"past the limit of 2\^53"),
    ],
)
def test_a_refusal_names_the_cause(weights, n, words):
    with pytest.raises((ValueError, TypeError), match=words):
        QUBO(weights, n)


def test_too_many_weights_are_refused_before_any_is_read():
    with pytest.raises(ValueError, match=f"past the limit of {qubo.MAX_WEIGHTS:,}"):
        QUBO(np.broadcast_to(np.nan, (2001, 2001)))
