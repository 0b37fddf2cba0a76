"""What the starters import besides `linklearn` itself. These names stay where they are."""

from linklearn.algorithms.common.population import random_population
from linklearn.algorithms.common.selection import tournament_selection
from linklearn.algorithms.optimal_mixing.linkage_tree import Mask, learn_tree
from linklearn.algorithms.optimal_mixing.mixing import donate, forced_improvement, gene_pool_mixing
from linklearn.algorithms.optimal_mixing.termination import Termination
from linklearn.compiler import CompileError, compile_library
from linklearn.core.bits import Bits
from linklearn.core.generator import Generator
from linklearn.core.run import Algorithm, Generations
from linklearn.course.ranges import beside_ranges
from linklearn.problems.base import positions

__all__ = [
    "Algorithm",
    "Bits",
    "CompileError",
    "Generations",
    "Generator",
    "Mask",
    "Termination",
    "beside_ranges",
    "compile_library",
    "donate",
    "forced_improvement",
    "gene_pool_mixing",
    "learn_tree",
    "positions",
    "random_population",
    "tournament_selection",
]
