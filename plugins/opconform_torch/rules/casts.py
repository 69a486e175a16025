"""Rules for conversions between dtypes, and for the operators that make tensors from nothing."""

from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.arithmetic import (
    coarsest,
    is_quantized,
    is_representable,
    stored,
    unit_of,
    with_overflow,
    with_rounding,
)
from opconform_torch.operation import Operation
from opconform_torch.tracked import Tracked, is_float, spanning, wide


def converted(x: Tracked, dtype: torch.dtype) -> Tracked:
    """Return a tensor after a cast.

    A cast to a half type is a rounding that a kernel may skip. A cast to an integer or an 8-bit
    float is part of the function, so it is applied, and near a tie both neighbours are right.
    """
    if x.dtype == dtype:
        return x
    if is_quantized(dtype):
        found = _quantized(stored(x), dtype)
    elif x.is_float:
        found = _between_floats(x, dtype)
    else:
        value = x.value.to(wide(dtype))
        found = spanning(value, [y.to(value.dtype) for y in x.ends]) if x.ends else Tracked(value)
        found = replace(found, is_unrounded=not is_representable(value, dtype))
    found = replace(found, dtype=dtype, held=coarsest(x.held, dtype), is_constant=x.is_constant)
    return with_overflow(found) if found.is_unrounded else found


def _between_floats(x: Tracked, dtype: torch.dtype) -> Tracked:
    is_widened = is_quantized(x.dtype) or unit_of(dtype) <= unit_of(x.dtype)
    if is_widened and (x.dtype, dtype) != (torch.bfloat16, torch.float16):
        # Rounding to the old dtype is the only one that a kernel has had reason to make.
        x = x if coarsest(x.dtype) == coarsest(dtype) else stored(x)
    else:
        if x.dtype == torch.float64 and dtype.itemsize == 2:
            x = with_rounding(x, unit_of(torch.float32), 0.0)  # PyTorch goes by way of float32
        x = replace(stored(x) if x.dtype.itemsize == 2 else x, is_unrounded=True)
    value = x.value if dtype.is_complex else x.value.real
    if dtype.is_complex == x.dtype.is_complex:
        return x
    return replace(x, value=value.to(wide(dtype)), ends=None, shift=None)


def _quantized(x: Tracked, dtype: torch.dtype) -> Tracked:
    def cast(values: Tensor) -> Tensor:
        values = values.real if values.is_complex() and dtype != torch.bool else values
        return values.to(dtype).to(wide(dtype))

    value = cast(x.value)
    if x.choices and dtype.is_signed and not is_float(dtype):
        return replace(x.moved(cast), accepts=x.accepts)
    low, high = x.limits()
    if dtype == torch.bool and not x.is_certain and not x.value.is_complex():
        return spanning(value, map(cast, (low, high, low.clamp(min=0).minimum(high))))
    found = Tracked(value) if x.is_certain else spanning(value, map(cast, (low, high)))
    if x.is_float and not is_float(dtype) and dtype != torch.bool:
        # C leaves the conversion of NaN and of numbers out of range undefined, and devices differ.
        info = torch.iinfo(dtype)
        undefined = ~((low.real > info.min - 1.0) & (high.real < info.max + 1.0))
        if undefined.any():
            low, high = found.limits()
            ends = low.masked_fill(undefined, info.min), high.masked_fill(undefined, info.max)
            return Tracked(value, ends=ends)
    return found


def cast(call: Operation) -> Tracked:
    found = converted(call.first, call.dtypes[0])
    is_here = found.value.device == call.device
    return found if is_here else found.moved(lambda each: each.to(call.device))


def copy(call: Operation) -> Tracked:
    """`copy` and `fill` with a tensor: the first operand gives only the shape."""
    like, source = call.operands
    spread = source.moved(lambda each: each.to(call.device).expand(like.value.shape))
    return converted(spread, call.dtypes[0])


def constant(call: Operation) -> Tracked:
    """A tensor that is made from numbers, such as `full` or `arange`."""
    dtype, value = call.dtypes[0], call.results()[0].clone()  # a "zero tensor" has no storage
    if not is_float(dtype):
        return Tracked(value)
    if is_quantized(dtype):
        return Tracked(value.to(dtype).to(value.dtype))
    found = Tracked(value, is_unrounded=not is_representable(value, dtype))
    if not value.numel() or torch.equal(found.size, found.size.round()):
        return found
    measured = call.number_errors.measured
    if call.name not in ("arange", "linspace", "range"):
        return found.widened(measured * found.size) if measured else found
    # start + index * step: each of the three may be rounded, and the sum may cancel.
    unit = 4 * call.arithmetic.unit + 2 * call.arithmetic.half_unit + measured
    return replace(found.widened(unit * found.size.max()), is_unrounded=True)


def uninitialized(call: Operation) -> Tracked:
    value = call.results()[0].zero_()
    if is_float(value.dtype):
        return Tracked(value).widened(value.new_tensor(torch.inf, dtype=torch.float64))
    if value.dtype == torch.bool:
        return Tracked(value, ends=(value, ~value))
    info = torch.iinfo(value.dtype)
    return Tracked(value, ends=(torch.full_like(value, info.min), torch.full_like(value, info.max)))
