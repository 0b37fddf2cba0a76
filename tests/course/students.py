"""A student's folder: the starter, with the worked solution written into it."""

import ast
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from linklearn.compiler import system_compiler
from linklearn.course.assignments import find_assignment
from linklearn.course.hand_out import hand_out
from linklearn.course.tasks import check_here, tasks_of
from linklearn.course.work import Work

SOLUTIONS = Path(__file__).parent / "solutions"

needs_compiler = pytest.mark.skipif(
    not (find_spec("ziglang") or system_compiler()), reason="there is no C compiler"
)


def functions_in(source):
    tree = ast.parse(source)
    return {f.name: ast.get_source_segment(source, f) for f in tree.body if hasattr(f, "args")}


def write_functions(path, source):
    """Put these functions in place of their namesakes in a file."""
    text = path.read_text("utf-8")
    old = functions_in(text)
    for name, function in functions_in(source).items():
        text = text.replace(old[name], function)
    path.write_text(text, "utf-8")


def solved(name, folder):
    """The file that holds the answers."""
    hand_out(find_assignment(name), folder)
    if name == "port":
        return Path(shutil.copy(SOLUTIONS / "port.c", folder))
    write_functions(folder / f"{name}.py", (SOLUTIONS / f"{name}.py").read_text("utf-8"))
    return folder / f"{name}.py"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def findings(name, path, only=None):
    """The findings by task, made in this process: all of them, or `only` those named."""
    assignment = find_assignment(name)
    tasks = tasks_of(assignment, seed=1 if only == ["experiment"] else None)
    if only:
        tasks = [task._replace(needs=()) for task in tasks if task.name in only]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return {f.task: f for f in check_here(tasks, Work(assignment, path, Path(scratch)))}
