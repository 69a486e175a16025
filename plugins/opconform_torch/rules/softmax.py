"""Rules for softmax, log-softmax and logsumexp, which are kept whole.

A kernel may scale logits by log2(e), keep a running maximum, or recompute the weights from a saved
logsumexp. Spelling the operators out as PyTorch does would allow for none of that.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from opconform_torch.arithmetic import stored
from opconform_torch.operation import Operation
from opconform_torch.tracked import Tracked, distance, is_finite, magnitude, or_unknown

_EXP_ROUNDINGS = 8
_CANCELLATION = 2.0**-50  # covers the float64 error of taking one term out of a sum
_SMALL_ERROR = 1.0  # of a logit: below it, scaling the weights loses no digits
_SMALL_RATE = 2.0**-10  # below it, two terms of expm1's series give six digits


class _Row(NamedTuple):
    """The weights of a softmax, and the relative errors that working them out adds."""

    weights: Tensor
    of_each: Tensor  # of each exp(x - max)
    of_total: Tensor  # of their sum


def _row(call: Operation, x: Tracked, dims: list[int], weights: Tensor | None = None) -> _Row:
    arithmetic = call.arithmetic
    top = x.value.amax(dims, keepdim=True)
    if weights is None:
        weights = (x.value - top).exp_()
        weights = magnitude(weights / weights.sum(dims, keepdim=True))
    # Scaling x and the maximum rounds each, and exp turns that absolute error into a relative one.
    of_each = (x.size + (magnitude(top) + _EXP_ROUNDINGS / 2)).mul_(2 * arithmetic.unit)
    # A running sum is rounded once by each addition, and once more by each rescaling.
    of_additions = 2 * (x.value.numel() // max(top.numel(), 1)) * arithmetic.sum_unit
    return _Row(weights, of_each, (weights * of_each).sum(dims, keepdim=True) + of_additions)


def _weight(own: Tensor, others: Tensor, dims: list[int], slack: float, is_log: bool) -> Tensor:
    """Return e^own / (e^own + the sum of e^others over the rest of the row), or its logarithm."""
    top = others.amax(dims, keepdim=True).clamp(min=torch.finfo(torch.float64).min)
    weights = (others - top).exp_()
    rest = (weights.sum(dims, keepdim=True) * (1 + slack) - weights).clamp_(min=0)
    log_odds = (own - top).sub_(rest.log_())
    if not is_finite(own):
        log_odds.masked_fill_(own == -torch.inf, -torch.inf)
    return -torch.logaddexp(-log_odds, log_odds.new_zeros(())) if is_log else log_odds.sigmoid_()


def _inherited(x: Tracked, found: Tracked, dims: list[int], is_log: bool) -> Tensor:
    """A weight is greatest when its own logit is high and all the others are low."""
    if not (is_log or x.ends) and x.errors().amax() < _SMALL_ERROR:
        weights, growth = found.size, (x.errors() / math.log(2)).exp2_()
        low, high = weights / growth, growth.mul_(weights)
        gap = high - low
        high_total = high.sum(dims, keepdim=True) * (1 + _CANCELLATION)
        rise = high.div_(gap + low.sum(dims, keepdim=True)).sub_(weights)
        fall = low.div_(gap.sub_(high_total)).add_(weights)
        return rise.clamp_(min=fall).nan_to_num_(0.0)
    low, high = x.limits()
    ends = _weight(low, high, dims, _CANCELLATION, is_log), _weight(high, low, dims, 0.0, is_log)
    error = torch.maximum(*(distance(end, found.value) for end in ends))
    # A row that is masked throughout is NaN, or zero, whatever the errors are.
    return error.masked_fill_(high.amax(dims, keepdim=True) == -torch.inf, 0.0)


def _variance_share(x: Tracked, weights: Tensor, dims: list[int]) -> Tensor:
    """Return the ratio of a weight's inherited variance to the square of its inherited error."""
    error, variance = (each.nan_to_num(0.0, 0.0) for each in (x.errors(), x.variances()))
    variance += weights.square().mul_(variance).sum(dims, keepdim=True)
    error += (weights * error).sum(dims, keepdim=True)
    return variance.div_(error.square_()).nan_to_num_(1.0).clamp_(max=1)


def softmax(call: Operation) -> Tracked:
    x, dims, is_log = stored(call.first), [call["dim"]], "log" in call.name
    value = call.run(half_to_float=False)
    if not value.numel():
        return Tracked(value)
    found, arithmetic = Tracked(value), call.arithmetic
    row = _row(call, x, dims, None if is_log else found.size)
    if x.error is not None:
        error = _inherited(x, found, dims, is_log)
        found = found.widened(error, _variance_share(x, row.weights, dims).mul_(error).mul_(error))
    rate = row.of_each + row.of_total
    if is_log:
        log_total = magnitude(x.value.logsumexp(dims, True) - x.value.amax(dims, True))
        # In a half type, a kernel may store the total, and then its logarithm.
        rate = rate + _EXP_ROUNDINGS * arithmetic.unit * log_total
        own = rate + arithmetic.half_unit * (1 + log_total)
        return replace(found.widened(own), is_unrounded=True)
    most = found.size + found.errors()
    is_small = row.of_total.amax() < _SMALL_RATE  # then so is the rate of any weight above zero
    rate = rate.addcmul_(rate, rate, value=0.5) if is_small else rate.expm1_()
    found = found.widened(rate.mul_(most).nan_to_num_(0.0).clamp_(max=1))
    if unit := arithmetic.half_unit:
        # In a half type, a kernel may store each exponential, and their total.
        tiny = most.clamp(max=arithmetic.held_underflow)
        found = found.widened(2 * unit * most + tiny, (unit * most + tiny).square_())
    return found.changed(is_unrounded=True)


def logsumexp(call: Operation) -> Tracked:
    x = stored(call.first)
    x = x if x.is_float else Tracked(x.value.double())
    value, arithmetic = call.run_on(x.value), call.arithmetic
    if not x.value.numel():
        return Tracked(value)
    dims = list(call["dim"] or range(x.value.ndim)) or [0]
    found, row = Tracked(value), _row(call, x, dims)
    if x.error is not None:
        ends = (call.run_on(end) for end in x.limits())
        error = torch.maximum(*(distance(end, value) for end in ends))
        share = _variance_share(x, row.weights, dims).amax(dims).reshape(value.shape)
        found = Tracked(value, error, or_unknown(error.square() * share))
    log_total = magnitude(value - x.value.amax(dims).reshape(value.shape))
    own = row.of_total.reshape(value.shape) + _EXP_ROUNDINGS * arithmetic.unit * (1 + log_total)
    # PyTorch itself stores x - max, its exponential, the total and its logarithm in a half type.
    own = own + 2 * arithmetic.half_unit * (1 + log_total)
    return replace(found.widened(own), is_unrounded=True)


def running_logsumexp(call: Operation) -> Tracked:
    """`logcumsumexp`: each of its steps errs by a few roundings of 1 or of its running result."""
    x, arithmetic = call.arithmetic.read(call.first), call.arithmetic
    value = call.run()
    error = torch.maximum(*(distance(call.run_on(end), value) for end in x.limits()))
    steps = x.value.shape[call["dim"]] if x.value.ndim else 1
    own = (steps + _EXP_ROUNDINGS) * 2 * arithmetic.unit * (1 + magnitude(value))
    return Tracked(value, is_unrounded=True).widened(error + own)
