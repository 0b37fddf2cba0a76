"""Writing files so that a failure loses nothing."""

import errno
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace a file with the whole of `content`, or leave it as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a pipe or a device must stay what it is
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def write_files(contents: Mapping[Path, Callable[[], str | bytes]]) -> None:
    """Make and write each file. One that fails does not stop the others."""
    failures: dict[Path, Exception] = {}
    for path, make in contents.items():
        try:
            write_file(path, make())
        except Exception as error:
            failures[path] = error
    if failures:
        causes = (
            f"{path} was not written: {getattr(error, 'strerror', None) or error}"
            for path, error in failures.items()
        )
        raise OSError("; ".join(causes)) from next(iter(failures.values()))


def _replace(file: Path, data: bytes) -> None:
    if file.exists() and not os.access(file, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = file.with_name(f".linklearn-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())  # some file systems report a full disk only here
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
