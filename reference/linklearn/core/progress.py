"""The progress bar: a thread that asks how far the work is, so that no loop has to report."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Status = Callable[[], tuple[float, str]]
"""Gives how much is done, and a few words about it. It is called from another thread."""

_QUIET_SECONDS = 0.3  # short work shows nothing
_REFRESH_SECONDS = 0.1
_LOG_SECONDS = 30
_display = threading.Lock()  # nested and concurrent work shares one line


@contextmanager
def progress_bar(total: float, status: Status, logged: bool = False) -> Iterator[None]:
    """Show a bar on standard error, if that is a terminal.

    Elsewhere, such as in a batch job's log, work that is `logged` gets a line now and then.
    """
    on_terminal = sys.stderr and sys.stderr.isatty()
    if not (sys.stderr and (on_terminal or logged) and _display.acquire(blocking=False)):
        yield
        return
    done = threading.Event()
    show = _draw if on_terminal else _log
    watcher = threading.Thread(target=show, args=(total, status, done), daemon=True)
    try:
        watcher.start()
        yield
    finally:
        done.set()
        _display.release()
        watcher.join()


def _log(total: float, status: Status, done: threading.Event) -> None:
    while not done.wait(_LOG_SECONDS):
        print(status()[1], file=sys.stderr, flush=True)


def _draw(total: float, status: Status, done: threading.Event) -> None:
    if done.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    with Progress(
        BarColumn(20),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        while not done.is_set():
            completed, words = status()
            bar.update(task, completed=completed, description=words, refresh=True)
            done.wait(_REFRESH_SECONDS)
