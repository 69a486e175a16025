"""Rules for sums, and for sums of products.

The worst case of a sum's error needs all its terms to err one way, and after a few sums it says
nothing. So the limit is the lesser of that and a statistical one, which has two parts: independent
errors, which add up as the root of their squares, and a bias that all the terms share.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from opconform_torch.arithmetic import REGROUPINGS, is_representable, stored, unit_of
from opconform_torch.operation import Operation
from opconform_torch.rules.casts import converted
from opconform_torch.rules.moves import increasing, moving
from opconform_torch.tracked import DEVIATIONS, Tracked, is_float, magnitude, or_unknown, root_of

_WEIGHT_ROUNDINGS = 4  # in working out a weight, such as 1 / count, and multiplying by it

# Applies a linear map to the tensor that a function picks for each operand.
Linear = Callable[[Callable[[Tracked], Tensor]], Tensor]


class Inherited(NamedTuple):
    """What the errors of a sum's terms add up to."""

    worst: Tensor
    variance: Tensor
    bias: Tensor

    def limit(self, value: Tensor) -> Tracked:
        worst, variance, bias = map(or_unknown, self)
        error = root_of(bias.square().add_(variance, alpha=DEVIATIONS**2)).clamp_(max=worst)
        # A bias beyond what chance gives is real, so the next sum must see it too.
        deviation = root_of(variance)
        deviation = deviation.maximum(or_unknown(bias / DEVIATIONS - 2 * deviation))
        return Tracked(value, error, deviation.clamp_(max=error).square_())


class Terms(NamedTuple):
    """What is known of the terms of each element of a sum. `with_own_error` uses its tensors up."""

    number: Tensor | int
    sizes: Tensor  # the sum of their magnitudes
    squares: Tensor  # and of their squares
    are_varied: bool  # as in `Tracked.is_varied`
    unit: float  # of the roundings of one term
    sum_unit: float  # of one addition
    may_truncate: bool = False  # the additions may be those of a tensor core


def bias_of(signed: Linear, operands: Sequence[Tracked]) -> Tensor:
    """The terms may all be too high, as equal ones can be, or all be off by one factor."""
    all_high = signed(Tracked.common_shift).abs()
    are_alike = all(x.shift is None and _is_positive_where_inexact(x) for x in operands)
    if are_alike:  # a common factor makes positive terms all too high
        return all_high
    by_factor = signed(lambda x: x.value.nan_to_num(0.0, 0.0, 0.0).sgn_().mul_(x.shared_error()))
    return torch.maximum(all_high, by_factor.abs())


def _is_positive_where_inexact(x: Tracked) -> bool:
    if x.value.is_complex() or not x.value.numel():
        return False
    least = x.value.amin()
    return bool(least > 0 or (least == 0 and (x.value - x.errors()).amin() >= 0))


def with_own_error(found: Tracked, terms: Terms, underflow: float) -> Tracked:
    """Add the roundings of the terms and of the additions.

    Each addition errs by a rounding of a partial sum. In random order, partial sums stay near the
    total, give or take a few roots of the squares. In the worst order they reach half the sum of
    the magnitudes, but additions that round to nearest then err at random, which costs no more
    than half a root each. docs/pytorch-limits.md has the steps.
    """
    count = torch.as_tensor(terms.number, dtype=torch.float64, device=found.value.device)
    squares, sizes = (x.nan_to_num_(0.0, 0.0) for x in (terms.squares, terms.sizes))
    root = root_of(squares)
    partial_sum = reach = sizes
    if terms.are_varied:
        roots = (0.5 + DEVIATIONS**2 / count.sqrt()).clamp(max=DEVIATIONS)
        partial_sum = reach = found.size.add(root, alpha=DEVIATIONS).clamp_(max=sizes)
        if not terms.may_truncate:
            partial_sum = found.size.addcmul(roots, root).clamp_(max=reach)
    of_sum = (count - 1).clamp(min=0) * terms.sum_unit * partial_sum
    of_sum.addcmul_(count * underflow, sizes.sign())
    variance = squares.mul_(terms.unit**2).addcmul_(of_sum, of_sum, value=DEVIATIONS**-2)
    found = found.widened(of_sum.add_(reach, alpha=terms.unit), variance)
    return found.changed(is_unrounded=True, terms=int(count.max()) if count.numel() else 0)


def _summed(
    call: Operation, terms: Tensor | int | None, weight: float = 1.0, in_result: bool = False
) -> Tracked:
    """A sum with no negative weights, of which `weight` is the greatest.

    If `terms` is None, all weights are 1, so the operator itself can count the terms. With
    `in_result`, each addition is rounded to the result's dtype, as an atomic addition is.
    """
    dtype, arithmetic = call.dtypes[0], call.arithmetic
    call = call.with_data(lambda x: stored(converted(x, dtype)))

    def linear(pick: Callable[[Tracked], Tensor]) -> Tensor:
        return call.results(lambda x: pick(x).to(x.value.dtype).contiguous())[0]

    def real(pick: Callable[[Tracked], Tensor]) -> Tensor:
        return linear(pick).real.abs()

    found = Tracked(call.results()[0])
    if any(x.error is not None for x in call.data):
        worst, variance = real(Tracked.errors), weight * real(Tracked.variances)
        found = Inherited(worst, variance, bias_of(linear, call.data)).limit(found.value)
    if terms is None:
        terms = real(lambda x: (x.size + x.errors()) != 0)
    sizes, squares = real(lambda x: x.size), weight * real(lambda x: x.size.square())
    are_counts = all(x.is_constant and x.is_certain for x in call.data) and weight == 1
    if are_counts and is_representable(sizes, dtype) and torch.equal(sizes, sizes.round()):
        return found
    sum_unit = max(arithmetic.sum_unit, unit_of(dtype) * in_result)
    # An accumulator of a half type loses whole terms, which is no random error.
    are_varied = all(x.is_varied for x in call.data)
    units = REGROUPINGS * arithmetic.unit, sum_unit, sum_unit > arithmetic.unit
    return with_own_error(
        found, Terms(terms, sizes, squares, are_varied, *units), arithmetic.underflow
    )


