"""ReduceLogSum and ReduceLogSumExp."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, through
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite, quantum, sum_of
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.exponentials import LARGEST_LOGIT, is_huge, weight_errors
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import Openness, may_be, may_lie_between
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.ops.reduction.axes import Result, count_along, reduce_op, reduces_nothing
from opconform_reference.ops.reduction.rounding import (
    in_data_type,
    overflowed_sum,
    overflows,
    storing_error,
)
from opconform_reference.ops.reduction.sums import summable


def positive_and_summable(fill_ctx: FillContext) -> ValueRange:
    return replace(summable(fill_ctx), low=0, nonzero=True)


def exponents(fill_ctx: FillContext) -> ValueRange:
    """ONNX takes the exponentials of integers in float64."""
    high = LARGEST_LOGIT if fill_ctx.dtype.is_float else 690
    return ValueRange(-high, high)


def _no_integers(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].dtype.kind in "iu" and reduces_nothing(inputs, attrs):
        return "ONNX calls this undefined for an empty set, in a type without -inf"
    return None


@reduce_op("ReduceLogSum", value_range=positive_and_summable, ambiguity=_no_integers)
def reduce_log_sum(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    terms = x.astype(np.float64, copy=False)
    total = terms.sum(axes, keepdims=keepdims)
    magnitude = np.abs(terms).sum(axes, keepdims=keepdims)
    slack = sum_of(
        total, magnitude, count_along(x, axes), ctx, quantum(terms, axes, keepdims)
    ).error
    slack = slack + storing_error(total, ctx, slack)
    y = np.log(total)
    error = finite(-np.log1p(-slack / total)) + ctx.u * (4 + 8 * np.abs(y))
    other_totals = overflowed_sum(overflows(magnitude, x, axes, keepdims, ctx), x, axes, keepdims)
    sign_in_ambiguity = (np.abs(total) <= slack) & (magnitude > 0) & np.isfinite(total)
    other_totals |= may_lie_between(sign_in_ambiguity, 0.0, total + slack)
    advisory = through(other_totals, np.log, ctx.u * (4 + 8 * np.abs(np.log(2 * slack))))
    advisory |= may_be(sign_in_ambiguity, np.nan) | _of_no_integers(x)
    return in_data_type(y, error, advisory, ctx)


@reduce_op("ReduceLogSumExp", value_range=exponents, ambiguity=_no_integers)
def reduce_log_sum_exp(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    terms = x.astype(np.float64, copy=False)
    y, error, top = _log_sum_exp(terms, axes, keepdims, ctx)
    # A kernel may scale such a maximum before it subtracts it, or in ONNX's way subtract none.
    huge = is_huge(top, ctx)
    advisory = may_not_be_finite(huge) | _of_no_integers(x)
    if (has_nan := np.isnan(y)).any():
        # A kernel that selects the maximum first may lose a NaN there.
        numbers = np.where(np.isnan(terms), -np.inf, terms)
        of_numbers, their_error, _ = _log_sum_exp(numbers, axes, keepdims, ctx)
        advisory |= may_be(has_nan, of_numbers, error=their_error)
    return in_data_type(y, error + np.where(huge, 4 * ctx.u * np.abs(top), 0.0), advisory, ctx)


def _of_no_integers(x: Array) -> Openness:
    """The undefined result may be the zero from which a sum starts."""
    return may_be(x.dtype.kind in "iu" and not x.size, 0.0)


def _log_sum_exp(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> tuple[Array, ...]:
    """Return the result, its error, and the maximum that was subtracted."""
    top = finite(x.max(axes, keepdims=True, initial=-np.inf))
    weights = np.exp(x - top)
    total = weights.sum(axes, keepdims=True)
    _, shared = weight_errors(x, top, weights / total, axes, ctx)
    parts = top + np.log(total), shared + 8 * ctx.u * np.log(total), top
    return parts if keepdims else tuple(np.squeeze(each, axes) for each in parts)
