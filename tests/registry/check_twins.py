"""`python tests/registry/check_twins.py` lets the twins stand in for the source as it now is.

It runs the tests that compare the two backends, and only if they pass does it write the digests.
"""

import json
import subprocess
import sys
from pathlib import Path

from linklearn.backends import uses_c
from linklearn.native import load_core
from linklearn.native.sources import python_digest, with_imports
from linklearn.native.twins import CHECKED, GATE_SOURCE, SCORING_SOURCE, SOURCES

TESTS = Path(__file__).parents[1]
ADVICE = "run `python tests/registry/check_twins.py`"


def digests():
    uses_c("c")
    roots = {*GATE_SOURCE, *SCORING_SOURCE}.union(*SOURCES.values())
    return {module: python_digest(module) for module in sorted(with_imports(*roots))}


if __name__ == "__main__":
    if reason := load_core():
        sys.exit(f"The C core cannot be used: {reason}.")
    current = digests()
    folders = [
        TESTS / name for name in ("algorithms", "core", "evaluation", "problems", "registry")
    ]
    if subprocess.run([sys.executable, "-m", "pytest", "-q", "-n", "auto", *folders]).returncode:
        sys.exit("Nothing was written, so edited steps still run in Python.")
    CHECKED.write_text(json.dumps(current, indent=0) + "\n")
    print(f"Wrote {CHECKED}")
