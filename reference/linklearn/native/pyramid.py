"""Twins of the kernels in `algorithms.parameterless.pyramid`."""

from typing import Any

from linklearn.algorithms.optimal_mixing.linkage_tree import LinkageTree
from linklearn.algorithms.parameterless.pyramid import Pyramid, PyramidClimb, PyramidModel
from linklearn.core.bits import Individual, Population
from linklearn.core.run import Run, State
from linklearn.native._c import ffi, lib
from linklearn.native.calls import call, k_log_k
from linklearn.native.common import CLIMBS
from linklearn.native.optimal_mixing import PackedMerges
from linklearn.native.packed import Packed, new_arena, require, uncleared, unpack_bits, words_for
from linklearn.native.twins import twin


class PackedPyramid:
    """A pyramid that C holds."""

    def __init__(self, run: Run) -> None:
        self.n, self._arena = run.n, new_arena()
        self.c = call(run, lib.new_pyramid, self._arena)
        self.iterations = 0  # no level has more members than this
        self._trees: dict[int, tuple[int, LinkageTree]] = {}

    def c_levels(self) -> Any:
        return lib.pyramid_levels(self.c)[0 : lib.pyramid_height(self.c)]

    def state(self) -> State:
        levels = list(self.c_levels())
        sizes = tuple([level.members.size for level in levels])
        trees = tuple([self._tree(height, level) for height, level in enumerate(levels)])
        return State(Population._held_by(PackedMembers(self, sizes)), PyramidModel(sizes, trees))

    def _tree(self, height: int, level: Any) -> LinkageTree | None:
        """A copy of a level's tree, made once."""
        learned_from, tree = self._trees.get(height, (1, None))
        if learned_from != level.learned_from:
            merges = PackedMerges(self.n)
            ffi.memmove(merges.c, level.merges, ffi.sizeof(merges.c))
            tree = LinkageTree._held_by(merges, n=self.n)
            self._trees[height] = level.learned_from, tree
        return tree


class PackedMembers(Packed[Individual]):
    """A pyramid's members when its levels had these sizes. Levels only grow, so none is copied."""

    def __init__(self, pyramid: PackedPyramid, sizes: tuple[int, ...]) -> None:
        self._pyramid, self._sizes = pyramid, sizes

    def unpack(self) -> list[Individual]:
        n, levels = self._pyramid.n, self._pyramid.c_levels()
        populations = [levels[height].members for height in range(len(self._sizes))]
        return [
            Individual(unpack_bits(members.bits + i * words_for(n), n), members.fitness[i])
            for members, size in zip(populations, self._sizes, strict=True)
            for i in range(size)
        ]

    def __len__(self) -> int:
        return sum(self._sizes)


@twin
def grow_pyramid(run: Run, pyramid: Pyramid, climb: PyramidClimb) -> Individual:
    if not (packed := vars(pyramid).get("_packed")):  # C takes over a pyramid that is still empty
        require(not pyramid.levels)
        packed = PackedPyramid(run)
        pyramid.__dict__ = {"_packed": packed, "state": packed.state}
    require(packed.n == run.n)
    packed.iterations += 1
    x = uncleared("Word[]", words_for(run.n))
    climbs = (True, lib.NO_CLIMB) if climb == "cyclic" else (False, CLIMBS[climb])
    fitness = call(run, lib.grow_pyramid, packed, *climbs, k_log_k(packed.iterations), x)
    return Individual(unpack_bits(x, run.n), fitness)
