"""Reads Python files without running them: what they import, and what a definition needs."""

import ast
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from linklearn.native.sources import PACKAGE

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp

_CHANGES = {"add", "append", "extend", "insert", "setdefault", "update"}
"""The methods that put something into a container, which may be a function."""


@cache
def is_installed(file: str | Path) -> bool:
    """Whether a file belongs to Python, a library or linklearn, and so not to the user."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    homes = [PACKAGE, *map(Path, folders)]
    return any(Path(file).resolve().is_relative_to(home.resolve()) for home in homes)


def parsed(source: str | bytes) -> ast.Module:
    """The syntax tree, which has no comments or layout. It is empty if this is not Python."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def imported_files(code: Iterable[ast.AST], file: Path) -> dict[Path, ast.Module]:
    """The user's files that some code in `file` imports, directly or not, early or late."""
    found: dict[Path, ast.Module] = {}
    pending = [each for node in code for each in _imports(node, file)]
    while pending:
        if (path := pending.pop()) not in found:
            found[path] = parsed(path.read_bytes())
            pending += _imports(found[path], path)
    return found


def _imports(code: ast.AST, file: Path) -> Iterator[Path]:
    file = file.resolve()
    for node in ast.walk(code):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
        roots = file.parents[level - 1 : level] if level else [file.parent, *map(Path, sys.path)]
        for alias in node.names:
            parts = f"{package}.{alias.name}".strip(".").split(".")
            files = next(filter(None, (_along(root, parts) for root in roots)), list[Path]())
            yield from (each.resolve() for each in files if not is_installed(each))


def late_imports(tree: ast.Module) -> Iterator[str]:
    """The top-level modules that a file imports inside its functions."""
    for function in (node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)):
        for node in ast.walk(function):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _along(root: Path, parts: list[str]) -> list[Path]:
    """The files that an import of a dotted name runs, if it starts from `root`."""
    stems = [root.joinpath(*parts[:end]) for end in range(1, len(parts) + 1)]
    files = [file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py"))]
    return [file for file in files if file.is_file()]


def functions_at(tree: ast.Module, line: int) -> list[ast.AST]:
    """Those that start on a line. With none, the file has changed since, and all of it counts."""
    found: list[ast.AST] = [
        node
        for node in ast.walk(tree)
        if isinstance(node, FUNCTIONS)
        and line in [each.lineno for each in (node, *getattr(node, "decorator_list", ()))]
    ]
    return found or [tree]


def needed_by(functions: list[ast.AST], tree: ast.Module) -> list[ast.AST]:
    """The functions, and the statements of their file that set the names they use.

    The rest of a file is left out, so that a script may gain a rival, or ask for more runs.
    """
    needed = list(functions)
    others = {statement: _names_set(statement) for statement in _statements(tree)}
    while True:
        used = {"*"}.union(*map(_names_read, needed))
        if not (more := [statement for statement, names in others.items() if names & used]):
            return needed
        needed += more
        others = {statement: names for statement, names in others.items() if statement not in more}


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    for each in tree.body:
        if isinstance(each, ast.If) and "__name__" in _names_read(each.test):
            yield from each.body + each.orelse
        else:
            yield each


def names_in(code: list[ast.AST]) -> list[str]:
    """The global names that some code reads, and the names of the attributes."""
    nodes = (node for each in code for node in ast.walk(each))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return sorted(attributes.union(*map(_names_read, code)))


def _names_read(node: ast.AST) -> set[str]:
    """The names that it takes from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = set[str]().union(*map(_names_read, ast.iter_child_nodes(node)))
    if isinstance(node, FUNCTIONS):
        return names - set(_locals(node)) | _names_read(node.args) | _globals(node)
    if isinstance(node, _COMPREHENSIONS):
        return names - set(_locals(node)) | _names_read(node.generators[0].iter)
    return names


def _locals(scope: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, (*FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            yield from _locals(node)


def _globals(scope: ast.AST) -> set[str]:
    return {name for node in ast.walk(scope) if isinstance(node, ast.Global) for name in node.names}


def _names_set(node: ast.AST) -> set[str]:
    """What a statement defines, imports, assigns to or into, or calls a method of."""
    if isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
        return set()
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        registries = map(_names_read, node.decorator_list)
        return {node.name}.union(_globals(node), *registries)
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        is_a_change = isinstance(method, ast.Attribute) and method.attr in _CHANGES
        return _names_read(method) if is_a_change else set()
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return _names_read(node)
    return set[str]().union(*map(_names_set, ast.iter_child_nodes(node)))
