"""The shell examples of the verify page run when the site is built with no environment active."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / "docs" / "tools"

BUILD = f"""
import subprocess, sys, markdown
sys.path.insert(0, {str(TOOLS)!r})
markdown.Markdown(extensions=["layout"])
sys.exit(subprocess.call("linklearn --help", shell=True))
"""


def test_the_build_finds_the_command():
    pytest.importorskip("markdown")
    pytest.importorskip("latex2mathml")
    bare = os.environ | {"PATH": os.defpath}
    done = subprocess.run([sys.executable, "-c", BUILD], env=bare, capture_output=True, text=True)
    assert done.returncode == 0 and "verify-counts" in done.stdout, done.stderr
