"""`linklearn vectors`."""

from typing import Annotated

import typer

from linklearn.api import SETTINGS


def vectors(
    out: Annotated[str, typer.Option(metavar="DIR", help="The folder to write into.")],
    backend: Annotated[str, typer.Option(metavar="NAME", help="python, c or auto.")] = "python",
) -> None:
    """Write known answers for the generator, problems, kernels and short runs, as JSON."""
    from linklearn.verify import SPECIFICATION, write_vectors

    files = write_vectors(out, SETTINGS["backend"].parse(backend))
    print(f"Wrote {len(files)} files for specification {SPECIFICATION} into {out}")
