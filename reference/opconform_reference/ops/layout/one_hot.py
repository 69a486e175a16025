"""OneHot."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.bounds import is_float
from opconform_reference.core.dtypes import BF16, CLASSIC, NUMBERS, UNSIGNED, Array
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.layout import op, sizes

INT64_END = 2**63


def _classes(fill_ctx: FillContext) -> ValueRange:
    """Return the indices' range. Any int64 is valid, and most generated ones name a class."""
    depth = max(fill_ctx.attrs["depth"], 1)
    usual = (0 if fill_ctx.dtype in UNSIGNED else -depth, depth + 1)
    return ValueRange(-INT64_END // 2, INT64_END // 2, strict=True, usual=usual)


def _off_unlike_on(values: Array, fill_ctx: FillContext) -> Array:
    if values.shape == (2,) and values[0] == values[1]:
        return np.array([values[0], values[0] == 0], values.dtype)
    return values


def _scalar(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    return None if inputs[0].ndim else "ONNX's own checks refuse a scalar"


_VALUES = Operand(shape=lambda shapes, attrs: (2,), adjust=_off_unlike_on)


@op(
    "OneHot",
    {11: CLASSIC, 28: CLASSIC | BF16},
    data=1,
    operands={
        "indices": Operand(NUMBERS, usual="int64", value_range=_classes),
        "values": _VALUES,
    },
    ambiguity=_scalar,
    legal_axes=sizes.gaps,
    max_output_size=sizes.one_hot,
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


def _classes_from_zero(fill_ctx: FillContext) -> ValueRange:
    return replace(_classes(fill_ctx), low=0, usual=(0, max(fill_ctx.attrs["depth"], 1) + 1))


def _scalar_or_negative(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if (inputs[0] < 0).any():
        return "before opset 11, ONNX asks for indices that are not negative"
    return _scalar(inputs, attrs)


@op(
    "OneHot",
    {9: CLASSIC},
    data=1,
    operands={
        "indices": Operand(NUMBERS, usual="int64", value_range=_classes_from_zero),
        "values": _VALUES,
    },
    ambiguity=_scalar_or_negative,
    legal_axes=sizes.gaps,
    max_output_size=sizes.one_hot,
)
def one_hot_from_zero(indices: Array, values: Array, *, depth: int, axis: int = -1) -> Expected:
    """A negative index names no class. ONNX also forbids it, so it may count from the back."""
    y = one_hot(indices, values, depth=depth, axis=axis)
    is_negative = np.expand_dims(indices <= -1, axis)
    wrapped = may_be(is_negative, y.value)
    return Expected(np.where(is_negative, values[0], y.value), advisory=wrapped | y.advisory)
