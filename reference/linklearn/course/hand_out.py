"""Gives a student the files of an assignment."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from linklearn.course.assignments import CHECKS_FILE, SETTINGS_FILE, Assignment
from linklearn.course.notebooks import notebook_of
from linklearn.course.personal import INPUTS_FILE, Student, inputs_sheet


def hand_out(
    assignment: Assignment, folder: Path, student: Student | None = None, notebook: bool = False
) -> list[str]:
    """Write the starter into a folder, and give its names. Hidden checks are never among them."""
    names = list(assignment.files)
    if not assignment.is_built_in:
        names += [SETTINGS_FILE, CHECKS_FILE]
    elif notebook and assignment.is_python:
        names.remove(assignment.answer_file)
    contents = {name: (assignment.folder / name).read_bytes() for name in names}
    if notebook:
        contents[f"{assignment.name}.ipynb"] = notebook_of(assignment).encode()
    if student:
        contents[INPUTS_FILE] = inputs_sheet(assignment, student).encode()
    _write_all_or_none(contents, folder)
    return list(contents)


def _write_all_or_none(contents: dict[str, bytes], folder: Path) -> None:
    if taken := [name for name in contents if os.path.lexists(folder / name)]:
        raise FileExistsError(
            f"{folder} already holds {', '.join(taken)}, so nothing was copied. "
            "For a fresh copy, name another folder."
        )
    with ExitStack() as undo:
        for each in [*reversed(folder.parents), folder]:
            if not each.exists():
                each.mkdir()
                undo.callback(_remove_if_empty, each)
            elif not each.is_dir():
                raise NotADirectoryError(f"{each} is a file, not a folder")
        for name, content in contents.items():
            copy = (folder / name).open("xb")
            undo.callback((folder / name).unlink)  # after it is closed, as Windows demands
            with copy:
                copy.write(content)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
