"""Projection, link prediction and clustering with the usual tools: SciPy and igraph.

    python communities.py project TWO_MODE_EDGES OUT   IERCP weights, as 'source,target,weight'
    python communities.py predict EDGES COUNT OUT      the best unlinked pairs by resource allocation
    python communities.py leiden EDGES                 modularity of Leiden, run until stable
    python communities.py girvan-newman EDGES          modularity at the best cut
    python communities.py planted NODES OUT TRUTH      a benchmark graph with unequal degrees, and its groups
    python communities.py to-graphml EDGES OUT         the same graph as GraphML
    python communities.py graphml FILE                 its number of links, once read

EDGES is 'source,target,weight' with a header and integer ids. The last line printed is
'CPU_SECONDS QUALITY'; the seconds cover reading, computing and writing, not Python's start-up.
"""
import sys
import time
from collections.abc import Callable
from typing import Any

import igraph
import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

pa.set_cpu_count(1)


def read(path: str) -> list[Array]:
    return [column.to_numpy() for column in pyarrow.csv.read_csv(path).columns]


def write(path: str, source: Array, target: Array, weight: Array) -> None:
    table = pa.table({"source": source, "target": target, "weight": weight})
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_header="none"))


def graph(path: str) -> igraph.Graph:
    source, target, weight = read(path)
    ids, ends = np.unique(np.column_stack([source, target]), return_inverse=True)
    return igraph.Graph(n=len(ids), edges=ends.reshape(-1, 2), edge_attrs={"weight": weight.tolist()})


def project(path: str, out: str) -> float:
    bottom, top = read(path)[:2]
    links = sparse.csr_array((np.ones(len(bottom)), (bottom, top)))
    links.data[:] = 1
    own, shared = (1 / np.maximum(links.sum(axis), 1) for axis in (1, 0))
    overlap = sparse.triu((links * shared).tocsr() @ links.T, 1)
    weight = overlap.data * (own[overlap.row] + own[overlap.col]) / 2
    write(out, overlap.row, overlap.col, weight)
    return weight.sum()


def predict(path: str, count: str, out: str) -> float:
    source, target = read(path)[:2]
    n = max(source.max(), target.max()) + 1
    links = sparse.csr_array((np.ones(len(source)), (source, target)), shape=(n, n))
    links = links + links.T
    paths = (links * (1 / np.maximum(links.sum(0), 1))).tocsr() @ links
    enough = 2 * int(count) + links.nnz + n  # entries, since the links and the diagonal are among them
    paths.data[paths.data < np.partition(paths.data, -enough)[-enough]] = 0
    paths.eliminate_zeros()
    pairs = sparse.triu(paths - paths * links, 1)
    best = np.argsort(-pairs.data)[:int(count)]
    write(out, pairs.row[best], pairs.col[best], pairs.data[best])
    return pairs.data[best].sum()


def leiden(path: str) -> float:
    return graph(path).community_leiden("modularity", weights="weight", n_iterations=-1).modularity


def girvan_newman(path: str) -> float:
    return graph(path).community_edge_betweenness(directed=False, weights="weight").as_clustering().modularity


def planted(nodes: str, out: str, truth: str) -> float:
    """Groups of 20 to about 1,000 nodes, heavy-tailed degrees of mean about 10, 30% of links between groups."""
    n, rng = int(nodes), np.random.default_rng(1)
    sizes = np.minimum(20 * (1 + rng.pareto(1.2, n)), 1000).astype(int)
    group = np.repeat(np.arange(len(sizes[:n // 20 + 1])), sizes[:n // 20 + 1])[:n]
    pull = np.cumsum(np.minimum(1 + rng.pareto(1.8, n), 20))
    edge = np.concatenate([[0], pull[np.flatnonzero(np.diff(group, append=-1))]])
    source = np.searchsorted(pull, rng.random(5 * n) * pull[-1])
    low, high = edge[group[source]], edge[group[source] + 1]
    inside = rng.random(5 * n) < 0.7
    target = np.searchsorted(pull, np.where(inside, rng.uniform(low, high), rng.random(5 * n) * pull[-1]))
    name = rng.permutation(n)
    pairs = np.unique(np.sort(name[np.column_stack([source, target])][source != target]), axis=0)
    write(out, pairs[:, 0], pairs[:, 1], np.ones(len(pairs), int))
    members = np.column_stack([name, group])[np.isin(name, pairs)]
    np.savetxt(truth, members, "%d", ",", header="node,community", comments="")
    return len(pairs)


def to_graphml(path: str, out: str) -> float:
    network = graph(path)
    network.write_graphml(out)
    return network.ecount()


def read_graphml(path: str) -> float:
    return igraph.Graph.Read_GraphML(path).ecount()


if __name__ == "__main__":
    jobs: dict[str, Callable[..., float]] = {
        "project": project, "leiden": leiden, "girvan-newman": girvan_newman, "planted": planted,
        "predict": predict, "to-graphml": to_graphml, "graphml": read_graphml,
    }
    began = time.process_time()
    quality = jobs[sys.argv[1]](*sys.argv[2:])
    print(f"{time.process_time() - began:.4f} {quality:.6f}")
