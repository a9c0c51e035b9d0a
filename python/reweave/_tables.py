"""Put a user's table or graph into Arrow, and give ids back in the type that they had."""

import zipfile
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

import pandas as pd
import pyarrow as pa

from ._program import Error

Record = Mapping[str, object]


class Table:
    """A pandas, polars or Arrow table on its way to the program."""

    def __init__(self, data: object) -> None:
        self.objects: dict[str, dict[str, Hashable]] = {}  # of each column that is sent as text, by their text
        self.axes: list[pd.Index[Any]] = []  # a pandas frame's labels of rows and of columns
        if isinstance(data, pd.DataFrame):
            self.axes = data.axes
            self.rows = self._from_pandas(data)
        elif hasattr(data, "__arrow_c_stream__"):
            self.rows = pa.table(data)
        else:
            raise TypeError(f"reweave reads a path, a table or a graph, and not {type(data).__name__}")

    def _from_pandas(self, frame: pd.DataFrame) -> pa.Table:
        # An index is data unless it only numbers the rows, as it does after a filter or a sort.
        if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
            frame = frame.reset_index(names=[name or "" for name in frame.index.names], allow_duplicates=True)
        columns = [self._column(str(heading), values) for heading, values in frame.items()]
        return pa.table(columns, names=[str(heading) for heading in frame.columns])

    def _column(self, heading: str, values: "pd.Series[Any]") -> pa.Array:
        """Arrow has one type for a column, so a column that mixes them is sent as text."""
        with suppress(pa.ArrowException, OverflowError):
            return pa.array(values, from_pandas=True)
        self.objects[heading] = _by_text(values.dropna())
        return pa.array(values.map(str, na_action="ignore"), from_pandas=True)

    def write(self, file: IO[bytes]) -> None:
        _write_arrow(file, self.rows)

    def restore(self, ids: pa.ChunkedArray, heading: str) -> "pd.Series[Any]":
        """Give ids the type of the column with that heading. With no heading, they are a matrix's labels."""
        if not heading:
            self.objects[heading] = _by_text(label for axis in self.axes for label in axis)
        if heading in self.objects:
            return pd.Series([self.objects[heading].get(text, text) for text in ids.to_pylist()])
        if heading in self.rows.column_names:
            wanted = self.rows.schema.types[self.rows.column_names.index(heading)]
            with suppress(pa.ArrowException):
                ids = ids.cast(wanted.value_type if pa.types.is_dictionary(wanted) else wanted)
        series: pd.Series[Any] = ids.to_pandas()
        return series


class Graph:
    """A networkx or igraph graph on its way to the program, as a zip of its links and its nodes."""

    def __init__(self, graph: Any, two_mode: bool) -> None:  # noqa: ANN401 (neither library need be installed)
        self.directed: bool = graph.is_directed()
        if hasattr(graph, "get_edgelist"):
            names = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
            nodes = [(name, vertex.attributes()) for name, vertex in zip(names, graph.vs)]
            links = [(names[edge.source], names[edge.target], edge.attributes()) for edge in graph.es]
        else:
            nodes = list(graph.nodes(data=True))
            links = list(graph.edges(data=True))
        self.objects = _by_text(name for name, _ in nodes)
        if len(self.objects) < len(nodes):
            raise Error("two nodes of the graph have one name")
        if two_mode and not self.directed:
            second = _second_set(nodes)
            if any((a in second) == (b in second) for a, b, _ in links):
                raise Error("a two-mode graph links nodes whose `bipartite` or `type` is 0 to those where it is 1")
            links = [(b, a, link) if a in second else (a, b, link) for a, b, link in links]
        self.nodes = _records({"id": [str(name) for name, _ in nodes]}, [node for _, node in nodes])
        columns: dict[str, Sequence[object]] = {"source": [str(a) for a, _, _ in links]}
        columns["target"] = [str(b) for _, b, _ in links]
        weights = [link.get("weight") for _, _, link in links]
        if any(weight is not None for weight in weights):  # both libraries take a link without one to weigh 1
            columns["weight"] = [1 if weight is None else weight for weight in weights]
        self.links = _records(columns, [link for _, _, link in links])

    def write(self, file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w") as archive:
            for name, rows in ("links.arrow", self.links), ("nodes.arrow", self.nodes):
                with archive.open(name, "w", force_zip64=True) as member:
                    _write_arrow(member, rows)

    def restore(self, ids: pa.ChunkedArray, heading: str) -> "pd.Series[Any]":
        return pd.Series([self.objects[text] for text in ids.to_pylist()])


def _second_set(nodes: Iterable[tuple[Hashable, Record]]) -> set[Hashable]:
    """networkx marks the two sets with the attribute bipartite, and igraph with type."""
    return {name for name, node in nodes if node.get("bipartite", node.get("type")) == 1}


def _records(first: Mapping[str, Sequence[object]], attributes: list[Record]) -> pa.Table:
    """Make a table of some columns, and then of the attributes that have other names."""
    others = pd.DataFrame(attributes).drop(columns=list(first), errors="ignore")
    return Table(pd.concat([pd.DataFrame(first), others], axis="columns")).rows


def _by_text(objects: Iterable[Hashable]) -> dict[str, Hashable]:
    return {str(one): one for one in objects}


def _write_arrow(file: IO[bytes], rows: pa.Table) -> None:
    with pa.ipc.new_stream(file, rows.schema) as stream:
        stream.write_table(rows)
