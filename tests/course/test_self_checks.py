"""Each self-check fails on its starter, passes right answers, and names typical mistakes."""

import ast
import re
import shutil
from pathlib import Path

import pytest

from course.attempts import MISTAKES, OTHER_ANSWERS, SMALL_VARIATIONS
from course.students import SOLUTIONS, edit, findings, needs_compiler, solved, write_functions
from linklearn.course import kit
from linklearn.course.assignments import ASSIGNMENTS, STARTERS, find_assignment
from linklearn.course.ranges import ranges_of
from linklearn.course.self_check import self_check
from support import needs_c

NAMES = [each.name for each in ASSIGNMENTS]
DOCS = Path(__file__).parents[2] / "docs"


def case(name, *more):
    """Compiling takes most of the time, so C is left to the slow tests."""
    marks = [pytest.mark.slow, needs_compiler] if name == "port" else []
    return pytest.param(name, *more, marks=marks, id="-".join([name, *more[:1]])[:40])


CASES = list(map(case, NAMES))


def failures(name, path, only=None):
    return [each for each in findings(name, path, only).values() if not each.passed]


@pytest.mark.parametrize("name", CASES)
def test_a_starter_has_everything_to_write_and_nothing_wrong(name, tmp_path):
    assignment = find_assignment(name)
    found = failures(name, Path(shutil.copy(STARTERS / assignment.answer_file, tmp_path)))
    assert [each[:2] for each in found] == [(each, "to write") for each in assignment.functions]


@pytest.mark.parametrize("name", CASES)
def test_a_worked_solution_passes_without_the_given_code(name):
    assert failures(name, SOLUTIONS / find_assignment(name).answer_file) == []


@pytest.mark.slow
@needs_c
@pytest.mark.parametrize("name", CASES)
def test_a_worked_solution_passes_with_its_experiment(name, tmp_path):
    found = list(self_check(find_assignment(name), solved(name, tmp_path), seed=1))
    assert [each for each in found if each.status != "ok"] == []
    assert found[-1].task == "experiment"
    assert "within" in found[-1].text


@pytest.mark.parametrize(("name", "task", "old", "new", "words"), [case(*m) for m in MISTAKES])
def test_a_typical_mistake_is_named(name, task, old, new, words, tmp_path):
    edit(path := solved(name, tmp_path), old, new)
    finding = findings(name, path, [task])[task]
    assert finding.status == "wrong"
    assert words in finding.text


@pytest.mark.parametrize("name", OTHER_ANSWERS)
def test_other_right_answers_pass(name, tmp_path):
    write_functions(path := solved(name, tmp_path), OTHER_ANSWERS[name])
    assert failures(name, path) == []


@pytest.mark.parametrize(("name", "task", "old", "new"), [case(*v) for v in SMALL_VARIATIONS])
def test_a_right_variation_passes(name, task, old, new, tmp_path):
    edit(path := solved(name, tmp_path), old, new)
    assert findings(name, path, [task])[task].status == "ok"


@pytest.mark.parametrize(
    ("name", "task", "old", "new"),
    [
        case("ga", "survivors", "-member.fitness", "member.fitness"),
        case("drift", "with_margins", "1 - margin) for", "2 - margin) for"),
        case("tree", "entropy", "return -sum", "return 1 + sum"),
        case("grammar", "count_pairs", "combinations(rule, 2)", "combinations(rule, 3)"),
        case("port", "word", "z >> 31", "z >> 32"),
    ],
)
def test_a_mistake_costs_only_its_own_function(name, task, old, new, tmp_path):
    edit(path := solved(name, tmp_path), old, new)
    assert [each.task for each in failures(name, path)] == [task]


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("loading", "def sample(vector, rng):", "def sample(vector, rng)", "SyntaxError"),
        ("sample", "def sample(", "def draw(", "no longer defines sample"),
        ("with_margins", "[min(max(p, margin), 1 - margin) for p in vector]", "3", "not the form"),
        ("with_margins", "1 - margin) for", "1 - margn) for", "of drift.py: return [min("),
        (
            "with_margins",
            "return [min(max(p, margin),",
            "print('hi'); return [min(p,",
            "printed hi",
        ),
    ],
)
def test_a_slip_of_the_pen_is_explained(task, old, new, words, tmp_path):
    edit(path := solved("drift", tmp_path), old, new)
    finding = findings("drift", path, [task])[task]
    assert (finding.status, words in finding.text) == ("wrong", True), finding.text


def test_an_experiment_outside_its_range_fails(tmp_path):
    edit(path := solved("grammar", tmp_path), "for x in strings]", "for x in strings[:9]]")
    (finding,) = failures("grammar", path, ["experiment"])
    assert "OUTSIDE" in finding.text


def test_a_hard_coded_experiment_fails(tmp_path):
    numbers = {name: span.median for name, span in ranges_of("grammar").items()}
    write_functions(path := solved("grammar", tmp_path), f"def experiment(seed): return {numbers}")
    (finding,) = failures("grammar", path, ["experiment"])
    assert "not the given one" in finding.text


def test_the_teachers_given_code_is_used(tmp_path):
    write_functions(path := solved("grammar", tmp_path), "def pick(pairs, rng): return None")
    assert failures("grammar", path) == []


def test_starters_import_only_documented_names():
    page = (DOCS / "course" / "reference.md").read_text("utf-8")
    assert set(kit.__all__) <= set(re.findall(r"`(\w+)", page))
    for path in STARTERS.glob("*.py"):
        imports = [s for s in ast.parse(path.read_bytes()).body if isinstance(s, ast.ImportFrom)]
        ours = {s.module for s in imports if s.module.startswith("linklearn.")}
        assert ours <= {"linklearn.course", "linklearn.course.kit"}
