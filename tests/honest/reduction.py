"""Right reductions that differ in their order of summation and in their formulas."""

import functools
import math

import numpy as np

import opconform

FLOATS = ["float16", "bfloat16", "float32", "float64"]


def widened(x):
    return x if x.dtype == np.float64 else x.astype(np.float32)


# Each order folds the last axis, and keeps it with size 1.
def sequential(rows, combine=np.add):
    if not rows.shape[-1]:
        return pairwise(rows, combine)
    return combine.accumulate(rows, -1)[..., -1:]


def backwards(rows, combine=np.add):
    return sequential(rows[..., ::-1], combine)


def pairwise(rows, combine=np.add):
    while rows.shape[-1] != 1:
        rows = _padded(rows, 2, combine)
        rows = combine(rows[..., ::2], rows[..., 1::2])
    return rows


def blocked(rows, combine=np.add):
    """Sixteen lanes, which are folded at the end."""
    rows = _padded(rows, 16, combine)
    lanes = rows.reshape(*rows.shape[:-1], rows.shape[-1] // 16, 16).swapaxes(-1, -2)
    return pairwise(sequential(lanes, combine)[..., 0], combine)


def _padded(rows, multiple, combine):
    missing = -rows.shape[-1] % multiple if rows.shape[-1] else multiple
    padding = np.full((*rows.shape[:-1], missing), combine.identity, rows.dtype)
    return np.concatenate([rows, padding], -1)


ORDERS = [sequential, backwards, pairwise, blocked]


def finite_maximum(rows):
    top = rows.max(-1, keepdims=True, initial=-np.inf)
    return np.where(np.isfinite(top), top, 0)


def scaled_norm(rows):
    """As BLAS does it, against overflow."""
    scale = finite_maximum(np.abs(rows))
    scale = np.where(scale > 0, scale, 1)
    return scale * np.sqrt(sequential(np.square(rows / scale)))


def log_sum_exp(rows, total):
    top = finite_maximum(rows)
    return top + np.log(total(np.exp(rows - top)))


def reducing(target, op, of_rows):
    """Give a target the kernel that applies `of_rows(rows, stored)` along the op's axes."""

    @target.kernel(op, dtypes=FLOATS)
    @np.errstate(all="ignore")
    def kernel(x, *, axes, keepdims, noop_with_empty_axes):
        every = () if noop_with_empty_axes else range(x.ndim)
        axes = np.lib.array_utils.normalize_axis_tuple(axes or tuple(every), x.ndim)
        kept = [axis for axis in range(x.ndim) if axis not in axes]
        count = math.prod(x.shape[axis] for axis in axes)
        rows = widened(x).transpose(*kept, *axes).reshape(*(x.shape[axis] for axis in kept), count)
        y = of_rows(rows, lambda step: widened(step.astype(x.dtype)))[..., 0].astype(x.dtype)
        return np.expand_dims(y, axes) if keepdims else y


def scanning(target, scan):
    @target.kernel("CumSum", dtypes=FLOATS)
    @np.errstate(all="ignore")
    def kernel(x, *, axis, exclusive, reverse):
        step = -1 if reverse else 1
        rows = np.moveaxis(widened(x), axis, -1)[..., ::step]
        if exclusive:
            rows = np.insert(rows, 0, 0, -1)[..., :-1]
        return np.moveaxis(scan(rows)[..., ::step], -1, axis).astype(x.dtype)


def doubling_scan(rows):
    """Hillis and Steele's, as on a GPU."""
    rows, distance = rows.copy(), 1
    while distance < rows.shape[-1]:
        rows[..., distance:] = rows[..., distance:] + rows[..., :-distance]
        distance *= 2
    return rows


def blocked_scan(rows):
    sums = rows.copy()
    for start in range(0, rows.shape[-1], 32):
        carry = sums[..., start - 1 : start] if start else 0
        sums[..., start : start + 32] = rows[..., start : start + 32].cumsum(-1) + carry
    return sums


def in_order(total):
    target = opconform.Target(f"reduction-{total.__name__}")
    add = functools.partial(reducing, target)
    add("ReduceSum", lambda rows, _: total(rows))
    add("ReduceMean", lambda rows, _: total(rows) / rows.shape[-1])
    add("ReduceProd", lambda rows, _: total(rows, np.multiply))
    add("ReduceL1", lambda rows, _: total(np.abs(rows)))
    add("ReduceSumSquare", lambda rows, _: total(rows * rows))
    add("ReduceL2", lambda rows, _: np.sqrt(total(rows * rows)))
    add("ReduceLogSum", lambda rows, _: np.log(total(rows)))
    add("ReduceLogSumExp", lambda rows, _: log_sum_exp(rows, total))
    add("ReduceMax", lambda rows, _: rows.max(-1, keepdims=True, initial=-np.inf))
    scans = {pairwise: doubling_scan, blocked: blocked_scan}
    scanning(target, scans.get(total, lambda rows: rows.cumsum(-1)))
    return target


# ONNX's function bodies, in which each step is stored in the dtype of the input.
bodies = opconform.Target("reduction-function-body")
reducing(bodies, "ReduceSumSquare", lambda rows, stored: sequential(stored(rows * rows)))
reducing(bodies, "ReduceL2", lambda rows, stored: np.sqrt(stored(sequential(stored(rows * rows)))))
reducing(bodies, "ReduceLogSum", lambda rows, stored: np.log(stored(sequential(rows))))

others = opconform.Target("reduction-other-formulas")
reducing(
    others,
    "ReduceMean",
    lambda rows, _: sequential(rows * np.divide(1, rows.shape[-1], dtype=rows.dtype)),
)
reducing(others, "ReduceL2", lambda rows, _: scaled_norm(rows))
reducing(others, "ReduceLogSum", lambda rows, _: np.log2(blocked(rows)) * math.log(2))
reducing(
    others, "ReduceMax", lambda rows, _: np.fmax.reduce(rows, -1, keepdims=True, initial=-np.inf)
)


def _arg_max(choose):
    def kernel(x, *, axis, keepdims, select_last_index):
        rows = np.moveaxis(widened(x), axis, -1)
        index = choose(rows[..., ::-1] if select_last_index else rows)
        index = np.asarray(rows.shape[-1] - 1 - index if select_last_index else index)
        return np.expand_dims(index, axis) if keepdims else index

    return kernel


# One passes over a NaN, and the other picks it.
others.kernel("ArgMax", dtypes=FLOATS)(
    _arg_max(lambda rows: np.argsort(-rows, stable=True)[..., 0])
)
bodies.kernel("ArgMax", dtypes=FLOATS)(_arg_max(lambda rows: rows.argmax(-1)))


@others.kernel("TopK", dtypes=FLOATS)
def top_k_worst_first(x, *, k, axis, largest, sorted):
    ranking = np.argsort(-widened(x) if largest else widened(x), axis, stable=True)
    indices = ranking.take(np.arange(k)[:: 1 if sorted else -1], axis)
    return np.take_along_axis(x, indices, axis), indices


TARGETS = [*map(in_order, ORDERS), bodies, others]
