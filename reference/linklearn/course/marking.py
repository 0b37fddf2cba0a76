"""Marks submissions, each in a process and a folder of its own."""

import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from linklearn.course.assignments import Assignment
from linklearn.course.self_check import DEFAULT_LIMITS, FAULTY_CHECK, Limits, self_check
from linklearn.course.submissions import Submission, answers_among, copy_of
from linklearn.course.tasks import LOADING, Finding, tasks_of

MOST_VERSIONS = 4  # more than this is a class in one folder, or a guess at every answer


class Mark(NamedTuple):
    """One student's result on one assignment. A `note` is for the teacher to look into."""

    student: str
    assignment: Assignment | None
    file: str = ""
    findings: Sequence[Finding] = ()
    note: str = ""

    @property
    def worth(self) -> dict[str, float]:
        """The points that each task can earn."""
        tasks = tasks_of(self.assignment) if self.assignment else []
        return {task.name: task.points for task in tasks if task.points}

    @property
    def earned(self) -> dict[str, float]:
        passed = {finding.task for finding in self.findings if finding.passed}
        return {task: points * (task in passed) for task, points in self.worth.items()}

    @property
    def points(self) -> float:
        return sum(self.earned.values())


def mark_all(
    submissions: Sequence[Submission],
    assignments: Sequence[Assignment],
    limits: Limits = DEFAULT_LIMITS,
    workers: int = 1,
    on_each: Callable[[], object] = lambda: None,
) -> list[Mark]:
    """The marks in the order of the submissions, with at least one for each."""

    @cache
    def try_starter(assignment: Assignment) -> None:
        """A fault of this computer, such as a missing compiler, must not cost anyone points."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            starter = Submission("", [assignment.folder / assignment.answer_file])
            (file,) = copy_of(starter, Path(folder))
            for finding in self_check(assignment, file, None, limits):
                if _stops_all(finding, assignment):
                    raise ValueError(f"even the untouched starter fails here: {finding.text}")

    def mark(submission: Submission) -> list[Mark]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                found = answers_among(copy_of(submission, Path(folder)), assignments)
                cause = "no file defines the functions of the assignment"
            except (ValueError, OSError) as error:
                found, cause = {}, str(error)
            for assignment in found:
                try_starter(assignment)
            marks = [
                _best_version(Mark(submission.student, assignment), files, Path(folder), limits)
                for assignment, files in found.items()
            ]
        on_each()
        return marks or [Mark(submission.student, None, note=f"Not marked: {cause}.")]

    pool = ThreadPoolExecutor(workers)
    try:
        marks = [each for marks in pool.map(mark, submissions) for each in marks]
    finally:
        pool.shutdown(cancel_futures=True)
    handed_in = {each.assignment for each in marks if each.assignment} or set(assignments)
    if len(handed_in) == 1:  # so those who handed in nothing get their zeros
        return [each._replace(assignment=next(iter(handed_in))) for each in marks]
    return marks


def _best_version(blank: Mark, files: list[Path], folder: Path, limits: Limits) -> Mark:
    assert blank.assignment
    versions = {file.read_bytes(): file for file in reversed(files)}.values()
    names = {file: file.relative_to(folder).as_posix() for file in sorted(versions)}
    if len(names) > MOST_VERSIONS:
        return blank._replace(note=f"Not marked: it holds {len(names)} versions of the answer.")
    marks = [
        blank._replace(file=name, findings=list(self_check(blank.assignment, file, None, limits)))
        for file, name in names.items()
    ]
    best = max(marks, key=lambda mark: mark.points)
    notes = [f"The best of {', '.join(names.values())} counts."] * (len(marks) > 1)
    for finding in best.findings:
        if finding.text.startswith(FAULTY_CHECK):
            notes.append(f"The check {finding.task} itself failed.")
        elif finding.text.startswith(("It was still running", "It used more than")):
            notes.append(f"{finding.task} was stopped at a limit.")
        elif _stops_all(finding, blank.assignment):
            notes.append("The file does not run, so no function was tried.")
    return best._replace(note=" ".join(dict.fromkeys(notes)))


def _stops_all(finding: Finding, assignment: Assignment) -> bool:
    """Whether the file failed to load or to compile."""
    return not finding.passed and finding.task in (LOADING, assignment.answer_file)
