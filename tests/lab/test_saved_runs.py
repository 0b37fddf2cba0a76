"""Which saved runs are used again: all that still hold, and no others."""

import linecache
import os
import re
import runpy
import sys

import pytest

import linklearn as ll
from linklearn.algorithms.baselines import rmhc
from linklearn.lab.execution import saved_runs

RUNS = 5
OPTIONS = {"n": 8, "algorithm": "rmhc", "max_evaluations": 20, "runs": RUNS}

SCORER = "class S:\n    def __call__(self, x): return x.sum() + {}\n    {}\nf = S()\n"

# In each layout, `WEIGHT` is what gets edited.
LAYOUTS = {
    "constant": {"f.py": "_W = WEIGHT\ndef f(x): return x.sum() + _W * RARE"},
    "default": {"f.py": "def f(x, w=WEIGHT): return x.sum() + w * RARE"},
    "helper": {"f.py": "def w(): return WEIGHT\ndef f(x): return x.sum() + w() * RARE"},
    "table": {
        "f.py": "def w(): return WEIGHT\nT = {}\nT['a'] = [w]\n"
        "f = lambda x: x.sum() + T['a'][0]() * RARE"
    },
    "cached": {
        "f.py": "import functools\n@functools.cache\ndef w(): return WEIGHT\n"
        "def f(x): return x.sum() + w() * RARE"
    },
    "partial": {
        "f.py": "import functools\ndef g(x, w): return x.sum() + w * RARE\n"
        "f = functools.partial(g, w=WEIGHT)"
    },
    "property": {"f.py": SCORER.format("self.w * RARE", "w = property(lambda self: WEIGHT)")},
    "static": {
        "f.py": SCORER.format("self.w() * RARE", "@staticmethod\n    def w(): return WEIGHT")
    },
    "class": {
        "f.py": SCORER.format("self.w() * RARE", "@classmethod\n    def w(c): return WEIGHT")
    },
    "class constant": {"f.py": SCORER.format("self._W * RARE", "_W = WEIGHT")},
    "late attribute": {"f.py": SCORER.format("self.w * RARE", "pass") + "f.w = WEIGHT"},
    "data beside a counter": {
        "f.py": "import numpy\nclass S:\n    def f(self, x):\n        self.calls += 1\n"
        "        return x.sum() + self.w * RARE\n"
        "s = S()\nvars(s).update(calls=0, w=numpy.loadtxt('w.txt'))\nf = s.f",
        "w.txt": "WEIGHT",
    },
    "function attribute": {"f.py": "def f(x): return x.sum() + f.w * RARE\nf.w = WEIGHT"},
    "package": {
        "f.py": "import mine.sub\ndef f(x): return x.sum() + mine.sub.W * RARE",
        "mine/__init__.py": "",
        "mine/sub.py": "from .deep import W",
        "mine/deep.py": "W = WEIGHT",
    },
    "late import": {
        "f.py": "def f(x):\n    from mine import W\n    return x.sum() + W * RARE",
        "mine.py": "W = WEIGHT",
    },
    "a helper's import": {
        "f.py": "from mine import w\ndef f(x): return x.sum() + w() * RARE",
        "mine.py": "def w():\n    import mine_too\n    return mine_too.W",
        "mine_too.py": "W = WEIGHT",
    },
    "data read at import": {
        "f.py": "import numpy\nW = numpy.loadtxt('w.txt')\ndef f(x): return x.sum() + W * RARE",
        "w.txt": "WEIGHT",
    },
    "rare data read in each call": {
        "f.py": "import numpy\ndef f(x): return x.sum() + numpy.loadtxt('w.txt') * RARE",
        "w.txt": "WEIGHT",
    },
    "data read in each call, by a name": {
        "f.py": "import numpy, pathlib\nP = pathlib.Path('w').with_suffix('.txt')\n"
        "def f(x): return x.sum() + numpy.loadtxt(P) * RARE",
        "w.txt": "WEIGHT",
    },
    "data beside a lock": {
        "f.py": "import numpy, threading\n"
        "C = {'lock': threading.Lock(), 'w': numpy.loadtxt('w.txt')}\n"
        "def f(x): return x.sum() + C['w'] * RARE",
        "w.txt": "WEIGHT",
    },
    "data read in each call": {
        "f.py": "import pathlib\ndef f(x): return x.sum() + int(pathlib.Path('w.txt').read_text())",
        "w.txt": "WEIGHT",
    },
}

