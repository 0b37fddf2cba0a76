"""A single run does not wait for the libraries of the lab and the verifier."""

import subprocess
import sys

import pytest

HEAVY = {"filelock", "joblib", "msgspec", "scipy"}


@pytest.mark.parametrize("algorithm", ["auto", "ltga:population_size=8"])
def test_run_loads_no_heavy_library(algorithm):
    code = f"""
import sys, linklearn.cli
try:
    linklearn.cli.main(["run", "onemax:n=8", "--algorithm", "{algorithm}"])
except SystemExit as end:
    print(end.code, {HEAVY} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.endswith("0 set()\n"), done
