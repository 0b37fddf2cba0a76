"""A child process with limits on time and memory, alike on Windows, macOS and Linux."""

import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

import psutil

POLL_SECONDS = 0.05  # in which a process fills at most a few hundred MB
SEARCH_SECONDS = 0.5  # between searches for descendants, which go through all of the processes
LONGEST_LINE = 100_000
LOG_BYTES = 20_000  # the end of the log says how a process ended, and the rest may be endless


class TooSlow(Exception):
    """The process did not answer in time."""


class TooLarge(Exception):
    """The process and its children held too much memory."""


class LimitedProcess:
    """A command that answers in lines. Leaving its `with` block ends it, and all it started."""

    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], megabytes: int
    ) -> None:
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
        self._root = psutil.Process(self._child.pid)
        self._family, self._next_search = {self._root}, 0.0
        self._bytes = megabytes * 2**20
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._log = b""
        self._readers = [
            _reader(self._child.stdout, self._lines.put),
            _reader(self._child.stderr, self._add_to_log),
        ]

    def __enter__(self) -> "LimitedProcess":
        return self

    def __exit__(self, *_: Any) -> None:
        self._find_descendants()
        for process in self._family:
            with suppress(psutil.Error):
                process.kill()
        self._child.wait()
        for reader in self._readers:
            reader.join(1)  # a grandchild that got away may hold the pipe open

    @property
    def log(self) -> str:
        """The end of what it wrote to standard error."""
        return self._log.decode(errors="replace")

    def next_line(self, seconds: float) -> bytes:
        """Its next line of output, which is empty if it has ended."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline or not self._lines.empty():
            with suppress(Empty):
                return self._lines.get(timeout=POLL_SECONDS)
            if time.monotonic() > self._next_search:
                self._find_descendants()
            if sum(map(_resident_bytes, self._family)) > self._bytes:
                raise TooLarge
        raise TooSlow

    def _find_descendants(self) -> None:
        """They are remembered, as an orphan has no trace of its parent."""
        with suppress(psutil.Error):
            self._family.update(self._root.children(recursive=True))
        self._next_search = time.monotonic() + SEARCH_SECONDS

    def _add_to_log(self, line: bytes) -> None:
        self._log = (self._log + line)[-LOG_BYTES:]


def _reader(pipe: IO[bytes] | None, take: Callable[[bytes], None]) -> Thread:
    def read() -> None:
        assert pipe
        with pipe:
            while line := pipe.readline(LONGEST_LINE):
                take(line)
        take(b"")

    thread = Thread(target=read, daemon=True)
    thread.start()
    return thread


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0
