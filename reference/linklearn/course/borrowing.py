"""Notices a student's function that has linklearn do its work."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
CALLER = os.path.join(PACKAGE, "course", "work.py")
ANSWERS = tuple(
    os.path.join(PACKAGE, *part.split("/"))
    for part in (
        *("algorithms", "problems", "native", "lab", "models.py", "api.py", "core/kernel.py"),
        *("course/checks", "course/questions"),
    )
)
"""Where linklearn does what the assignments ask for. The run and the generator are not here."""


@contextmanager
def borrowed_functions(lent: Collection[CodeType]) -> Iterator[list[str]]:
    """A list of the functions of `ANSWERS`, but for those `lent`, that other code calls."""
    borrowed: list[str] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event != "call" or not code.co_filename.startswith(ANSWERS) or code in lent:
            return
        caller = frame.f_back.f_code.co_filename if frame.f_back else ""
        is_theirs = caller == CALLER or not caller.startswith((PACKAGE, "<"))
        is_kernel = code.co_filename.endswith("kernel.py")
        # A nested function is one that a check passed in, and `<module>` is only an import.
        if is_theirs and (is_kernel or "<" not in code.co_qualname):
            borrowed.append("kernels" if is_kernel else f"`{code.co_qualname}`")

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield borrowed
    finally:
        sys.setprofile(before)
