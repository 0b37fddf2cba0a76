"""The checks of an assignment, and how they are made in this process."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from linklearn.course.assignments import CHECKS_FILE, HIDDEN_FILE, Assignment
from linklearn.course.given import has_changed
from linklearn.course.ranges import beside_ranges, ranges_of
from linklearn.course.work import Mistake, NotWritten, Task, Work

LOADING = "loading"
LOADING_SECONDS = 30  # the first import of matplotlib builds a cache of fonts
EXPERIMENT_SECONDS = 3600  # that of assignment 5 takes many minutes without the C core
LONGEST_TEXT = 3000  # so that all of a student's feedback fits a spreadsheet's cell
COLUMNS = "student", "assignment", "points", "out_of", "file", "note", "feedback"
"""Those of the table of marks, where each task with points has one more."""


class Finding(NamedTuple):
    """How one task stands."""

    task: str
    status: Literal["ok", "wrong", "to write", "waiting"]
    text: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "ok"


def tasks_of(assignment: Assignment, seed: int | None = None) -> list[Task]:
    """The checks in order: that the file loads, each function, and the experiment if seeded."""
    own = [*assignment.public().get("TASKS", ()), *hidden_tasks(assignment)]
    tasks = [Task(LOADING, _check_loading, points=0, seconds=LOADING_SECONDS)]
    _refuse_faulty(own, assignment)
    tasks += [task._replace(needs=(LOADING, *task.needs)) for task in own]
    if seed is not None and assignment.is_built_in:
        experiment, needs = partial(_check_experiment, seed), tuple(t.name for t in tasks)
        tasks.append(Task("experiment", experiment, 0, needs, EXPERIMENT_SECONDS))
    return tasks


def hidden_tasks(assignment: Assignment) -> list[Task]:
    hidden = assignment.hidden()
    if hidden and "TASKS" not in hidden:
        raise ValueError(f"{HIDDEN_FILE} defines no TASKS. If there are none, write TASKS = []")
    return list(hidden.get("TASKS", ()))


def check_here(tasks: list[Task], work: Work) -> Iterator[Finding]:
    """One finding for each task that `work` has no verdict on yet."""
    for task in tasks:
        if task.name not in work.verdicts:
            finding = _finding(task, work)
            work.verdicts[task.name] = finding.passed
            yield finding._replace(text=finding.text[:LONGEST_TEXT])
        if task.stand_in and not work.verdicts[task.name]:
            work.stand_ins[task.name] = task.stand_in


def _finding(task: Task, work: Work) -> Finding:
    if missing := [name for name in task.needs if not work.verdicts.get(name)]:
        return Finding(task.name, "waiting", f"for {missing[0]}")
    work.begin_task()
    try:
        text = task.check(work)
    except NotWritten as gap:
        return Finding(task.name, "to write", str(gap) * (str(gap).split()[0] != task.name))
    except Mistake as mistake:
        return Finding(task.name, "wrong", str(mistake))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        text = f"That is not the form of result that the docstring describes ({error})."
        return Finding(task.name, "wrong", str(work.mistake(text)))
    if not isinstance(text, str | None):
        # `return found == right` would otherwise pass every student.
        raise TypeError(f"the check {task.name} returned {text!r}: it must call work.expect")
    return Finding(task.name, "ok", text or "")


def _refuse_faulty(tasks: list[Task], assignment: Assignment) -> None:
    where = f"the checks in {assignment.folder}"
    if not tasks or not all(isinstance(task, Task) for task in tasks):
        raise ValueError(f"{where}: {CHECKS_FILE} must define TASKS, a list of Task")
    names = [*COLUMNS, LOADING, *(task.name for task in tasks)]
    if taken := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{where}: the name {taken[0]!r} is taken, and each task needs its own")
    for i, task in enumerate(tasks):
        if not (isinstance(task.points, int | float) and task.points >= 0 and task.seconds > 0):
            raise ValueError(f"{where}: {task.name} needs points from 0, and seconds above 0")
        if not set(task.needs) <= {earlier.name for earlier in tasks[:i]}:
            raise ValueError(f"{where}: {task.name} can only need tasks that come before it")


def _check_loading(work: Work) -> None:
    work.load()


def _check_experiment(seed: int, work: Work) -> str:
    assignment = work.assignment
    copy = work.path if assignment.is_python else work.path.with_name(assignment.python_file)
    work.expect(
        not has_changed(assignment, copy, "experiment"),
        "Your `experiment` is not the given one, so what it prints is not a measurement of your "
        "functions. Copy it from a fresh starter, and give any variant another name.",
    )
    experiment = work["experiment"]
    with work.running():
        measured = experiment(seed)
    table = beside_ranges(assignment.name, measured)
    if not all(span.holds(measured[name]) for name, span in ranges_of(assignment.name).items()):
        raise Mistake(
            f"{table}\nA right answer is rarely outside. If another --seed is too, compare your "
            "functions with their docstrings."
        )
    return table
