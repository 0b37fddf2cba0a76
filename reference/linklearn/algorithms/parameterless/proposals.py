"""Composes a string worth checking, with no evaluation."""

from linklearn.algorithms.parameterless.notebook import Notebook
from linklearn.core.bits import Bits
from linklearn.core.kernel import kernel
from linklearn.core.run import Run


@kernel
def compose(run: Run, notebook: Notebook) -> Bits:
    """Lay good effects over random flips, largest first, to meet what only their unions show."""
    marks = list(run.rng.bits(run.n))
    largest = 2 ** run.rng.below((run.n - 1).bit_length() + 1)
    blocks = [(e, w) for e, w in notebook.effects() if w > 0 and 1 < len(e) <= largest]
    blocks.sort(key=lambda block: (-len(block[0]).bit_length(), run.rng.uniform() / block[1]))
    laid: set[int] = set()
    for effect, _ in blocks:
        if all(marks[i] == mark for i, mark in effect if i in laid):
            for i, mark in effect:
                marks[i] = mark
            laid |= effect.positions
    return tuple(marks)
