"""`sg-p3` beside `p3` and the raced `sg-v1.1`: `python tests/benchmarks/sg_p3.py`.

Neither the seeds nor the sizes were used to choose its defaults.
"""

import math
import statistics
import time

from timing import table

import linklearn as ll

ALGORITHMS = "sg-p3", "p3", "sg-v1.1"
FIXED = "trap:n=162,k=3", "trap:n=100,k=5", "hiff:n=128", "htrap:n=27"
RANDOM = "nk:n=70", "spin:n=100", "maxsat:n=60", "maxcut:n=100"
SEEDS = range(1001, 1022)
BUDGET = 1_000_000


def cell(algorithm, problems):
    """The median evaluations, in which a failure counts as endless, and the mean CPU time."""
    started, counts = time.process_time(), []
    for seed, problem in zip(SEEDS, problems, strict=True):
        result = ll.maximize(problem, algorithm=algorithm, seed=seed, max_evaluations=BUDGET)
        counts.append(result.evaluations if result.stop_reason == "target" else math.inf)
    milliseconds = 1000 * (time.process_time() - started) / len(SEEDS)
    failures = f", {counts.count(math.inf)} unsolved" * (math.inf in counts)
    return f"{statistics.median(counts):,} ({milliseconds:.0f} ms{failures})"


def rows():
    for spec in FIXED + RANDOM:
        own = ["shuffle", "seed"] if spec in RANDOM else ["shuffle"]
        problems = [ll.problem(spec, **dict.fromkeys(own, seed)) for seed in SEEDS]
        assert all(problem.optimum is not None for problem in problems)  # found before the timing
        yield f"`{spec}`", *(cell(algorithm, problems) for algorithm in ALGORITHMS)


if __name__ == "__main__":
    table("Median evaluations", ["problem", *(f"`{name}`" for name in ALGORITHMS)], rows())
