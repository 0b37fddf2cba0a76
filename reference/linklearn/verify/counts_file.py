"""Reads a port's runs from a CSV file. What it does not understand, it refuses."""

import csv
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from linklearn.core.parameters import unknown
from linklearn.verify.counts_columns import Role, ending, is_summary, role_of, truth, words
from linklearn.verify.counts_table import Table, find_table

MAX_CHARACTERS = 2**24
MAX_RUNS = 100_000


class Counts(NamedTuple):
    """A port's runs. What the file does not say is None.

    Attributes:
        evaluations: The evaluations that each run made.
        solved: Whether each reached the target.
        source: How the file was read, in words.
        cut_off: Whether a budget or a time limit ended each.
        fitness: The best fitness of each.
    """

    evaluations: list[int]
    solved: list[bool] | None = None
    source: str = ""
    cut_off: list[bool] | None = None
    fitness: list[float] | None = None


class _Run(NamedTuple):
    evaluations: int
    solved: bool | None
    cut_off: bool | None
    fitness: float | None


Rows = dict[int, list[str]]
"""The cells of each row, by the number of its line."""


def read_counts(
    path: str | os.PathLike[str], column: str | None = None, ignore: Collection[str] = ()
) -> Counts:
    """The runs in a CSV file with one row for each.

    Args:
        path: The file.
        column: The name of the counts' column, unless it is like "evaluations" or the only one.
        ignore: The names of columns that say nothing about how a run ended.
    """
    with Path(path).expanduser().open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{path} is past the limit of {MAX_CHARACTERS // 2**20} MiB")
    if text.count("\n") > 2 * MAX_RUNS:  # each run may have an empty line after it
        raise ValueError(f"{path} is past the limit of {2 * MAX_RUNS:,} lines")
    if "\0" in text:
        raise ValueError(f"{path} is not UTF-8 text. Save it as CSV UTF-8")
    try:
        return _read_table(
            find_table(text, column), [ignore] if isinstance(ignore, str) else ignore
        )
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def _read_table(table: Table, ignore: Collection[str]) -> Counts:
    rows = _cells(table)
    roles = _roles(table, rows, ignore)
    summaries = _summaries(rows, roles)
    rows = {line: cells for line, cells in rows.items() if line not in summaries}
    if not rows:
        raise ValueError("it holds no run")
    _check_one_experiment(table.header, rows, roles)
    runs = []
    for line, cells in rows.items():
        try:
            runs.append(_run(table, cells, roles))
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
    used = [table.column, *(i for i in roles if roles[i] not in ("run", "setting", "cost"))]
    source = ", ".join(repr(table.header[i]) for i in used) if table.header else "the only column"
    if table.header:
        source = f"column{'s' * (len(used) > 1)} {source}"
    if summaries:
        source += f", without the summary on line {', '.join(map(str, summaries))}"
    evaluations, *optional = map(list, zip(*runs, strict=True))
    solved, cut_off, fitness = (None if None in each else each for each in optional)
    return Counts(evaluations, solved, source, cut_off, fitness)


def _cells(table: Table) -> Rows:
    """Each row at the header's width, without the repeated headers of joined files."""
    width, rows = max(len(table.header), 1), {}
    for row in table.rows:
        cells = row.cells(table.delimiter)
        if any(cells[width:]):
            raise ValueError(f"line {row.number}: it has more cells than the header")
        if cells != table.header:
            rows[row.number] = (cells + [""] * width)[:width]
    return rows


def _roles(table: Table, rows: Rows, ignore: Collection[str]) -> dict[int, Role]:
    """The meaning of each column but that of the counts, those ignored, and empty ones."""
    ignored = {words(name) for name in ignore}
    for name in ignore:
        if words(name) not in map(words, table.header):
            raise ValueError(unknown("column", name, table.header))
    roles: dict[int, Role] = {}
    strange = []
    for i, name in enumerate(table.header):
        cells = [row[i] for row in rows.values() if row[i]]
        if i == table.column or words(name) in ignored or not cells:
            continue
        # pandas and R number the rows under no name.
        is_index = not words(name) and len(set(cells)) == len(cells) and i < table.column
        if role := "run" if is_index else role_of(name):
            roles[i] = role
        else:
            strange.append(name)
    if strange:
        raise ValueError(
            f"the meaning of {', '.join(map(repr, strange))} is not known, and a column may tell "
            "that a run failed. Name it solved, stop_reason or fitness if it is one of those, or "
            f"pass over it with --ignore-column {strange[0]!r}"
        )
    return roles


def _summaries(rows: Rows, roles: dict[int, Role]) -> list[int]:
    """The lines that have a label such as `Mean` where the others name their run."""
    lines: dict[str, int] = {}
    for line, cells in rows.items():
        labels = (cells[i] for i, role in roles.items() if role in ("run", "setting"))
        label = next(filter(is_summary, labels), None)
        if label and (first := lines.setdefault(words(label), line)) != line:
            raise ValueError(
                f"lines {first} and {line} are both labelled {label!r}, so they may be runs "
                "or summaries. Keep one row for each run"
            )
    return list(lines.values())


def _check_one_experiment(header: list[str], rows: Rows, roles: dict[int, Role]) -> None:
    """The tests need independent runs of one setup."""
    for i, role in roles.items():
        is_seed = role == "run" and "seed" in words(header[i])
        first_lines: dict[str, int] = {}
        for line, cells in rows.items() if is_seed or role == "setting" else ():
            first = first_lines.setdefault(cells[i], line)
            if is_seed and first != line:
                fault = f"the seed {cells[i]!r} is also on line {first}. Give each run its own"
            elif not is_seed and len(first_lines) > 1:
                fault = f"{header[i]!r} changes to {cells[i]!r}. Give each setup a file of its own"
            else:
                continue
            raise ValueError(f"line {line}: {fault}, or use --ignore-column {header[i]!r}")


def _run(table: Table, cells: Sequence[str], roles: dict[int, Role]) -> _Run:
    evaluations, fitness, cut_off = table.count(cells[table.column]), None, None
    solved: set[bool] = set()
    for i, role in roles.items():
        try:
            if role in ("solved", "failed"):
                solved.add(truth(cells[i]) == (role == "solved"))
            elif role == "stop":
                solved.add((reason := ending(cells[i])) == "target")
                cut_off = cut_off or reason == "cut off"
            elif role == "cut off":
                cut_off = truth(cells[i]) or bool(cut_off)
            elif role == "budget":
                cut_off = evaluations >= table.count(cells[i]) or bool(cut_off)
            elif role == "fitness":
                fitness = table.real(cells[i])
        except ValueError as error:
            raise ValueError(f"column {table.header[i]!r}: {error}") from None
    if len(solved) > 1:
        raise ValueError("its columns disagree on whether the run reached the target")
    return _Run(evaluations, solved.pop() if solved else None, cut_off, fitness)
