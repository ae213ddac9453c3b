"""Minimum-cost perfect matching of the places 0, 1, 2 and so on."""

from collections.abc import Mapping
from functools import cache
from math import inf

Pair = tuple[int, int]
"""The lower number first."""


def weighed(costs: Mapping[Pair, tuple[int, ...]], places: int) -> dict[Pair, int]:
    """Each pair's costs as one number, in which no total of later costs makes up for an earlier one."""
    bases = [max(column) * (places // 2) + 1 for column in zip(*costs.values(), strict=True)]
    weights = dict.fromkeys(costs, 0)
    for pair, digits in costs.items():
        for base, digit in zip(bases, digits, strict=True):
            weights[pair] = weights[pair] * base + digit
    return weights


def by_search(costs: Mapping[Pair, int], places: int) -> list[Pair]:
    """For a few places only: the time grows by half with each."""

    @cache
    def best(left: tuple[int, ...]) -> tuple[float, tuple[Pair, ...]]:
        if not left:
            return 0, ()
        options: list[tuple[float, tuple[Pair, ...]]] = []
        for at in range(1, len(left)):
            if (pair := (left[0], left[at])) in costs:
                cost, rest = best(left[1:at] + left[at + 1 :])
                options.append((cost + costs[pair], (pair, *rest)))
        return min(options, default=(inf, ()))

    return list(best(tuple(range(places)))[1])


def by_blossoms(costs: Mapping[Pair, int], places: int) -> list[Pair]:
    """Edmonds' blossom algorithm. It holds the GIL until it is done."""
    import rustworkx  # noqa: PLC0415 - it brings numpy, which only a worker should pay for

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    ceiling = max(costs.values()) + 1
    graph.add_edges_from([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)
