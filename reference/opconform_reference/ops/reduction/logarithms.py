"""ReduceLogSum, ReduceLogSumExp and LogCumSumExp."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, through
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite, quantum, sum_of
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.exponentials import LARGEST_LOGIT, is_huge, weight_errors
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import Openness, may_be, may_lie_between
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import wrap_axis
from opconform_reference.ops.reduction import op
from opconform_reference.ops.reduction.axes import (
    USUAL_VERSIONS,
    Result,
    count_along,
    reduce_op,
    reduces_nothing,
)
from opconform_reference.ops.reduction.rounding import (
    in_data_type,
    overflowed_sum,
    overflows,
    storing_error,
)
from opconform_reference.ops.reduction.scanning import Scan
from opconform_reference.ops.reduction.sums import summable

VERSIONS = {**USUAL_VERSIONS, 28: FLOATS | BF16}


def positive_and_summable(fill_ctx: FillContext) -> ValueRange:
    return replace(summable(fill_ctx), low=0, nonzero=True)


def exponents(fill_ctx: FillContext) -> ValueRange:
    """Return the range of inputs. ONNX takes exp of integers in float64, which ends near e^709."""
    high = LARGEST_LOGIT if fill_ctx.dtype.is_float else 690
    return ValueRange(-high, high)


def _no_integers(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].dtype.kind in "iu" and reduces_nothing(inputs, attrs):
        return "ONNX calls this undefined for an empty set, in a type without -inf"
    return None


@reduce_op("ReduceLogSum", VERSIONS, value_range=positive_and_summable, ambiguity=_no_integers)
def reduce_log_sum(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """The bound is E = -log(1 - sum_error / sum) + (4 + 8 |y|) u.

    The first term is about sum_error / sum: a logarithm turns a relative error into an absolute
    one. The second is a margin for the logarithm itself. In a half type, `sum_error` includes the
    storing of the sum.
    """
    terms = x.astype(np.float64, copy=False)
    total = terms.sum(axes, keepdims=keepdims)
    magnitude = np.abs(terms).sum(axes, keepdims=keepdims)
    sum_error = sum_of(
        total, magnitude, count_along(x, axes), ctx, quantum(terms, axes, keepdims)
    ).error
    sum_error = sum_error + storing_error(total, ctx, sum_error)
    y = np.log(total)
    error = finite(-np.log1p(-sum_error / total)) + ctx.u * (4 + 8 * np.abs(y))
    other_totals = overflowed_sum(overflows(magnitude, x, axes, keepdims, ctx), x, axes, keepdims)
    sign_is_unsure = (np.abs(total) <= sum_error) & (magnitude > 0) & np.isfinite(total)
    other_totals |= may_lie_between(sign_is_unsure, 0.0, total + sum_error)
    advisory = through(other_totals, np.log, ctx.u * (4 + 8 * np.abs(np.log(2 * sum_error))))
    advisory |= may_be(sign_is_unsure, np.nan) | _of_no_integers(x)
    return in_data_type(y, error, advisory, ctx)


@reduce_op("ReduceLogSumExp", VERSIONS, value_range=exponents, ambiguity=_no_integers)
def reduce_log_sum_exp(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """The bound is that of `_log_sum_exp`, plus a margin of 4 u |max| for a huge maximum."""
    terms = x.astype(np.float64, copy=False)
    y, error, row_max = _log_sum_exp(terms, axes, keepdims, ctx)
    # A kernel may scale a huge maximum before it subtracts it, or subtract none, as ONNX does.
    huge = is_huge(row_max, ctx)
    advisory = may_not_be_finite(huge) | _of_no_integers(x)
    if (has_nan := np.isnan(y)).any():
        # A kernel that selects the maximum first may lose a NaN there.
        numbers = np.where(np.isnan(terms), -np.inf, terms)
        without_nan, error_without_nan, _ = _log_sum_exp(numbers, axes, keepdims, ctx)
        advisory |= may_be(has_nan, without_nan, error=error_without_nan)
    return in_data_type(y, error + np.where(huge, 4 * ctx.u * np.abs(row_max), 0.0), advisory, ctx)


@op("LogCumSumExp", {29: FLOATS | BF16}, value_range=exponents)
def log_cum_sum_exp(x: Array, *, axis: int = 0, ctx: Context) -> Bounded:
    """Over a prefix of n elements, the bound is E = (n + 4) (|y| + 12) u.

    A kernel may keep its running total as a logarithm z, so that each step errs by (|z| + 11) u:
    the rounding of z, and a margin for an exponential and a logarithm. That reaches y with the
    weight exp(z - y), and |z| exp(z - y) is below |y| + 1. The 4 covers scaling the logits before
    they are subtracted.
    """
    running = Scan(wrap_axis(axis, x.ndim)).running
    y, counts = running(np.logaddexp, x), running(np.add, np.ones(x.shape))
    return Bounded(y, (counts * max(ctx.u, ctx.u_sum) + 4 * ctx.u) * (np.abs(y) + 12))


def _of_no_integers(x: Array) -> Openness:
    """Allow 0 for an empty integer input, whose result ONNX calls undefined."""
    return may_be(x.dtype.kind in "iu" and not x.size, 0.0)


def _log_sum_exp(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> tuple[Array, ...]:
    """Return log(sum(exp(x))), its error, and the maximum that was subtracted.

    With s = sum(exp(x - max)), the bound is E = sum_error + 8 u log(s). The logarithm turns the
    relative error of s, from `weight_errors`, into an absolute one. The 8 is Log's.
    """
    row_max = finite(x.max(axes, keepdims=True, initial=-np.inf))
    weights = np.exp(x - row_max)
    total = weights.sum(axes, keepdims=True)
    _, sum_error = weight_errors(x, row_max, weights / total, axes, ctx)
    parts = row_max + np.log(total), sum_error + 8 * ctx.u * np.log(total), row_max
    return parts if keepdims else tuple(np.squeeze(each, axes) for each in parts)
