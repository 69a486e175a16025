"""Rules for smooth elementwise functions, such as `exp`, `pow` and `sin`."""

from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.operation import Operation
from opconform_torch.rules.elementwise import at_corners, deviation_share, with_scalars
from opconform_torch.tracked import Tracked, distance, spanning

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
        value = call.run()
        error = torch.zeros_like(value, dtype=torch.float64)
        keeps_ends = any(x.ends for x in call.data)
        corners = []
        for corner in at_corners(call):
            # Past the edge of its domain a function has no value, and a kernel has no excuse.
            corner = torch.where(corner.isnan(), value, corner)
            error = torch.maximum(error, distance(corner, value))
            corners += [corner] * keeps_ends
        unknown = _unknown(call, value, has_pole)
        found = Tracked(value, error.masked_fill_(unknown, torch.inf))
        if keeps_ends:
            found = spanning(value, [*corners, value.masked_fill(unknown, torch.nan)])
            found = replace(found, error=error)
        deviation = torch.where(error.isinf(), torch.inf, error * deviation_share(call))
        found = replace(found, deviation=deviation, is_unrounded=True)
        margin = arithmetic.unit * torch.as_tensor(own(found.size), dtype=torch.float64)
        if roundings := half_roundings * arithmetic.half_unit:
            margin = margin + roundings * found.size
        return found.widened(margin.to(value.device))

    return rule


def _unknown(call: Operation, value: Tensor, has_pole: bool) -> Tensor:
    """Return where a function may be anything: at a pole, or of an operand that may be."""
    x = call.first
    unknown = torch.zeros_like(value, dtype=torch.bool)
    for each in call.data:
        if each.error is not None and not each.value.is_complex():
            low, high = each.limits()
            unknown |= (low == -torch.inf) & (high == torch.inf)
    if has_pole and x.error is not None:
        low, high = x.limits()
        near = x.size <= x.error if x.value.is_complex() else (low <= 0) & (high >= 0)
        at_zero = call.run(lambda each: torch.zeros_like(x.value) if each is x else each.value)
        unknown |= near & (x.error > 0) & at_zero.isinf()
    return unknown


def periodic(call: Operation) -> Tracked:
    """`sin` and `cos` move no further than their argument does."""
    arithmetic = call.arithmetic
    x = arithmetic.read(with_scalars(call, call.dtypes[0]).first)
    if x.value.is_complex():
        return function(lambda y: 16 * y.clamp(min=1))(call)
    found = Tracked(call.run_on(x.value), *(y.clamp(max=2) for y in x.errors()))
    # The approximate instructions reduce their argument in float32.
    own = 8 + 4 * x.size * arithmetic.fast_math
    return replace(found.widened(arithmetic.unit * own), is_unrounded=True)


def tangent(call: Operation) -> Tracked:
    """The quotient of a sine and a cosine. Past a pole, nothing is known."""
    x = call.arithmetic.read(call.first) if call.first.is_float else None
    found = function(lambda y: 12 * (1 + y * y))(call)
    if x is None or x.value.is_complex():
        return found
    at_pole = x.errors()[0] >= x.value.cos().abs()
    return replace(found.widened(torch.where(at_pole, torch.inf, 0.0).double()), ends=None)
