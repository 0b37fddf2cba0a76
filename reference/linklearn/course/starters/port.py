"""Assignment 6: port a kernel to C, and verify it.

Your code goes into port.c. It is compiled with your GCC or Clang. If you have neither, run
`python -m pip install ziglang` once. Then, in this folder:

    python port.py --reference  prints the Python that you are to port
    linklearn course check      compiles port.c, tests each function, and runs the experiment
    python port.py              runs the experiment alone

All of this file is given. It compiles your C, and lets Python call it as it calls a kernel.
"""

import inspect
import sys
import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

from cffi import FFI

import linklearn as ll
from linklearn import Individual, Population, Run, State
from linklearn.course import kit
from linklearn.course.kit import (
    Algorithm,
    Generations,
    Generator,
    Mask,
    Termination,
    beside_ranges,
    compile_library,
    learn_tree,
    random_population,
)

HERE = Path(__file__).resolve().parent
ffi = FFI()
ffi.cdef((HERE / "port.h").read_text("utf-8").replace("#include <stdint.h>", ""))


@cache
def compiled() -> Any:
    """port.c, compiled afresh and loaded."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = compile_library([HERE / "port.c"], Path(folder, "port.so"))
        return ffi.dlopen(str(library))


def draw(rng: Generator, function: str, *arguments: Any) -> Any:
    """Call one of your functions with the generator's state, and take the new state back."""
    state = ffi.new("uint64_t *", rng.state)
    result = getattr(compiled(), function)(state, *arguments)
    rng.state = state[0]
    return result


def packed(population: Population, n: int) -> tuple[Any, ...]:
    """A population for C, and then its arrays, which live only while Python holds them."""
    bits = ffi.new("uint8_t[]", [bit for member in population for bit in member.x])
    fitness = ffi.new("double[]", [member.fitness for member in population])
    return ffi.new("Population *", [len(population), n, bits, fitness]), bits, fitness


def shuffled(rng: Generator, items: Sequence[int]) -> list[int]:
    """Your `shuffle`."""
    array = ffi.new("int[]", list(items))
    draw(rng, "shuffle", array, len(items))
    return list(array)


def tournament_selection(run: Run, population: Population, count: int, size: int) -> Population:
    """Your C, in the form of the kernel."""
    members, *_arrays = packed(population, run.n)
    winners = ffi.new("int[]", [-1] * count)
    draw(run.rng, "tournament_selection", members, count, size, winners)
    if not all(0 <= index < len(population) for index in winners):
        raise IndexError(f"winners must be filled with members' indices, but is {list(winners)}")
    return Population(population[index] for index in winners)


def gene_pool_mixing(
    run: Run, population: Population, masks: Sequence[Mask], accept_equal: bool, force: bool
) -> Population:
    """Your C, in the form of the kernel."""
    n, p = run.n, len(population)
    members, *_arrays = packed(population, n)
    mask_bits = ffi.new("uint8_t[]", [i in mask for mask in masks for i in range(n)])
    family = ffi.new("Masks *", [len(masks), mask_bits])
    bits, fitness = ffi.new("uint8_t[]", p * n), ffi.new("double[]", p)
    state = ffi.new("uint64_t *", run.rng.state)
    raised: list[BaseException] = []

    # A run ends by an exception, which cannot pass through C. So C finishes, and it is raised then.
    def evaluate(x: Any) -> float:
        if raised:
            return 0.0
        run.rng.state = state[0]
        return run.evaluate(tuple(x[0:n]))

    callback = ffi.callback("Evaluate", evaluate, onerror=lambda _, error, __: raised.append(error))
    compiled().gene_pool_mixing(
        state, members, family, accept_equal, force, callback, bits, fitness
    )
    if raised:
        raise raised[0]
    run.rng.state = state[0]
    return Population(Individual(tuple(bits[m * n : (m + 1) * n]), fitness[m]) for m in range(p))


def ltga(run: Run, *, population_size: int) -> Generations:
    """linklearn's LTGA, with your two kernels."""
    termination = Termination(16)
    population = random_population(run, population_size)
    while not termination.met(run, population):
        tree = learn_tree(run, tournament_selection(run, population, population_size, 2))
        yield State(population, tree)
        population = gene_pool_mixing(run, population, tree.masks, accept_equal=True, force=True)


def experiment(seed: int, algorithm: str | Algorithm = ltga) -> dict[str, float]:
    """Whole runs of LTGA on ten scattered traps of 3 bits, beside those of linklearn."""
    rng, traps = Generator(seed), ll.problem("trap:n=30,k=3,shuffle=1")
    seeds = [rng.word() for _ in range(9)]
    optimise = partial(ll.maximize, traps, population_size=40, progress=False)
    yours = [optimise(algorithm=algorithm, seed=each) for each in seeds]
    theirs = [optimise(algorithm="ltga", seed=each) for each in seeds]
    return {
        "median evaluations": median(result.evaluations for result in yours),
        "runs that differ from linklearn's": sum(
            (a.history, a.evaluations) != (b.history, b.evaluations)
            for a, b in zip(yours, theirs, strict=True)
        ),
    }


if __name__ == "__main__":
    if sys.argv[1:] == ["--reference"]:
        twins = Generator, kit.tournament_selection, kit.donate, kit.gene_pool_mixing
        for twin in (*twins, kit.forced_improvement):
            print(inspect.getsource(twin))
    else:
        print(beside_ranges("port", experiment(seed=1)))
