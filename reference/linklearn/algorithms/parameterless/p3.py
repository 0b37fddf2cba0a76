"""The Parameter-less Population Pyramid."""

from linklearn.algorithms.optimal_mixing.linkage_tree import tree_memory
from linklearn.algorithms.parameterless.pyramid import Pyramid, PyramidClimb, grow_pyramid
from linklearn.core.limits import needs_memory
from linklearn.core.run import Generations, Run


@needs_memory(tree_memory)
def p3(run: Run, *, climb: PyramidClimb = "cyclic") -> Generations:
    """The Parameter-less Population Pyramid of Goldman and Punch.

    Args:
        climb: The hill climber for each new string.
    """
    pyramid = Pyramid()
    while True:
        grow_pyramid(run, pyramid, climb)
        yield pyramid.state()
