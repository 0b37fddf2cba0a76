"""`linklearn verify-counts`."""

from typing import Annotated

import typer

from linklearn.cli.options import FormatOption, ProblemArgument, RunOptions, with_run_options
from linklearn.cli.trace import explain_failure
from linklearn.cli.user_code import fitness_from


@with_run_options
def verify_counts(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A CSV with one row for each run.")],
    problem: ProblemArgument,
    algorithm: Annotated[str, typer.Option(metavar="NAME", help="The one that you ported.")],
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="That of the counts.  [default: evaluations]")
    ] = None,
    runs: Annotated[int, typer.Option(help="Runs of the reference, from seed 1 or --seed.")] = 200,
    format: FormatOption = None,
    *,
    options: RunOptions,
) -> None:
    """Compare a port's evaluation counts with the reference's.

    Exit 1 if they differ, or if there are too few runs to tell.
    """
    from linklearn.verify import compare_counts, read_counts

    counts = read_counts(file, column)
    fitness, arguments = fitness_from(problem, format), options.arguments(algorithm)
    try:
        comparison = compare_counts(
            counts.evaluations, fitness, solved=counts.solved, runs=runs, **arguments
        )
    except Exception as error:
        explain_failure(error)
        raise
    print(f"read       {counts.source}\n{comparison}")
    raise typer.Exit(1 if comparison.differs or comparison.detectable is None else 0)
