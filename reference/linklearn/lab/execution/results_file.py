"""The results file: a header line, then one JSON line for each finished run."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from filelock import lock_descriptor
from msgspec import Struct, structs

from linklearn.core.checked_json import checked
from linklearn.core.ledger import StopReason
from linklearn.core.plain import as_plain
from linklearn.lab.execution.trials import Trial

FORMAT = "linklearn-results"
VERSION = 1


class _SavedRun(Struct, forbid_unknown_fields=True):
    """A `Trial` in the form that `as_plain` gives it, and its setup's fingerprint."""

    setup: str
    seed: int
    solved: bool | None
    evaluations: int
    fitness: float | str | None
    generations: int
    stop_reason: StopReason
    seconds: float
    extra: dict[str, Any]


class ResultsFile:
    """Opens a file to resume from and append to, or starts it. A refused file is left as it is.

    Attributes:
        saved: The runs that it held, by their setup's fingerprint and their seed.
    """

    def __init__(self, path: str | os.PathLike[str], settings: Mapping[str, Any]) -> None:
        self.path = Path(path).expanduser()
        self.saved: dict[str, dict[int, Trial]] = {}
        self._settings = as_plain(settings)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("a+b")
        try:
            # The lock is on the file itself, and ends when that is closed or the process dies.
            if not lock_descriptor(self._file.fileno(), blocking=False):
                raise ValueError(f"{self.path} is in use by another experiment")
            self._resume()
        except BaseException:
            self.close()
            raise

    def append(self, setup: str, trials: Iterable[Trial]) -> None:
        """Save finished runs."""
        self._write(b"".join(_line({"setup": setup, **as_plain(trial)}) for trial in trials))

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()

    def _resume(self) -> None:
        header = _line({"format": FORMAT, "version": VERSION, "settings": self._settings})
        self._file.seek(0)
        data = self._file.read()
        if header.startswith(data):  # new, or killed while the header was written
            self._write(header[len(data) :])
            return
        lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if line.strip()]
        self._check_header(_parse(lines[0][1]) if lines else None)
        unfinished = not data.endswith((b"\n", b"\r"))
        last = data.splitlines()[-1]
        if unfinished and last.lstrip().startswith(b"{") and _parse(last) is None:
            lines.pop()
            keep, ending = len(data) - len(last), b""
        else:
            keep, ending = len(data), b"\n" * unfinished
        for number, line in lines[1:]:
            self._read_run(number, _parse(line))
        self._file.truncate(keep)
        self._write(ending)

    def _check_header(self, header: Any) -> None:
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise ValueError(f"{self.path} is not a linklearn results file")
        if header.get("version") != VERSION:
            raise ValueError(
                f"{self.path} has format version {header.get('version')!r}, "
                f"and this linklearn reads version {VERSION}"
            )
        theirs = header["settings"] if isinstance(header.get("settings"), dict) else {}
        for name in theirs | self._settings:
            there, here = theirs.get(name), self._settings.get(name)
            if there != here:
                raise ValueError(
                    f"{self.path} is from other settings: {name} is {json.dumps(there)} there "
                    f"and {json.dumps(here)} here. Write somewhere else, or delete it"
                )

    def _read_run(self, number: int, record: Any) -> None:
        try:
            setup, trial = _saved_run(record)
        except ValueError as error:
            raise ValueError(
                f"{self.path}, line {number}: this is not a saved run: {error}. "
                "Delete the line, and the run will be made again"
            ) from None
        self.saved.setdefault(setup, {}).setdefault(trial.seed, trial)


def _saved_run(record: Any) -> tuple[str, Trial]:
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    as_numbers = {k: int(v) for k, v in record.items() if isinstance(v, bool) and k != "solved"}
    run = structs.asdict(checked(record | as_numbers, _SavedRun))
    try:
        run["fitness"] = float("nan" if run["fitness"] is None else run["fitness"])
    except ValueError:
        raise ValueError(f'"fitness" must be a number, got {run["fitness"]!r}') from None
    return run.pop("setup"), Trial(**run)


def _line(record: Mapping[str, Any]) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
