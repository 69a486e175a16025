"""Right ranges, which multiply or add up their steps."""

import itertools

import numpy as np

import opconform


def multiplied(start, delta, length):
    return start + np.arange(length, dtype=start.dtype) * delta


def added_up(start, delta, length):
    """As ONNX's function body does."""
    return np.add.accumulate(np.append(start, np.full(length, delta))[:length])


def by_lanes(start, delta, length):
    """Eight lanes, each of which adds up steps of 8 delta."""
    rows = np.full((length // 8 + 1, 8), 8 * delta)
    rows[0] = multiplied(start, delta, 8)
    return np.add.accumulate(rows).ravel()[:length]


def from_both_ends(start, delta, length):
    """The second half is counted back from the last element, as in a linspace."""
    y = multiplied(start, delta, length)
    back = multiplied(y[-1], -delta, length)[::-1] if length else y
    nearer_the_end = (np.arange(length) > length // 2) & (abs(back) > abs(y[-1:]) / 2)
    return np.where(nearer_the_end, back, y)


def ranges(make, length_in_float64):
    target = opconform.Target(f"shape-{make.__name__.replace('_', '-')}-{length_in_float64:d}")
    floats = ["float16", "bfloat16", "float32", "float64"]

    @target.kernel("Range", dtypes=floats)
    @target.kernel("Range", dtypes=floats, since=27)
    def arange(start, limit, delta):
        dtype = start.dtype
        working = np.float64 if dtype == np.float64 else np.float32
        start, limit, delta = (each.astype(working) for each in (start, limit, delta))
        span = (limit - start).astype(np.float64 if length_in_float64 else working)
        return make(start, delta, max(int(np.ceil(span / delta)), 0)).astype(dtype)

    return target


_WAYS = (multiplied, added_up, by_lanes, from_both_ends)
TARGETS = [ranges(*each) for each in itertools.product(_WAYS, (False, True))]
