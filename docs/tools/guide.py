"""The reading guides, from docs/tools/THESIS.txt.

A line there is `item | what it is | page | code | tests`, and may stop early. A line that starts
with `$` is the formula of the item above it, and one that starts with `#` is a chapter. An item
that `linklearn reproduce` knows gets its command and its file, and a title if it has none.
"""

import html
import inspect
import re
from dataclasses import dataclass
from pathlib import Path

import source
from latex2mathml.converter import convert

from linklearn.lab import catalogue


@dataclass
class Entry:
    item: str
    about: str = ""
    page: str = ""
    code: str = ""
    tests: str = ""
    formula: str = ""

    @property
    def slug(self) -> str:
        return self.item.lower().replace("eq. ", "equation ").replace(" ", "-")


def chapters(thesis: str) -> dict[str, list[Entry]]:
    """The entries of each chapter."""
    found: dict[str, list[Entry]] = {}
    entries: list[Entry] = []
    for line in filter(
        None, Path(__file__).with_name(f"{thesis}.txt").read_text("utf-8").splitlines()
    ):
        if line.startswith("#"):
            entries = found.setdefault(line[2:], [])
        elif line.startswith("$"):
            entries[-1].formula = line[2:]
        else:
            entries.append(Entry(*(cell.strip() for cell in line.split("|"))))
    return found


def page(thesis: str) -> str:
    """A table for each chapter."""
    names = ("in the thesis", "what it is", "code", "test or command")
    head = f'<div class="row head">{"".join(f"<span>{name}</span>" for name in names)}</div>'
    return "\n\n".join(
        f'## {title}\n\n<div class="guide">{head}{"".join(_row(thesis, e) for e in entries)}</div>'
        for title, entries in chapters(thesis).items()
    )


def _row(thesis: str, entry: Entry) -> str:
    experiment = catalogue().get(f"{thesis}-{entry.slug}")
    about = html.escape(entry.about or (experiment.title if experiment else ""))
    results = f"results/{thesis}"
    if experiment and (source.ROOT / "docs" / results / f"{experiment.name}.md").exists():
        entry.page = f"{results}#{experiment.name.replace('.', '')}"
    if entry.page:
        path, _, anchor = entry.page.partition("#")
        about = f'<a href="../../{path}/{"#" * bool(anchor)}{anchor}">{about}</a>'
    if entry.formula:
        about += f'<span class="formula">{convert(entry.formula, display="block")}</span>'
    declared_in = [Path(inspect.getfile(experiment.function)).name] if experiment else []
    code = [
        _link(name, f"<code>{name if name.endswith(('.py', '.c')) else name.split('.')[-1]}</code>")
        for name in entry.code.split() + declared_in
    ]
    checks = [_link(test_name(name), _as_words(name)) for name in entry.tests.split()]
    if experiment:
        checks.insert(0, f"<code>linklearn reproduce {experiment.name}</code>")
    is_section = entry.item[0].isdigit()
    return (
        f'<div class="row{" section" * is_section}" id="{entry.slug}"><b>{entry.item}</b>'
        f'<div>{about}</div><div data-label="Code:">{" ".join(code)}</div>'
        f'<div data-label="Check:">{"<br>".join(checks)}</div></div>'
    )


def test_name(name: str) -> str:
    """The guides leave out the `test_` that every test and its file start with."""
    return f"test_{name}"


def _as_words(name: str) -> str:
    if name.endswith(".py"):
        return test_name(name)
    name = re.sub(r"(example|hammond|polyhierarchy|scipy|tea|user)s_", r"\1's_", name)
    return re.sub(r"(?<=\d)_(?=\d)", ".", name).replace("_", " ")


def _link(name: str, text: str) -> str:
    return f'<a href="../../source/{source.address(name)}">{text}</a>'
