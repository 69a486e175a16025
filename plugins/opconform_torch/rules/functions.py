"""Rules for smooth elementwise functions, such as `exp`, `pow` and `sin`."""

import functools
from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.operation import Operation
from opconform_torch.rules.elementwise import at_corners, variance_of, with_scalars
from opconform_torch.tracked import Tracked, distance, is_finite, spanning

# A function's own error, in roundings, from its result.
OwnError = Callable[[Tensor], Tensor | float]


def function(
    own: OwnError, has_pole: bool = False, half_roundings: int = 0
) -> Callable[[Operation], Tracked]:
    """A smooth function. Its operands' errors are carried by evaluating it at their ends.

    Args:
        own: The function's own error.
        has_pole: It can be infinite where its first operand is zero.
        half_roundings: How often a kernel may round to a half type inside it.
    """

    def rule(call: Operation) -> Tracked:
        arithmetic = call.arithmetic
        call = with_scalars(call, call.dtypes[0])
        # An exponent of 2 must stay one, or a negative base would give NaN.
        exponent = call["exponent"]
        is_whole = exponent and exponent.is_certain and not exponent.value.is_complex()
        is_whole = is_whole and torch.equal(exponent.value, exponent.value.round())
        call = call.with_data(lambda x: x if is_whole and x is exponent else arithmetic.read(x))
        found = _square(call) if _is_square(call) else _between_corners(call, has_pole)
        has_parts = any(x.variance is not None or x.ends for x in call.operands)
        variance = variance_of(call, found.errors()) if call.has_statistics and has_parts else None
        found = found.changed(
            variance=variance, has_statistics=call.has_statistics, is_unrounded=True
        )
        margin = arithmetic.unit * torch.as_tensor(own(found.size), dtype=torch.float64)
        if roundings := half_roundings * arithmetic.half_unit:
            margin = margin + roundings * found.size
        return found.widened(margin.to(found.value.device))

    return rule


def _between_corners(call: Operation, has_pole: bool) -> Tracked:
    value, corners = call.run(), list(at_corners(call))
    error = functools.reduce(torch.maximum, ((corner - value).abs() for corner in corners))
    if not is_finite(error):
        # Past the edge of its domain a function has no value, and a kernel has no excuse.
        corners = [torch.where(corner.isnan(), value, corner) for corner in corners]
        error = functools.reduce(torch.maximum, (distance(x, value) for x in corners))
    if (unknown := _unknown(call, value, has_pole)) is not None:
        error.masked_fill_(unknown, torch.inf)
        corners.append(value.masked_fill(unknown, torch.nan))
    found = spanning(value, corners) if any(x.ends for x in call.data) else Tracked(value)
    return found.changed(error=error)


def _is_square(call: Operation) -> bool:
    x, exponent = call.first, call["exponent"]
    is_number = exponent and exponent.is_certain and not exponent.value.ndim
    return bool(is_number and exponent.value == 2 and not (x.ends or x.value.is_complex()))


def _square(call: Operation) -> Tracked:
    """Every norm has one, and its farther end is known without trying both."""
    x = call.first
    return Tracked(call.run(), x.errors().add(x.size, alpha=2).mul_(x.errors()))


def _unknown(call: Operation, value: Tensor, has_pole: bool) -> Tensor | None:
    """Return where a function may be anything: at a pole, or of an operand that may be."""
    x, masks = call.first, []
    for each in call.data:
        if each.error is not None and not each.value.is_complex():
            if each.ends or not is_finite(each.error):
                low, high = each.limits()
                masks.append((low == -torch.inf) & (high == torch.inf))
    if has_pole and x.error is not None and not _has_no_pole(call):
        low, high = x.limits()
        near = x.size <= x.error if x.value.is_complex() else (low <= 0) & (high >= 0)
        at_zero = call.run(lambda each: torch.zeros_like(x.value) if each is x else each.value)
        masks.append(near & (x.error > 0) & at_zero.isinf())
    return functools.reduce(torch.logical_or, masks).expand(value.shape) if masks else None


def _has_no_pole(call: Operation) -> bool:
    exponent = call["exponent"]
    is_number = exponent and exponent is not call.first and not exponent.value.ndim
    return bool(is_number and not exponent.value.is_complex() and exponent.value >= 0)


def periodic(call: Operation) -> Tracked:
    """`sin` and `cos` move no further than their argument does."""
    arithmetic = call.arithmetic
    x = arithmetic.read(with_scalars(call, call.dtypes[0]).first)
    if x.value.is_complex():
        return function(lambda y: 16 * y.clamp(min=1))(call)
    found = Tracked(call.run_on(x.value), x.errors().clamp(max=2), x.variances().clamp(max=4))
    # The approximate instructions reduce their argument in float32.
    own = 8 + 4 * x.size * arithmetic.fast_math
    return replace(found.widened(arithmetic.unit * own), is_unrounded=True)


def tangent(call: Operation) -> Tracked:
    """The quotient of a sine and a cosine. Past a pole, nothing is known."""
    x = call.arithmetic.read(call.first) if call.first.is_float else None
    found = function(lambda y: 12 * (1 + y * y))(call)
    if x is None or x.value.is_complex():
        return found
    at_pole = x.errors() >= x.value.cos().abs()
    return replace(found.widened(torch.where(at_pole, torch.inf, 0.0).double()), ends=None)
