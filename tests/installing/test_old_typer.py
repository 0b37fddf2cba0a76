"""What some versions of typer get wrong. CI runs this with the lowest one that is allowed."""

import pytest

from cli.commands import invoke


@pytest.mark.parametrize("command", ["run", "repeat", "trace", "course start"])
def test_a_missing_argument_is_named(command):
    refused = invoke(command)
    assert refused.status == 2
    assert refused.err.startswith("linklearn: error: Missing argument")
