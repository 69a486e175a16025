"""RotaryEmbedding."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.heads import join_heads, split_heads, split_shape


def cache_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """Return the shape of a cache with one row for each token, as without `position_ids`."""
    batch, _, tokens, size = split_shape(shapes[0], attrs["num_heads"])
    return batch, tokens, (attrs["rotary_embedding_dim"] or size) // 2


def ids_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return cache_shape(shapes, attrs)[:2]


def positions(fill_ctx: FillContext) -> ValueRange:
    rows = max(sum(fill_ctx.shape_of(1)[:1]), 1)
    return ValueRange(0, rows - 1, strict=True, usual=(0, rows))


def rotatable(fill_ctx: FillContext) -> ValueRange:
    high = fill_ctx.dtype.limits[1] / 2
    return ValueRange(-high, high)


def _shared_positions(inputs: Sequence[Array | None], attrs: Attrs) -> str | None:
    shapes = [each.shape for each in inputs if each is not None]
    by_token = shapes[3] if len(shapes) > 3 else shapes[1][:2]
    if by_token != ids_shape(shapes, attrs):
        return "ONNX's algorithm broadcasts the positions, but its text asks for one per token"
    return None


@op(
    "RotaryEmbedding",
    {23: frozenset({DType.FLOAT16, DType.FLOAT32}) | BF16},
    operands={
        "x": Operand(value_range=rotatable),
        "cos_cache": Operand(shape=cache_shape, value_range=ValueRange(-1, 1)),
        "sin_cache": Operand(
            shape=lambda shapes, attrs: shapes[1] or (), value_range=ValueRange(-1, 1)
        ),
        "position_ids": Operand(frozenset({DType.INT64}), shape=ids_shape, value_range=positions),
    },
    ambiguity=_shared_positions,
)
def rotary_embedding(
    x: Array,
    cos_cache: Array,
    sin_cache: Array,
    position_ids: Array | None = None,
    *,
    interleaved: bool = False,
    num_heads: int | None = None,
    rotary_embedding_dim: int = 0,
    ctx: Context,
) -> Bounded:
    """The bound of a cos - b sin is E = (u + u_dtype) (|a cos| + |b sin|).

    That of a sin + b cos is analogous. ONNX's definition rounds each product to the dtype, and
    the sum rounds once. At a lower precision, the two factors are rounded too, which makes 3 u.
    """
    heads = split_heads(x, num_heads, "num_heads")
    batch, _, tokens, size = heads.shape
    rotated = rotary_embedding_dim or size
    require(
        0 <= rotated <= size and rotated % 2 == 0,
        f"the number of rotated elements must be even and from 0 to {size}, not {rotated}",
    )
    half = rotated // 2
    require(cos_cache.shape == sin_cache.shape, "the two caches differ in shape")
    cos, sin = (
        _of_tokens(cache, position_ids, (batch, tokens, half))[:, None]
        for cache in (cos_cache, sin_cache)
    )
    first = (..., slice(0, rotated, 2) if interleaved else slice(half))
    second = (..., slice(1, rotated, 2) if interleaved else slice(half, rotated))
    a, b = heads[first], heads[second]
    y, error = heads.copy(), np.zeros(heads.shape)
    stored = ctx.working_in(ctx.dtype)
    relative_error = stored.u + ctx.u * (3 if ctx.lowered else 1)
    for part, one, other in ((first, cos * a, -sin * b), (second, sin * a, cos * b)):
        y[part] = one + other
        error[part] = relative_error * (np.abs(one) + np.abs(other)) + 2 * stored.floor
    return Bounded(join_heads(y, x.ndim), join_heads(error, x.ndim))


def _of_tokens(cache: Array, position_ids: Array | None, shape: Shape) -> Array:
    """Return a cache's row for each token of each sequence."""
    rank = 3 if position_ids is None else 2
    fits = cache.ndim == rank and cache.shape[-1] == shape[-1]
    require(fits, f"the caches need rank {rank} and a last size of {shape[-1]}")
    if position_ids is not None:
        require(position_ids.ndim == 2, "`position_ids` needs rank 2")
        inside = (position_ids >= 0) & (position_ids < len(cache))
        require(inside.all(), f"a position is outside the caches' {len(cache)} rows")
        cache = cache[position_ids]
    return broadcast_to(cache, shape)
