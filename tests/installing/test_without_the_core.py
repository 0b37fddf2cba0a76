"""An install whose C core is missing or broken runs in Python, and says so."""

import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from linklearn.native.sources import PACKAGE

SCRIPT = """
import itertools, time, linklearn as ll
time.monotonic = itertools.count(step={step}).__next__
for _ in range({runs}):
    seen = []
    watch = lambda *call: seen.append(call)
    result = ll.maximize(sum, 20, backend="{backend}", max_evaluations=10, observer=watch)
    assert (result.backend, len(seen)) == ("python", 10)
"""


@pytest.fixture
def package(tmp_path):
    without = shutil.ignore_patterns("*.so", "*.pyd")
    return shutil.copytree(PACKAGE, tmp_path / "linklearn", ignore=without)


def said(package, step, runs, backend="auto"):
    """The lines on standard error, when `step` seconds pass at each look at the clock."""
    command = [sys.executable, "-c", SCRIPT.format(step=step, runs=runs, backend=backend)]
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stderr.splitlines()


@pytest.mark.parametrize(("step", "runs"), [(1, 1), (0.01, 50)], ids=["one long", "many short"])
def test_slow_runs_say_so_once(package, step, runs):
    (line,) = said(package, step, runs)
    assert "there is no C core" in line


def test_nothing_is_said_of_a_quick_run_or_of_python_by_choice(package):
    assert said(package, step=0.01, runs=1) == []
    assert said(package, step=1, runs=1, backend="python") == []


def test_a_core_that_does_not_load_is_named(package):
    (package / "native" / f"_c{EXTENSION_SUFFIXES[0]}").write_text("not a library")
    (line,) = said(package, step=1, runs=1)
    assert "the C core does not load" in line
