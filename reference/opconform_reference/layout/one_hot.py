"""OneHot."""

import numpy as np

from opconform_reference.bounds import is_float
from opconform_reference.dtypes import CLASSIC, NUMBERS, UNSIGNED, Array
from opconform_reference.layout import sizes
from opconform_reference.op import op
from opconform_reference.openness import may_be
from opconform_reference.operand import Domain, Drawing, Operand
from opconform_reference.outputs import Expected
from opconform_reference.validity import require, wrap_axis

INT64_END = 2**63


def _classes(drawing: Drawing) -> Domain:
    """Any index that int64 holds is valid; most of those drawn name a class."""
    depth = max(drawing.attrs["depth"], 1)
    usual = (0 if drawing.dtype in UNSIGNED else -depth, depth + 1)
    return Domain(-INT64_END // 2, INT64_END // 2, strict=True, usual=usual)


def _off_unlike_on(values: Array, drawing: Drawing) -> Array:
    if values.shape == (2,) and values[0] == values[1]:
        return np.array([values[0], values[0] == 0], values.dtype)
    return values


@op(
    "OneHot",
    {11: CLASSIC},
    data=1,
    operands={
        "indices": Operand(NUMBERS, usual="int64", domain=_classes),
        "values": Operand(shape=lambda shapes, attrs: (2,), adjust=_off_unlike_on),
    },
    doubt=lambda inputs, attrs: None if inputs[0].ndim else "ONNX's own checks refuse a scalar",
    legal_axes=sizes.gaps,
    growth=sizes.one_hot,
)
def one_hot(indices: Array, values: Array, *, depth: int, axis: int = -1) -> Expected:
    require(values.shape == (2,), "`values` must hold the off value and the on value")
    require(depth > 0, "`depth` must be positive")
    axis = wrap_axis(axis, indices.ndim + 1)
    indices = np.expand_dims(np.trunc(indices) if is_float(indices) else indices, axis)
    classes = np.arange(depth).reshape(-1, *[1] * (indices.ndim - axis - 1))
    hot = (indices == classes) | (indices == classes - depth)
    # A float is cast to int64, which is undefined for NaN: it names no class on x86, and class 0
    # on Arm and GPUs. One that is too large names no class on any of them.
    may_be_hot = may_be(np.isnan(indices) & (classes == 0), values[1])
    return Expected(np.where(hot, values[1], values[0]), advisory=may_be_hot)
