"""Each student's own inputs, and the answers that the teacher gets."""

import csv
import runpy
from pathlib import Path

import pytest

from cli.commands import invoke
from course.students import SOLUTIONS
from linklearn.course.assignments import ASSIGNMENTS, find_assignment
from linklearn.course.personal import Student, inputs_of
from linklearn.course.questions import drift, ga, grammar, port, tea, tree


@pytest.fixture(autouse=True)
def office(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ids.txt").write_bytes(b"\xef\xbb\xbfs1234\r\n\r\n S1235 \r\n")
    Path("secret.txt").write_text("a secret of this year\n")
    Path("other.txt").write_text("a secret of next year\n")


def key(words):
    given = invoke(f"course answers {words}")
    assert given.status == 0, given.err
    return list(csv.DictReader(given.out.splitlines()))


def inputs_in(folder):
    return ", ".join(Path(folder, "inputs.txt").read_text("utf-8").split("\n\n")[1].splitlines())


@pytest.mark.parametrize("name", [each.name for each in ASSIGNMENTS])
def test_student_and_teacher_get_the_same_inputs(name):
    first, second = key(f"{name} ids.txt --secret secret.txt")
    invoke(f"course start {name} coded --student S1234 --code {first['code'].upper()}")
    invoke(f"course start {name} plain --student s1234")
    assert inputs_in("coded") == first["inputs"]
    assert inputs_in("plain") == key(f"{name} ids.txt --no-secret")[0]["inputs"]
    next_year = key(f"{name} ids.txt --secret other.txt")[0]
    assert len({first["inputs"], second["inputs"], next_year["inputs"], inputs_in("plain")}) == 4
    assert first["P1"]
    assert first["P2"]


def test_an_id_keeps_its_inputs():
    assert inputs_of(find_assignment("ga"), Student("s1234")) == {
        "n": 33,
        "block": [21, 25, 26],
        "needed": 1476,
    }


def test_a_code_fits_only_its_own_student():
    code = key("ga ids.txt --secret secret.txt")[0]["code"]
    for words in f"s1235 --code {code}", f"s1234 --code {code[:5]}{code[6:]}":
        refused = invoke(f"course start ga --student {words}")
        assert (refused.status, "is not a code" in refused.err) == (2, True)
    assert not Path("ga").exists()


@pytest.mark.parametrize(
    ("ids", "options", "cause"),
    [
        ("s1", "", "either --secret"),
        ("s1", "--secret ids.txt", "at least 16"),
        ("s1\nS1", "--no-secret", "more than once"),
        ("s1,group 2", "--no-secret", "one id on each line"),
        ("", "--no-secret", "no ids"),
    ],
)
def test_a_wrong_request_is_refused(ids, options, cause):
    Path("ids.txt").write_text(ids)
    refused = invoke(f"course answers ga ids.txt {options}")
    assert (refused.status, cause in refused.err) == (2, True)


def test_the_answers_of_ga_are_those_of_the_worked_solution():
    bisect, tried = runpy.run_path(SOLUTIONS / "ga.py")["smallest_population"], []
    for needed in range(161, 2561, 7):
        tried.clear()
        bisect(lambda size, needed=needed: tried.append(size) or size >= needed)
        assert ga.answers(3, [0], needed)[1] == tried
    assert ga.answers(18, [0, 6, 12], 200)[0].startswith("45 of 153")  # 3 C(6, 2) of C(18, 2)


def test_other_answers_on_inputs_that_are_easy_to_work_out():
    assert tree.answers(["0000", "0011", "1101", "1110"]) == ["1.0000", "[(0, 1)] at 0.0000"]
    assert tea.answers("0" * 32, {"00": 20, "01": 0, "10": 0, "11": 10}) == [192, "3.0000"]
    assert drift.answers(0.5, 2, 1) == ["0.5", "0.125"]
    assert grammar.answers(["110", "111", "001"]) == ["[[(0, 1), (1, 1)]], each in 2 strings", 9]
    assert port.answers(1, 3)[1] == "1 again, 85 each"
