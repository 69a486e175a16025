"""Rules for elementwise operators: arithmetic, functions, selections and comparisons."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from opconform_torch.arithmetic import coarsest, is_representable, stored
from opconform_torch.operation import Operation
from opconform_torch.rules.casts import converted
from opconform_torch.tracked import Tracked, distance, is_float, magnitude, or_unknown, spanning

# A quotient or a root may come from an estimate that Newton's method has refined to a few ULPs.
REFINED = 6
# A function's own error, in roundings, from its result.
OwnError = Callable[[Tensor], Tensor | float]


def with_scalars(call: Operation, dtype: torch.dtype) -> Operation:
    """Convert the operands to one float dtype, and make a tensor of each Python number.

    A kernel may round such a number to the type of the data, unless that holds it exactly.
    """
    held = coarsest(call.arithmetic.held, dtype)

    def tensor(number: Any) -> Tracked:
        wide = torch.complex128 if isinstance(number, complex) else torch.float64
        value = torch.tensor(number, dtype=wide, device=call.device)
        is_unrounded = not is_representable(value, held)
        x = Tracked(value, dtype=wide, held=held, is_unrounded=is_unrounded, is_constant=True)
        is_measured = call.scalar_error and x.size != x.size.round()
        return x.widened(call.scalar_error * x.size) if is_measured else x

    numbers = {
        each.name: tensor(call.arguments[each.name])
        for each in call.operator._schema.arguments
        if isinstance(call.arguments.get(each.name), int | float | complex)
        and any(kind in str(each.type) for kind in ("Tensor", "number"))
    }

    def promoted(x: Tracked) -> Tracked:
        is_narrowed = x.is_float and x.dtype.to_real().itemsize > dtype.to_real().itemsize
        return converted(x, dtype) if is_narrowed or not x.is_float else x

    return call.with_data(promoted).with_arguments(**numbers)


def add(call: Operation) -> Tracked:
    """a + alpha * b, or a - alpha * b, or b - alpha * a."""
    call = with_scalars(call, call.dtypes[0])
    a, b, alpha = call["self"], call["other"], call.arguments.get("alpha")
    a, b = (b, a) if call.name == "rsub" else (a, b)
    if alpha and alpha.value != 1:
        b = replace(product(call, b, alpha), held=coarsest(b.held, call.dtypes[0]))
    return added(call, a, b, 1 if call.name == "add" else -1)


def added(call: Operation, a: Tracked, b: Tracked, sign: int = 1) -> Tracked:
    def operate(x: Tensor, y: Tensor) -> Tensor:
        return torch.add(x, y, alpha=sign)

    value = operate(a.value, b.value)
    if _is_exact(call, value, a, b):
        return Tracked(value)
    x, y = call.arithmetic.read(a), call.arithmetic.read(b)
    (x_error, x_deviation), (y_error, y_deviation) = x.errors(), y.errors()
    deviation = 2 * x_deviation if a is b else torch.hypot(x_deviation, y_deviation)
    found = _with_ends(Tracked(value, x_error + y_error, deviation), operate, x, y)
    # A kernel may start a sum from what the reference adds to it, so each addition rounds that.
    for total, start in ((a, b), (b, a)):
        if total.terms > 1:
            found = found.widened(total.terms * call.arithmetic.sum_unit * start.size / 4)
    return replace(found, is_unrounded=True)


def mul(call: Operation) -> Tracked:
    call = with_scalars(call, call.dtypes[0])
    return product(call, call["self"], call["other"])


def product(call: Operation, a: Tracked, b: Tracked) -> Tracked:
    value = a.value * b.value
    if _is_exact(call, value, a, b):
        return Tracked(value, is_constant=True)
    x, y = _factors(call, a, b)
    (x_error, x_deviation), (y_error, y_deviation) = x.errors(), y.errors()
    error = x_error * (y.size + y_error) + x.size * y_error
    parts = x_deviation * (y.size + y_deviation), x.size * y_deviation
    deviation = parts[0] + parts[1] if a is b else torch.hypot(*parts)
    found = _with_ends(Tracked(value, error, deviation), torch.mul, x, y)
    if value.is_complex():  # each part is a sum of two products
        found = found.widened(2 * (call.arithmetic.unit + call.arithmetic.half_unit) * found.size)
    found = replace(found, is_unrounded=True, terms=max(a.terms, b.terms))
    if not found.is_varied:  # then its own roundings may all go one way
        return found
    shifts = [p.common_shift() * q.value for p, q in ((a, b), (b, a)) if p.error is not None]
    return replace(found, shift=sum(shifts, torch.zeros_like(value)).nan_to_num(0.0, 0.0, 0.0))


def div(call: Operation) -> Tracked:
    if call["rounding_mode"]:
        return stepping(call)
    call = with_scalars(call, call.dtypes[0])
    a, b, arithmetic = call["self"], call["other"], call.arithmetic
    value = a.value / b.value
    if _is_exact(call, value, a, b):
        return Tracked(value)
    x, y = _factors(call, a, b)
    (x_error, x_deviation), (y_error, y_deviation), size = x.errors(), y.errors(), magnitude(value)
    # An exact zero for a divisor gives an exact infinity or NaN.
    least = torch.where(y_error == 0, torch.inf, (y.value.abs() - y_error).clamp(min=0))
    if y.ends:
        least = torch.where(y.ends[0] * y.ends[1] > 0, torch.minimum(*map(abs, y.ends)), least)
    error = or_unknown((x_error + size * y_error) / least)
    deviation = or_unknown(torch.hypot(x_deviation, size * y_deviation) / least)
    found = _with_ends(Tracked(value, error, deviation), torch.div, x, y, unknown=least == 0)
    # In a chain of arithmetic, a kernel may store the reciprocal and multiply by that.
    reciprocal = arithmetic.half_unit * (call.has_company and not _is_power_of_two(b))
    own = (REFINED * arithmetic.unit + reciprocal) * size
    return replace(found.widened(own), is_unrounded=True, terms=a.terms)


def _factors(call: Operation, a: Tracked, b: Tracked) -> tuple[Tracked, Tracked]:
    """Read two factors. Scaling by a power of two commutes with rounding, so it adds none."""
    read = call.arithmetic.read
    if _is_power_of_two(b) and a.dtype.itemsize >= call.dtypes[0].itemsize and a.is_unrounded:
        tiny = a.size.clamp(max=call.arithmetic.held_underflow)
        return read(replace(a, is_unrounded=False)).widened(tiny), read(b)
    x = read(a, is_factor=True)
    return x, x if a is b else read(b, is_factor=True)


def _is_power_of_two(x: Tracked) -> bool:
    is_number = x.value.ndim == 0 and x.is_constant and x.is_certain and not x.value.is_complex()
    return is_number and abs(math.frexp(x.value.item())[0]) == 0.5


def _is_exact(call: Operation, value: Tensor, *operands: Tracked) -> bool:
    """Return whether this is arithmetic on constants, such as positions, that needs no rounding."""
    are_known = all(x.is_constant and x.is_certain and not x.is_unrounded for x in operands)
    return are_known and is_representable(value, coarsest(call.arithmetic.held, *call.dtypes))


def _with_ends(
    found: Tracked,
    operate: Callable[[Tensor, Tensor], Tensor],
    x: Tracked,
    y: Tracked,
    unknown: Tensor | None = None,
) -> Tracked:
    """If an operand's error lies to one side, keep it so."""
    if not (x.ends or y.ends) or found.value.is_complex():
        return found
    corners = [operate(*pair) for pair in itertools.product(x.limits(), y.limits())]
    if unknown is not None:
        corners.append(found.value.masked_fill(unknown, torch.nan))
    spanned = spanning(found.value, corners)
    error = spanned.errors()[0]
    return replace(spanned, deviation=torch.minimum(or_unknown(found.errors()[1]), error))


