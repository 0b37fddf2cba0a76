"""Compiles C with the system's GCC or Clang, or else with the `ziglang` package.

The build uses this too, so it imports nothing of the package.
"""

import os
import platform
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

Command = Sequence[str]

ZIG = [sys.executable, "-m", "ziglang"]

# A fused multiply-add, or a sum in another order, would round differently from Python.
EXACT_FLOATS = ["-fno-fast-math", "-ffp-contract=off"]

_PROBE = "#include <stdlib.h>\nvoid *probe(void) { return malloc(1); }\n"
_LOAD_PROBE = "import ctypes, sys; ctypes.CDLL(sys.argv[1]).probe"


class CompileError(RuntimeError):
    """There is no compiler, or it failed. The text has the compiler's messages."""


def compile_library(sources: Sequence[Path], output: Path) -> Path:
    """Build a shared library for this platform. Any warnings go to standard error."""
    warnings = run_compiler(find_compiler(), sources, output, ["-O2", "-Wall"])
    print(warnings, end="", file=sys.stderr)
    return output


def run_compiler(compiler: Command, sources: Sequence[Path], output: Path, flags: Command) -> str:
    """Build a shared library with this compiler, and give its warnings."""
    files = [*map(str, sources), "-o", str(output)]
    shared = ["-shared"] if sys.platform == "win32" else ["-shared", "-fPIC"]
    command = [*compiler, *shared, *files, *flags, *EXACT_FLOATS]
    try:
        built = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise CompileError(f"the C compiler {compiler[0]!r} does not start: {error}") from None
    messages = built.stdout + built.stderr
    if built.returncode:
        what = sources[0].name if len(sources) == 1 else output.name
        raise CompileError(f"{what} does not compile:\n{messages}")
    return messages


def find_compiler() -> Command:
    """The system's compiler if it works, or else Zig's."""
    if compiler := system_compiler() or own_zig_compiler():
        return compiler
    named = f" {os.environ['CC']!r}" if os.environ.get("CC") else ""
    raise CompileError(
        f"there is no C compiler{named} that works: install GCC or Clang, or run "
        f"`python -m pip install ziglang` with this Python, which is {sys.executable}"
    )


def system_compiler() -> Command | None:
    """The command in the variable CC, or else the first of the usual ones, if it works."""
    if named := os.environ.get("CC"):
        candidates = [tuple(split_command(named))]
    else:
        candidates = [("cc",), ("gcc",), ("clang",)]
    return next(filter(_works, candidates), None)


def own_zig_compiler() -> Command | None:
    """Zig, if it is installed. With the system named, it uses its own C library's headers."""
    if not find_spec("ziglang"):
        return None
    linux = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
    systems = {"win32": "windows-gnu", "darwin": "macos.11.0", "linux": linux}
    return zig_compiler(f"native-{systems.get(sys.platform, 'native')}")


def zig_compiler(target: str) -> Command:
    """Zig's Clang, for every processor of a target such as `aarch64-macos`."""
    return [*ZIG, "cc", "-target", target, "-mcpu=baseline", "-s"]


def split_command(text: str) -> list[str]:
    """The words of a command line. On Windows, a backslash is part of a path."""
    return shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)


@cache
def _works(compiler: Command) -> bool:
    """Whether it makes a library that this Python can load.

    Being on the path is not enough: a Mac has a `cc` that only offers to install one, and a
    compiler on Windows is often for 32 bits.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, library = Path(folder, "probe.c"), Path(folder, "probe.so")
        source.write_text(_PROBE, "utf-8")
        try:
            run_compiler(compiler, [source], library, [])
        except CompileError:
            return False
        load = [sys.executable, "-I", "-S", "-c", _LOAD_PROBE, str(library)]
        return not subprocess.run(load, stdin=subprocess.DEVNULL, capture_output=True).returncode
