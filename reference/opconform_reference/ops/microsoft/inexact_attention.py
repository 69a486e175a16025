"""Attention to queries, keys and values that an earlier stage has computed, and so are inexact."""

import math
from dataclasses import replace

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.microsoft.stages import also_open, moved, open_mask
from opconform_reference.ops.product.attending import Masks, Scoring, attend


def scoring_of(scale: float | None, size: int, softcap: float, ctx: Context) -> Scoring:
    """ONNX Runtime takes a scale of 0 to ask for the default."""
    ctx = replace(ctx, input_dtypes=(ctx.dtype,) * 3)  # of Q, K and V, whichever operands hold them
    return Scoring(scale or 1 / math.sqrt(max(size, 1)), softcap, ctx, ctx)


def score_bias(bias: Array, batch: int, heads: int, queries: int, keys: int) -> Array:
    """Return an `attention_bias` with the shape of the scores."""
    require(
        bias.ndim == 4 and bias.shape[2:] == (queries, keys),
        f"`attention_bias` needs rank 4, with {queries} rows of {keys}",
    )
    return broadcast_to(bias, (batch, heads, queries, keys))


def attend_inexact(q: Bounded, k: Bounded, v: Bounded, masks: Masks, scoring: Scoring) -> Bounded:
    """Return Y with Attention's bound, and what it inherits. All tensors have rank 4.

    If no score of a row moves by more than d, no probability p moves by more than g p, where
    g = exp(2 d) - 1. With e as the error of the values, Y then moves by at most

        g sum(p (|v| + e)) + sum(p e)

    Both sums are means of further columns of values, so one pass gives them with Y.
    """
    if not any(np.any(each.error) for each in (q, k, v)):
        return _attend(q.value, k.value, v.value, masks, scoring)
    width, sizes = v.value.shape[3], np.abs(finite(v.value)) + v.error
    columns = np.concatenate([v.value, sizes, *[v.error] * bool(np.any(v.error))], 3)
    means = _attend(q.value, k.value, columns, masks, scoring)
    y, others = moved(means, lambda each: each[..., :width]), finite(means.value[..., width:])
    group = q.value.shape[1] // k.value.shape[1]
    shift = _greatest_products(q.error, np.abs(finite(k.value)) + k.error)
    shift += _greatest_products(np.abs(finite(q.value)), k.error)
    growth = np.expm1(2 * abs(scoring.scale) * shift)
    inherited = growth * (others[..., :width] + y.error)
    if np.any(v.error):
        inherited += others[..., width:]
    # However wrong the scores are, Y is a weighted mean of the values.
    widest = np.abs(finite(y.value)) + sizes.max(2, keepdims=True, initial=0).repeat(group, 1)
    overflowed = open_mask(q).any(3, keepdims=True)
    for each in (k, v):
        overflowed = overflowed | open_mask(each).any((2, 3), keepdims=True).repeat(group, 1)
    advisory = y.advisory | may_be_anything(overflowed)
    return Bounded(y.value, y.error + np.fmin(inherited, widest), advisory=advisory)


def _attend(q: Array, k: Array, v: Array, masks: Masks, scoring: Scoring) -> Bounded:
    """ONNX defines exact zeros for a query that sees no key. These schemas leave it at 0 / 0."""
    [y] = attend(q, k, v, masks, scoring, None)
    return also_open(y, may_be((y.value == 0) & (y.error == 0), np.nan))


def _greatest_products(q: Array, k: Array) -> Array:
    """Return a bound on each query's dot products with all keys, where no element is negative.

    It is the lesser of that from each column's maximum, and that of Cauchy and Schwarz.
    """
    group = q.shape[1] // k.shape[1]
    maxima = k.max(2, keepdims=True, initial=0).repeat(group, 1)
    longest = np.linalg.norm(k, axis=3, keepdims=True).max(2, keepdims=True, initial=0)
    by_norms = np.linalg.norm(q, axis=3, keepdims=True) * longest.repeat(group, 1)
    return np.asarray(np.fmin(q @ maxima.swapaxes(2, 3), by_norms))
