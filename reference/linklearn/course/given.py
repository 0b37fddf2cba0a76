"""Joins a student's functions to the teacher's copy of the given code."""

import ast
import shutil
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from linklearn.course.assignments import Assignment


def load(assignment: Assignment, answer: Path, scratch: Path) -> dict[str, Any]:
    """The names of the student's file, in which all that is given is as the teacher wrote it."""
    for name in assignment.files[1:]:  # the first is the student's to write
        shutil.copyfile(assignment.folder / name, scratch / name)
    starter = assignment.folder / assignment.python_file
    module = sys.modules["work_under_check"] = ModuleType("work_under_check")
    module.__file__ = str(scratch / assignment.python_file)
    names, given = vars(module), _statements(starter)
    _run(given, starter, names)
    if not assignment.is_python:
        for header in answer.parent.glob("*.h"):
            if header.name not in assignment.files:
                shutil.copyfile(header, scratch / header.name)
        shutil.copyfile(answer, scratch / assignment.answer_file)
    elif answer != starter:
        placeholders = {name: names[name] for name in assignment.functions}
        _run(_statements(answer), answer, names)
        _run([s for s in given if not _is_the_students(s, assignment)], starter, names)
        for name, placeholder in placeholders.items():
            if names.get(name) is placeholder:
                del names[name]
    return names


def has_changed(assignment: Assignment, copy: Path, function: str) -> bool:
    """Whether a copy of the given code has other statements in this function."""

    def bodies(path: Path) -> set[str]:
        found = [s for s in _statements(path) if isinstance(s, ast.FunctionDef)]
        bodies = [f.body[bool(ast.get_docstring(f)) :] for f in found if f.name == function]
        return {"\n".join(map(ast.unparse, body)) for body in bodies}

    return copy.is_file() and not bodies(copy) <= bodies(assignment.folder / assignment.python_file)


def _is_the_students(statement: ast.stmt, assignment: Assignment) -> bool:
    """Their functions stay, and so do their imports, which may reuse a name of the starter's."""
    if isinstance(statement, ast.FunctionDef):
        return statement.name in assignment.functions
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _statements(path: Path) -> list[ast.stmt]:
    return ast.parse(path.read_bytes(), str(path)).body


def _run(statements: list[ast.stmt], path: Path, names: dict[str, Any]) -> None:
    exec(compile(ast.Module(statements, []), str(path), "exec"), names)
