"""The two kinds of measurement, for any number of setups at once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from linklearn.lab.bisection import Protocol, bisection, mean_size
from linklearn.lab.execution.jobs import all_runs
from linklearn.lab.execution.runner import Runner
from linklearn.lab.execution.trials import Setup, seeds
from linklearn.lab.reporting.results import Results
from linklearn.lab.reporting.samples import Sample


def measure_runs(
    runner: Runner, setups: Sequence[Setup], runs: int, seed: int, title: str
) -> Results:
    """Run each setup with the same seeds."""
    trials = runner.carry_out([all_runs(setup, seeds(seed, runs)) for setup in setups], title)
    # A bound is known to be the optimum only once a run has reached it. Until then none has failed.
    is_reached = any(trial.solved for trial in chain(*trials))
    if not is_reached and all(setup.aims_at_a_bound(seeds(seed, 1)[0]) for setup in setups):
        trials = [[replace(trial, solved=None) for trial in each] for each in trials]
    return Results([Sample(*each) for each in zip(setups, trials, strict=True)])


def measure_sizes(
    runner: Runner, setups: Sequence[Setup], protocol: Protocol, seed: int, title: str
) -> Results:
    """Bisect each setup's size, then run it at the mean size with seeds not used before."""
    repeats = protocol.repeats
    plans = [
        bisection(setup, protocol, seeds(seed, protocol.runs, stream))
        for setup in setups
        for stream in range(1, repeats + 1)
    ]
    found = runner.carry_out(plans, f"{title}, bisection")
    groups = [found[first : first + repeats] for first in range(0, len(found), repeats)]
    sizes = [mean_size(group) for group in groups]
    sized = [protocol.sized(s, size) if size else s for s, size in zip(setups, sizes, strict=True)]
    final = [
        all_runs(setup, seeds(seed, protocol.final_runs if size else 0))
        for setup, size in zip(sized, sizes, strict=True)
    ]
    trials = runner.carry_out(final, title)
    return Results([Sample(*each) for each in zip(sized, trials, groups, strict=True)])
