"""Runs an assignment's checks in another process, which a crash or an endless loop may end."""

import faulthandler
import json
import os
import re
import sys
import tempfile
import textwrap
import traceback
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import msgspec

from linklearn.course.assignments import MEGABYTES, Assignment, find_assignment
from linklearn.course.limits import LimitedProcess, TooLarge, TooSlow
from linklearn.course.tasks import Finding, check_here, tasks_of
from linklearn.course.work import Task, Work

GRACE_SECONDS = 5  # the child's own timer comes first, since it can name the line
FAULTY_CHECK = "The check itself failed:"


class Limits(NamedTuple):
    """What a student's code may use: memory, and a multiple of each task's seconds."""

    megabytes: int = MEGABYTES
    patience: float = 1.0


DEFAULT_LIMITS = Limits()


class _Order(NamedTuple):
    """All that the child is told."""

    assignment: str
    file: str
    scratch: str
    seed: int | None
    patience: float
    verdicts: dict[str, bool]


def self_check(
    assignment: Assignment, file: Path, seed: int | None = None, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Finding]:
    """One finding for each task. If one ends the process, a new process takes on the rest."""
    tasks, file, verdicts = tasks_of(assignment, seed), file.resolve(), dict[str, bool]()
    while len(verdicts) < len(tasks):
        # Each process loads and compiles anew, which must not count against a function's time.
        again = [t.name for t in takewhile(lambda t: not t.points, tasks) if verdicts.get(t.name)]
        known = {name: passed for name, passed in verdicts.items() if name not in again}
        pending = [task for task in tasks if task.name not in known]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            order = _Order(assignment.address, str(file), scratch, seed, limits.patience, known)
            for finding in _findings_of_one_process(order, pending, limits):
                is_news = verdicts.get(finding.task) != finding.passed
                verdicts[finding.task] = finding.passed
                if is_news:
                    yield finding


def as_text(finding: Finding, after_name: str = "") -> str:
    """A finding as a student reads it, with nothing that a terminal would obey."""
    task, status, text = finding
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    below = status == "wrong" or "\n" in text
    detail = "\n" + textwrap.indent(text, " " * 14) if below else text and f" ({text})"
    return f"  {status:<9} {task}{after_name}{detail}"


def _findings_of_one_process(
    order: _Order, pending: list[Task], limits: Limits
) -> Iterator[Finding]:
    command = [sys.executable, "-P", "-B", "-X", "utf8", "-m", __name__, json.dumps(order)]
    environment = os.environ | {
        "PYTHONHASHSEED": "0",  # the same work always gets the same marks
        "MPLBACKEND": "agg",  # a plot must not wait for its window to be closed
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), order.scratch),  # a killed child leaves files
    }
    folder, cause = Path(order.file).parent, ""
    with LimitedProcess(command, folder, environment, limits.megabytes) as child:
        for task in pending:
            seconds = task.seconds * limits.patience
            try:
                finding = msgspec.json.decode(
                    child.next_line(seconds + GRACE_SECONDS), type=Finding
                )
            except TooLarge:
                cause = f"It used more than {limits.megabytes} MB of memory. Does every loop end?"
                break
            except TooSlow:
                cause = f"It was still running after {seconds:g} seconds. Does every loop end?"
                break
            except (msgspec.DecodeError, UnicodeError):
                break
            yield finding._replace(task=task.name)
        else:
            return
    yield Finding(task.name, "wrong", cause or _why_it_ended(Path(order.file), seconds, child.log))


def _why_it_ended(file: Path, seconds: float, log: str) -> str:
    line = re.search(rf'[/\\]{re.escape(file.name)}", line (\d+) in (\S+)', log)
    where = f" at line {line[1]} of {file.name}, in {line[2]}" if line else ""
    if "Timeout (" in log:
        return f"It was still running after {seconds:g} seconds{where}. Does every loop end?"
    if crash := re.search(r"(?:Fatal Python error|Windows fatal exception): (.*)", log):
        return f"It crashed ({crash[1].strip()}){where}. Is every index inside its array?"
    if FAULTY_CHECK in log:
        return log[log.rindex(FAULTY_CHECK) :].strip()
    return "\n".join(["It ended the process.", *(line[:200] for line in log.splitlines()[-5:])])


def _report_to_parent(order: _Order) -> None:
    parent = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # what the student's C prints must not reach the parent
    faulthandler.enable()
    assignment = find_assignment(order.assignment)
    tasks = tasks_of(assignment, order.seed)
    sys.path += [order.scratch, os.getcwd()]  # their file may import its neighbours
    work = Work(assignment, Path(order.file), Path(order.scratch))
    work.verdicts |= order.verdicts
    findings = check_here(tasks, work)
    for task in [task for task in tasks if task.name not in order.verdicts]:
        faulthandler.dump_traceback_later(task.seconds * order.patience, exit=True)
        try:
            finding = next(findings)
        except Exception:
            sys.exit(f"{FAULTY_CHECK}\n{traceback.format_exc(limit=-1)}")
        text = finding.text.encode(errors="replace").decode()
        parent.write(msgspec.json.encode(finding._replace(text=text)) + b"\n")


if __name__ == "__main__":
    _report_to_parent(_Order(*json.loads(sys.argv[1])))
