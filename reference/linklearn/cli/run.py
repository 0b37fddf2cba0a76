"""`linklearn run`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from linklearn.api import maximize
from linklearn.cli.options import AlgorithmOption, ProblemArgument, RunOptions, with_run_options
from linklearn.cli.user_code import describe, refuse_late_namesakes
from linklearn.core.plain import as_plain
from linklearn.core.result import Result
from linklearn.evaluation.objective import EXACT_INTEGERS
from linklearn.pictures.files import check_path


@with_run_options
def run(
    problem: ProblemArgument,
    algorithm: AlgorithmOption = "auto",
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw the last model and the convergence: .png, .svg or .pdf."
        ),
    ] = None,
    *,
    options: RunOptions,
) -> None:
    """Optimise a problem, an instance file, or a function of your own."""
    if plot is not None:
        check_path(plot)
    refuse_late_namesakes([problem, algorithm])
    try:
        # What a user's function prints must not end up inside the JSON.
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            arguments = options.arguments(algorithm)
            result = maximize(options.fitness(problem), **arguments)
    except (Exception, KeyboardInterrupt, SystemExit) as error:
        so_far: Result | None = getattr(error, "partial_result", None)
        if so_far is None or (not so_far.evaluations and isinstance(arguments["algorithm"], str)):
            raise  # a refusal, which explains itself
        if len(so_far.x):
            show(so_far, as_json)
        if isinstance(error, KeyboardInterrupt):
            raise typer.Exit(130) from None
        raise ValueError(f"at evaluation {so_far.evaluations}: {describe(error)}") from error
    if result.stop_reason == "converged" and not result.evaluations:
        raise ValueError(f"{result.algorithm} ended without evaluating any string")
    try:
        show(result, as_json)
    finally:  # a closed pipe must not cost the picture
        if plot is not None:
            draw(result, plot)


def draw(result: Result, path: Path) -> None:
    """Write the picture of a result that is already printed."""
    from linklearn.pictures.figures import plot

    try:
        plot(result, path)
    except Exception as error:
        raise ValueError(f"the run finished, but {path} was not written: {error}") from error


def show(result: Result, as_json: bool) -> None:
    """Print a result, for a person or for a program."""
    print(json.dumps(_as_json(result)) if as_json else result, flush=True)


def _as_json(result: Result) -> dict[str, Any]:
    """Version 2 differs in one thing: a seed that JavaScript would round is text."""
    if result.seed < EXACT_INTEGERS:
        return {"version": 1, **as_plain(result)}
    return {"version": 2, **as_plain(result), "seed": str(result.seed)}
