"""`linklearn course`, as a student uses it."""

import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from cli.commands import invoke
from course.students import needs_compiler, solved, write_functions
from linklearn.course.assignments import ASSIGNMENTS


def test_it_lists_the_assignments():
    listed = invoke("course")
    assert listed.status == 0
    assert all(each.title in listed.out for each in ASSIGNMENTS)


def test_start_takes_a_name_or_a_number(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert invoke("course start 3").status == 0
    assert invoke("course start PORT", "week 6/mine").status == 0
    copied = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert copied == {"tree/tree.py", *(f"week 6/mine/port.{end}" for end in ("c", "h", "py"))}


def test_start_quotes_a_folder_for_the_shell_of_this_system(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.modules["linklearn.cli.course"], "IS_WINDOWS", True)
    assert invoke("course start ga", "week 1").out.endswith('check "week 1"\n')
    monkeypatch.setattr(sys.modules["linklearn.cli.course"], "IS_WINDOWS", False)
    assert invoke("course start ga", "week 2").out.endswith("check 'week 2'\n")


def test_start_copies_nothing_if_one_file_is_there(tmp_path):
    (tmp_path / "port.c").write_text("my work")
    refused = invoke("course start port", tmp_path)
    assert (refused.status, "port.c" in refused.err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my work"]


def test_start_does_not_write_through_a_link(tmp_path):
    (tmp_path / "ga.py").symlink_to(tmp_path / "elsewhere")
    assert invoke("course start ga", tmp_path).status == 2
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize("error", [OSError("No space left on device"), KeyboardInterrupt()])
def test_a_failed_copy_leaves_nothing(error, tmp_path, monkeypatch):
    open_file = Path.open

    def fail_at_the_last(path, mode="r", *more, **options):
        if path.name == "port.py" and "x" in mode:
            raise error
        return open_file(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", fail_at_the_last)
    assert invoke("course start port", tmp_path / "new" / "folder").status in (2, 130)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("course start gramar", "Did you mean 'grammar'"),
        ("course start 7", "unknown assignment"),
        ("course start ga notes.txt/ga", "notes.txt is a file"),
        ("course check", "found no assignment"),
        ("course check notes.txt", "found no assignment"),
        ("course check nowhere", "no file or folder nowhere"),
        ("course check --seed -1", "seed"),
    ],
)
def test_a_wrong_command_gives_one_line(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").touch()
    refused = invoke(words)
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    assert cause in refused.err


def test_check_fails_on_a_starter_and_passes_on_a_solution(tmp_path):
    invoke("course start grammar", tmp_path / "new")
    new = invoke("course check", tmp_path / "new")
    assert new.status == 1
    assert "to write  encode\n" in new.out
    assert new.out.endswith("\n0 of 50 points.\n")

    path = solved("grammar", tmp_path / "done")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))  # as from Notepad
    path = path.rename(path.with_name("s1234_12345_grammar (1).py"))
    done = invoke("course check", path)
    assert (done.status, done.out.splitlines()[-1]) == (0, "50 of 50 points.")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.slow
@needs_compiler
def test_a_crash_in_c_is_reported(tmp_path):
    path = solved("port", tmp_path)
    path.write_text(path.read_text().replace("    for (;;) {", "    abort();\n    for (;;) {"))
    checked = invoke("course check", tmp_path)
    assert checked.status == 1
    assert "ok        word\n  wrong     below\n" in checked.out
    assert "It crashed" in checked.out
    assert checked.out.endswith("42 of 50 points.\n")


@pytest.mark.skipif(bool(find_spec("ziglang")), reason="Zig stands in")
def test_a_missing_compiler_is_named(tmp_path, monkeypatch):
    solved("port", tmp_path)
    monkeypatch.setenv("CC", str(tmp_path / "absent"))
    assert "there is no C compiler" in invoke("course check", tmp_path).out
    refused = invoke("course mark", tmp_path)
    assert (refused.status, "there is no C compiler" in refused.err) == (2, True)


@pytest.mark.slow
def test_an_endless_loop_is_stopped_and_located(tmp_path):
    loop = "def sample(vector, rng):\n    while True: __import__('time').sleep(1)"
    write_functions(solved("drift", tmp_path), loop)
    checked = invoke("course check --quick --patience 0.5", tmp_path)
    assert checked.status == 1
    assert "still running after" in checked.out
    assert "of drift.py, in sample" in checked.out
    assert checked.out.endswith("40 of 50 points.\n")


def test_a_students_algorithm_can_be_compared_with_its_namesake(tmp_path):
    mine = f"{solved('drift', tmp_path)}:umda"
    compared = invoke("compare onemax:n=8 --runs 2 --algorithm", mine, "--algorithm", "umda")
    assert compared.status == 0, compared.err
    assert mine in compared.out
