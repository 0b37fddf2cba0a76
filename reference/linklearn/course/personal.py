"""Each student's own inputs for the report, and the answers that a teacher expects."""

import hmac
import re
import textwrap
import unicodedata
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from linklearn.core.generator import Generator
from linklearn.course.assignments import HIDDEN_FILE, Assignment

INPUTS_FILE = "inputs.txt"
VERSION = 1
"""Raise it if an id would get other inputs than before."""

SHORTEST_SECRET = 16  # a student who has one code could guess a short secret from it
CODE_DIGITS, CHECK_DIGITS = 12, 4


class Student(NamedTuple):
    """An id, and the code that the teacher's secret gives it, if there is one."""

    id: str
    code: str = ""


def student_with_code(name: str, code: str | None) -> Student:
    """A student as they typed themselves. A slip in the id or the code is refused."""
    student = Student(_plain_id(name), (code or "").strip().lower())
    if code is not None and student != _with_check_digits(
        student.id, student.code[1:-CHECK_DIGITS]
    ):
        raise ValueError(f"{code!r} is not a code for the student {student.id}: check both")
    return student


def student_with_secret(name: str, secret: bytes | None) -> Student:
    """A student as the teacher knows them."""
    if secret is None:
        return Student(name)
    return _with_check_digits(
        name, hmac.new(secret, name.encode(), sha256).hexdigest()[:CODE_DIGITS]
    )


def read_secret(path: Path) -> bytes:
    secret = path.read_text("utf-8-sig", errors="surrogateescape").strip()
    if len(secret) < SHORTEST_SECRET:
        raise ValueError(f"the secret in {path} must have at least {SHORTEST_SECRET} characters")
    return secret.encode(errors="surrogateescape")


def read_ids(path: Path) -> list[str]:
    """The ids in a file that has one on each line."""
    try:
        lines = path.read_text("utf-8-sig").splitlines()
        ids = [_plain_id(line) for line in lines if line.strip()]
    except ValueError as error:
        raise ValueError(f"{path} must be UTF-8 text with one id on each line: {error}") from None
    if twice := [name for name, count in Counter(ids).items() if count > 1]:
        raise ValueError(f"{path} has {twice[0]} more than once")
    if not ids:
        raise ValueError(f"{path} has no ids")
    return ids


def inputs_of(assignment: Assignment, student: Student) -> dict[str, Any]:
    if not {"inputs", "QUESTIONS"} <= assignment.public().keys():
        raise ValueError(f"{assignment.name} has no personal inputs: see `inputs` and `QUESTIONS`")
    digest = sha256(f"{VERSION} {assignment.name} {student.id} {student.code}".encode()).digest()
    return dict(assignment.public()["inputs"](Generator(int.from_bytes(digest[:8], "big"))))


def inputs_sheet(assignment: Assignment, student: Student) -> str:
    """What the student reads."""
    lines = [
        f"{assignment.title}: personal inputs, version {VERSION}",
        f"Student {student.id}, code {student.code or 'none'}",
        "",
        *(f"{name} = {value!r}" for name, value in inputs_of(assignment, student).items()),
        "",
        "Answer these in your report, with your working, and hand in this file with it.",
    ]
    for number, question in enumerate(assignment.public()["QUESTIONS"], 1):
        lines += ["", textwrap.fill(f"P{number}. {question}", 88, subsequent_indent="    ")]
    return "\n".join(lines) + "\n"


def answers_row(assignment: Assignment, student: Student) -> dict[str, object]:
    """What the teacher reads."""
    inputs = inputs_of(assignment, student)
    work_out = (assignment.public() | assignment.hidden()).get("answers")
    if work_out is None:
        raise ValueError(f"{assignment.folder / HIDDEN_FILE} must define `answers`")
    answers = work_out(**inputs)
    if len(answers) != len(assignment.public()["QUESTIONS"]):
        raise ValueError("`answers` must give one answer for each of the `QUESTIONS`")
    return {
        "student": student.id,
        "code": student.code or "none",
        "version": VERSION,
        "inputs": ", ".join(f"{name} = {value!r}" for name, value in inputs.items()),
        **{f"P{number}": answer for number, answer in enumerate(answers, 1)},
    }


def _plain_id(name: str) -> str:
    """An id in one spelling, so that student and teacher get the same inputs."""
    plain = unicodedata.normalize("NFKC", name).strip().lower()
    if not re.fullmatch(r"\w[\w.@+-]*", plain):
        raise ValueError(f"an id is one word of letters, digits and . _ @ + -, got {name!r}")
    return plain


def _with_check_digits(name: str, digits: str) -> Student:
    check = sha256(f"{name} {digits}".encode()).hexdigest()[:CHECK_DIGITS]
    return Student(name, f"k{digits}{check}")  # the letter keeps a spreadsheet from seeing a number
