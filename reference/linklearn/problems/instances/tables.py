"""NK landscapes, or any other sum of tables over a few variables each."""

from collections.abc import Iterator
from itertools import chain, islice

from linklearn.core.limits import MAX_N
from linklearn.problems.instances.instance import Instance
from linklearn.problems.instances.lines import (
    MAX_ITEMS,
    Lines,
    check_total,
    count,
    index,
    shaped,
    shown,
    value,
)
from linklearn.problems.sum_of_terms import by_value
from linklearn.problems.weights import Number, as_whole

MAX_K = MAX_ITEMS.bit_length() - 1


def read_nk(lines: Lines) -> Instance:
    """The fitness is the sum of one entry from each table."""
    size, table_count = shaped(lines.first(), "VARIABLES TABLES")
    n, declared = count(size, "variables", 1, MAX_N), count(table_count, "tables")
    scopes, values = [], []
    for words in lines:
        k = count(words[0], "variables of a table", 1, MAX_K)
        if len(words) != 1 + k:
            raise ValueError(f"expected {k} and then {k} variables, got {shown(words)}")
        scopes.append([index(word, "variable", 0, n) for word in words[1:]])
        values += _table(lines, k)
    check_total(len(scopes), declared, "tables")
    scaled, scale = as_whole(values)
    entries = iter(scaled)
    terms = [by_value(scope, tuple(islice(entries, 2 ** len(scope)))) for scope in scopes]
    return Instance(n, terms, scale)


def read_nk_dsmga(lines: Lines) -> Instance:
    """The same, with a table at every STEP-th place of a permutation, and a stated optimum."""
    size, neighbours, stride = shaped(lines.first(), "VARIABLES K STEP")
    n, k = count(size, "variables", 1, MAX_N), 1 + count(neighbours, "neighbours", 0, MAX_K - 1)
    starts = range(0, n, count(stride, "places in a step", 1, MAX_N))
    entry_count = count(str(len(starts) * 2**k), "table entries")
    words = chain.from_iterable(lines)
    values = [value(word, "a table's value") for word in _take(words, entry_count, "table entries")]
    (optimum,) = (value(word, "the optimum") for word in _take(words, 1, "optimum"))
    order = [index(word, "variable", 0, n) for word in _take(words, n, "permuted variables")]
    if extra := next(words, None):
        raise ValueError(f"expected the file to end after the permutation, got {shown([extra])}")
    if missing := set(range(n)) - set(order):
        raise ValueError(f"the permutation lacks variable {min(missing)}")
    scaled, scale = as_whole(values)
    terms = []
    for start, first_entry in zip(starts, range(0, entry_count, 2**k), strict=True):
        scope = order[start : start + k]  # the string's end cuts the last ones short
        terms.append(by_value(scope, scaled[first_entry : first_entry + 2 ** len(scope)]))
    return Instance(n, terms, scale, round(optimum * scale))


def _take(words: Iterator[str], wanted: int, what: str) -> Iterator[str]:
    """The next words, one at a time so that an error about one of them names its line."""
    for found in range(wanted):
        if (word := next(words, None)) is None:
            raise ValueError(f"the file ends early: it has {found} of {wanted} {what}")
        yield word


def _table(lines: Lines, k: int) -> list[Number]:
    """The next 2^k lines, in the order of their patterns."""
    entries: dict[str, Number] = {}
    for _ in range(2**k):
        quoted, entry = lines.expect("PATTERN VALUE")
        pattern = quoted.strip("\"'“”")
        if len(pattern) != k or pattern.strip("01"):
            raise ValueError(f"expected a pattern of {k} bits, got {shown([quoted])}")
        if pattern in entries:
            raise ValueError(f"the pattern {pattern} comes twice in one table")
        entries[pattern] = value(entry, "a table's value")
    return [entries[pattern] for pattern in sorted(entries)]
