"""The six assignments, and those that a teacher keeps in a folder of their own."""

import re
import runpy
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from linklearn.core.parameters import unknown

SETTINGS_FILE, CHECKS_FILE, HIDDEN_FILE = "assignment.toml", "checks.py", "hidden.py"
MEGABYTES = 1024  # for one student: ample for any check, and a laptop can spare it
STARTERS = Path(__file__).resolve().parent / "starters"


class Assignment(NamedTuple):
    """An assignment. The student writes `functions` in the first of its `files`."""

    name: str
    title: str
    functions: tuple[str, ...]
    files: tuple[str, ...]
    folder: Path = STARTERS

    @property
    def is_built_in(self) -> bool:
        return self.folder == STARTERS

    @property
    def address(self) -> str:
        """What `find_assignment` finds it by."""
        return self.name if self.is_built_in else str(self.folder)

    @property
    def answer_file(self) -> str:
        return self.files[0]

    @property
    def python_file(self) -> str:
        """The file that holds the given code."""
        return f"{self.name}.py"

    @property
    def is_python(self) -> bool:
        return self.answer_file == self.python_file

    def public(self) -> dict[str, Any]:
        """What students have: `TASKS`, and for the report `inputs` and `QUESTIONS`."""
        if not self.is_built_in:
            return _names_in(self.folder / CHECKS_FILE)
        checks, questions = (
            f"{__package__}.{part}.{self.name}" for part in ("checks", "questions")
        )
        return vars(import_module(checks)) | vars(import_module(questions))

    def hidden(self) -> dict[str, Any]:
        """What only the teacher has: more `TASKS`, and `answers`."""
        path = self.folder / HIDDEN_FILE
        return _names_in(path) if path.exists() else {}


def _built_in(name: str, title: str, functions: str, *files: str) -> Assignment:
    return Assignment(name, title, tuple(functions.split()), files or (f"{name}.py",))


ASSIGNMENTS = [
    _built_in(
        "ga",
        "Write a GA, and size its population by bisection",
        "uniform_crossover two_point_crossover survivors next_generation smallest_population",
    ),
    _built_in(
        "drift",
        "Univariate EDAs and drift",
        "sample frequencies with_margins cga_update fixation_times",
    ),
    _built_in("tree", "Build a linkage tree", "entropy scaled_vi upgma family mix"),
    _built_in("grammar", "Implement Grammar Inference", "encode count_pairs expand compress prune"),
    _built_in(
        "tea", "TEA on H-IFF, and why it stalls", "hiff pool construct delta bits_in_the_way"
    ),
    _built_in(
        "port",
        "Port a kernel to C, and verify it",
        "word below shuffle tournament_selection gene_pool_mixing",
        *("port.c", "port.h", "port.py"),
    ),
]


def find_assignment(text: str) -> Assignment:
    """The assignment with this name or this number from 1, or else the one in this folder."""
    for number, assignment in enumerate(ASSIGNMENTS, 1):
        if text.strip().lower() in (assignment.name, str(number)):
            return assignment
    folder = Path(text).expanduser()
    if (folder / SETTINGS_FILE).is_file():
        return read_assignment(folder)
    if folder.is_dir():
        raise ValueError(f"{folder} is no assignment: it has no {SETTINGS_FILE}")
    raise ValueError(unknown("assignment", text, [each.name for each in ASSIGNMENTS]))


def read_assignment(folder: Path) -> Assignment:
    """A teacher's own assignment."""
    from linklearn.course.settings import read_settings  # msgspec would slow every command

    path = folder / SETTINGS_FILE
    read = read_settings(path)
    if not read.name.isidentifier():
        raise ValueError(f"{path}: the name must suit a Python module, got {read.name!r}")
    files = f"{read.name}.py", *read.given_files
    for name in files:
        if Path(name).name != name or name.lower() in (SETTINGS_FILE, CHECKS_FILE, HIDDEN_FILE):
            raise ValueError(f"{path}: {name!r} cannot be one of the starter's files")
    if missing := [name for name in (*files, CHECKS_FILE) if not (folder / name).is_file()]:
        raise ValueError(f"the assignment in {folder} lacks {', '.join(missing)}")
    if not read.functions:
        raise ValueError(f"{path}: name at least one function for the student to write")
    assignment = Assignment(read.name, read.title, read.functions, files, folder.resolve())
    defined = functions_in((folder / files[0]).read_text("utf-8", errors="replace"), assignment)
    if missing := [name for name in read.functions if name not in defined]:
        raise ValueError(f"the starter {folder / files[0]} does not define {missing[0]}")
    return assignment


def functions_in(text: str, assignment: Assignment) -> list[str]:
    """Which of the assignment's functions a text defines. It need not be free of errors."""
    pattern = r"def\s+{}\s*\(" if assignment.is_python else c_definition("{}")
    return [name for name in assignment.functions if re.search(pattern.replace("{}", name), text)]


def c_definition(name: str) -> str:
    """A pattern for the name of a C function, where it is defined and not merely called."""
    return rf"\b{name}(?=\s*\([^;()]*\)\s*\{{)"


@cache
def _names_in(path: Path) -> dict[str, Any]:
    try:
        return runpy.run_path(str(path))
    except Exception as error:
        raise ValueError(f"{path} raised {type(error).__name__}: {error}") from None
