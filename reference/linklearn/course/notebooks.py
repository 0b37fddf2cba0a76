"""An assignment as a Jupyter notebook, and a student's notebook as Python again."""

import ast
import json
import re
import textwrap
from collections.abc import Sequence
from itertools import pairwise
from symtable import symtable
from typing import Literal

from linklearn.course.assignments import Assignment, functions_in

Cell = tuple[Literal["markdown", "code"], str]

LINKLEARN = '!"{sys.executable}" -m linklearn'
"""The command in a cell. The kernel's Python need not be the one on the path."""


def notebook_of(
    assignment: Assignment, before: Sequence[Cell] = (), after: Sequence[Cell] = ()
) -> str:
    """The starter, with a cell for each function to write, as the text of an .ipynb file."""
    title: list[Cell] = [("markdown", f"# {assignment.title}")]
    own = _python_cells(assignment) if assignment.is_python else _c_cells(assignment)
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{i}", "metadata": {}, "source": text.strip("\n")}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for i, (kind, text) in enumerate([*(before or title), *own, *after])
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1) + "\n"


def _python_cells(assignment: Assignment) -> list[Cell]:
    text = (assignment.folder / assignment.answer_file).read_text("utf-8-sig")
    lines, tree = text.splitlines(), ast.parse(text)
    docstring = ast.get_docstring(tree)
    cuts = {(tree.body[0].end_lineno or 0) if docstring else 0, len(lines)}
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef) and statement.name in assignment.functions:
            first = min([statement.lineno, *(node.lineno for node in statement.decorator_list)])
            cuts |= {first - 1, statement.end_lineno or 0}
        elif ast.unparse(statement).startswith("if __name__ =="):
            cuts.add(statement.lineno - 1)
    pieces = ["\n".join(lines[start:end]) for start, end in pairwise(sorted(cuts))]
    name = f"{assignment.name}.ipynb"
    return [
        ("markdown", textwrap.indent(docstring or "", "    ")),
        *(("code", piece) for piece in pieces if piece.strip()),
        ("markdown", f"Save this notebook as `{name}`, and then check it. Hand in the notebook."),
        ("code", f"import sys\n{LINKLEARN} course check {name}"),
    ]


def _c_cells(assignment: Assignment) -> list[Cell]:
    # The C stays in its file: a cell that wrote it would overwrite work done in an editor.
    file = assignment.answer_file
    start = f"{LINKLEARN} course start {assignment.name} ."
    return [
        (
            "markdown",
            f"The next cell fetches `{file}`. Write your functions there, and hand it in.",
        ),
        ("code", f"import os, sys\nif not os.path.exists({file!r}):\n    {start}"),
        ("code", f'!"{{sys.executable}}" {assignment.python_file} --reference'),
        ("code", f"{LINKLEARN} course check {file}"),
    ]


def python_in(notebook: bytes, assignment: Assignment) -> str:
    """The assignment's functions and what they need, without the experiments and the plots."""
    try:
        cells = json.loads(notebook)["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("this is not a notebook that Jupyter saved") from None
    statements: list[ast.stmt] = []
    for text in texts:
        if (parsed := _parsed(text)) is not None:
            statements += parsed
        elif functions_in(text, assignment):
            return text  # running it shows the student their syntax error
    modules = {name for s in statements if isinstance(s, ast.Import) for name in _defined(s)}
    needed, kept = {*assignment.functions, "*"}, list[ast.stmt]()
    while more := [
        s for s in statements if s not in kept and needed & (_defined(s) | _changed(s) - modules)
    ]:
        kept += more
        needed = needed.union(*map(_used, more))
    return "\n\n".join(ast.unparse(s) for s in statements if s in kept) + "\n"


def _parsed(cell: str) -> list[ast.stmt] | None:
    """A cell without IPython's own lines. Only the parser can tell those from a remainder."""
    lines = cell.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines)).body
        except (SyntaxError, ValueError) as error:
            at = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
            lines[at], is_magic = re.subn(r"^(\s*)[%!].*", r"\1pass", lines[at])
            if not is_magic:
                return None


def _defined(node: ast.AST) -> set[str]:
    """The names that a statement binds in its own scope."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store()):
            return {node.id}
        case ast.comprehension():
            return set()
    return set[str]().union(*map(_defined, ast.iter_child_nodes(node)))


def _changed(node: ast.AST) -> set[str]:
    """The names whose values a statement may change, as in `table[k] = v` or `table.clear()`."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return set()
        case ast.Subscript(ast.Name(name), ctx=ast.Store()) | ast.Expr(
            ast.Call(ast.Attribute(ast.Name(name)))
        ):
            return {name}
    return set[str]().union(*map(_changed, ast.iter_child_nodes(node)))


def _used(statement: ast.stmt) -> set[str]:
    """The global names that a statement reads."""
    tables, names = [symtable(ast.unparse(statement), "cell", "exec")], set[str]()
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names