def _corners(call: Operation) -> Iterator[Tensor]:
    """Yield the operator's result for each combination of its operands' ends."""
    uncertain = [x for x in dict.fromkeys(call.operands) if not x.is_certain]
    for corner in itertools.product(*(x.limits() for x in uncertain)):
        yield call.with_values(dict(zip(uncertain, corner, strict=True))).run()


def _deviation_share(call: Operation) -> Tensor:
    """Return how much of the operands' errors is deviation, at most."""
    share = call.first.value.new_zeros((), dtype=torch.float64)
    for x in call.operands:
        if x.error is not None:
            share = torch.fmax(share, (x.deviation / x.error).nan_to_num(0.0, 1.0))
        elif x.ends:
            share = torch.fmax(share, x.ends[0] != x.ends[1])
    return share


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
    others = list(_corners(call))
    if call.name == "abs":
        low, high = call.first.limits()
        others.append(low.clamp(min=0).minimum(high).abs())
    found = spanning(value, others)
    if found.error is None:
        return found
    deviation = torch.where(found.error.isinf(), torch.inf, found.error * _deviation_share(call))
    ends = found.ends if any(x.ends for x in call.data) else None
    return replace(found, deviation=deviation, ends=ends, is_unrounded=is_unrounded)


def stepping(call: Operation) -> Tracked:
    """The result jumps, as a comparison's or `floor`'s does. Near a jump both sides are right."""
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
        found = spanning(value, _corners(call))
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
        for corner in _corners(call):
            # Past the edge of its domain a function has no value, and a kernel has no excuse.
            corner = torch.where(corner.isnan(), value, corner)
            error = torch.maximum(error, distance(corner, value))
            corners += [corner] * keeps_ends
        unknown = _unknown(call, value, has_pole)
        found = Tracked(value, error.masked_fill_(unknown, torch.inf))
        if keeps_ends:
            found = spanning(value, [*corners, value.masked_fill(unknown, torch.nan)])
            found = replace(found, error=error)
        deviation = torch.where(error.isinf(), torch.inf, error * _deviation_share(call))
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


def wrapping(call: Operation) -> Tracked:
    """`remainder`, `fmod` and `frac` jump by their divisor where the quotient is whole."""
    if not is_float(call.dtypes[0]):
        return stepping(call)
    call = with_scalars(call, call.dtypes[0]).with_data(stored)
    value, a = call.run(), call["self"]
    b = call["other"] or Tracked(value.new_ones(()))
    # a - floor(a / b) * b is an honest formula, and cancels.
    quotient = magnitude(a.value / b.value) + 1
    error = a.errors()[0] + quotient * b.errors()[0] + 4 * call.arithmetic.unit * quotient * b.size
    is_near = torch.minimum(value.abs(), b.size - value.abs()) <= error
    if a.is_certain and b.is_certain:
        is_near &= value != 0
    return Tracked(value, is_unrounded=True).widened(error + is_near * b.size)
