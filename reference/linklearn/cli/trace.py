"""`linklearn trace` and `linklearn verify`."""

import io
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from linklearn.api import SETTINGS
from linklearn.cli.options import (
    AlgorithmOption,
    FormatOption,
    ProblemArgument,
    RunOptions,
    with_run_options,
)
from linklearn.cli.user_code import algorithm_from, describe, fitness_from, refuse_to_overwrite


@with_run_options
def trace(
    problem: ProblemArgument,
    out: Annotated[str, typer.Option(metavar="FILE", help="Where to write, or - to print.")],
    algorithm: AlgorithmOption = "auto",
    format: FormatOption = None,
    *,
    options: RunOptions,
) -> None:
    """Write every evaluation and generation of a run, as JSON Lines."""
    from linklearn.verify import write_trace

    refuse_to_overwrite(out, [problem, algorithm])
    file = sys.stdout if out == "-" else out
    with redirect_stdout(sys.stderr if out == "-" else sys.stdout):
        arguments = options.arguments(algorithm)
        fitness = fitness_from(problem, format, arguments.get("n"))
        try:
            result = write_trace(file, fitness, comment=f"{algorithm} on {problem}", **arguments)
        except BaseException as error:
            for note in getattr(error, "__notes__", ()):
                print(note, file=sys.stderr)
            explain_failure(error)
            raise
        print(result)


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A trace, or - for standard input.")],
    problem: Annotated[
        str | None,
        typer.Option(
            "--problem",
            metavar="PROBLEM",
            help="A spec, an instance file or file.py:function, in place of the header's.",
        ),
    ] = None,
    format: FormatOption = None,
    algorithm: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A name or file.py:function, in place of the header's."),
    ] = None,
    backend: Annotated[str, typer.Option(metavar="NAME", help="c, python or auto.")] = "auto",
) -> None:
    """Replay a trace. Exit 0 if it agrees, 1 at a divergence, 2 if it is malformed."""
    from linklearn.verify import verify_trace

    if file == "-" and isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    try:
        verdict = verify_trace(
            sys.stdin if file == "-" else file,
            None if problem is None else fitness_from(problem, format),
            algorithm=None if algorithm is None else algorithm_from(algorithm),
            backend=SETTINGS["backend"].parse(backend),
        )
    except Exception as error:
        explain_failure(error)
        raise
    print(verdict)
    raise typer.Exit(0 if verdict else 1)


def explain_failure(error: BaseException) -> None:
    """Turn an exception from inside a run into a line that says where it struck."""
    from linklearn.verify.replay import MalformedTrace

    so_far = getattr(error, "partial_result", None)
    if so_far and not isinstance(error, KeyboardInterrupt | MalformedTrace | BrokenPipeError):
        raise ValueError(f"at evaluation {so_far.evaluations}: {describe(error)}") from error
