"""The Symbiogenic Evolutionary Algorithm Model (Hammond 2007, Figure 2.1).

The figure's lines are counted from "SEAM main", with its headings but not its comments.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Annotated, Literal

from linklearn.algorithms.compositional.modules import ModulePool
from linklearn.core.bits import Bits
from linklearn.core.kernel import kernel, kernel_loop
from linklearn.core.parameters import Between, Count
from linklearn.core.run import Generations, Run, State
from linklearn.core.schema import AllTerminals, Schema, expand_into

Pool = Sequence[Schema]
Enough = Callable[[Iterable[bool]], bool]
"""Whether a join has beaten enough of its two parts: `any`, as printed, or `all`."""


@kernel_loop
def seam(  # 1
    run: Run,
    *,
    contexts: Count = 120,
    early_exit: bool = True,
    beats: Literal["both", "either"] = "both",
    patience: Annotated[int, Between(1, 10**6)] = 16,
) -> Generations:
    """SEAM: joins two modules for good if together they dominate (Hammond 2007, Figure 2.1).

    Args:
        contexts: The number of random contexts in which a join is tested.
        early_exit: Reject a join at the first context in which it is worse. Otherwise every
            context is evaluated.
        beats: Which of its two parts a join must beat in some context.
        patience: Give up after this many times |M|^2 pairs in a row without a join, where |M| is
            the number of modules.

    Listing: Hammond 2007, Figure 2.1
        1  The main routine:
        2      The pool M starts with a module for each value of each variable.
        3      Repeat:
        4          Pick two modules a and b at random.
        5          If their join is stable, put it in their place.
        6      Until no two modules fit together, or patience runs out.
    """
    stable = is_stable if early_exit else is_stable_in_all_contexts
    enough = all if beats == "both" else any
    M = list(AllTerminals(run.n))  # 2
    yield State(model=ModulePool(run.n, tuple(M)))
    attempts_left = attempts_allowed(M, patience)
    while attempts_left:  # 3, 6
        attempts_left -= 1
        a, b = run.rng.choice(M), run.rng.choice(M)  # 4
        if not a.intersects(b) and stable(run, a, b, M, contexts, enough):  # 5
            join(a, b, M)  # 5
            yield State(model=ModulePool(run.n, tuple(M)))
            attempts_left = attempts_allowed(M, patience)
    evaluate_modules(run, M)


def is_stable(run: Run, a: Schema, b: Schema, M: Pool, n: int, enough: Enough) -> bool:  # 7
    """Whether the join is never worse than a or b alone, and sometimes better.

    Listing: Hammond 2007, Figure 2.1
         7  To test the join of a and b:
         8      It has beaten neither yet.
         9      n times:
        10          Sample a context c.
        11          If c with a alone or b alone is fitter than c with both, the join is not stable.
        12          Note which of them the join beats.
        13      It is stable if it has beaten either, as printed, or by default both.
    """
    beats_a = beats_b = False  # 8
    for _ in range(n):  # 9
        c = sample_context(run, M)  # 10
        f_a, f_b, f_ab = in_context(run, a, b, c)
        if f_a > f_ab or f_b > f_ab:  # 11
            return False
        beats_a, beats_b = beats_a or f_ab > f_a, beats_b or f_ab > f_b  # 12
    return enough([beats_a, beats_b])  # 13


def sample_context(run: Run, M: Pool) -> Bits:  # 14
    """A string made of random modules that do not intersect.

    Listing: Hammond 2007, Figure 2.1
        14  To sample a context:
        15      It starts with no values.
        16      Every module of M is applicable.
        17      While some variable has no value:
        18          Pick an applicable module m at random.
        19          The modules that intersect m stop being applicable.
        20          Add the values of m to the context.
        21      That is the context.
    """
    context: dict[int, int] = {}  # 15
    shuffled = run.rng.random_order(M)  # 16
    applicable = (m for m in shuffled if context.keys().isdisjoint(m.positions))  # 19
    while len(context) < run.n:  # 17
        m = next(applicable, None)  # 18
        if m is None:  # no module fits what is left
            return expand_into(run.rng.bits(run.n), context.items())
        context.update(m)  # 20
    return tuple(context[position] for position in range(run.n))  # 21


def is_stable_in_all_contexts(
    run: Run, a: Schema, b: Schema, M: Pool, n: int, enough: Enough
) -> bool:
    """The rule of `is_stable`, applied only after every context has been evaluated."""
    scores = [in_context(run, a, b, sample_context(run, M)) for _ in range(n)]
    worse = any(f_a > f_ab or f_b > f_ab for f_a, f_b, f_ab in scores)
    return not worse and enough(any(f_ab > f[part] for *f, f_ab in scores) for part in (0, 1))


def in_context(run: Run, a: Schema, b: Schema, c: Bits) -> list[float]:
    """The fitness of a context with a laid over it, with b, and with both."""
    return [run.evaluate(expand_into(c, values)) for values in (a, b, a + b)]


def join(a: Schema, b: Schema, M: list[Schema]) -> None:
    """Replace two modules of the pool by one that has the values of both."""
    M.remove(a)
    M.remove(b)
    M.append(Schema(sorted(a + b)))


def attempts_allowed(M: Pool, patience: int) -> int:
    """The pairs to try before giving up. There are none if every two modules intersect."""
    return 0 if all(a.intersects(b) for a, b in combinations(M, 2)) else patience * len(M) ** 2


@kernel
def evaluate_modules(run: Run, pool: Pool) -> None:
    """Evaluate each module in one context, so that a run with no test to make has a result."""
    c = sample_context(run, pool)
    for m in pool:
        run.evaluate(expand_into(c, m))
