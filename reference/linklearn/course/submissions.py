"""Finds whose work is where, whatever the files are called."""

import shutil
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from linklearn.course.archives import ONE_STUDENT, WHOLE_CLASS, files_in, is_clutter, is_zip, unpack
from linklearn.course.assignments import (
    ASSIGNMENTS,
    CHECKS_FILE,
    HIDDEN_FILE,
    SETTINGS_FILE,
    Assignment,
    functions_in,
    read_assignment,
)

SUFFIXES = ".py", ".ipynb", ".c", ".h", ".zip", ".txt", ".md", ".pdf", ".docx"
"""What is cut from a file's name to give the student's. An id may have a dot of its own."""


class Submission(NamedTuple):
    """The files, folders and zips of one student."""

    student: str
    paths: list[Path]


def submissions_in(
    path: Path, scratch: Path, assignments: Sequence[Assignment], outputs: Collection[Path] = ()
) -> list[Submission]:
    """One for each subfolder or file, but for the marker's own `outputs`."""
    folder = path
    if is_zip(path):
        unpack(path, scratch, WHOLE_CLASS)
        folder = _without_wrapper(scratch, path.stem, assignments)
    elif not path.is_dir():
        raise ValueError(f"{path} is no folder or zip of submissions")
    by_student: dict[str, list[Path]] = {}
    for entry in _entries(folder):
        if entry.resolve() not in outputs:
            has_suffix = entry.suffix.lower() in SUFFIXES and not entry.is_dir()
            by_student.setdefault(entry.stem if has_suffix else entry.name, []).append(entry)
    if not by_student:
        raise ValueError(f"{path} holds no submissions")
    return [Submission(*each) for each in by_student.items()]


def copy_of(submission: Submission, target: Path) -> list[Path]:
    """Copy the work, so that running it cannot alter it, and unpack its zips."""
    places: dict[Path, Path] = {}
    for path in submission.paths:
        files = files_in(path) if path.is_dir() else [path]
        places |= {file: target / file.relative_to(path.parent) for file in files}
    ONE_STUDENT.check([file.stat().st_size for file in places], "the submission")
    target.mkdir(exist_ok=True)
    for file, place in places.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        if is_zip(file):
            unpack(file, place, ONE_STUDENT)
            ONE_STUDENT.check([each.stat().st_size for each in files_in(target)], "the submission")
        else:
            shutil.copyfile(file, place)
    return list(files_in(target))


def answers_among(
    files: Iterable[Path], assignments: Sequence[Assignment]
) -> dict[Assignment, list[Path]]:
    """The files that hold answers to each assignment, known by the functions that they define."""
    sure: dict[Assignment, list[Path]] = {}
    possible: dict[Assignment, list[Path]] = {}
    for file in files:
        if file.stat().st_size > ONE_STUDENT.megabytes * 2**20:
            continue
        text = file.read_text("utf-8", errors="replace")
        for assignment in assignments:
            if not assignment.is_built_in and file.name in (CHECKS_FILE, HIDDEN_FILE):
                continue  # a check has the name of the function that it checks
            defined = len(functions_in(text, assignment))
            suffixes = (".py", ".ipynb") if assignment.is_python else (".c",)
            is_named = file.name.lower() == assignment.answer_file.lower()
            is_most = 2 * defined > len(assignment.functions)
            if is_named or (is_most and file.suffix.lower() in suffixes):
                sure.setdefault(assignment, []).append(file)
            elif defined:
                possible.setdefault(assignment, []).append(file)
    # A helper's `sample`, or a report that quotes a function, counts only if nothing else does.
    return sure or possible


def work_in(path: Path, chosen: Assignment | None) -> list[tuple[Assignment, Path]]:
    """What `check` checks: the file, or the answers in the folder."""
    if not path.exists():
        raise ValueError(f"there is no file or folder {path}")
    folder = path if path.is_dir() else path.parent
    if not chosen and (folder / SETTINGS_FILE).is_file():
        chosen = read_assignment(folder)
    assignments = [chosen] if chosen else ASSIGNMENTS
    if path.is_dir():
        files = [f for f in _entries(path) if f.suffix.lower() in SUFFIXES[:3] and f.is_file()]
    else:
        answers = [folder / each.answer_file for each in assignments if path.name in each.files]
        files = [file for file in answers if file.is_file()] or [path]
    found = [
        (assignment, file)
        for assignment, answers in answers_among(files, assignments).items()
        for file in [f for f in answers if f.name == assignment.answer_file] or answers
    ]
    if not found:
        raise ValueError(
            f"found no assignment in {path.resolve()}. Name your file or the folder that holds "
            "it, and keep the names of the starter's functions."
        )
    return found


def _entries(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not is_clutter(entry.name))


def _without_wrapper(folder: Path, stem: str, assignments: Sequence[Assignment]) -> Path:
    """Zipping a class's folder puts that folder round the submissions."""
    match _entries(folder):
        case [only] if only.is_dir():
            inside = _entries(only)
            if any(entry.name in each.files for entry in inside for each in assignments):
                return folder  # it is the folder of one student
            if only.name == stem or len(inside) > 1:
                return only
    return folder
