"""The progress bar: a thread that watches a run, so that no loop has to report to it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from linklearn.core.search import Search

_QUIET_SECONDS = 0.3  # short runs show nothing
_REFRESH_SECONDS = 0.1
_terminal = threading.Lock()  # nested and concurrent runs share one line


@contextmanager
def progress_bar(search: Search, max_evaluations: int) -> Iterator[None]:
    """Show a search's progress on standard error, if that is a terminal."""
    if not (sys.stderr and sys.stderr.isatty() and _terminal.acquire(blocking=False)):
        yield
        return
    done = threading.Event()
    watcher = threading.Thread(target=_watch, args=(search, max_evaluations, done), daemon=True)
    try:
        watcher.start()
        yield
    finally:
        done.set()
        _terminal.release()
        watcher.join()


def _watch(search: Search, max_evaluations: int, done: threading.Event) -> None:
    if done.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    run = search.run
    with Progress(
        BarColumn(20),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=max_evaluations)
        while not done.is_set():
            best = f"best {run.sign * run.ledger.best_fitness:.8g}"
            text = f"{run.evaluations:,} evaluations, {best}"
            bar.update(task, completed=run.evaluations, description=text, refresh=True)
            done.wait(_REFRESH_SECONDS)
