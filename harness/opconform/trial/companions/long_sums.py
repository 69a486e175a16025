"""Where each op takes its long sums: which operand holds the terms, and along which axes."""

import math
from typing import Literal, NamedTuple

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import Shape
from opconform_reference.core.op import ONNX, Attrs, Op
from opconform_reference.core.validity import wrap_axes, wrap_axis
from opconform_reference.ops.product.einsum import contraction
from opconform_reference.ops.product.heads import split_shape

# What becomes of the terms, which decides what input shows a lost one.
Kind = Literal["sum", "scaled", "mean", "sizes", "factors", "logits", "norm", "keys"]


class LongSum(NamedTuple):
    """The terms of each sum lie along `axes` of an operand, once that is reshaped to `view`."""

    kind: Kind
    view: Shape
    axes: Ints
    operand: int = 0
    more_terms: int = 0  # in another operand, as the keys of a cache are

    @property
    def terms(self) -> int:
        return math.prod(self.view[axis] for axis in self.axes) + self.more_terms


_REDUCTIONS: dict[str, Kind] = {
    "ReduceSum": "sum",
    "ReduceLogSum": "sum",
    "ReduceMean": "mean",
    "ReduceL1": "sizes",
    "ReduceSumSquare": "sizes",
    "ReduceL2": "norm",
    "ReduceProd": "factors",
    "ReduceLogSumExp": "logits",
}


def long_sum(op: Op, attrs: Attrs, shapes: list[Shape]) -> LongSum | None:
    """Return the sum that an op takes, if it has one. The input must be valid."""
    if op.domain != ONNX:
        return None
    x = shapes[0]

    def axes_from(axis: int, shape: Shape = x) -> Ints:
        return tuple(range(axis, len(shape)))

    if op.name in _REDUCTIONS:
        every = () if attrs["noop_with_empty_axes"] else axes_from(0)
        return LongSum(_REDUCTIONS[op.name], x, wrap_axes(attrs["axes"] or every, len(x)))
    match op.name:
        case "CumSum":
            return LongSum("sum", x, (wrap_axis(attrs["axis"], len(x)),))
        case "GlobalAveragePool":
            return LongSum("mean", x, axes_from(2))
        case "Softmax" | "LogSoftmax":
            axis = wrap_axis(attrs["axis"], len(x))
            return LongSum("logits", x, (axis,) if op.since >= 13 else axes_from(axis))
        case "LpNormalization":
            return LongSum("norm", x, (wrap_axis(attrs["axis"], len(x)),))
        case "LayerNormalization" | "RMSNormalization":
            return LongSum("norm", x, axes_from(wrap_axis(attrs["axis"], len(x))))
        case "InstanceNormalization" | "GlobalLpPool":
            return LongSum("norm", x, axes_from(2))
        case "GroupNormalization":
            groups = attrs["num_groups"]
            return LongSum("norm", (x[0], groups, math.prod(x[1:]) // groups), (2,))
        case "BatchNormalization" if attrs["training_mode"]:
            return LongSum("norm", x, (0, *axes_from(2)) if attrs.get("spatial", True) else (0,))
        case "MatMul":
            return LongSum("sum", shapes[1], (max(len(shapes[1]) - 2, 0),), 1)
        case "Gemm" if attrs["alpha"]:
            return LongSum("scaled", shapes[1], (int(attrs["transB"]),), 1)
        case "Conv":
            return LongSum("scaled", shapes[1], axes_from(1, shapes[1]), 1)
        case "ConvTranspose":
            view = attrs["group"], shapes[1][0] // attrs["group"], *shapes[1][1:]
            return LongSum("scaled", view, (1, *axes_from(3, view)), 1)
        case "Einsum":
            return _of_einsum(attrs["equation"], shapes)
        case "Attention" if attrs["scale"] != 0:
            past = split_shape(shapes[4], None)[2] if len(shapes) > 4 and shapes[4] else 0
            return LongSum("keys", shapes[1], (len(shapes[1]) - 2,), 1, past)
    return None


def _of_einsum(equation: str, shapes: list[Shape]) -> LongSum | None:
    contract = contraction(equation, shapes)
    if not contract.is_one_sum(shapes):
        return None
    labels = contract.inputs[-1]
    axes = tuple(axis for axis, label in enumerate(labels) if label in contract.summed)
    return LongSum("sum", shapes[-1], axes, len(shapes) - 1)
