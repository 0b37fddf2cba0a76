"""An assignment as a notebook, from the hand-out to its marks."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from cli.commands import invoke
from course.students import SOLUTIONS, findings, functions_in
from linklearn.course.assignments import ASSIGNMENTS, find_assignment
from linklearn.course.notebooks import notebook_of, python_in


def with_cells(*texts):
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in texts]
    return json.dumps({"cells": cells}).encode()


@pytest.mark.parametrize("assignment", ASSIGNMENTS[:5], ids=lambda each: each.name)
def test_a_solved_notebook_passes(assignment, tmp_path):
    invoke("course start --notebook", assignment.name, tmp_path)
    (path,) = tmp_path.iterdir()
    notebook = json.loads(path.read_bytes())
    worked = functions_in((SOLUTIONS / assignment.answer_file).read_text("utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = worked.pop(cell["source"].partition("(")[0][4:], cell["source"])
    assert not worked, "each function has a cell of its own"
    path.write_text(json.dumps(notebook))
    assert all(each.passed for each in findings(assignment.name, path).values())


def test_only_what_the_functions_need_is_run():
    notebook = with_cells(
        "%pip install linklearn\nimport absent\nimport math\nTABLE = {}",
        "for k in range(3):\n    TABLE[k] = math.sqrt(k)",
        "%%time\ndef helper(x):\n    return (TABLE[x]\n        % 2)",
        "def sample(vector, rng):\n    x = 1\n    return helper(x)",
        "x = absent.experiment()\nmath.sqrt(-1)",
        "this cell is no Python",
    )
    names = {}
    exec(python_in(notebook, find_assignment("drift")), names)
    assert names["sample"]([], None) == 1


@pytest.mark.parametrize(
    ("content", "cause"), [(with_cells("def sample(a, b)\n  1"), "SyntaxError"), (b"[]", "not a")]
)
def test_a_broken_notebook_is_explained(content, cause, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert cause in findings("drift", tmp_path / "a.ipynb")["loading"].text


@pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda each: each.name)
def test_the_sites_notebook_has_the_pages_text_and_the_starters_cells(assignment, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "docs" / "tools")
    whole, bare = import_module("assignment").notebook(assignment.name), notebook_of(assignment)
    sources = [[cell["source"] for cell in json.loads(text)["cells"]] for text in (whole, bare)]
    assert set(sources[1][1:]) < set(sources[0])
    assert all(words in whole for words in ("## Report", "## Hand in", "estimate", "| median |"))
    assert not any(words in whole for words in ("exec=", ".md)", ".md#", "base64"))
