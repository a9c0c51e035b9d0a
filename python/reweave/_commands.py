"""The commands that take one data file."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pandas as pd

from ._program import call, path_of
from ._tables import Graph, Table


def infer(cascades: object, **flags: object) -> pd.DataFrame:
    """Rebuild a network from cascades. The columns are source, target and score, best first."""
    return _run("infer", cascades, flags)


def project(two_mode: object, **flags: object) -> pd.DataFrame:
    """Project a two-mode network onto one node set. The columns are source, target and weight."""
    return _run("project", two_mode, flags)


def cluster(network: object, **flags: object) -> pd.DataFrame:
    """Find the communities of a network. The columns are node and community."""
    return _run("cluster", network, flags)


def communities(two_mode: object, **flags: object) -> pd.DataFrame:
    """Find the communities of a two-mode network. The columns are node and community."""
    return _run("communities", two_mode, flags)


def _run(command: str, data: object, flags: dict[str, object]) -> pd.DataFrame:
    with ExitStack() as cleanup:
        if not isinstance(flags.get("nodes"), str | os.PathLike | None):
            nodes = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "nodes.arrow")
            with nodes.open("wb") as file:
                Table(flags["nodes"]).write(file)
            flags["nodes"] = nodes
        if isinstance(data, str | os.PathLike):
            reply = call(command, [path_of(data)], flags)
            return reply.frame(reply.table())

        source = Graph(data, two_mode=command != "cluster") if hasattr(data, "is_directed") else Table(data)
        if isinstance(source, Graph) and command == "cluster":
            flags.setdefault("directed", source.directed)
        stdin = cleanup.enter_context(tempfile.TemporaryFile())
        source.write(stdin)
        stdin.seek(0)
        reply = call(command, ["-"], flags, stdin)

    # The program names the columns of the input from which the result's ids came: one for each node set.
    first, second = reply.events["ids"]
    table = reply.table()
    frame = reply.frame(table)
    for name in ["node"] if "node" in frame else ["source", "target"]:
        frame[name] = source.restore(table[name], first)
    if flags.get("both"):  # the second set follows the first
        end = int((frame["mode"] == "first").sum())
        ids = [source.restore(table["node"][:end], first), source.restore(table["node"][end:], second)]
        frame["node"] = pd.concat(ids, ignore_index=True)
    return frame
