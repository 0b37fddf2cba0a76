"""An output replaces the content of a file, and nothing else about it."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from linklearn.core.outputs import write_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_file(link, "new")
    assert link.is_symlink() and file.read_text() == "new" and file.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as thread:
        reading = thread.submit(pipe.read_text)
        write_file(pipe, "new")
    assert reading.result() == "new" and pipe.is_fifo()


def test_an_error_names_the_output_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing/a\.csv"):
        write_file(tmp_path / "missing" / "a.csv", "")
