"""DequantizePacked."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.llm import op
from opconform_reference.ops.llm.block_formats import FORMATS, Format

# ONNX has seven more, which look their values up in large tables: IQ1, IQ2 and IQ3.
FormatName = Literal[
    "gguf:q4_0", "gguf:q4_1", "gguf:q5_0", "gguf:q5_1", "gguf:q8_0", "gguf:q8_1", "gguf:q2_k",
    "gguf:q3_k", "gguf:q4_k", "gguf:q5_k", "gguf:q6_k", "gguf:q8_k", "gguf:iq4_nl", "gguf:iq4_xs",
    "gguf:tq1_0", "gguf:tq2_0", "gguf:mxfp4", "gguf:nvfp4", "gguf:q1_0", "gguf:q2_0",
]  # fmt: skip


def _format(name: str) -> Format:
    return FORMATS[name.removeprefix("gguf:")]


def _byte_count(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    form = _format(attrs["format"])
    return (math.prod(attrs["shape"]) // form.elements * form.size,)


def _with_modest_scales(x: Array, fill_ctx: FillContext) -> Array:
    """Keep each scale's sign and fraction, but give it an exponent with which the result fits."""
    form = _format(fill_ctx.attrs["format"])
    blocks = x.reshape(-1, form.size).copy()
    blocks[:, form.exponents] = blocks[:, form.exponents] & 0x8F | 0x30
    if fill_ctx.attrs["format"] == "gguf:mxfp4":
        blocks[:, 0] = blocks[:, 0] % 16 + 120
    return blocks.ravel()


_BYTES = Operand(
    shape=_byte_count, value_range=ValueRange(usual=(0, 256)), adjust=_with_modest_scales
)


@op(
    "DequantizePacked",
    {29: frozenset({DType.UINT8})},
    operands={"x": _BYTES},
    max_output_size=lambda shapes, attrs: math.prod(attrs["shape"]),
)
def dequantize_packed(
    x: Array, *, format: FormatName, shape: Ints, output_dtype: DType = DType.FLOAT32
) -> Expected:
    """It is exact. ONNX fixes the arithmetic as float32, in which only a last step can round."""
    form = _format(format)
    require(output_dtype in FLOATS | BF16, f"`output_dtype` can't be {output_dtype}")
    require(shape and min(shape) >= 0, "`shape` must have at least one size, and no negative one")
    require(shape[-1] % form.elements == 0, f"the last size must be a multiple of {form.elements}")
    needed = _byte_count((), {"format": format, "shape": shape})
    require(x.shape == needed, f"the input must have shape {list(needed)}")
    blocks = np.ascontiguousarray(x).reshape(-1, form.size)
    y = form.decode(blocks).astype(np.float64).reshape(shape)
    # A device may flush a subnormal scale, which a code then multiplies by at most 128.
    may_be_flushed = (y != 0) & (np.abs(y) < 128 * DType.FLOAT32.min_normal)
    return Expected(y, output_dtype, advisory=may_be(may_be_flushed, 0.0))
