"""The layer norms, most of which first add up a residual or some embeddings."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.stages import (
    TYPES,
    added,
    also_open,
    last_size,
    open_mask,
    require_shape,
    stored,
)
from opconform_reference.ops.normalization.layer_norms import (
    DATA,
    FLOAT32,
    WEIGHTS,
    rms_normalization,
)
from opconform_reference.ops.normalization.standardize import (
    ANY_FLOAT,
    MODERATE,
    scale_and_shift,
    squarable,
    standardize,
    stashed,
)
from opconform_reference.ops.quantize.parameters import INT32, shape_of_operand

Outputs = tuple[Bounded, Bounded, Bounded, Bounded]


def _summand(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which a sum of three fits the dtype, and its squares add up."""
    high = squarable(lambda each: math.prod(each.shape[-1:]))(fill_ctx).high
    high = min(high, fill_ctx.dtype.max) / 4
    return ValueRange(-high, high)


def _no_rows(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if 0 in inputs[0].shape[attrs.get("axis", -1) :]:
        return "the statistics of no elements are undefined"
    return None


_PER_COLUMN = Operand(shape=last_size, value_range=MODERATE)
_SKIP_OPERANDS = {
    "skip": Operand(shape=shape_of_operand(0)),
    "gamma": _PER_COLUMN,
    "beta": _PER_COLUMN,
    "bias": Operand(shape=last_size),
}


@op(
    "SkipLayerNormalization",
    {1: TYPES},
    domain=MICROSOFT,
    operands=_SKIP_OPERANDS,
    value_range=_summand,
    max_outputs=4,
    ambiguity=_no_rows,
)
def skip_layer_normalization(
    x: Array,
    skip: Array,
    gamma: Array,
    beta: Array | None = None,
    bias: Array | None = None,
    *,
    epsilon: float = 1e-12,
    ctx: Context,
) -> Outputs:
    return _normalized(_residual(x, skip, bias, ctx), gamma, beta, epsilon, ctx, centered=True)


@op(
    "SkipSimplifiedLayerNormalization",
    {1: TYPES},
    domain=MICROSOFT,
    operands=_SKIP_OPERANDS,
    value_range=_summand,
    max_outputs=4,
    ambiguity=_no_rows,
)
def skip_simplified_layer_normalization(
    x: Array,
    skip: Array,
    gamma: Array,
    bias: Array | None = None,
    *,
    epsilon: float = 1e-12,
    ctx: Context,
) -> Outputs:
    return _normalized(_residual(x, skip, bias, ctx), gamma, None, epsilon, ctx, centered=False)


@op(
    "SimplifiedLayerNormalization",
    {1: ANY_FLOAT},
    domain=MICROSOFT,
    operands={"x": DATA, "scale": replace(WEIGHTS, dtypes=ANY_FLOAT)},
    max_outputs=2,
    ambiguity=_no_rows,
)
def simplified_layer_normalization(
    x: Array,
    scale: Array,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: DType = FLOAT32,
    ctx: Context,
) -> tuple[Bounded, ...]:
    """It is RMSNormalization, with the reciprocal of the root as a second output."""
    require(stash_type in ("float32", "float64"), f"`stash_type` cannot be {stash_type}")
    y = rms_normalization(x, scale, axis=axis, epsilon=epsilon, stash_type=stash_type, ctx=ctx)
    if ctx.outputs == 1:
        return (y,)
    axes = tuple(range(wrap_axis(axis, x.ndim), x.ndim))
    statistics = standardize(x, axes, epsilon, stashed(stash_type, ctx), centered=False)
    return y, replace(statistics.inverse_deviation, dtype=stash_type)


def _ids(table: int) -> Operand:
    def rows(fill_ctx: FillContext) -> ValueRange:
        count = max(fill_ctx.shape_of(table)[0], 1)
        return ValueRange(0, count - 1, strict=True, usual=(0, count))

    return Operand(INT32, shape=shape_of_operand(0) if table != 2 else None, value_range=rows)


_PER_FEATURE = Operand(shape=lambda shapes, attrs: (shapes[2] or ())[-1:], value_range=MODERATE)


@op(
    "EmbedLayerNormalization",
    {1: frozenset({DType.FLOAT16, DType.FLOAT32})},
    domain=MICROSOFT,
    operands={
        "input_ids": _ids(2),
        "segment_ids": replace(_ids(4), optional=True),
        "segment_embedding": Operand(optional=True),
        "gamma": _PER_FEATURE,
        "beta": _PER_FEATURE,
        "mask": Operand(
            INT32,
            shape=shape_of_operand(0),
            value_range=ValueRange(0, 1, strict=True, usual=(0, 2)),
        ),
        "position_ids": _ids(3),
    },
    value_range=_summand,
    data=2,
    max_outputs=3,
    max_output_size=lambda shapes, attrs: math.prod((shapes[0] or ()) + (shapes[2] or ())[-1:]),
)
def embed_layer_normalization(
    input_ids: Array,
    segment_ids: Array | None,
    word_embedding: Array,
    position_embedding: Array,
    segment_embedding: Array | None,
    gamma: Array,
    beta: Array,
    mask: Array | None = None,
    position_ids: Array | None = None,
    *,
    epsilon: float = 1e-12,
    mask_index_type: Literal[0, 1] = 1,
    ctx: Context,
) -> tuple[Bounded, Expected, Bounded]:
    require(input_ids.ndim == 2, "`input_ids` needs rank 2")
    require(
        (segment_ids is None) == (segment_embedding is None),
        "give both `segment_ids` and `segment_embedding`, or neither",
    )
    batch, tokens = input_ids.shape
    require_shape(segment_ids, "segment_ids", batch, tokens)
    require_shape(mask, "mask", batch, tokens)
    positions = np.arange(tokens)[None] if position_ids is None else position_ids
    require(positions.shape in ((batch, tokens), (1, tokens)), "each token needs one position")
    tables = word_embedding, position_embedding, segment_embedding
    terms = [
        _rows_of(table, ids, gamma.size)
        for table, ids in zip(tables, (input_ids, positions, segment_ids), strict=True)
        if table is not None and ids is not None
    ]
    y, _, _, total = _normalized(added(terms, ctx), gamma, beta, epsilon, ctx, centered=True)
    return y, _mask_index(mask, batch, tokens), total


def _rows_of(table: Array, ids: Array, width: int) -> Array:
    require(table.shape[1:] == (width,), f"each embedding needs {width} columns, as gamma has")
    require(np.all((ids >= 0) & (ids < len(table))), f"an id is outside {len(table)} rows")
    return np.asarray(table[ids])


def _mask_index(mask: Array | None, batch: int, tokens: int) -> Expected:
    """The schema calls it the "position of first 0 in mask, or number of words"."""
    if mask is None:
        return Expected(np.zeros(batch, np.int32), advisory=may_be(True, tokens))
    first_zero = np.logical_and.accumulate(mask != 0, 1).sum(1, np.int32)
    words = (mask != 0).sum(1, np.int32)
    return Expected(first_zero, advisory=may_be(words != first_zero, words))


def _residual(x: Array, skip: Array, bias: Array | None, ctx: Context) -> Bounded:
    require(x.ndim in (2, 3), f"the rank must be 2 or 3, not {x.ndim}")
    shared = (x.shape[1:], (1, *x.shape[1:])) if x.ndim == 3 else ()
    require(skip.shape in (x.shape, *shared), "`skip` needs the input's shape, or one sequence's")
    require_shape(bias, "bias", x.shape[-1])
    return added((x, skip, bias), ctx)


def _normalized(
    total: Bounded, gamma: Array, beta: Array | None, epsilon: float, ctx: Context, centered: bool
) -> Outputs:
    """Return the norm of an inexact sum, its mean, its inverse deviation, and the sum itself.

    If the elements are off by e, the mean moves by at most mean(e), and the deviation by at most
    rms(e). So z moves by at most (e + mean(e) + |z| rms(e)) / (deviation - rms(e)). That is added
    to LayerNormalization's bound.
    """
    x = stored(total, ctx)
    count = x.value.shape[-1]
    require_shape(gamma, "gamma", count)
    require_shape(beta, "beta", count)
    z, mean, _, inverse = standardize(x.value, (x.value.ndim - 1,), epsilon, ctx, centered)
    shift = x.error.sum(-1, keepdims=True) / max(count, 1) * centered
    drift = np.sqrt(np.square(x.error).sum(-1, keepdims=True) / count)
    greatest_inverse = 1 / np.maximum(1 / inverse.value - drift, math.sqrt(max(epsilon, 0)))
    # No z exceeds the root of the row's length.
    reach = np.fmin(
        (x.error + shift + np.abs(z.value) * drift) * greatest_inverse,
        np.abs(z.value) + math.sqrt(count),
    )
    z = replace(z, error=z.error + finite(reach))
    y = scale_and_shift(z, gamma, 0.0 if beta is None else beta, ctx, ctx.working_in(ctx.dtype))
    inverse_error = inverse.error + np.fmax(greatest_inverse - inverse.value, 0.0)
    overflowed = may_be_anything(open_mask(x).any(-1, keepdims=True))
    # The schema does not say what the mean is where none is taken.
    mean = also_open(mean, may_be_anything(not centered))
    return (
        also_open(y, overflowed),
        also_open(replace(mean, error=mean.error + shift, dtype=FLOAT32), overflowed),
        also_open(replace(inverse, error=inverse_error, dtype=FLOAT32), overflowed),
        total,
    )
