"""How often `verify-counts` gives each verdict, on right ports and on wrong ones.

A port is linklearn itself on other seeds, with at most one thing changed. Each trial draws the
port's runs and the reference's from two large pools.
"""

import numpy as np

import linklearn as ll
from linklearn.verify.count_verdict import Runs, compare_samples
from linklearn.verify.counts import reference_runs

POOL, TRIALS, REFERENCE_RUNS, PORT_RUNS = 10_000, 200, 200, (30, 100)
VERDICTS = "agrees", "cannot tell", "differs"


def random_search(run, population_size=None):
    while True:
        yield [run.evaluate(run.rng.bits(run.n)) for _ in range(100)]


CASES = [
    (
        "onemax:n=60",
        {"algorithm": "umda", "population_size": 100},
        {
            "right": {},
            "a population of 105": {"population_size": 105},
            "a population of 120": {"population_size": 120},
            "tournaments of 3": {"tournament_size": 3},
        },
    ),
    (
        "trap:n=30,k=3",
        {"algorithm": "ltga", "population_size": 60},
        {
            "right": {},
            "a population of 70": {"population_size": 70},
            "a population of 80": {"population_size": 80},
            "GOMEA in its place": {"algorithm": "gomea"},
        },
    ),
    ("hiff:n=32", {"algorithm": "p3"}, {"right": {}, "no hill climber": {"climb": "none"}}),
    (
        "trap:n=60,k=5",
        {"algorithm": "ltga", "max_evaluations": 100},
        {"random search, all cut off": {"algorithm": random_search}},
    ),
]


def drawn(pool, count, rng):
    chosen = rng.choice(len(pool), count, replace=False)
    return Runs(**{name: values[chosen] for name, values in vars(pool).items()})


def shares(port, reference, runs, rng):
    pairs = ((drawn(port, runs, rng), drawn(reference, REFERENCE_RUNS, rng)) for _ in range(TRIALS))
    verdicts = [compare_samples(*pair).verdict for pair in pairs]
    return " / ".join(f"{100 * verdicts.count(each) / TRIALS:g}" for each in VERDICTS)


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    print("| reference | port | ratio of medians |", *(f"{runs} runs |" for runs in PORT_RUNS))
    print("| --- " * (3 + len(PORT_RUNS)) + "|")
    for spec, options, ports in CASES:
        problem = ll.problem(spec)
        reference = reference_runs(problem, None, range(POOL), options)
        for name, change in ports.items():
            port = reference_runs(problem, None, range(POOL, 2 * POOL), options | change)
            ratio = np.median(port.evaluations) / np.median(reference.evaluations)
            cells = " | ".join(shares(port, reference, runs, rng) for runs in PORT_RUNS)
            setup = f"`{options['algorithm']}` on `{spec}`"
            print(f"| {setup} | {name} | {ratio:.2f} | {cells} |", flush=True)
