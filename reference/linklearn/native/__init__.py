"""Thin wrappers round the C core: the only Python that knows of C.

A wrapper has the name of the function that it stands in for, and its module that of their family.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from linklearn.native.sources import PACKAGE, c_digest
from linklearn.native.twins import warn_once

CSRC = PACKAGE.parents[1] / "csrc"
"""Where the C is, if the package runs from a clone."""


@cache
def load_core() -> str | None:
    """Put every twin in place. If the C core cannot be used, this gives the reason."""
    if not find_spec(f"{__name__}._c"):
        return "reinstall linklearn with a C compiler present"
    from linklearn.native._c import ffi, lib

    if CSRC.is_dir() and (CSRC.parent / "build_ffi.py").is_file():
        built_from = ffi.string(lib.SOURCE_DIGEST).decode() if "SOURCE_DIGEST" in dir(lib) else ""
        if built_from != c_digest(CSRC):
            reason = f"{CSRC} has changed since it was built, so run `pip install -e .` again"
            warn_once(f"{reason}. Until then, everything runs in Python")
            return reason
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return None
