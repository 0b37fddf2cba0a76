"""The fit a + b n^c."""

import pytest
from hypothesis import given, strategies as st

from linklearn.lab import fit
from linklearn.theses.burger_measures import EXPONENTS, published

SIZES = [9, 18, 27, 54, 81]


@given(st.floats(-100, 100), st.floats(0.5, 50), st.floats(0.5, 4))
def test_it_recovers_a_curve(a, b, c):
    curve = fit(SIZES, [a + b * n**c for n in SIZES])
    assert (curve.b, curve.c) == pytest.approx((b, c), rel=1e-4)


def test_the_printed_means_give_the_printed_exponents():
    for problem, exponents in EXPONENTS.items():
        for label, c in exponents.items():
            cells = published(problem, label)
            c = 1.2 if (problem, label) == ("trap", "SG") else c  # Table 4.4's, not Table 4.1's
            assert round(fit(list(cells), [cell.mean for cell in cells.values()]).c, 1) == c


@pytest.mark.parametrize("values", [[1, 2, None, None, None], [5] * 5, [1, 1, 1, 1, 1e9]])
def test_there_is_no_fit_where_the_data_do_not_fix_one(values):
    assert fit(SIZES, values) is None
