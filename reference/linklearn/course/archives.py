"""Unpacks and copies what students hand in, within limits and never outside the target."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple


class Allowance(NamedTuple):
    files: int
    megabytes: int

    def check(self, sizes: list[int], what: str) -> None:
        if len(sizes) > self.files or sum(sizes) > self.megabytes * 2**20:
            raise ValueError(f"{what} has more than {self.files} files or {self.megabytes} MB")


ONE_STUDENT = Allowance(2000, 100)  # a report with many pictures is a tenth of this
WHOLE_CLASS = Allowance(100_000, 4000)


def is_clutter(name: str) -> bool:
    """Whether a name is one that tools leave behind."""
    junk = "__macosx", "__pycache__", "site-packages", "thumbs.db", "desktop.ini"
    return name.startswith(".") or name.lower() in junk


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def files_in(folder: Path) -> Iterator[Path]:
    """The ordinary files below a folder. A link could lead to another student's, and is skipped."""

    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        paths = [Path(parent, name) for name in sorted(names) if not is_clutter(name)]
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def unpack(archive: Path, target: Path, allowance: Allowance) -> None:
    """Unpack a zip into plain files. zipfile reads no more than the sizes that are checked."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = {info: _place_of(info, archive) for info in opened.infolist()}
            members = {i: p for i, p in members.items() if not any(map(is_clutter, p.parts))}
            allowance.check([info.file_size for info in members], archive.name)
            target.mkdir(parents=True, exist_ok=True)
            for info, place in members.items():
                if info.filename.endswith(("/", "\\")):
                    (target / place).mkdir(parents=True, exist_ok=True)
                    continue
                (target / place).parent.mkdir(parents=True, exist_ok=True)
                with opened.open(info) as packed, (target / place).open("xb") as file:
                    shutil.copyfileobj(packed, file)
    except FileExistsError as error:
        raise ValueError(f"{archive.name} holds {Path(error.filename).name} twice") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"{archive.name} cannot be unpacked: {error}") from None


def _place_of(info: zipfile.ZipInfo, archive: Path) -> PurePosixPath:
    place = PurePosixPath(info.filename.replace("\\", "/"))
    has_drive = any(PureWindowsPath(part).drive for part in place.parts)
    if place.is_absolute() or has_drive or ".." in place.parts:
        raise ValueError(f"{archive.name} holds {info.filename!r}, which leads out of its folder")
    # zipfile unpacks a chunk of the other methods whole, however large it turns out to be.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{archive.name} is not compressed in the usual way: use Deflate")
    return place
