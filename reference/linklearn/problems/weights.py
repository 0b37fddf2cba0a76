"""A user's weights, which may be decimals, as the integers that a problem scores in."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import fsum, inf

from linklearn.problems.base import common_scale

Number = int | Fraction

MAX_TOTAL = 2**53
"""A fitness is a double. Past this, two sums that differ by 1 may round to the same fitness."""


def as_written(number: int | float) -> Number:
    """A finite number in its shortest decimal form: 0.9 is nine tenths."""
    if isinstance(number, int) or number.is_integer():
        return int(number)
    return Fraction(Decimal(repr(number)))


def checked_total(values: Sequence[Number]) -> float:
    """The sum of the absolute values, unless a fitness could not tell such sums apart."""
    try:
        total = fsum(abs(value.numerator) / value.denominator for value in values)
    except OverflowError:
        total = inf
    if total >= MAX_TOTAL:
        raise ValueError(
            f"the problem's values add up past the limit of 2^53 ({MAX_TOTAL:.3g}), where a "
            "fitness no longer tells a better string from a worse one. Scale them down"
        )
    return total


def as_whole(values: Sequence[Number], largest_sum: float | None = None) -> tuple[list[int], int]:
    """The values times a scale that makes them whole, and that scale.

    `largest_sum` bounds the size of a fitness. The default is the values' `checked_total`.
    """
    largest_sum = checked_total(values) if largest_sum is None else largest_sum
    if all(value.denominator == 1 for value in values):
        return [value.numerator for value in values], 1
    scale = common_scale(values, Fraction(largest_sum))
    return [_nearest(value.numerator * scale, value.denominator) for value in values], scale


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
