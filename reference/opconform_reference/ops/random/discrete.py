"""Bernoulli and Multinomial."""

import math
from collections.abc import Mapping

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, INDICES, Array, DType
from opconform_reference.core.operand import ValueRange
from opconform_reference.core.outputs import Expected, Law
from opconform_reference.core.validity import require
from opconform_reference.ops.random import op
from opconform_reference.ops.random.laws import (
    first_of,
    own_draws,
    ranks_between,
    too_many,
    unlikely,
)


def unlikely_flips(ones: Array, chance: Array, slack: float) -> str | None:
    """Judge draws of which each is true with its own chance."""
    edge = 1 - chance
    return unlikely(ranks_between(np.where(ones, edge, 0.0), np.where(ones, 1.0, edge)), slack)


def coarseness(ctx: Context) -> float:
    """Return how far a chance may move, if it is compared with a number of the data's dtype."""
    return 2 * ctx.u_dtype + 4 * max(ctx.u, DType.FLOAT32.unit)


@op("Bernoulli", {15: FLOATS, 22: FLOATS | BF16}, value_range=ValueRange(0, 1, strict=True))
def bernoulli(
    p: Array, *, dtype: DType | None = None, seed: float | None = None, ctx: Context
) -> Expected:
    dtype = dtype or ctx.dtype
    require(dtype in CLASSIC | BF16, f"the output can't be {dtype}")
    require(((p >= 0) & (p <= 1)).all(), "the probabilities must be from 0 to 1")

    def problem(outputs: Mapping[int, Array]) -> str | None:
        y = outputs[0]
        is_possible = ((y == 0) & (p < 1)) | ((y == 1) & (p > 0))
        is_open = (p > 0) & (p < 1)
        return first_of(~is_possible, y, "can't be drawn with their probability") or (
            unlikely_flips(y[is_open] == 1, p[is_open], coarseness(ctx))
        )

    held = np.float64 if dtype.is_float else dtype.numpy
    y, low, high = (np.asarray(x).astype(held) for x in (own_draws(p.shape) < p, p == 1, p > 0))
    return Expected(y, dtype, between=(low, high), law=Law(problem))


@op(
    "Multinomial",
    {7: FLOATS, 22: FLOATS | BF16},
    max_output_size=lambda shapes, attrs: max((shapes[0] or ())[0], 1) * attrs["sample_size"],
)
def multinomial(
    logits: Array,
    *,
    dtype: DType = DType.INT32,
    sample_size: int = 1,
    seed: float | None = None,
    ctx: Context,
) -> Expected:
    require(dtype in INDICES, "`dtype` must be int32 or int64")
    require(logits.ndim == 2 and logits.shape[1], "the input must be rows of at least one class")
    require(sample_size > 0, "`sample_size` must be positive")
    top, classes = logits.max(1, keepdims=True), logits.shape[1]
    require(np.isfinite(top).all(), "the greatest log-probability of each row must be finite")
    weights = np.exp(logits - top)
    edges = np.pad(np.cumsum(weights, 1), [(0, 0), (1, 0)])
    edges /= edges[:, -1:]
    # A running sum of the weights, each of which errs by about its logit's distance from the top.
    slack = 2 * (classes + 8 + math.log(classes)) * max(ctx.u, ctx.u_sum) + coarseness(ctx)

    def problem(outputs: Mapping[int, Array]) -> str | None:
        y = outputs[0]
        if outside := first_of((y < 0) | (y >= classes), y, f"are none of the {classes} classes"):
            return outside
        is_impossible = np.take_along_axis(logits, y, 1) == -np.inf
        low, high = (np.take_along_axis(edges, y + side, 1) for side in (0, 1))
        # The rare classes together have a chance of at most `slack`, and rounding may add as much.
        return (
            first_of(is_impossible, y, "are classes of probability 0")
            or too_many(high - low < slack / classes, 2 * slack)
            or unlikely(ranks_between(low, high), slack)
        )

    y = np.zeros((len(logits), sample_size), dtype.numpy)
    for row, draws in enumerate(own_draws(y.shape)):
        y[row] = np.searchsorted(edges[row], draws, "right") - 1
    between = np.zeros_like(y), np.full_like(y, classes - 1)
    return Expected(y, dtype, between=between, law=Law(problem))
