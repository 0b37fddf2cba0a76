"""Compile csrc/ into `linklearn.native._c`: hatchling's build hook, and a script.

`python build_ffi.py` rebuilds the module in place.
"""

import contextlib
import re
import runpy
import shutil
import sysconfig
import tempfile
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from cffi import FFI, VerificationError
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent
# Fused multiply-add would round differently from Python.
FLAGS = ["-std=gnu11", "-O3", "-ffp-contract=off", "-fvisibility=hidden"]


def headers() -> dict[str, str]:
    """The text of each header, after the headers that it includes."""
    texts = {
        path.relative_to(ROOT / "csrc").as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(ROOT.glob("csrc/*/*.h"))
    }
    includes = {name: re.findall(r'#include "(.+)"', text) for name, text in texts.items()}
    return {name: texts[name] for name in TopologicalSorter(includes).static_order()}


def compile_in_place() -> Path:
    """Build the module beside the wrappers. Python sees what headers mark for cffi."""
    ffi = FFI()
    for text in headers().values():
        ffi.cdef("".join(re.findall(r"// cffi begin\n(.*?)// cffi end", text, re.DOTALL)))
    ffi.cdef(
        'extern "Python+C" { double python_fitness(void *); bool python_poll(void *);'
        " bool python_observe(void *, double); }"
    )
    # The package compares this with csrc/, so that a stale build is never used.
    sources = runpy.run_path(str(ROOT / "reference/linklearn/native/sources.py"))
    ffi.cdef("static const char *const SOURCE_DIGEST;")
    ffi.set_source(
        "linklearn.native._c",
        "".join(f'#include "{name}"\n' for name in headers())
        + f'#define SOURCE_DIGEST "{sources["c_digest"](ROOT / "csrc")}"\n',
        sources=sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("csrc/*/*.c")),
        include_dirs=["csrc"],
        extra_compile_args=FLAGS,
        py_limited_api=True,
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "csrc", "csrc")
        built = Path(ffi.compile())
        module = ROOT / "reference/linklearn/native" / built.name
        module.unlink(missing_ok=True)  # overwriting would crash a process that has it loaded
        return Path(shutil.copy(built, module))


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            module = compile_in_place()
        except VerificationError as error:
            self.app.display_warning(f"Building without the C core: {error}")
            return
        platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
        build_data.update(pure_python=False, tag=f"cp311-abi3-{platform}")
        build_data["artifacts"].append(module.relative_to(ROOT).as_posix())


if __name__ == "__main__":
    print(compile_in_place())
