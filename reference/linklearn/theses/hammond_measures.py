"""What Hammond's experiments share: his algorithms and his trap, and how runs are set up.

The text leaves many settings to the plots. docs/results/hammond.md lists those chosen here.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linklearn.lab.execution.probes import Curve, Quantity
from linklearn.lab.execution.trials import Probe, Setup

RMHC, EPBS, PBS, TEA = "RMHC", "EPBS", "PBS", "TEA"
ECGA, SEAM, SEAM_ALL = "ECGA", "SEAM", "SEAM, all contexts"

TRAP = "trap:k=4,high=5,low=4,valley=1"


def setups(
    label: str,
    algorithm: str,
    problem: str,
    sizes: Sequence[int | None],
    budget: int = 10_000_000,
    probe: Probe | Quantity | None = None,
    **options: Any,
) -> list[Setup]:
    """One algorithm at each size. A quantity as the probe records its curve."""
    probe = _curve(probe, budget) if isinstance(probe, str) else probe
    options["max_evaluations"] = budget
    return [Setup(problem, n, algorithm, options, probe=probe, label=label) for n in sizes]


def _curve(quantity: Quantity, budget: int) -> Curve:
    """A probe that looks ten times in each power of ten, from 10 evaluations to the budget."""
    points = np.logspace(1, 7, 61).round().astype(int).tolist()
    return Curve(quantity, [*(at for at in points if at < budget), budget])
