"""The variational units of SG-Trap and SG-NK: the schemata that a search tries."""

from collections.abc import Sequence
from typing import Any

from linklearn.algorithms.schema_grammar.grammar import Grammar
from linklearn.core.kernel import kernel
from linklearn.core.lazy import LazyList
from linklearn.core.run import Run
from linklearn.core.schema import Schema

Units = Sequence[Schema]


@kernel
def schema_units(run: Run, grammar: Grammar, pre_terminals_only: bool = False) -> Units:
    """S, or only its pre-terminals P, with each symbol expanded."""
    symbols = grammar.pre_terminals if pre_terminals_only else grammar.S
    return LazyList([grammar.expand(s) for s in symbols])


class AllTerminals(Sequence[Schema]):
    """Both values at each of `n` positions: the units before there is a grammar."""

    def __init__(self, n: int) -> None:
        self._numbers = range(2 * n)

    def __getitem__(self, index: Any) -> Any:
        return Schema.of([divmod(self._numbers[index], 2)])

    def __len__(self) -> int:
        return len(self._numbers)
