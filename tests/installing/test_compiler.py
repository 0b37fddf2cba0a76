"""Finding a compiler, and what it builds."""

import ctypes
import sys

import pytest

from linklearn import compiler
from linklearn.compiler import CompileError, compile_library

needs_compiler = pytest.mark.skipif(
    not (compiler.system_compiler() or compiler.own_zig_compiler()), reason="there is no compiler"
)


def compiled(folder, code):
    source = folder / "a folder" / "mine.c"
    source.parent.mkdir()
    source.write_text(code)
    return compile_library([source], folder / "mine.so")


@needs_compiler
def test_a_library_rounds_as_python_does(tmp_path):
    library = compiled(tmp_path, "double f(double a, double b) { return a * a - b; }\n")
    f = ctypes.CFUNCTYPE(*[ctypes.c_double] * 3)(("f", ctypes.CDLL(str(library))))
    assert f(0.1, 0.1 * 0.1) == 0  # a fused multiply-add would give the product's rounding error


@needs_compiler
def test_an_error_carries_the_compilers_messages(tmp_path):
    with pytest.raises(CompileError, match=r"(?s)mine\.c does not compile.*mine\.c:2.*missing"):
        compiled(tmp_path, "int f(void) {\n return missing; }\n")


@needs_compiler
def test_warnings_are_shown(tmp_path, capsys):
    assert compiled(tmp_path, "int f(void) { int idle; return 0; }\n").is_file()
    assert "idle" in capsys.readouterr().err


@pytest.mark.parametrize(
    "script",
    ["raise SystemExit(1)", "import sys; open(sys.argv[sys.argv.index('-o') + 1], 'w')"],
    ids=["fails", "builds what does not load"],
)
def test_a_broken_compiler_is_passed_over_for_zig(script, monkeypatch):
    monkeypatch.setenv("CC", f'"{sys.executable}" -c "{script}"')
    monkeypatch.setattr(compiler, "find_spec", lambda name: True)
    assert "ziglang" in compiler.find_compiler()


def test_with_no_compiler_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "absent")
    monkeypatch.setattr(compiler, "find_spec", lambda name: None)
    with pytest.raises(CompileError, match=r"no C compiler 'absent'.*pip install ziglang"):
        compiled(tmp_path, "")
