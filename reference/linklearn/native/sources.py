"""Digests of source files. The build uses this too, so it imports nothing of the package."""

import re
import zlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"  # hashlib would add 3 ms to every start


def c_digest(csrc: Path) -> str:
    """Of all the C that goes into the core."""
    return digest("".join(path.read_text("utf-8") for path in sorted(csrc.glob("*/*.[ch]"))))


def path_of(module: str) -> Path:
    return PACKAGE.parent / f"{module.replace('.', '/')}.py"


def python_digest(module: str) -> str:
    """Of a module without its comments, which anyone may add to. It is empty if there is none."""
    path = path_of(module)
    if not path.is_file():
        return ""
    lines = []
    for line in path.read_text("utf-8").splitlines():
        code, is_cut, _ = line.partition("#")
        lines.append(line if is_cut and (code.count('"') % 2 or "'" in code) else code.rstrip())
    return digest("\n".join(filter(None, lines)))


def with_imports(*modules: str) -> set[str]:
    """These modules, and all those of the package that they import, directly or not."""
    found, pending = set[str](), list(modules)
    while pending:
        if (module := pending.pop()) not in found and path_of(module).is_file():
            found.add(module)
            text = path_of(module).read_text("utf-8")
            pending += re.findall(r"^from (linklearn\.[\w.]+) import", text, re.MULTILINE)
    return found
