"""Rules for elementwise operators with jumps or corners: selections, comparisons and rounding."""

from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.arithmetic import coarsest, is_representable, stored
from opconform_torch.operation import Operation
from opconform_torch.rules.casts import converted
from opconform_torch.rules.elementwise import REFINED, at_corners, variance_of, with_scalars
from opconform_torch.rules.functions import function
from opconform_torch.tracked import Tracked, is_float, magnitude, spanning


def selecting(call: Operation) -> Tracked:
    """The result is an operand, a limit or a negation, as in `where`, `clamp` and `abs`."""
    if call.first.value.is_complex() and call.name == "abs":
        return function(lambda y: REFINED * y)(call)
    if is_float(dtype := call.dtypes[0]):
        call = with_scalars(call, dtype)
        call = call.with_data(lambda x: x if x.is_constant else converted(x, dtype))
    value, is_unrounded = call.run(), any(x.is_unrounded for x in call.data)
    if all(x.is_certain for x in call.operands):
        return Tracked(value, is_unrounded=is_unrounded)
    others = list(at_corners(call))
    if call.name == "abs":
        low, high = call.first.limits()
        others.append(low.clamp(min=0).minimum(high).abs())
    found = spanning(value, others)
    if found.error is None:
        return found
    ends = found.ends if any(x.ends for x in call.data) else None
    return replace(
        found, variance=variance_of(call, found.error), ends=ends, is_unrounded=is_unrounded
    )


def stepping(call: Operation) -> Tracked:
    """The result jumps, as a comparison's or `floor`'s does. Near a jump both sides are right."""
    x, is_about_sign = call.first, call.name == "sign" or call.name in ("gt", "ge", "lt", "le")
    if x.has_exact_sign and is_about_sign and call["other"] in (None, 0):
        return Tracked(call.run())
    floats = [x.dtype for x in call.operands if x.is_float]
    if floats or is_float(call.dtypes[0]):
        dtype = call.dtypes[0] if is_float(call.dtypes[0]) else coarsest(*floats)
        call = with_scalars(call, dtype) if not dtype.is_complex else call
        divides = call.name in ("div", "floor_divide") or call["decimals"]
        call = call.with_data(call.arithmetic.read if divides else stored)
        if divides:  # the quotient may be rounded to the data's type before it is floored
            call = call.with_arguments(self=stored(replace(call["self"], is_unrounded=True)))
    value = call.run()
    if all(x.is_certain for x in call.operands):
        found = Tracked(value)
    else:
        found = spanning(value, at_corners(call))
    is_unrounded = is_float(value.dtype) and not is_representable(value, call.dtypes[0])
    return replace(found, is_unrounded=is_unrounded)


def equality(call: Operation) -> Tracked:
    """`eq` and `ne` are uncertain wherever the operands' ranges meet."""
    floats = [x.dtype for x in call.operands if x.is_float]
    if any(each.is_complex for each in floats):
        return stepping(call)
    if floats:
        call = with_scalars(call, coarsest(*floats)).with_data(stored)
    value = call.run()
    if all(x.is_certain for x in call.operands):
        return Tracked(value)
    a, b = call["self"], call["other"]
    b = b if isinstance(b, Tracked) else Tracked(a.value.new_tensor(b))
    (a_low, a_high), (b_low, b_high) = a.limits(), b.limits()
    meet = (a_low <= b_high) & (b_low <= a_high)
    uncertain = meet & ((a_low != a_high) | (b_low != b_high))
    if a.error is not None and b.error is not None and not (a.is_constant or b.is_constant):
        # The gradient of a maximum looks for it among its operand. Two results that agree in all
        # of float64's digits are one element, which is certain to be found if it has no rival.
        fewer = min(a.value, b.value, key=Tensor.numel)
        uncertain &= (a.value != b.value) | (meet.sum_to_size(fewer.shape) > 1)
    return spanning(value, [value ^ uncertain])


def wrapping(call: Operation) -> Tracked:
    """`remainder`, `fmod` and `frac` jump by their divisor where the quotient is whole."""
    if not is_float(call.dtypes[0]):
        return stepping(call)
    call = with_scalars(call, call.dtypes[0]).with_data(stored)
    value, a = call.run(), call["self"]
    b = call["other"] or Tracked(value.new_ones(()))
    # a - floor(a / b) * b is an honest formula, and cancels.
    quotient = magnitude(a.value / b.value) + 1
    error = a.errors() + quotient * b.errors() + 4 * call.arithmetic.unit * quotient * b.size
    is_near = torch.minimum(value.abs(), b.size - value.abs()) <= error
    if a.is_certain and b.is_certain:
        is_near &= value != 0
    return Tracked(value, is_unrounded=True).widened(error + is_near * b.size)
