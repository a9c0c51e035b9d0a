"""Call reweave from Python.

The work is done by the program, to which this package passes Arrow tables. A function takes a
path, a pandas, polars or Arrow table, or a networkx or igraph graph. Its keywords are the flags of the
command of the same name, so min_degree=2 stands for --min-degree 2. It returns a pandas frame,
whose attrs["notes"] say how the data was read and what was found.
"""

from ._commands import cluster, communities, infer, project
from ._program import DataWarning, Error
from ._study import Figure, Study, run

__all__ = ["DataWarning", "Error", "Figure", "Study", "cluster", "communities", "infer", "project", "run"]
