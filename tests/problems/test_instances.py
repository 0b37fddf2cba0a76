"""Instance files: small ones in each layout that people save, and each way of being broken."""

import gzip
import itertools
import json
import lzma
import pickle
import re

import pytest
from hypothesis import given, strategies as st

import linklearn as ll
from cli.commands import invoke
from linklearn.problems.instances import lines
from linklearn.problems.sum_of_terms import SumOfTerms, Term
from support import needs_c, on_both_backends

STRINGS = list(itertools.product((0, 1), repeat=3))
CNF = "p cnf 3 4\n1 2 0\n-2 3 0\n-1 -3 0\n3 0\n"
NK = '3 2\n2 2 0\n"00" 0.1\n"01" 0.2\n"10" 0.4\n"11" 0\n1 1\n"1" -1\n"0" 1e-1\n'


def satisfied(a, b, c):
    return (a or b) + (not b or c) + (not a or not c) + c


def soft_and_hard(a, b, c):
    return -(2 * (not a) + 5 * (b and not c) + 8 * (not b and not c))


def spins(a, b, c):
    return (1 if a == b else -1) - (1 if b == c else -1)


FILES = {
    "cnf": (CNF, satisfied),
    "wcnf": ("p wcnf 3 4 99\n2 1 0\n5 -2 3 0\n0 -1 0\n99 2 3 0\n", soft_and_hard),
    "maxcut": (
        "3 4\n1 2 1.5\n2 3 -2\n2 1 0.25\n3 3 7\n",
        lambda a, b, c: 1.75 * (a != b) - 2 * (b != c),
    ),
    "spin-p3": ("-2 001\n2\n0 1 1\n1 2 -1\n", spins),
    "spin-dsmga": ("3\n-0.6666\n1 2 1\n2 3 -1\n", spins),
    "nk": (NK, lambda a, b, c: ([1, 2, 4, 0][2 * c + a] + [1, -10][b]) / 10),
}
RESAVED = {
    "as it is": str,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "spaced": lambda text: "\n " + text.replace(" ", " \t").replace("\n", " \n\n  "),
    "upper case": str.upper,
    "comments": lambda text: "c café 1 0\n" + text.replace("\n", "\n# 2 0\n"),
}


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("instances")

    def write(content, name="file"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return write


def values(problem):
    return [problem(x) for x in STRINGS]


@pytest.mark.parametrize("format", FILES)
def test_every_format_however_it_is_saved(write, format):
    text, fitness = FILES[format]
    for how, resave in RESAVED.items():
        problem = ll.load(write(resave(text)), format)
        assert values(problem) == [fitness(*x) for x in STRINGS], how
    assert problem.optimum == (2 if "spin" in format else None)
    assert values(pickle.loads(pickle.dumps(problem))) == values(problem)
    assert on_both_backends(lambda run: list(map(run.evaluate, STRINGS)), 3, problem)


@pytest.mark.parametrize(
    "text",
    [CNF + "%\n0\n", CNF + "0\n", "p cnf 3 4\n1\n2 0 -2 3\nc here\n0 -1 -3 -1 0 3 3\n0"],
    ids=["SATLIB", "stray zero", "split and repeated"],
)
def test_cnf_layouts(write, text):
    assert values(ll.load(write(text), "cnf")) == [satisfied(*x) for x in STRINGS]


@pytest.mark.parametrize(
    "text",
    [
        "2 1 0\n5 -2 3 0\nh 2 3 0\n",
        "2 1 0\n5 -2 3 0\nh 2 3 0\n0\n",
        "p wcnf 3 3\n2 1 0\n5 -2 3 0\n8 2 3 0\n",
        f"p wcnf 3 3 {2**64 - 2}\n2 1 0 5 -2\n3 0\n{2**64 - 1} 2 3 0\n",
    ],
    ids=["2022", "stray zero", "no top", "huge top"],
)
def test_wcnf_layouts(write, text):
    assert values(ll.load(write(text), "wcnf")) == [soft_and_hard(*x) for x in STRINGS]


literals = st.lists(st.sampled_from([-3, -2, -1, 1, 2, 3]), max_size=5)


@given(st.lists(st.tuples(st.none() | st.integers(0, 9), literals), max_size=6))
def test_any_clauses_even_empty_or_always_true(write, clauses):
    rows = [" ".join(map(str, [100 if w is None else w, *each, 0])) for w, each in clauses]
    problem = ll.load(write("\n".join([f"p wcnf 3 {len(rows)} 100", *rows])), "wcnf")
    hard = 1 + sum(weight or 0 for weight, _ in clauses)

    def cost(x):
        broken = [w for w, each in clauses if not any(x[abs(v) - 1] == (v > 0) for v in each)]
        return sum(hard if weight is None else weight for weight in broken)

    scores = on_both_backends(lambda run: list(map(run.evaluate, STRINGS)), 3, problem)
    assert scores == [-cost(x) for x in STRINGS]


def test_the_name_tells_the_format_and_the_compression(write):
    packed = {"A.CNF": bytes, "a.b.cnf.GZ": gzip.compress, "a.cnf.xz": lzma.compress}
    for name, compress in packed.items():
        assert ll.load(write(compress(CNF.encode()), name))("011") == 4
    assert ll.load(str(write(FILES["maxcut"][0], "a.mc"))).format == "maxcut"
    assert ll.load(write(CNF, "a.mc"), format="CNF").format == "cnf"
    with pytest.raises(ValueError, match="cnf, wcnf, maxcut, spin-p3, spin-dsmga, nk"):
        ll.load(write(CNF, "a.txt"))
    with pytest.raises(ValueError, match="Did you mean 'maxcut'"):
        ll.load(write(CNF), "max-cut")


@pytest.mark.parametrize(
    ("format", "content", "message"),
    [
        ("cnf", "c only a comment\n", ": the file is empty"),
        ("cnf", "1 2 0\n", ", line 1: expected the header `p cnf"),
        ("cnf", "c\np wcnf 3 1\n1 1 0", ", line 2: expected the header `p cnf"),
        ("cnf", "p cnf 3\n", ", line 1: expected `p cnf VARIABLES CLAUSES`"),
        ("cnf", "p cnf 0 0\n", ", line 1: the number of variables must be at least 1"),
        ("cnf", "p cnf 100001 1\n1 0", ", line 1: 100,001 variables are past the limit"),
        ("cnf", "p cnf 3 9999999999\n1 0", ", line 1: 9,999,999,999 clauses are past the limit"),
        ("cnf", "p cnf 3 1\n\n1 y 0", ", line 3: a literal must be a whole number, got 'y'"),
        ("cnf", "p cnf 3 1\n-4 0", ", line 2: variable 4 is out of range"),
        ("cnf", "p cnf 3 2\n1 0\n", ": the header declares 2 clauses, but the file has 1"),
        ("cnf", "p cnf 3 1\n1 0\n2 0", ": the header declares 1 clauses, but the file has 2"),
        ("cnf", "p cnf 3 1\n1 2", ": the last clause does not end with 0"),
        ("cnf", CNF.encode("utf-16"), ": it is not UTF-8 text"),
        ("wcnf", "h 100001 0", ", line 1: variable 100001 is past the limit"),
        ("wcnf", "1 1 0\n-1 2 0", ", line 2: a weight must not be negative"),
        ("wcnf", "1 1 0\n7", ": the last clause does not end with 0"),
        ("wcnf", "1 0", ": no clause has a variable"),
        ("wcnf", f"{2**62} 1 0", ": the problem's values add up past the limit"),
        ("maxcut", "3 1\n0 1 1", ", line 2: vertex 0 is out of range: 1 to 3"),
        ("maxcut", "3 1\n1 2", ", line 2: expected `I J WEIGHT`"),
        ("maxcut", "3 1\n1 2 1,5", ", line 2: a weight must be a number"),
        ("maxcut", "3 1\n1 2 nan", ", line 2: a weight must be a number"),
        ("maxcut", "3 1\n1 2 1e999999999", ", line 2: a weight of '1e999999999' is past the limit"),
        ("maxcut", "3 2\n1 2 1", ": the header declares 2 edges"),
        ("spin-p3", "-1 012\n", ", line 1: the ground state must be"),
        ("spin-p3", "-1 01\n", ": the file ends early"),
        ("spin-p3", "-1 01\n1\n1 2 1", ", line 3: spin 2 is out of range: 0 to 1"),
        ("spin-dsmga", "3\n-1\n", ": the file ends early"),
        ("nk", "3 1\n40 0", ", line 2: 40 variables of a table are past the limit"),
        ("nk", "3 1\n2 0", ", line 2: expected 2 and then 2 variables"),
        ("nk", '3 1\n1 0\n"0" 1\n"0" 2', ", line 4: the pattern 0 comes twice"),
        ("nk", '3 1\n1 0\n"00" 1', ", line 3: expected a pattern of 1 bits"),
        ("nk", '3 1\n1 0\n"0" 1', ": the file ends early"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(write, format, content, message):
    path = write(content)
    with pytest.raises(ValueError, match=re.escape(f"{path}{message}")):
        ll.load(path, format)


@pytest.mark.parametrize(("suffix", "compress"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_damaged_and_oversized_compressed_files(write, monkeypatch, suffix, compress):
    name, sound = f"a.cnf.{suffix}", compress(CNF.encode())
    for damaged in (sound[:-9], CNF.encode(), sound[:12] + bytes(30) + sound[42:]):
        with pytest.raises(ValueError, match=f"not a sound .{suffix} file"):
            ll.load(write(damaged, name))
    monkeypatch.setattr(lines, "MAX_CHARACTERS", 2**20)
    with pytest.raises(ValueError, match="past the limit of 1 MiB"):
        ll.load(write(compress(b" " * 2**21)[:-4], name))  # its damaged end is never reached


def test_too_many_lines_are_refused_before_any_is_read(write):
    with pytest.raises(ValueError, match="past the limit of 3,000,000 lines"):
        ll.load(write("x" + "\n" * 3_000_001), "wcnf")


def test_a_run_stops_when_every_clause_holds(write):
    result = ll.maximize(ll.load(write(CNF), "cnf"), seed=1)
    assert (result.fitness, result.stop_reason) == (4, "target")


def test_the_run_command(write):
    for arguments in ([write(CNF, "my file.cnf")], [write(CNF), "--format", "cnf"]):
        assert json.loads(invoke("run --json --seed 1", *arguments).out)["fitness"] == 4
    for argument, cause in [
        (write(CNF), "--format"),
        (write("p cnf 1 1\n2 0", "bad.cnf"), "bad.cnf, line 2"),
        (write(CNF).parent, "is a folder"),
        ("missing.cnf", "there is no file missing.cnf"),
        ("trapp:n=9,low=0.5", "Did you mean 'trap'"),
    ]:
        refusal = invoke("run", argument)
        assert refusal.status == 2
        assert cause in refusal.err


@needs_c
@pytest.mark.parametrize(
    "term",
    [
        Term([2], [1], 0, [0, 1]),
        Term([-1], [1], 0, [0, 1]),
        Term([0], [2], 0, [0, 1]),
        Term([0], [-1], 0, [0, 1]),
        Term([0, 1], [1], 0, [0, 1]),
    ],
)
def test_terms_that_reach_outside_their_arrays_never_get_to_c(term):
    with pytest.raises((IndexError, ValueError), match="a term"):
        ll.maximize(SumOfTerms(2, [term]), backend="c")
