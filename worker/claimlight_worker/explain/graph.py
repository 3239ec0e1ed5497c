"""Groups the units of two texts into interacting runs (CLUE §3.3)."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

import community
import networkx as nx
import numpy as np

from claimlight_worker.arrays import Floats


class RunPair(NamedTuple):
    a: range
    b: range
    importance: float


def across(attention: Floats, a: Sequence[int], b: Sequence[int]) -> Floats:
    """Attention between two sets of tokens, averaged over its two directions."""
    return (attention[np.ix_(a, b)] + attention[np.ix_(b, a)].T) / 2


def communities(weights: Floats) -> tuple[list[int], list[int]]:
    """Seeded Louvain on the bipartite graph: a community for each row, and for each column."""
    rows, columns = weights.shape
    graph = nx.Graph()
    graph.add_nodes_from(range(rows + columns))
    graph.add_weighted_edges_from(
        (p, rows + q, float(weights[p, q])) for p, q in np.argwhere(weights > 0).tolist()
    )
    found = community.best_partition(graph, random_state=0)
    return [found[p] for p in range(rows)], [found[rows + q] for q in range(columns)]


def run_pairs(
    weights: Floats, rows: Sequence[int | None], columns: Sequence[int | None]
) -> list[RunPair]:
    """Each run of one community with each of its runs opposite, by mean weight (CLUE Eq. 3)."""
    pairs = [
        RunPair(a, b, float(weights[a.start : a.stop, b.start : b.stop].mean()))
        for (label, a), (other, b) in product(_runs(rows), _runs(columns))
        if label == other
    ]
    return sorted(pairs, key=lambda pair: -pair.importance)


def _runs(labels: Sequence[int | None]) -> list[tuple[int, range]]:
    runs, start = [], 0
    for label, members in groupby(labels):
        stop = start + len(list(members))
        if label is not None:
            runs.append((label, range(start, stop)))
        start = stop
    return runs
