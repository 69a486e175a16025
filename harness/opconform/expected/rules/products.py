"""Rules for sums of products.

If each operand is within a radius r of its middle m, a product f is within f(|m| + r) - f(|m|) of
f(m), since every term of that difference is the magnitude of a term of the true one.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import Interval
from opconform.expected.step_reference import Operands, StepReference, step_of
from opconform_reference.core.bounds import finite
from opconform_reference.core.dtypes import Array, DType


def multilinear(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """The output is a sum of products of the operands' elements."""
    if not all(x.is_float for x in operands if x):
        return None
    parts = [x.middle_and_radius() if x else None for x in operands]
    [middle] = reference.tensors([x[0] if x else None for x in parts])
    attrs = reference.step.attrs
    factors = {name: abs(attrs[name]) for name in ("alpha", "beta") if name in attrs}
    of_magnitudes = replace(reference, step=replace(reference.step, attrs={**attrs, **factors}))
    [least] = of_magnitudes.tensors([np.abs(x[0]) if x else None for x in parts])
    [most] = of_magnitudes.tensors([np.abs(x[0]) + x[1] if x else None for x in parts])
    inherited = np.where(most.value == least.value, 0.0, np.abs(most.value - least.value))
    if least.error is not None and most.error is not None:
        # The step's own error grows with its operands.
        inherited += np.maximum(finite(most.error - least.error), 0.0)
    return [reference.interval(middle).widened(inherited)]


def quantized(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """A product of integers less their zero points, perhaps scaled and quantized again."""
    step = reference.step
    is_conv, is_scaled = "Conv" in step.op.name, step.op.name.startswith("QLinear")
    given = [*operands, None, None]
    # For each side: its levels, its zero point and its scale.
    places = [(0, 2, 1), (3, 5, 4)] if is_scaled else [(0, 2, -1), (1, 3, -1)]
    others = [given[n] for n in (1, 4, 6, 7, 8)] if is_scaled else []
    if not all(x.is_point for x in others if x):
        return None
    magnitudes, widths = [], []
    for side, (levels, zero_point, scale) in enumerate([given[n] for n in x] for x in places):
        assert levels
        low, high = (np.asarray(x, np.float64) for x in (levels.low, levels.high))
        zero, top = (0.0, 0.0) if not zero_point else (zero_point.low, zero_point.high)
        zero, top, factor = (
            _aligned(x, side, is_conv, low.ndim) for x in (zero, top, scale.low if scale else 1.0)
        )
        magnitudes.append(np.abs((low - zero) * factor))
        widths.append((high - low + top - zero) * np.abs(factor))
    in_floats = step_of("Conv" if is_conv else "MatMul", ("a", "b"), "y", **step.attrs)
    product = replace(reference, step=in_floats, dtypes=(DType.FLOAT64, DType.FLOAT64))
    [least] = product.tensors(magnitudes)
    [most] = product.tensors(list(map(np.add, magnitudes, widths)))
    y_scale = np.abs(others[2].low).item() if is_scaled and others[2] else 1.0
    [tensor] = reference.tensors([x.low if x else None for x in operands])
    if tensor.dtype.is_float:
        return None
    own, reach = reference.interval(tensor), np.ceil((most.value - least.value) / y_scale)
    ends = (np.clip(x, *tensor.dtype.limits) for x in (own.low - reach, own.high + reach))
    return [Interval(*(np.asarray(end).astype(tensor.dtype) for end in ends))]


def _aligned(parameter: Any, side: int, is_conv: bool, rank: int) -> Array:
    """Shape a scale or zero point so that it broadcasts to its operand."""
    values = np.asarray(parameter, np.float64)
    if values.size == 1:
        return values.reshape(())
    if is_conv:
        return values.reshape(-1, *[1] * (rank - 1))  # one for each output channel
    return values[:, None] if side == 0 and values.ndim == 1 else values
