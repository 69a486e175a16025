"""Divides work among shards by estimated cost, so that each can work out its own part alone."""

import heapq
import math
from collections.abc import Mapping

from opconform.model.sample import Sample

# Rough nanoseconds. They are integers, so that every machine comes to the same sums.
TEST_COST = 5_000_000
_SAMPLE, _NODE, _ELEMENT, _PRODUCT = 1_000_000, 500_000, 50, 1
_PRODUCT_OPS = ("MatMul", "Gemm", "Einsum", "Conv", "Attention")


def divide(costs: Mapping[str, int], shards: int) -> dict[str, int]:
    """Return each name's shard, from 1. The costliest goes first, to the shard with the least so
    far.

    Names of equal cost are dealt out in turn, so an op whose estimate is off loads all alike.
    """
    loads = [(0, shard) for shard in range(1, min(shards, len(costs)) + 1)]
    places = {}
    for name in sorted(costs, key=lambda name: (-costs[name], name)):
        load, places[name] = loads[0]
        heapq.heapreplace(loads, (load + costs[name], places[name]))
    return places


def estimated_cost(sample: Sample) -> int:
    if sample.model:
        return 100 * _SAMPLE + _ELEMENT * sample.model.size
    sizes = sample.sizes
    made = sample.max_output_size or max(sizes, default=0)
    nodes = len(sample.program.steps)
    cost = _SAMPLE + nodes * (_NODE + _ELEMENT * (sum(sizes) + made))
    if any(word in op for op in sample.holds for word in _PRODUCT_OPS):
        # For [m, k] by [k, n], the sizes multiply to the square of m k n.
        cost += _PRODUCT * math.isqrt(math.prod(sizes[:2]) * made)
    return cost
