"""ONNX Runtime's RotaryEmbedding, which is ONNX's with its operands in another order."""

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.stages import TYPES, Shapes, require_shape
from opconform_reference.ops.product.rotary_embedding import rotary_embedding, rotatable
from opconform_reference.ops.quantize.parameters import shape_of_operand

INT64 = frozenset({DType.INT64})
COSINES = ValueRange(-1, 1)


def _tokens(shapes: Shapes, attrs: Attrs) -> Shape:
    x = shapes[0] or ()
    return x[0], x[-2]


def _positions(fill_ctx: FillContext) -> ValueRange:
    """A single position is the first token's, so the others need rows after it."""
    later = fill_ctx.shape_of(0)[-2] - 1 if len(fill_ctx.shape) < 2 else 0
    count = max(fill_ctx.shape_of(2)[0] - later, 1)
    return ValueRange(0, count - 1, strict=True, usual=(0, count))


@op(
    "com.microsoft.RotaryEmbedding",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "x": Operand(value_range=rotatable),
        "position_ids": Operand(INT64, shape=_tokens, value_range=_positions),
        "cos_cache": Operand(value_range=COSINES),
        "sin_cache": Operand(shape=shape_of_operand(2), value_range=COSINES),
    },
)
def contrib_rotary_embedding(
    x: Array,
    position_ids: Array,
    cos_cache: Array,
    sin_cache: Array,
    *,
    interleaved: bool = False,
    is_packed_batching: bool = False,
    num_heads: int = 0,
    rotary_embedding_dim: int = 0,
    scale: float = 1.0,
    ctx: Context,
) -> Bounded:
    """`is_packed_batching` only lifts a check, and `scale` is taken to be in the caches already."""
    require(x.ndim in (3, 4), f"the rank must be 3 or 4, not {x.ndim}")
    require(cos_cache.ndim == 2 and cos_cache.shape[1], "the caches need rank 2, and a column")
    require(num_heads or not rotary_embedding_dim, "`rotary_embedding_dim` needs `num_heads`")
    tokens = x.shape[-2]
    if position_ids.shape in ((), (1,)):
        position_ids = position_ids.reshape(1, 1) + np.arange(tokens)
    else:
        require_shape(position_ids, "position_ids", len(x), tokens)
    if x.ndim == 3 and not num_heads:
        num_heads = x.shape[2] // (2 * cos_cache.shape[1])
    return rotary_embedding(
        x,
        cos_cache,
        sin_cache,
        position_ids,
        interleaved=interleaved,
        num_heads=num_heads,
        rotary_embedding_dim=rotary_embedding_dim,
        ctx=ctx,
    )
