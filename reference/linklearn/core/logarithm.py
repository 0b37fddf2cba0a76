"""Logarithms and entropy in integers, so that every platform makes the same decisions.

Only primes have their logarithm rounded. Other numbers add those of their factors, so
log(ab) = log(a) + log(b) exactly, and independent variables share exactly no information.
"""

from array import array
from collections.abc import Iterable
from functools import cache
from math import isqrt

FRACTION_BITS = 32
ONE = 1 << FRACTION_BITS
"""One bit of information, in fixed point."""

G_PER_BIT = 1.3862943611198906
"""2 ln 2. The likelihood-ratio statistic G is this times MI times the size of the sample."""

_GUARD_BITS = 96


def _log2_of_prime(prime: int) -> int:
    """floor(log2(prime) * ONE). Squaring a number moves its logarithm up by one binary digit."""
    log = prime.bit_length() - 1
    mantissa = prime << _GUARD_BITS >> log  # in [1, 2)
    for _ in range(FRACTION_BITS):
        mantissa = mantissa * mantissa >> _GUARD_BITS
        digit = mantissa >> _GUARD_BITS + 1
        mantissa >>= digit
        log = 2 * log + digit
    return log


@cache
def _logarithms(size: int) -> "array[int]":
    factor = array("q", bytes(8 * size))  # a proper factor, or 0 for a prime
    for divisor in range(2, isqrt(size) + 1):
        multiples = range(divisor * divisor, size, divisor)
        factor[multiples.start :: divisor] = array("q", [divisor]) * len(multiples)
    logs = array("q", [0, 0])
    for k in range(2, size):
        logs.append(logs[factor[k]] + logs[k // factor[k]] if factor[k] else _log2_of_prime(k))
    return logs


@cache
def _k_log_k(size: int) -> "array[int]":
    return array("q", [k * log for k, log in enumerate(_logarithms(size))])


def log2(k: int) -> int:
    """The fixed-point base-2 logarithm of a count. That of 0 is taken as 0."""
    return _logarithms(1 << k.bit_length())[k]


def k_log_k_table(largest: int) -> "array[int]":
    """A shared table of `k * log2(k)` that reaches at least `largest`. Do not change it."""
    return _k_log_k(1 << largest.bit_length())


def entropy(counts: Iterable[int]) -> int:
    """The entropy of a sample with these counts, times the size of the sample, in fixed point."""
    counts = list(counts)
    total = sum(counts)
    k_log_k = k_log_k_table(total)
    return k_log_k[total] - sum(k_log_k[count] for count in counts)
