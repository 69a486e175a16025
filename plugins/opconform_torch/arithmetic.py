"""The precision that a kernel is held to in one operator, and the roundings that it may make."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from opconform_reference.core.context import WORKING_FORMATS, Precision
from opconform_torch.tracked import Tracked, is_float, magnitude

# A kernel may regroup arithmetic, or fold one factor into another. Each moves an operand by about
# one rounding in the type that the kernel computes in.
REGROUPINGS = 2


def unit_of(dtype: torch.dtype) -> float:
    """Return the largest relative error of one rounding.

    For float64 it is doubled, since the replay then errs as much as the kernel does.
    """
    info = torch.finfo(dtype)
    return float(info.eps if info.bits == 64 else info.eps / 2)


def underflow_of(dtype: torch.dtype) -> float:
    """Return the largest error of rounding a tiny number.

    Devices flush subnormal numbers to zero, except those of float16.
    """
    info = torch.finfo(dtype)
    return float(info.tiny * info.eps / 2 if dtype.to_real() == torch.float16 else info.tiny)


def is_quantized(dtype: torch.dtype) -> bool:
    """Return whether a cast to this dtype is part of a function, and no mere rounding."""
    return not is_float(dtype) or dtype.itemsize == 1


def coarsest(*dtypes: torch.dtype) -> torch.dtype:
    """Return the float type with the fewest digits, leaving out quantized ones."""
    floats = [each.to_real() for each in dtypes if not is_quantized(each)]
    return max(floats, key=unit_of, default=torch.float64)


def is_representable(values: Tensor, dtype: torch.dtype) -> bool:
    stored = values.to(dtype.to_complex() if values.is_complex() else dtype)
    return bool(((stored == values) | values.isnan()).all())


def with_rounding(x: Tracked, unit: float, underflow: float) -> Tracked:
    """Widen a float tensor by one rounding. An exact zero stays exact."""

    def margin(size: Tensor) -> Tensor:
        return (size * unit).clamp_(size.new_tensor(underflow), size)

    if x.ends:
        low, high = x.ends
        ends = low - margin(magnitude(low)), high + margin(magnitude(high))
        return replace(x.widened(margin(x.size + magnitude(x.errors()))), ends=ends)
    return x.widened(margin(x.size if x.error is None else x.size + x.error))


def stored(x: Tracked, dtype: torch.dtype | None = None) -> Tracked:
    """Return a tensor as a kernel may have stored it: in `dtype`, or else in its `held` type."""
    if not (x.is_unrounded and x.is_float):
        return x
    dtype = dtype or x.held
    underflow = max(underflow_of(dtype), underflow_of(coarsest(x.dtype)))
    return with_rounding(x, unit_of(dtype), underflow).changed(is_unrounded=False)


def with_overflow(x: Tracked) -> Tracked:
    """Allow infinity where a result may overflow the dtype that the reference gives it."""
    largest = torch.finfo(x.dtype).max
    if x.value.is_complex() or x.reach <= largest:
        return x
    low, high = x.limits()
    below, above = (low < -largest) & low.isfinite(), (high > largest) & high.isfinite()
    if not (overflows := below | above).any():
        return x
    ends = low.masked_fill(below, -torch.inf), high.masked_fill(above, torch.inf)
    return replace(x.with_errors_at(overflows, torch.inf), ends=ends)


@dataclass(frozen=True)
class Arithmetic:
    """Each unit is the largest relative error of one rounding."""

    held: torch.dtype  # the type that a kernel may store the operator's intermediate results in
    unit: float  # of one step of arithmetic
    sum_unit: float  # of one addition in a sum
    factor_unit: float  # of reading an operand of a matrix product
    underflow: float
    fast_math: bool

    @staticmethod
    def of(held: torch.dtype, working: torch.dtype, precision: Precision) -> "Arithmetic":
        """Kernels compute in float32, unless all their data is float64 or they declare less."""
        computed = working if held == torch.float64 else torch.float32
        compute, accumulate = (
            WORKING_FORMATS[name] if name else None
            for name in (precision.compute, precision.accumulate)
        )
        unit, underflow = unit_of(computed), underflow_of(computed)
        declared = compute.unit if compute else 0.0
        return Arithmetic(
            held,
            unit if precision.compute in ("tf32", "tf32x3") else max(unit, declared),
            max(unit, accumulate.unit if accumulate else 0.0),
            max(unit, declared),
            max([underflow, *(each.min_subnormal for each in (compute, accumulate) if each)]),
            precision.fast_math,
        )

    @property
    def half_unit(self) -> float:
        """The unit of `held` if that is a half type, and else zero."""
        return unit_of(self.held) if self.held.itemsize == 2 else 0.0

    @property
    def held_underflow(self) -> float:
        return max(self.underflow, underflow_of(self.held))

    def read(self, x: Tracked, is_factor: bool = False) -> Tracked:
        """Return an operand as the kernel's arithmetic may see it.

        A float32 factor of half data may be cast to the half type first. A float32 addend may not,
        or an optimizer's update could be lost in the rounding of its parameter.
        """
        unit, underflow = REGROUPINGS * self.unit, self.underflow
        is_cast = is_factor and x.held.itemsize > self.held.itemsize
        if x.is_unrounded or (is_cast and not is_representable(x.value, self.held)):
            dtype = self.held if is_factor else x.held
            unit, underflow = unit + unit_of(dtype), max(underflow, underflow_of(dtype))
        return with_rounding(x, unit, underflow).changed(is_unrounded=False)
