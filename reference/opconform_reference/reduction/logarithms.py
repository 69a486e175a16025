"""ReduceLogSum and ReduceLogSumExp."""

from dataclasses import replace

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.bounds import finite, quantum, sum_of
from opconform_reference.context import Context
from opconform_reference.dtypes import FORMATS, Array
from opconform_reference.normalization.softmax import LARGEST_LOGIT, weight_errors
from opconform_reference.operand import Domain, Drawing
from opconform_reference.reduction.axes import Result, count_along, reduce_op
from opconform_reference.reduction.rounding import in_data_type, overflows, storing_error
from opconform_reference.reduction.sums import summable


def positive_and_summable(drawing: Drawing) -> Domain:
    return replace(summable(drawing), low=0, nonzero=True)


def exponents(drawing: Drawing) -> Domain:
    """ONNX takes the exponentials of integers in float64."""
    high = LARGEST_LOGIT if drawing.dtype in FORMATS else 690
    return Domain(-high, high)


@reduce_op("ReduceLogSum", domain=positive_and_summable)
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
    sign_in_doubt = (np.abs(total) <= slack) & (magnitude > 0) & np.isfinite(total)
    return in_data_type(y, error, sign_in_doubt | overflows(magnitude, x, axes, keepdims, ctx), ctx)


@reduce_op("ReduceLogSumExp", domain=exponents)
def reduce_log_sum_exp(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    terms = x.astype(np.float64, copy=False)
    top = finite(terms.max(axes, keepdims=True, initial=-np.inf))
    weights = np.exp(terms - top)
    total = weights.sum(axes, keepdims=True)
    _, shared = weight_errors(terms, top, weights / total, axes, ctx)
    y, error = top + np.log(total), shared + 8 * ctx.u * np.log(total)
    # A kernel that selects the maximum first may lose a NaN there.
    advisory = np.isnan(y) | (np.abs(top) > LARGEST_LOGIT)
    if not keepdims:
        y, error, advisory = (np.squeeze(each, axes) for each in (y, error, advisory))
    return in_data_type(y, error, advisory, ctx)
