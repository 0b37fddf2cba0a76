import pytest

from linklearn.lab.execution.trials import Setup


@pytest.fixture
def path(tmp_path):
    return tmp_path / "runs.jsonl"


@pytest.fixture
def made(monkeypatch):
    """The seeds of the runs that are really made."""
    seeds, call = [], Setup.__call__
    monkeypatch.setattr(Setup, "__call__", lambda self, s: seeds.append(s) or call(self, s))
    return seeds
