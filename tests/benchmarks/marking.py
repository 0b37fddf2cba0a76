"""Times `linklearn course mark` on a class of 120, for each assignment.

    python tests/benchmarks/marking.py [NAME ...]

Half of the class is right, and the rest have a typical mistake. In 8 submissions a function
hangs, in 4 it ends the process, and in 4 it fills the memory.
"""

import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from course.attempts import MISTAKES
from course.students import edit, solved, write_functions
from linklearn.course.assignments import ASSIGNMENTS, find_assignment

STUDENTS = 120
WILD = {
    "python": ["while True: pass"] * 2 + ["__import__('os')._exit(0)", "return [0] * 2**28"],
    "c": ["for (volatile int i = 0;; i = 1);"] * 2
    + ["exit(0);", "for (;;) { volatile char *c = malloc(4096); *c = 1; }"],
}


def make_class(assignment, folder):
    mistakes = cycle(each for each in MISTAKES if each[0] == assignment.name)
    wild = WILD["python" if assignment.is_python else "c"] * 4
    for k in range(STUDENTS):
        path = solved(assignment.name, folder / f"s{1000 + k}")
        if k < len(wild) and assignment.is_python:
            write_functions(path, f"def {assignment.functions[0]}(*_):\n    {wild[k]}")
        elif k < len(wild):
            edit(path, (start := re.search(r"word\(.*\{", path.read_text())[0]), start + wild[k])
        elif k < STUDENTS // 2:
            edit(path, *next(mistakes)[2:4])


for assignment in list(map(find_assignment, sys.argv[1:])) or ASSIGNMENTS:
    with tempfile.TemporaryDirectory() as scratch:
        folder, marks = Path(scratch, "class"), Path(scratch, "marks.csv")
        make_class(assignment, folder)
        command = [sys.executable, "-m", "linklearn", "course", "mark", folder, "--csv", marks]
        start, cpu = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        clock, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - cpu
        with marks.open(encoding="utf-8", newline="") as rows:
            points = Counter(row["points"] for row in csv.DictReader(rows))
        print(f"{assignment.name}: {clock:.0f} s, {cpu:.0f} s of CPU, points {dict(points)}")
