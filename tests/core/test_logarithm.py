from decimal import Decimal

import pytest
import scipy.stats
from hypothesis import given, strategies as st

from linklearn.core.logarithm import ONE, entropy, log2

counts = st.integers(1, 60)


@pytest.mark.parametrize("prime", [2, 3, 5, 7, 97, 1009, 7919])
def test_a_primes_logarithm_is_rounded_down(prime):
    assert log2(prime) == int(Decimal(prime).ln() / Decimal(2).ln() * ONE)


@given(counts, counts)
def test_logarithms_add_exactly(a, b):
    assert log2(a * b) == log2(a) + log2(b)


@given(counts, counts, counts, counts)
def test_independent_variables_share_exactly_nothing(a, b, c, d):
    table = [a * c, a * d, b * c, b * d]
    rows, columns = [a * (c + d), b * (c + d)], [(a + b) * c, (a + b) * d]
    assert entropy(table) == entropy(rows) + entropy(columns)


@given(st.lists(counts, min_size=1))
def test_entropy_agrees_with_scipy(sample):
    expected = scipy.stats.entropy(sample, base=2)
    assert entropy(sample) / ONE / sum(sample) == pytest.approx(expected, abs=1e-8)
