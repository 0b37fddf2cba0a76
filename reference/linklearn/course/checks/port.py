"""The self-check of assignment 6."""

import os
import re
from collections.abc import Callable
from itertools import product
from typing import Any

from linklearn.compiler import CompileError
from linklearn.core.bits import Individual
from linklearn.core.generator import WORD, Generator
from linklearn.core.kernel import KERNELS
from linklearn.course.assignments import c_definition
from linklearn.course.work import Mistake, NotWritten, Task, Work, show, watched_run
from linklearn.verify import KernelMismatch, check_kernel

MARK = "/* Replace this line. */"

STAND_INS = {
    "word": """uint64_t word(uint64_t *s) { uint64_t z = *s += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9; z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return z ^ z >> 31; }""",
    "below": """uint64_t below(uint64_t *s, uint64_t b) { unsigned __int128 p;
        do p = (unsigned __int128)word(s) * b; while ((uint64_t)p < -b % b); return p >> 64; }""",
    "shuffle": """void shuffle(uint64_t *s, int *a, int n) { for (int i = 0; i < n; i++) {
        int j = i + below(s, n - i), t = a[j]; a[j] = a[i]; a[i] = t; } }""",
}
"""What the student's other functions call in place of a draw that has failed."""

COMPILER_SECONDS = 300  # Zig first builds its own C library


def compiles(work: Work) -> str:
    compiled = work["compiled"]
    with work.running():
        try:
            compiled()
        except CompileError as error:
            raise Mistake(compiler_messages(work, str(error))) from None
    return compiler_messages(work, "\n".join(work.printed))


def compiler_messages(work: Work, text: str) -> str:
    """Their beginning, without the folder in which the copy was compiled."""
    return "\n".join(text.replace(f"{work.scratch}{os.sep}", "").splitlines()[:20])


def use_stand_ins(work: Work) -> None:
    """Compile again, with a right version of each draw that has failed."""
    source = work.path.read_text("utf-8-sig", errors="replace")
    failed = [name for name in STAND_INS if work.verdicts.get(name) is False]
    for name in failed:
        source = (
            re.sub(c_definition(name), f"{name}_as_handed_in", source) + f"\n{STAND_INS[name]}\n"
        )
    copy = work.scratch / "port.c"
    if failed and copy.read_text("utf-8", errors="replace") != source:
        copy.write_text(source, "utf-8")
        work["compiled"].cache_clear()
        compiles(work)


def written(name: str, check: Callable[[Work], str | None], points: int, seconds: int = 10) -> Task:
    """The task of a function, which is still to write while the starter's line is all its body."""

    def check_if_written(work: Work) -> str | None:
        source = work.path.read_text("utf-8", errors="replace")
        if re.search(
            c_definition(name) + r"[^{]*\{\s*return( 0)?; " + re.escape(MARK) + r"\s*\}", source
        ):
            raise NotWritten(f"{name} is not written yet")
        work.expect(hasattr(work["compiled"](), name), f"Your C no longer defines {name}.")
        use_stand_ins(work)
        return check(work)

    return Task(name, check_if_written, points, ("port.c",), seconds)


def compare(
    work: Work, example: str, ours: Generator, right: Any, yours: Generator, found: Any, hint: str
) -> None:
    """The result and the generator's state must both be the reference's."""
    work.expect(found == right, f"{example} gave {show(found)}, not {show(right)}.\n{hint}")
    work.expect(
        yours.state == ours.state,
        f"{example} gave the right result, but left the state at {yours.state}, not "
        f"{ours.state}.\nMake the same draws as the twin, even where their result cannot matter.",
    )


def word(work: Work) -> None:
    for seed in 0, 1, WORD - 1:
        ours, yours = Generator(seed), Generator(seed)
        found = work["draw"](yours, "word")
        hint = "Is every value a uint64_t?"
        compare(work, f"word, from state {seed},", ours, ours.word(), yours, found, hint)


def below(work: Work) -> None:
    for bound, seed in product((6, 1, 1000, 2**40, 2**63 + 1), range(20)):
        ours, yours = Generator(seed), Generator(seed)
        found = work["draw"](yours, "below", bound)
        hint = "Take the high half of the 128-bit product, not a remainder."
        if bound > 2**63:
            hint = "Draw again while the low half is below 2^64 mod bound, which is -bound % bound."
        compare(
            work, f"below {bound}, from state {seed},", ours, ours.below(bound), yours, found, hint
        )


