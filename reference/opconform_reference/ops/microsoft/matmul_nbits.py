"""MatMulNBits."""

import math
from typing import Literal

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.packed_weights import (
    INT8,
    PackedWeights,
    require_block_size,
    unpacked,
)
from opconform_reference.ops.microsoft.stages import TYPES, Shapes, exactly, moved, require_shape
from opconform_reference.ops.quantize.parameters import INT32, levels

PACKED = frozenset({DType.UINT8})
# Neighbouring scales differ widely, so that using the wrong one shows. Quantizers make both signs.
SCALES = ValueRange(-1, 1, least=2.0**-10, usual=(-0.125, 0.125))


def _blocks(attrs: Attrs) -> int:
    return int(-(-attrs["K"] // attrs["block_size"]))


def _b_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    return attrs["N"], _blocks(attrs), attrs["block_size"] * attrs["bits"] // 8


def _packed_zero_points(shapes: Shapes, attrs: Attrs) -> Shape:
    return attrs["N"], -(-_blocks(attrs) * attrs["bits"] // 8)


def _activations(fill_ctx: FillContext) -> ValueRange:
    high = fill_ctx.dtype.max / (fill_ctx.attrs["K"] + 1) / 2 ** (fill_ctx.attrs["bits"] + 1)
    return ValueRange(-max(high, 1), max(high, 1))


def _zero_points(fill_ctx: FillContext) -> ValueRange:
    if fill_ctx.dtype.is_float:
        greatest = 2 ** fill_ctx.attrs["bits"] - 1
        return ValueRange(0, greatest, usual=(0, greatest))
    return levels(fill_ctx)


def _reordered(values: Array, fill_ctx: FillContext) -> Array:
    """As GPTQ does, give each block its full number of columns, from anywhere in the row."""
    columns = fill_ctx.rng.permutation(values.size).reshape(values.shape)
    return np.asarray(columns // fill_ctx.attrs["block_size"])


@op(
    "MatMulNBits",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "a": Operand(value_range=_activations),
        "b": Operand(PACKED, shape=_b_shape, value_range=levels),
        "scales": Operand(
            shape=lambda shapes, attrs: (attrs["N"], _blocks(attrs)), value_range=SCALES
        ),
        "zero_points": Operand(
            TYPES | PACKED, usual="uint8", shape=_packed_zero_points, value_range=_zero_points
        ),
        "g_idx": Operand(INT32, shape=lambda shapes, attrs: (attrs["K"],), adjust=_reordered),
        "bias": Operand(
            shape=lambda shapes, attrs: (attrs["N"],), value_range=ValueRange(-256, 256)
        ),
    },
    max_output_size=lambda shapes, attrs: math.prod((shapes[0] or ())[:-1]) * attrs["N"],
)
def matmul_nbits(
    a: Array,
    b: Array,
    scales: Array,
    zero_points: Array | None = None,
    g_idx: Array | None = None,
    bias: Array | None = None,
    *,
    K: int,
    N: int,
    accuracy_level: Literal[0, 1, 2, 3, 4] = 0,
    bits: Literal[2, 4, 8] = 4,
    block_size: int,
    weight_prepacked: Literal[0] = 0,
    ctx: Context,
) -> Bounded:
    """Scales and zero points may come flat, as earlier exporters wrote them."""
    require(min(K, N) > 0, "`K` and `N` must be positive")
    require_block_size(block_size)
    require(a.shape[-1:] == (K,), f"A's last size must be `K`, which is {K}")
    blocks = -(-K // block_size)
    require_shape(b, "b", N, blocks, block_size * bits // 8)
    require_shape(bias, "bias", N)
    if zero_points is None:
        zeros = np.broadcast_to(2.0 ** (bits - 1), (N, blocks))
    elif zero_points.dtype.kind == "f":
        require(ctx.dtype_at(3) == ctx.dtype, "unpacked zero points need A's dtype")
        zeros = _in_rows(zero_points, "zero_points", N, blocks)
    else:
        packed = _in_rows(zero_points, "zero_points", N, -(-blocks * bits // 8))
        zeros = unpacked(packed, bits, blocks).astype(np.float64)
    groups = np.arange(K) // block_size
    if g_idx is not None:
        require(g_idx.shape in ((K,), (blocks * block_size,)), f"`g_idx` needs {K} elements")
        require(
            np.all((g_idx >= 0) & (g_idx < blocks)), f"`g_idx` must name one of {blocks} blocks"
        )
        groups = g_idx[:K]
    weights = PackedWeights(
        b.reshape(N, -1), _in_rows(scales, "scales", N, blocks), zeros, bits, block_size, groups
    )
    rows = a.reshape(-1, K)
    y = weights.times(exactly(rows), bias, accuracy_level, ctx)
    if accuracy_level == INT8:
        # The worst case of any quantization is wide. So it is left open, and the bound reaches
        # only as far as the result of the usual one.
        usual = weights.times(weights.as_int8(rows, ctx), bias, 0, ctx)
        error = np.fmin(np.abs(usual.value - y.value) + usual.error, y.error)
        y = Bounded(y.value, error, advisory=y.advisory | may_be(True, y.value, error=y.error))
    return moved(y, lambda each: each.reshape(*a.shape[:-1], N))


def _in_rows(values: Array, name: str, rows: int, columns: int) -> Array:
    if values.shape != (rows * columns,):
        require_shape(values, name, rows, columns)
    return values.reshape(rows, columns)
