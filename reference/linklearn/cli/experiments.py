"""`linklearn repeat`, `compare` and `bisect`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from linklearn.algorithms import ALGORITHMS
from linklearn.api import SETTINGS
from linklearn.cli.options import ProblemArgument, RunOptions, with_run_options
from linklearn.cli.user_code import (
    algorithm_from,
    describe,
    is_a_spec,
    names_a_file,
    refuse_late_namesakes,
    refuse_to_overwrite,
    send_users_files_by_value,
    split_settings,
)
from linklearn.core.outputs import write_files
from linklearn.pictures.files import check_path


def _option(help: str, *names: str, metavar: str = "N") -> Any:
    return typer.Option(*names, help=help, metavar=metavar)


_file = partial(_option, metavar="FILE")

_ALGORITHMS = (
    "A name, file.py:function, or either with :name=value,... after it. "
    "Repeat the option for several, or part names by commas."
)
_FRESH = (
    "Whether each run has an instance of its own. A function of yours is then make(n, seed), and "
    "returns a fitness.  [default: if the spec of a random problem has no seed]"
)
_NOT_SAVED = "With --results FILE, an experiment keeps its runs and can resume"
Algorithms = Annotated[
    list[str], _option(_ALGORITHMS, "--algorithm", "--algorithms", metavar="NAME")
]
Sizes = Annotated[str | None, _option("The number of bits, or several: 9,18,27.", "--n", "--sizes")]
Runs = Annotated[int, _option("The number of runs of each algorithm at each size.")]
Seed = Annotated[int, _option("Fixes the whole experiment.")]
Fresh = Annotated[bool | None, typer.Option("--fresh-instances/--same-instance", help=_FRESH)]
Workers = Annotated[int, _option("The number of processes, or -1 for one on each core.")]
Scheduler = Annotated[str | None, _option("Use this Dask scheduler's workers.", metavar="ADDRESS")]


def _experiment(
    measure: Callable[..., Any],
    problem: str,
    algorithm: list[str],
    n: str | None,
    *,
    seed: Seed = 1,
    fresh_instances: Fresh = None,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    results: Annotated[Path | None, _file("Append runs here, and resume from it.")] = None,
    csv: Annotated[Path | None, _file("Write the statistics as CSV.")] = None,
    runs_csv: Annotated[Path | None, _file("Write every run as CSV.")] = None,
    markdown: Annotated[Path | None, _file("Write the table as Markdown.")] = None,
    plot: Annotated[Path | None, _file("Write a plot: .png, .svg or .pdf.")] = None,
    options: RunOptions,
    **protocol: Any,
) -> None:
    """What both commands do. Its keyword parameters are options of each."""
    sources = [problem, *algorithm, *",".join(algorithm).split(",")]
    _check_outputs([csv, runs_csv, markdown, plot, results], plot, sources)
    is_spec = options.format is None and not names_a_file(problem) and is_a_spec(problem)
    fitness = problem if is_spec else options.fitness(problem)  # a spec may leave n open
    sizes = None if n is None else [SETTINGS["n"].parse(t) for t in n.replace(",", " ").split()]
    entries = _entries(algorithm, options)
    refuse_late_namesakes(sources)
    send_users_files_by_value()
    given = {name: value for name, value in protocol.items() if value is not None}
    given |= {"seed": seed, "workers": workers, "scheduler": scheduler, "results": results}
    try:
        found = measure(fitness, sizes, algorithm=entries, fresh_instances=fresh_instances, **given)
    except KeyboardInterrupt:
        advice = f"The same command resumes from {results}" if results else _NOT_SAVED
        print(f"Interrupted. {advice}.", file=sys.stderr)
        raise
    except (Exception, SystemExit) as error:
        if not hasattr(error, "__notes__"):  # only what a run raised has a note
            raise
        where = next((note for note in error.__notes__ if note.startswith("in the run")), "")
        raise ValueError(f"{describe(error)}, {where}") from error
    try:
        print(found)
    finally:  # a closed pipe must not cost the files
        contents = {csv: found.csv, runs_csv: found.runs_csv, markdown: found.markdown}
        contents[plot] = partial(found.picture, plot)
        write_files({path: make for path, make in contents.items() if path})


@partial(with_run_options, and_those_of=_experiment)
def compare(
    problem: ProblemArgument,
    algorithm: Algorithms = ["auto"],  # noqa: B006 (typer reads it, and nothing changes it)
    n: Sizes = None,
    runs: Runs = 100,
    **shared: Any,
) -> None:
    """Run several algorithms many times, with the same seeds and instances."""
    from linklearn import lab

    _experiment(lab.repeat, problem, algorithm, n, runs=runs, **shared)


@partial(with_run_options, and_those_of=_experiment)
def bisect(
    problem: ProblemArgument,
    algorithm: Algorithms,
    n: Sizes = None,
    successes: Annotated[int | None, _option("How many must succeed.  [default: 95%]")] = None,
    runs: Annotated[int | None, _option("The runs that test a size.  [default: 20]")] = None,
    start: Annotated[int | None, _option("The smallest size.  [default: 2]")] = None,
    step: Annotated[int | None, _option("Grow by this much.  [default: double]")] = None,
    gap: Annotated[int | None, _option("Narrow down to this gap.  [default: 1]")] = None,
    limit: Annotated[int | None, _option("The largest size.  [default: 1024]")] = None,
    repeats: Annotated[int | None, _option("Bisections to average.  [default: 20]")] = None,
    final_runs: Annotated[int | None, _option("Runs at the mean size.  [default: 100]")] = None,
    parameter: Annotated[
        str | None, _option("What to bisect.  [default: population_size]", metavar="NAME")
    ] = None,
    **shared: Any,
) -> None:
    """Find the smallest reliable population, by Burger's protocol or your own."""
    parameter = parameter and parameter.replace("-", "_")
    given = dict(locals())
    from linklearn import lab

    _experiment(lab.bisect, **given.pop("shared"), **given)


def _check_outputs(paths: list[Path | None], plot: Path | None, sources: list[str]) -> None:
    """A file that cannot be written is refused before the work, not after it."""
    files = [path.resolve() for path in paths if path]
    for file in files:
        if file.is_dir():
            raise ValueError(f"{file} is a folder")
        if files.count(file) > 1:
            raise ValueError(f"{file} is named for two outputs")
        refuse_to_overwrite(file, sources)
        file.parent.mkdir(parents=True, exist_ok=True)
    if plot:
        check_path(plot)


def _entries(texts: list[str], options: RunOptions) -> dict[str, Any]:
    """Each algorithm by its label, with its own parameters and those shared ones that it takes."""
    from linklearn.lab.entries import label_of, parsed_parameters, shared_out

    entries = {}
    for text in (part for each in texts for part in ([each] if "=" in each else each.split(","))):
        name, settings = split_settings(text)
        algorithm = algorithm_from(name if names_a_file(name) else name.strip())
        own = parsed_parameters(algorithm, settings)
        label = label_of(algorithm, own)
        if names_a_file(name) and (label in entries or label in ALGORITHMS):
            label = text  # a user's function may share its name with another, or with a built-in
        if label in entries:
            raise ValueError(f"{text} is named twice")
        entries[label] = algorithm, own
    shares = shared_out(options.texts, [algorithm for algorithm, _ in entries.values()])
    for (label, (algorithm, own)), share in zip(entries.items(), shares, strict=True):
        shared = replace(options, texts=share).arguments(algorithm)
        entries[label] = shared.pop("algorithm"), shared | own
    return entries
