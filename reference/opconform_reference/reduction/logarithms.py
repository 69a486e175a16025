"""ReduceLogSum and ReduceLogSumExp."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.alternatives import may_not_be_finite, through
from opconform_reference.attr import Ints
from opconform_reference.bounds import finite, quantum, sum_of
from opconform_reference.context import Context
from opconform_reference.dtypes import Array
from opconform_reference.normalization.softmax import LARGEST_LOGIT, is_huge, weight_errors
from opconform_reference.op import Attrs
from opconform_reference.openness import Openness, may_be, may_lie_between
from opconform_reference.operand import Domain, Drawing
from opconform_reference.reduction.axes import Result, count_along, reduce_op, reduces_nothing
from opconform_reference.reduction.rounding import (
    in_data_type,
    overflowed_sum,
    overflows,
    storing_error,
)
from opconform_reference.reduction.sums import summable


def positive_and_summable(drawing: Drawing) -> Domain:
    return replace(summable(drawing), low=0, nonzero=True)


def exponents(drawing: Drawing) -> Domain:
    """ONNX takes the exponentials of integers in float64."""
    high = LARGEST_LOGIT if drawing.dtype.is_float else 690
    return Domain(-high, high)


def _no_integers(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].dtype.kind in "iu" and reduces_nothing(inputs, attrs):
        return "ONNX calls this undefined for an empty set, in a type without -inf"
    return None


@reduce_op("ReduceLogSum", domain=positive_and_summable, doubt=_no_integers)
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
    sign_in_doubt = (np.abs(total) <= slack) & (magnitude > 0) & np.isfinite(total)
    other_totals |= may_lie_between(sign_in_doubt, 0.0, total + slack)
    advisory = through(other_totals, np.log, ctx.u * (4 + 8 * np.abs(np.log(2 * slack))))
    advisory |= may_be(sign_in_doubt, np.nan) | _of_no_integers(x)
    return in_data_type(y, error, advisory, ctx)


@reduce_op("ReduceLogSumExp", domain=exponents, doubt=_no_integers)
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
