"""Rules for elementwise arithmetic, and what the other elementwise rules share with them."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from opconform_torch.arithmetic import coarsest, is_representable
from opconform_torch.operation import Operation, formals_of
from opconform_torch.rules.casts import converted
from opconform_torch.tracked import Tracked, or_unknown, spanning

# A quotient or a root may come from an estimate that Newton's method has refined to a few ULPs.
REFINED = 6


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
        error = call.number_errors.of(number)
        return x.widened(x.size.new_tensor(error)) if error else x

    numbers = {
        each.name: tensor(call.arguments[each.name])
        for each in formals_of(call.operator)
        if isinstance(call.arguments.get(each.name), int | float | complex)
        and any(kind in each.type for kind in ("Tensor", "number"))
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
    error, variance = x.errors() + y.errors(), None
    if call.has_statistics:
        variance = 4 * x.variances() if a is b else x.variances() + y.variances()
    found = _with_ends(_result(call, value, error, variance), operate, x, y)
    # A kernel may start a sum from what the reference adds to it, so each addition rounds that.
    for total, start in ((a, b), (b, a)):
        if total.terms > 1:
            found = found.widened(total.terms * call.arithmetic.sum_unit * start.size / 4)
    are_exact = all(each.is_certain and not each.is_unrounded for each in (a, b))
    halves = [each for each in (a, b) if each.held.itemsize == 2]
    if any(each.is_unrounded and not each.is_constant for each in halves):
        # To multiply a factor into the terms, or to take one out, costs each another rounding.
        found = found.widened(call.arithmetic.half_unit * sum(each.size for each in halves))
    return found.changed(is_unrounded=True, has_exact_sign=are_exact)


def mul(call: Operation) -> Tracked:
    call = with_scalars(call, call.dtypes[0])
    return product(call, call["self"], call["other"])


def product(call: Operation, a: Tracked, b: Tracked) -> Tracked:
    value = a.value * b.value
    if _is_exact(call, value, a, b):
        return Tracked(value, is_constant=True)
    x, y = _factors(call, a, b)
    error, variance = (x.errors() * (y.size + y.errors())).addcmul_(x.size, y.errors()), None
    if call.has_statistics and a is b:
        variance = x.deviations().add(x.size, alpha=2).square_().mul_(x.variances())
    elif call.has_statistics:
        variance = x.variances() * (y.size + y.deviations()).square_()
        variance.addcmul_(x.size.square(), y.variances())
    found = _with_ends(_result(call, value, error, variance), torch.mul, x, y)
    if value.is_complex():  # each part is a sum of two products
        found = found.widened(2 * (call.arithmetic.unit + call.arithmetic.half_unit) * found.size)
    if call.arithmetic.held == torch.float16 and call.has_company:
        # With the factors in another order, an earlier product may be the subnormal one.
        found = found.widened(found.size.clamp(max=2 * call.arithmetic.held_underflow))
    found = found.changed(is_unrounded=True, terms=max(a.terms, b.terms))
    # If its values repeat, its own roundings may all go one way. Only the whole can tell that.
    if not (call.has_statistics and (call.is_a_block or found.is_varied)):
        return found
    shifts = [p.common_shift() * q.value for p, q in ((a, b), (b, a)) if p.error is not None]
    return found.changed(shift=sum(shifts, torch.zeros_like(value)).nan_to_num_(0.0, 0.0, 0.0))


def div(call: Operation) -> Tracked:
    call = with_scalars(call, call.dtypes[0])
    a, b, arithmetic = call["self"], call["other"], call.arithmetic
    value = a.value / b.value
    if _is_exact(call, value, a, b):
        return Tracked(value)
    x, y = _factors(call, a, b)
    found = Tracked(value, has_statistics=call.has_statistics)
    y_error, size, variance = y.errors(), found.size, None
    # An exact zero for a divisor gives an exact infinity or NaN.
    least = (y.value.abs() - y_error).clamp_(min=0).masked_fill_(y_error == 0, torch.inf)
    if y.ends:
        least = torch.where(y.ends[0] * y.ends[1] > 0, torch.minimum(*map(abs, y.ends)), least)
    # In a chain of arithmetic, a kernel may store the reciprocal and multiply by that.
    reciprocal = arithmetic.half_unit * (call.has_company and not _is_power_of_two(b))
    own = REFINED * arithmetic.unit + reciprocal
    error = x.errors().addcmul(size, y_error).div_(least)
    if call.has_statistics:
        variance = (size * y.variances()).mul_(size).add_(x.variances()).div_(least**2)
    if x.ends or y.ends:
        found = _with_ends(found.widened(error, variance), torch.div, x, y, unknown=least == 0)
        found = found.widened(own * size)
    else:  # the same, with no new tensors
        variance = variance if variance is None else variance.addcmul_(size, size, value=own**2)
        found = found.widened(error.add_(size, alpha=own), variance)
    return found.changed(is_unrounded=True, terms=a.terms)


def _result(call: Operation, value: Tensor, error: Tensor, variance: Tensor | None) -> Tracked:
    return Tracked(value, error, variance, has_statistics=call.has_statistics)


def _factors(call: Operation, a: Tracked, b: Tracked) -> tuple[Tracked, Tracked]:
    """Read two factors. Scaling by a power of two commutes with rounding, so it adds none."""
    arithmetic, read = call.arithmetic, call.arithmetic.read
    if _is_power_of_two(b) and a.dtype.itemsize >= call.dtypes[0].itemsize and a.is_unrounded:
        x = read(a.changed(is_unrounded=False))
        if arithmetic.held_underflow > arithmetic.underflow:  # which `read` has allowed for
            x = x.widened(a.size.clamp(max=arithmetic.held_underflow))
        return x, read(b)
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
    variance = torch.minimum(or_unknown(found.variances()), spanned.variances())
    return replace(spanned, variance=variance)


def at_corners(call: Operation) -> Iterator[Tensor]:
    """Yield the operator's result for each combination of its operands' ends."""
    uncertain = [x for x in dict.fromkeys(call.operands) if not x.is_certain]
    for corner in itertools.product(*(x.limits() for x in uncertain)):
        yield call.with_values(dict(zip(uncertain, corner, strict=True))).run()


def variance_of(call: Operation, error: Tensor) -> Tensor:
    """Return the variance of an error that is no more finely divided than those of the operands."""
    share = error.new_zeros(())
    for x in call.operands:
        if x.error is not None:
            ratio = (x.variances() / x.error.square()).nan_to_num_(1.0).clamp_(max=1)
            share = torch.maximum(share, ratio.mul_(x.error.sign()))
        elif x.ends:
            share = torch.maximum(share, x.ends[0] != x.ends[1])
    return or_unknown(error.square().mul_(share))