def shuffle(work: Work) -> None:
    for count, seed in product((3, 2, 1, 8, 65), range(10)):
        ours, yours, items = Generator(seed), Generator(seed), list(range(count))
        found = work["shuffled"](yours, items)
        hint = "Go from the front, and swap item i with one from i on."
        example = f"shuffle of {items}, from state {seed},"
        compare(work, example, ours, ours.shuffled(items), yours, found, hint)


def compare_kernel(
    work: Work, name: str, seed: int, hint: str, *arguments: Any, shift: float = 0
) -> None:
    """One call of a kernel and of its port, with the number of ones as the fitness."""
    n = len(arguments[0][0].x)
    runs = [watched_run(lambda x: sum(x) + shift, n, seed) for _ in range(2)]
    (ours, right_calls), (yours, calls) = runs
    right = KERNELS[name](ours, *arguments)
    found = work.call(name, yours, *arguments)
    example = f"From state {seed}, with the number of ones as the fitness, yours"
    work.expect(
        calls == right_calls,
        f"{example} evaluated\n{show(calls)}, not\n{show(right_calls)}.\n{hint}",
    )
    compare(work, example, ours.rng, right, yours.rng, found, hint)


def population_of(n: int, size: int, seed: int, shift: float = 0) -> list[Individual]:
    rng = Generator(seed + 1000)
    return [Individual(x, float(sum(x) + shift)) for x in [rng.bits(n) for _ in range(size)]]


def tournament_selection(work: Work) -> str:
    for members, count, size, hint in [
        (2, 1, 2, "Of equally fit rivals, the first dealt wins."),
        (4, 2, 2, "Deal each tournament from those who are still waiting."),
        (3, 3, 2, "When too few wait, shuffle the whole population, from its first order."),
        (2, 2, 3, "A tournament holds at most the whole population."),
    ]:
        for seed in range(20):
            population = population_of(2, members, seed)
            compare_kernel(work, "tournament_selection", seed, hint, population, count, size)
    for shift, seed in product((-9, -2.5), range(10)):
        hint = "A fitness may be negative, and need not be whole."
        compare_kernel(
            work, "tournament_selection", seed, hint, population_of(3, 7, seed, shift), 9, 3
        )
    return on_real_inputs(work, "tournament_selection")


def gene_pool_mixing(work: Work) -> str:
    masks = [(0, 1), (0,), (2,)]
    for accept_equal, force, hint in [
        (False, False, "Draw a donor from the parents for each mask, and evaluate only a change."),
        (True, False, "With accept_equal, a change of equal fitness is kept too."),
        (
            False,
            True,
            "The best is the first fittest parent, until an offspring is strictly fitter.",
        ),
        (True, True, "Force only a member that kept no change, and then accept only a fitter one."),
    ]:
        for size, seed in product((2, 3, 5), range(25)):
            arguments = population_of(3, size, seed), masks, accept_equal, force
            compare_kernel(work, "gene_pool_mixing", seed, hint, *arguments)
    for shift, seed in product((-9, -2.5), range(25)):
        hint = f"Here {shift} is added to each fitness: it may be negative, and need not be whole."
        arguments = population_of(3, 4, seed, shift), masks, False, True
        compare_kernel(work, "gene_pool_mixing", seed, hint, *arguments, shift=shift)
    return on_real_inputs(work, "gene_pool_mixing")


def on_real_inputs(work: Work, name: str) -> str:
    try:
        checked = check_kernel(name, work[name])
    except KernelMismatch as mismatch:
        raise Mistake(str(mismatch)) from None
    return f"also on {checked} calls from real runs, of up to 65 bits and 65 members"


TASKS = [
    Task("port.c", compiles, 0, seconds=COMPILER_SECONDS),
    written("word", word, 6),
    written("below", below, 8),
    written("shuffle", shuffle, 8),
    written("tournament_selection", tournament_selection, 12, seconds=30),
    written("gene_pool_mixing", gene_pool_mixing, 16, seconds=30),
]
