"""The kinds of the ops for language models."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import Interval
from opconform.expected.rules import certainty, monotone, products
from opconform.expected.rules.kinds import ESTIMATED, Kind, elementwise
from opconform.expected.step_reference import Operands, StepReference
from opconform_reference.core.bounds import finite
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import Attrs, Op
from opconform_reference.ops.activation.gated import GELU_MINIMA, SWISH_MINIMUM


def _minima(x: Interval, operands: Operands, attrs: Attrs) -> list[float]:
    """Return where Swish, or either form of Gelu, is least."""
    if "alpha" in attrs:
        return [SWISH_MINIMUM / (attrs["alpha"] or 1)]
    return list(GELU_MINIMA)


def _gated_unit(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """The gate, and the sigmoid in it, may round by more between the corners than at them."""
    if len({*reference.step.inputs}) == 1:
        return None  # x times its own gate turns round elsewhere
    (a, b), [result] = operands, monotone.at_corners(_minima)(reference, operands) or []
    assert a
    assert b
    dtype = reference.dtypes[0] or DType.FLOAT64
    y, factor = (finite(np.maximum(np.abs(x.low), np.abs(x.high))) for x in (result, b))
    margin = 4 * dtype.unit * y + dtype.min_subnormal * factor
    return [result.widened(np.where(a.low < a.high, margin, 0.0))]


def _grouped(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """With certain indices, GroupedMatMul is a sum of products of its other operands."""
    x, weights, indices, *bias = operands
    if not (indices and indices.is_point):
        return None

    def with_indices(op: Op, others: Sequence[Array | None], *rest: Any) -> Any:
        return reference.evaluate(op, [*others[:2], indices.low, *others[2:]], *rest)

    return products.multilinear(replace(reference, evaluate=with_indices), [x, weights, *bias])


KINDS = {
    "SwiGLU GeGLU": elementwise(_gated_unit),
    "GroupedMatMul": Kind(_grouped, sums=True),
    "DequantizePacked": Kind(is_certain=certainty.points_from(0)),
    "CausalConvWithState LinearAttention": ESTIMATED,
}
