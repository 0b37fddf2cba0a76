"""Twins of the learner's kernels in `algorithms.parameterless`."""

from functools import partial
from typing import Any

from linklearn.algorithms.parameterless.additivity import Noise
from linklearn.algorithms.parameterless.learned_network import Entries, LearnedNetwork
from linklearn.algorithms.parameterless.learner import Learner
from linklearn.algorithms.parameterless.notebook import Notebook
from linklearn.algorithms.parameterless.repair import Repair
from linklearn.core.bits import Bits, Individual
from linklearn.core.run import Run
from linklearn.native._c import ffi, lib
from linklearn.native.calls import call
from linklearn.native.gate import NativeEvaluator
from linklearn.native.packed import new_arena, pack_bits, require, uncleared, unpack_bits, words_for
from linklearn.native.twins import twin


class PackedSurrogate(NativeEvaluator):
    @property
    def calls(self) -> int:
        return int(lib.surrogate_calls(self.part))


class PackedNotebook(Notebook):
    """A notebook that C holds."""

    def __init__(self, run: Run, noise: Noise) -> None:
        self.run, self._arena = run, new_arena()
        self.c = call(run, lib.new_notebook, self._arena, *noise)
        self._log = lib.effect_log(self.c)
        x = uncleared("Word[]", words_for(run.n))
        fitness = call(run, lib.open_notebook, self, x)
        self.reference = Individual(unpack_bits(x, run.n), fitness)

    @property
    def written(self) -> int:  # type: ignore[override]
        return int(self._log.written)

    def network(self) -> LearnedNetwork:
        entries = partial(entries_in, self._log, self.written, self._arena)
        return LearnedNetwork(self.reference, self.run.sign, entries)

    def surrogate(self) -> Any:
        return PackedSurrogate.made_by(self.run, lib.new_surrogate, self)


def entries_in(log: Any, written: int, arena: Any) -> Entries:
    """The effects as they stood when so many bits had been written. The log is in `arena`."""
    bits = ffi.unpack(log.bits, written) if log.count else []
    return [
        ([(bits[e.start + k], int(k < e.on)) for k in range(e.size)], e.weight)
        for e in (log.entries[0 : log.count] if log.count else [])
        if e.start < written < e.removed_at
    ]


def held_in_c(notebook: Notebook) -> Notebook:
    require(isinstance(notebook, PackedNotebook))
    return notebook


@partial(twin, also=Learner)  # only twins can read its notebook, so it needs them all
def open_notebook(run: Run, noise: Noise) -> Notebook:
    return PackedNotebook(run, noise)


@twin
def is_counter_example(run: Run, notebook: Notebook, marks: Bits) -> bool:
    return bool(call(run, lib.is_counter_example, held_in_c(notebook), pack_bits(marks, run.n)))


@twin
def repair(run: Run, notebook: Notebook) -> Repair:
    return Repair(call(run, lib.repair, held_in_c(notebook)))


@twin
def compose(run: Run, notebook: Notebook) -> Bits:
    marks = uncleared("Word[]", words_for(run.n))
    call(run, lib.compose, held_in_c(notebook), marks)
    return unpack_bits(marks, run.n)


@twin
def try_every_string(run: Run) -> None:
    require(run.n < 64)
    call(run, lib.try_every_string)
