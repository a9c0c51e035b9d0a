"""The reconstruction experiment as a careful Python user writes it: BLAS for the overlaps, Numba for the loops.

    python reconstruction.py [REALIZATIONS]

Runs the work of examples/sweep.yaml on one thread. Prints the means as CSV, then the CPU seconds
on standard error, start-up and compilation excluded.
"""
import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import igraph
import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Random = np.random.Generator

METHODS = ["cn", "jac", "ra", "lhn", "tcn", "tjac", "tra", "tlhn"]


@numba.njit
def spread(start: Array, neighbours: Array, sources: Array, beta: float, rng: Random) -> Array:
    """Arrival step of each cascade (columns) at each node (rows); -1 where it never arrives."""
    n = len(start) - 1
    steps = np.full((len(sources), n), -1, np.float32)
    queue = np.empty(n, np.int32)
    for c, source in enumerate(sources):
        step = steps[c]
        step[source], queue[0], head, tail = 0, source, 0, 1
        while head < tail:
            i = queue[head]
            head += 1
            for j in neighbours[start[i]:start[i + 1]]:
                if step[j] < 0 and rng.random() < beta:
                    step[j], queue[tail] = step[i] + 1, j
                    tail += 1
    return steps.T.copy()


@numba.njit(fastmath=True, error_model="numpy")
def temporal_dense(steps: Array, share: Array) -> tuple[Array, Array]:
    n, m = steps.shape
    tcn, tra = np.zeros((n, n), np.float32), np.zeros((n, n), np.float32)
    zero, one = np.float32(0), np.float32(1)
    for i in range(n):
        a = steps[i]
        for j in range(i + 1, n):
            b = steps[j]
            plain = shared = zero
            for c in range(m):
                gap = a[c] - b[c]
                w = one / (gap * gap) if (gap != zero) & (min(a[c], b[c]) >= zero) else zero
                plain += w
                shared += w * share[c]
            tcn[i, j], tra[i, j] = plain, shared
    return tcn, tra


@numba.njit(fastmath=True, error_model="numpy")
def temporal_sparse(steps: Array, share: Array) -> tuple[Array, Array]:
    n, m = steps.shape
    tcn, tra = np.zeros((n, n), np.float32), np.zeros((n, n), np.float32)
    for c in range(m):
        reached = np.flatnonzero(steps[:, c] >= 0)
        at = steps[:, c][reached]
        for a in range(len(reached)):
            for b in range(a + 1, len(reached)):
                gap = at[a] - at[b]
                if gap != 0:
                    w = np.float32(1) / (gap * gap)
                    tcn[reached[a], reached[b]] += w
                    tra[reached[a], reached[b]] += w * share[c]
    return tcn, tra


def similarities(steps: Array, pairs: tuple[Array, Array, Array]) -> tuple[Array, ...]:
    """The eight indices over `pairs` (rows, columns, flat offsets into the upper triangle)."""
    i, j, flat = pairs
    got = (steps >= 0).astype(np.float32)
    share, count = 1 / got.sum(0), got.sum(1)
    rooted = got * np.sqrt(share)
    cn, ra = (got @ got.T).take(flat), (rooted @ rooted.T).take(flat)
    temporal = temporal_dense if got.mean() > 0.2 else temporal_sparse
    tcn, tra = (s.take(flat) for s in temporal(steps, share))
    ci, cj = count.take(i), count.take(j)
    union, product = np.maximum(ci + cj - cn, 1), np.maximum(ci * cj, 1)
    return cn, cn / union, ra, cn / product, tcn, tcn / union, tra, tcn / product


def measures(
    score: Array, ends: tuple[Array, Array], is_link: Array, links: int, samples: list[Array], degree: Array, rng: Random
) -> tuple[Any, ...]:
    """AUC from 100,000 sampled comparisons, precision of the top E pairs, and degree correlation."""
    real, absent = score.take(samples[0]), score.take(samples[1])
    auc = (np.count_nonzero(real > absent) + np.count_nonzero(real == absent) / 2) / len(real)
    cut = np.partition(score, len(score) - links)[len(score) - links]
    above = np.flatnonzero(score > cut)
    top = np.concatenate([above, rng.choice(np.flatnonzero(score == cut), links - len(above), replace=False)])
    rebuilt = sum(np.bincount(end.take(top), minlength=len(degree)) for end in ends)
    return auc, is_link.take(top).mean(), np.corrcoef(degree, rebuilt)[0, 1]


def barabasi_albert(n: int, m: int) -> igraph.Graph:
    return igraph.Graph.Barabasi(n, m, start_from=igraph.Graph.Full(m + 1))


def watts_strogatz(n: int, m: int, p: float, rng: Random) -> igraph.Graph:
    """The original model, which moves one end of a link; igraph's own generator moves both."""
    links = {frozenset((i, (i + d) % n)) for i in range(n) for d in range(1, m + 1)}
    for i, d in np.argwhere(rng.random((n, m)) < p).tolist():
        moved = frozenset([i])
        while len(moved) == 1 or moved in links:
            moved = frozenset((i, int(rng.integers(n))))
        links ^= {frozenset((i, (i + d + 1) % n)), moved}
    return igraph.Graph(n, [tuple(link) for link in links])


class Network:
    def __init__(self, graph: igraph.Graph, rng: Random) -> None:
        adjacency = graph.get_adjacency_sparse()
        n = graph.vcount()
        i, j = np.triu_indices(n, 1)
        self.start, self.neighbours = adjacency.indptr, adjacency.indices
        self.pairs = i, j, i * n + j
        self.is_link = adjacency.toarray()[i, j] > 0
        self.degree = np.array(graph.degree())
        self.samples = [rng.choice(np.flatnonzero(kind), 100_000) for kind in (self.is_link, ~self.is_link)]

    def reconstruct(self, beta: float, f: float, rng: Random) -> list[tuple[Any, ...]]:
        sources = np.flatnonzero(rng.random(len(self.degree)) < f)
        steps = spread(self.start, self.neighbours, sources, beta, rng)
        links = len(self.neighbours) // 2
        return [measures(s, self.pairs[:2], self.is_link, links, self.samples, self.degree, rng)
                for s in similarities(steps, self.pairs)]


def main() -> None:
    realizations = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    rng = np.random.default_rng(1)
    random.seed(1)  # igraph draws from this generator
    models: dict[str, Callable[[], igraph.Graph]] = {
        "barabasi-albert": lambda: barabasi_albert(500, 5),
        "watts-strogatz": lambda: watts_strogatz(500, 5, 0.1, rng),
    }
    for beta in 0.02, 0.4:  # compile both temporal kernels
        Network(models["barabasi-albert"](), rng).reconstruct(beta, 0.5, rng)
    began = time.process_time()
    print("model,beta,method,auc,precision,correlation")
    for model, generate in models.items():
        networks = [Network(generate(), rng) for _ in range(realizations)]
        for beta in np.linspace(0.02, 0.4, 20):
            means = np.mean([network.reconstruct(beta, 0.5, rng) for network in networks], axis=0)
            for method, row in zip(METHODS, means):
                print(f"{model},{beta:.2f},{method}," + ",".join(f"{value:.4f}" for value in row))
    print(f"{time.process_time() - began:.3f}", file=sys.stderr)


if __name__ == "__main__":
    main()