UNCHANGED = {
    "noise": "import numpy\nrng = numpy.random.default_rng()\ndef f(x): return rng.normal(x.sum())",
    "seeded noise": "import random\nrng = random.Random(1)\ndef f(x): return rng.gauss(x.sum())",
    "graph": "import networkx\nG = networkx.cycle_graph(8)\n"
    "def f(x): return sum(x[a] != x[b] for a, b in G.edges)",
    "ring": "import types\nfirst = last = types.SimpleNamespace()\nfor _ in range(400):\n"
    "    last.next = last = types.SimpleNamespace()\nlast.next = first\n"
    "def f(x): return x.sum() + bool(first.next)",
    "counter": "import time\ncalls = time.time_ns()\n"
    "def f(x):\n    global calls\n    calls += 1\n    return x.sum()",
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Writes files, and runs `f.py` as a new process would."""

    def forget():
        linecache.clearcache()
        for name in [name for name in sys.modules if name.startswith("mine")]:
            del sys.modules[name]

    def load(files, weight=1):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            # No run meets this case, so its behaviour cannot show the edit.
            edited = text.replace("RARE", "(x.sum() < 0)").replace("WEIGHT", str(weight))
            (tmp_path / name).write_text(edited)
        forget()
        return runpy.run_path(str(tmp_path / "f.py"), run_name="__main__").get("f")

    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield load
    forget()


def count(path):
    return path.read_text().count('"seed"')


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edit_gets_new_runs_and_undoing_it_brings_back_the_old(layout, load, path, caplog):
    tables = []
    for weight, saved in (1, RUNS), (1, RUNS), (2, 2 * RUNS), (1, 2 * RUNS):
        tables.append(ll.repeat(load(LAYOUTS[layout], weight), results=path, **OPTIONS).runs_csv())
        assert count(path) == saved
    assert tables[0] == tables[1] == tables[3] != tables[2]
    assert caplog.text.count("from other code or data") == 1


@pytest.mark.parametrize("name", UNCHANGED)
def test_unchanged_code_resumes(name, load, path):
    fitness = load({"f.py": UNCHANGED[name]})
    first = ll.repeat(fitness, results=path, **OPTIONS).runs_csv()
    assert ll.repeat(fitness, results=path, **OPTIONS).runs_csv() == first
    commented = load({"f.py": "# a comment\n" + UNCHANGED[name]})
    assert ll.repeat(commented, results=path, **OPTIONS).runs_csv() == first


def test_runs_of_code_imported_before_an_edit_do_not_pass_for_the_new_code(load, path):
    old, new = (load(LAYOUTS["helper"], weight) for weight in (1, 2))
    for fitness in old, new:
        ll.repeat(fitness, results=path, **OPTIONS)
    assert count(path) == 2 * RUNS


def test_an_edit_of_a_noisy_fitness_is_noticed(load, path):
    files = {"f.py": UNCHANGED["noise"] + " + W\nW = numpy.loadtxt('w.txt')", "w.txt": "WEIGHT"}
    for weight in 0, 1000:
        assert min(ll.repeat(load(files, weight), results=path, **OPTIONS)[0].fitnesses) > weight


def test_a_script_grows_and_edits_one_rival_at_the_cost_of_the_new_runs(load, path, made):
    script = """
import linklearn as ll
def f(x):
    total = x.sum()
    return total
def one(run):
    yield [run.individual(run.rng.bits(run.n)) for _ in range(4)], None
def two(run):
    yield [run.individual(run.rng.bits(run.n)) for _ in range(WEIGHT)], None
if __name__ == "__main__":
    total = ll.compare(f, {}, algorithms=[{}], runs={}, results="runs.jsonl")
"""
    stages = [
        (("[4]", "one", 3), 1, 3, 0),
        (("[4]", "one", 5), 1, 2, 1),
        (("[4, 6]", "one", 5), 1, 5, 1),
        (("[4, 6]", "one, two", 5), 1, 10, 2),
        (("[4, 6]", "one, two", 5), 2, 10, 2),
    ]
    for arguments, weight, new, checks in stages:
        made.clear()
        before = count(path) if path.exists() else 0
        load({"f.py": script.format(*arguments)}, weight)
        assert (count(path) - before, len(made)) == (new, new + checks)


def test_an_edit_of_linklearn_costs_only_the_runs_of_that_algorithm(path, monkeypatch):
    def experiment():
        ll.compare("onemax:n=6", algorithms=["rmhc", "ltga"], runs=RUNS, results=path)

    experiment()
    digest = saved_runs.python_digest
    monkeypatch.setattr(saved_runs, "python_digest", lambda m: digest(m) * (m != rmhc.__name__))
    experiment()
    assert count(path) == 3 * RUNS and path.read_text().count('"of":"rmhc') == 2


@pytest.mark.parametrize(
    ("layout", "weight", "age", "saved"),
    [
        ("helper", 1, 0, RUNS),
        ("helper", 2, 3600, 2 * RUNS),
        ("data read in each call", 2, 0, 2 * RUNS),
    ],
)
def test_the_runs_of_a_users_code_in_a_file_of_version_1(load, path, layout, weight, age, saved):
    ll.repeat(load(LAYOUTS[layout]), results=path, **OPTIONS)
    header, _, *runs = re.sub(r',"course":"\w+"', "", path.read_text()).splitlines(True)
    path.write_text(header.replace("2", "1") + "".join(runs))
    os.utime(path, (path.stat().st_mtime - age,) * 2)
    ll.repeat(load(LAYOUTS[layout], weight), results=path, **OPTIONS)
    assert count(path) == saved


def test_an_instance_that_differs_where_no_run_looks_gets_new_runs(path, tmp_path):
    for last, saved in (1, RUNS), (1, RUNS), (-1, 2 * RUNS):
        rare = " ".join(map(str, range(2, 41)))
        (tmp_path / "a.cnf").write_text(f"p cnf 40 3\n1 0\n-1 0\n{rare} {last} 0\n")
        ll.repeat(ll.load(tmp_path / "a.cnf"), results=path, **OPTIONS | {"n": 40})
        assert count(path) == saved


def test_runs_that_the_clock_ended_are_used_again(path):
    options = {"algorithm": "rmhc", "target": None, "max_seconds": 0.002, "runs": 3}
    first, again = (ll.repeat("nk:n=40", results=path, **options) for _ in range(2))
    assert first.runs_csv() == again.runs_csv() and "max_seconds" in first.runs_csv()


def test_an_instance_and_a_bisection_resume_with_workers(path, tmp_path):
    (tmp_path / "a.cnf").write_text("p cnf 4 4\n1 0\n-2 0\n3 0\n4 0\n")
    instance, options = ll.load(tmp_path / "a.cnf"), {"algorithm": "ltga", "repeats": 3}
    first = ll.bisect(instance, results=path, **options).runs_csv()
    assert ll.bisect(instance, results=path, workers=2, **options).runs_csv() == first
