"""Seeded results that must not change, on any platform or version of Python.

`python tests/registry/pinned.py [BACKEND...]` checks them, and needs nothing but linklearn.
`tests/verify/regenerate.py` writes them.
"""

import hashlib
import sys
from pathlib import Path

import linklearn as ll
from linklearn.backends import uses_c

PINS = Path(__file__).with_name("pins")
PROBLEMS = ["trap:n=18,k=3,shuffle=1", "nk:n=20,k=4,seed=2", "hiff:n=16", "spin:n=25,seed=3"]


def fingerprint(algorithm, backend):
    """One line per problem: the evaluations, the fitness, and a hash of every call."""
    lines = []
    for spec in PROBLEMS:
        calls = []
        *_, last = ll.steps(
            ll.problem(spec),
            algorithm=algorithm,
            seed=1,
            max_evaluations=1500,
            backend=backend,
            observer=lambda *call, calls=calls: calls.append(call),
        )
        digest = hashlib.sha256(repr((calls, last.generator_state)).encode()).hexdigest()[:16]
        lines.append(f"{spec} {last.evaluations} {last.best_fitness} {digest}\n")
    return "".join(lines)


def pin(algorithm):
    return PINS / f"{algorithm}.txt"


if __name__ == "__main__":
    backends = sys.argv[1:] or (["python", "c"] if uses_c("auto") else ["python"])
    for name in ll.ALGORITHMS:
        for each in backends:
            if fingerprint(name, each) != pin(name).read_text():
                sys.exit(f"{name} on the {each} backend differs from {pin(name)}")
    print(f"Pinned results hold on Python {sys.version.split()[0]}: {', '.join(backends)}")
