"""The algorithms, one folder per family. `common` holds the steps that families share."""

from linklearn.algorithms import (
    baselines,
    compositional,
    distributions,
    optimal_mixing,
    parameterless,
    schema_grammar,
    transitional,
)
from linklearn.core.definitions import remember_definitions
from linklearn.core.run import Algorithm

ALGORITHMS: dict[str, Algorithm] = {
    **baselines.ALGORITHMS,
    **distributions.ALGORITHMS,
    **compositional.ALGORITHMS,
    **transitional.ALGORITHMS,
    **optimal_mixing.ALGORITHMS,
    **schema_grammar.ALGORITHMS,
    **parameterless.ALGORITHMS,
}
"""Every algorithm's generator function, by name."""

remember_definitions()  # before a user can replace any
