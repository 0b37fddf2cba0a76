"""Tables as terminal text, Markdown and CSV."""

import csv
import io
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from linklearn.evaluation.objective import EXACT_INTEGERS

Row = Mapping[str, object]

_MARKUP = r"[\\`*\[\]|{#]|(?<![^\W_])_|_(?![^\W_])|^[-+](?= )|(?<=^\d)[.)](?= )"
_ENTITIES = {ord("$"): "&#36;", ord("~"): "&#126;"}  # not every Markdown lets `\` escape these


@dataclass(frozen=True)
class Table:
    """Rows for people to read, by column name, and notes to go under them."""

    rows: Sequence[Row]
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        columns = []
        for name, cells in self._columns().items():
            width = max(map(len, [name, *cells]))
            pad = str.rjust if _is_numeric(cells) else str.ljust
            columns.append([pad(text, width) for text in (name, "-" * width, *cells)])
        lines = ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]
        return "\n".join([*lines, *[""] * bool(lines and self.notes), *self.notes])

    def markdown(self) -> str:
        columns = [
            [escaped(name), "---:" if _is_numeric(cells) else "---", *map(escaped, cells)]
            for name, cells in self._columns().items()
        ]
        table = "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
        return "\n\n".join([table, *map(escaped, self.notes)]).strip() + "\n"

    def _columns(self) -> dict[str, list[str]]:
        return {name: [shown(row.get(name)) for row in self.rows] for name in _names(self.rows)}


def shown(value: object) -> str:
    """A cell's text. Floats keep four digits, or all those before the point."""
    if isinstance(value, float) and math.isfinite(value):
        return rounded(value, 4)
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "" if value is None else " ".join(str(value).split())


def rounded(value: float, digits: int) -> str:
    """A number to so many digits. A larger one keeps all that it has before the point."""
    if abs(value) >= EXACT_INTEGERS:
        return repr(float(value))
    return f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value:,.{digits}g}"


def mean_and_sd(mean: float | None, sd: float | None) -> str:
    """The theses' form, `1,314 (338)`. With no successful run there is no mean: FAIL."""
    if mean is None:
        return "FAIL"
    digits = 0 if abs(mean) >= 100 else 1
    return f"{mean:,.{digits}f}" + ("" if sd is None else f" ({sd:,.{digits}f})")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(_MARKUP, r"\\\g<0>", text).translate(_ENTITIES)


def csv_text(rows: Sequence[Row]) -> str:
    """Rows as CSV. Text that a spreadsheet would take for a formula gets a leading quote."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _names(rows), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _csv_cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


def _names(rows: Sequence[Row]) -> list[str]:
    """Every column. One that earlier rows lack goes after its neighbour in its own row."""
    names: list[str] = []
    for columns in dict.fromkeys(tuple(row) for row in rows):
        place = 0
        for name in columns:
            if name not in names:
                names.insert(place, name)
            place = names.index(name) + 1
    return names


def _is_numeric(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(r"(FAIL|inf|[-+\d.,()/% e])*", cell) for cell in cells)
