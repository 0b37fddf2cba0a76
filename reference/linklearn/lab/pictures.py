"""Pictures of models and runs, as matplotlib figures. `linklearn.plot` picks the right one."""

from linklearn.pictures.figures import (
    convergence,
    picture,
    schema_hierarchy,
    snapshots,
    weighted_blocks,
)
from linklearn.pictures.files import check_path, save

__all__ = [
    "check_path",
    "convergence",
    "picture",
    "save",
    "schema_hierarchy",
    "snapshots",
    "weighted_blocks",
]
