"""Finds the table in a CSV file of counts, as a script or a spreadsheet saves one."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from linklearn.verify.counts_columns import count_columns

DELIMITERS = "\t;,|"
MAX_TITLE_LINES = 100
"""The header is sought this far down, so that a file without one is refused quickly."""

_NUMBER = re.compile(r"[-+]?\d[\d.,'\u2019_\s]*(e[-+]?\d+)?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str

    def cells(self, delimiter: str) -> list[str]:
        cells = next(csv.reader([self.text], delimiter=delimiter, skipinitialspace=True))
        return [cell.strip() for cell in cells]

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith("# ")


class Table(NamedTuple):
    """The header's cells, which are none if there is no header, and the column of counts."""

    delimiter: str
    header: list[str]
    column: int
    rows: list[Line]

    def count(self, cell: str) -> int:
        """A cell as a number of evaluations."""
        # Files with semicolons come from where the comma is the decimal mark.
        group, point = ".," if self.delimiter == ";" else ",."
        if re.fullmatch(rf"[1-9]\d{{0,2}}[{point}]\d{{3}}", cell):
            raise ValueError(f"{cell!r} is ambiguous. Write counts without separators")
        space = " " * (len(self.header) > 1)  # in a lone column, a space may part two numbers
        marks = rf"[{group}'\u2019_\xa0\u202f{space}]"
        grouped = re.fullmatch(rf"[1-9]\d{{0,2}}({marks}\d{{3}})+([{point}]0*)?", cell)
        text = (re.sub(marks, "", cell) if grouped else cell).replace(",", ".")
        if re.fullmatch(r"\+?\d+(\.\d*)?(e\+?\d+)?", text, re.IGNORECASE):
            number = float(text)
            if 1 <= number < 2**63 and number.is_integer():
                return int(number)
        raise ValueError(
            f"{cell[:40]!r} is not a count of evaluations. Each row is one run, and a run that "
            "failed gives the evaluations that it made"
        )

    def real(self, cell: str) -> float:
        """A cell as any number. A comma is a decimal mark only among semicolons."""
        text = cell.replace(",", ".") if self.delimiter == ";" else cell
        if not re.fullmatch(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?)", text.lower()):
            raise ValueError(f"expected a number such as 3 or -0.5, got {cell[:40]!r}")
        return float(text)


def find_table(text: str, wanted: str | None) -> Table:
    """The header is the first line that names the column, and has a number below the name."""
    lines, fallback = list(_lines(text)), None
    plain = [line for line in lines if not line.is_comment]
    for i, line in enumerate(lines[:MAX_TITLE_LINES]):  # numpy writes its header as a comment
        delimiter = max(DELIMITERS, key=lambda each: len(line.cells(each)))
        header = line.cells(delimiter)
        if len(header) == 1:
            delimiter = "\t"  # so that a comma in a lone column is part of its number
        columns = count_columns(header, wanted)
        rows = [row for row in plain if row.number > line.number] if columns else []
        for column in columns if rows else ():
            table = Table(delimiter, header, column, rows)
            if _has_count(rows[0], table):
                if len(names := [header[k] for k in columns]) > 1:
                    raise ValueError(f"line {line.number}: pick one of {names} with --column")
                _check_titles(lines[:i], table)
                return table
            fallback = fallback if line.is_comment else table
    if fallback:
        return fallback  # reading it names the cell that is not a number
    bare = [Line(number, text.strip(DELIMITERS + ' "')) for number, text in plain]
    # Lines that are all like 1,950 may be pairs of numbers. One plain number settles that.
    is_plain = any(re.fullmatch(r"[\d.eE+]+", line.text) for line in bare)
    if wanted is None and is_plain and _NUMBER.fullmatch(bare[0].text):
        return Table("\t", [], 0, bare)
    raise ValueError(
        f"no column named {wanted or 'evaluations'!r} has counts below it. "
        "Put that name above the counts, or give their column's name with --column"
    )


def _lines(text: str) -> Iterator[Line]:
    """The lines that hold something. A quoted cell may span several."""
    start, parts, quoted = 1, [], False
    for number, line in enumerate(text.split("\n"), 1):
        parts.append(line)
        quoted ^= line.count('"') % 2 == 1
        if not quoted:
            whole = " ".join(parts)
            if whole.strip(DELIMITERS + ' "\xa0') and not whole.lstrip().startswith("sep="):
                yield Line(start, whole)
            start, parts = number + 1, []
    if quoted:
        raise ValueError(f"line {start}: a quotation mark is never closed")


def _has_count(line: Line, table: Table) -> bool:
    cells = line.cells(table.delimiter)
    return table.column < len(cells) and bool(_NUMBER.fullmatch(cells[table.column]))


def _check_titles(titles: list[Line], table: Table) -> None:
    """Refuse a run above the header, where sorting a sheet may put it. `budget,1000` is none."""

    def numbers(line: Line) -> list[bool]:
        return [bool(_NUMBER.fullmatch(cell)) for cell in line.cells(table.delimiter)]

    like_a_run, name_and_value = numbers(table.rows[0]), [False, True]
    for line in titles:
        if _has_count(line, table) and numbers(line) == like_a_run != name_and_value:
            raise ValueError(
                f"line {line.number}: it looks like a run, but is above the header. "
                "Move it down, or begin it with `# ` if it is no run"
            )