def _of_integers(call: Operation) -> Tracked:
    """A count is least and greatest at the ends of its operands."""
    call = call.with_data(lambda x: converted(x, call.dtypes[0]) if x.is_float else x)
    [low], [high] = call.results_at_ends()
    return Tracked(call.run(), ends=(low, high)).simplified()


def reducing(call: Operation) -> Tracked:
    """`sum`, `mean` and `trace`."""
    if not is_float(call.dtypes[0]):
        return _of_integers(call)
    shape, dims = call.first.value.shape, call["dim"]
    terms = math.prod(shape[axis] for axis in dims) if dims and shape else math.prod(shape)
    return _summed(call, terms, 1 / max(terms, 1) if call.name == "mean" else 1.0)


def scanning(call: Operation) -> Tracked:
    """`cumsum`."""
    return _summed(call, None) if is_float(call.dtypes[0]) else _of_integers(call)


def scattering(call: Operation) -> Tracked | list[Tracked]:
    """Operators that add elements up at the places that indices or overlapping windows give."""
    reduction = call["reduce"] or ("sum" if call["accumulate"] is not False else None)
    if call.name == "scatter" and not call["reduce"]:
        reduction = None
    if reduction is None:
        return moving(call)
    if reduction in ("amax", "amin"):
        return increasing(call)
    if not is_float(call.dtypes[0]):
        return _of_integers(call)
    if reduction == "mean":
        return _summed(call, call.data[-1].value.shape[call["dim"] :][:1].numel() + 1, 1.0, True)
    alpha = abs(call["alpha"] or 1)
    if alpha != 1:  # the product is a further rounding, and makes a sum count wrongly
        x = call["source"]
        source = replace(x, value=x.value * call["alpha"], ends=None, shift=None)
        if x.error is not None:
            source = replace(source, error=x.error * alpha, variance=x.variances() * alpha**2)
        source = replace(stored(replace(source, is_unrounded=True)), is_unrounded=True)
        call = call.with_arguments(source=source, alpha=1)
    elif call["alpha"] == -1:
        negated = replace(call["source"], value=-call["source"].value, ends=None, shift=None)
        call = call.with_arguments(source=negated, alpha=1)
    return _summed(call, None, in_result=True)


def averaging(call: Operation) -> Tracked:
    """Average pools and their gradients. No weight is over 1."""
    is_backward = call.name.endswith("backward")
    if is_backward and "self" in call.arguments:
        call = call.with_arguments(self=Tracked(torch.zeros_like(call["self"].value)))
    if not is_float(call.dtypes[0]):
        return Tracked(call.run())
    x, y = call.first.value, call.results()[0]
    if window := call["kernel_size"]:
        terms = math.prod(window) ** (int(call.name[8]) // len(window))
    else:
        # A window reaches at most one element further on each side than the ratio of the sizes.
        sizes = zip(x.shape, y.shape, strict=True)
        terms = math.prod(2 * math.ceil(a / max(b, 1)) + 2 for a, b in sizes if a != b)
    found = _summed(call, terms, in_result=is_backward)
    half_unit = call.arithmetic.half_unit * is_backward
    sizes = call.results(lambda each: each.size.to(each.value.dtype))[0].abs()
    return found.widened((_WEIGHT_ROUNDINGS * call.arithmetic.unit + half_unit) * sizes)


def interpolating(call: Operation) -> Tracked:
    """Linear interpolation. A weight comes from a rounded position, so its error is absolute."""
    found, x, arithmetic = averaging(call), call.first, call.arithmetic
    if not (found.is_float and found.value.numel()):
        return found
    rank = x.value.ndim - 2
    pool = getattr(torch.nn.functional, f"max_pool{rank}d")
    # Each term's weight may be off, even one that should be zero, so take in the neighbours.
    near = pool(call.run_on(pool(x.size, 3, 1, 1)), 3, 1, 1)
    places = sum(max(pair) for pair in zip(x.value.shape[2:], near.shape[2:], strict=True))
    return found.widened((2 * places * arithmetic.unit + rank * arithmetic.half_unit) * near)


def multiplying(call: Operation) -> Tracked:
    """`prod` and `cumprod`: the relative errors of the factors add up."""
    dtype, arithmetic = call.dtypes[0], call.arithmetic
    if not is_float(dtype):
        return _of_integers(call)
    call = call.with_data(lambda x: stored(converted(x, dtype)))
    x, value = call.first, call.run()
    terms = x.value.shape[call["dim"]] if "dim" in call.arguments and x.value.ndim else None
    terms = terms or x.value.numel()

    def of(sizes: Tensor) -> Tensor:
        return call.run(lambda each: sizes.to(each.value.dtype)).abs()

    # PyTorch multiplies in the result's dtype, so a half type may round every partial product.
    growth = math.expm1(terms * (REGROUPINGS * arithmetic.unit + arithmetic.half_unit))
    most = of(x.size + x.errors())
    # A partial product that underflows is then scaled up by at most the factors above 1.
    underflow = terms * arithmetic.held_underflow * magnitude(of(x.size.clamp(min=1)))
    error = (most - of(x.size)).abs() + growth * most + underflow * (most > 0)
    return Tracked(value, is_unrounded=True).widened(or_unknown(error))
