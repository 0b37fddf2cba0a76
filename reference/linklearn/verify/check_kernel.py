"""Checks a Python function against the kernel that it is meant to replace."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pprint import pformat
from typing import Any

from linklearn.core.kernel import KERNELS
from linklearn.core.parameters import unknown
from linklearn.core.plain import as_plain
from linklearn.verify.kernel_calls import KernelCall, Outcome, callers_of, calls_to, encode, rugged
from linklearn.verify.verdict import first_difference

SMALL = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 2), (3, 4), (4, 4), (4, 7), (6, 6), (8, 10), (12, 16)]
BOUNDARIES = [(63, 4), (64, 6), (65, 4), (6, 63), (4, 64), (5, 65)]
"""The number of bits and the population size of the inputs, in the order of trying."""

RUNS_PER_SMALL_SIZE = 12


class KernelMismatch(AssertionError):
    """A function differs from its kernel on the input `call`."""

    def __init__(self, kernel: str, call: KernelCall, difference: str) -> None:
        self.call = call
        rows = [f"problem = {call.problem}", f"run.rng.state = {call.generator}"]
        for name, value in call.arguments.items():
            text = pformat(encode(value), width=90 - len(name), compact=True, sort_dicts=False)
            rows.append(f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3)))
        shown = textwrap.indent("\n".join(rows), "  ")
        super().__init__(
            f"The function differs from {kernel} on this input:\n{shown}\n{difference}"
        )


def check_kernel(
    kernel: str | Callable[..., Any], function: Callable[..., Any], *, seed: int = 1
) -> int:
    """Check that `function` evaluates, draws and returns what a reference kernel does.

    The inputs are those that the algorithms give the kernel, smallest first.

    Args:
        kernel: The kernel, or its name, such as `"tournament_selection"`.
        function: Yours. It gets the kernel's arguments in order, the run first.
        seed: Picks the inputs.

    Returns:
        The number of inputs that were checked.

    Raises:
        KernelMismatch: An `AssertionError` that shows a small input on which the two differ.
    """
    name = kernel if isinstance(kernel, str) else getattr(kernel, "__name__", repr(kernel))
    if name not in KERNELS:
        raise ValueError(unknown("kernel", name, sorted(KERNELS)))
    _check_signature(name, function)
    checked = 0
    for call in _inputs(name, seed):
        expected = call.outcome(KERNELS[name])
        try:
            found = call.outcome(function)
        except Exception as error:
            raise KernelMismatch(name, call, f"It raised {error!r}.") from error
        if difference := _difference(expected, found):
            path, ours, theirs = difference
            text = f"They differ in {path}.\n  reference  {ours}\n  yours      {theirs}"
            raise KernelMismatch(name, call, text)
        checked += 1
    if not checked:
        raise ValueError(f"no registered algorithm calls {name}, so there are no inputs for it")
    return checked


def _check_signature(name: str, function: Callable[..., Any]) -> None:
    wanted = list(inspect.signature(KERNELS[name]).parameters)
    try:
        inspect.signature(function).bind(*wanted)
    except TypeError:
        raise TypeError(f"like {name}, the function must take ({', '.join(wanted)})") from None


def _inputs(kernel: str, seed: int) -> Iterator[KernelCall]:
    settings, turns = callers_of(kernel), count(seed)
    for n, size in (SMALL + BOUNDARIES) if settings else ():
        specs, calls = _problems_of_size(n), []
        for i in range(RUNS_PER_SMALL_SIZE if (n, size) in SMALL else 2):
            turn = next(turns)
            calls += calls_to(
                kernel, settings[turn % len(settings)], specs[i % len(specs)], size, turn
            )
        yield from sorted(calls, key=lambda call: len(str(encode(call.arguments))))


def _problems_of_size(n: int) -> list[str]:
    """Specs with many ties, with none, and with structure to find."""
    specs = [f"onemax:n={n}", rugged(n)]
    if n > 1 and n & n - 1 == 0:
        specs.append(f"hiff:n={n},shuffle=1")
    if n % 3 == 0:
        specs.append(f"trap:n={n},k=3,shuffle=1")
    return specs


def _difference(expected: Outcome, found: Outcome) -> tuple[str, str, str] | None:
    if expected.evaluations != found.evaluations:
        return first_difference(expected.evaluations, found.evaluations, "evaluations")
    for part in "result", "arguments":
        ours, theirs = getattr(expected, part), getattr(found, part)
        if not _stands_for(theirs, ours):
            path, *values = first_difference(encode(ours), encode(theirs), part)
            return path + " after the call" * (part == "arguments"), values[0], values[1]
    if expected.generator != found.generator:
        draws = "the number of draws, and so in the generator's final state"
        return draws, str(expected.generator), str(found.generator)
    return None


def _stands_for(theirs: Any, ours: Any) -> bool:
    """A plain pair may stand for an individual, and a list for a model that is a sequence."""
    if encode(theirs) == encode(ours) or as_plain(theirs) == as_plain(ours):
        return True
    return isinstance(ours, Sequence) and encode(theirs) == encode(list(ours))
