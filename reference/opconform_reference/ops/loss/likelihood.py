"""NegativeLogLikelihoodLoss and SoftmaxCrossEntropyLoss."""

import math
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, through
from opconform_reference.core.bounds import finite, rounded_once, sum_of, summed
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, INDICES, Array, Shape
from opconform_reference.core.openness import SETTLED, as_openness, may_be, may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.function_bodies import stored
from opconform_reference.ops.loss import op
from opconform_reference.ops.normalization.softmax import LOGITS, log_softmax

Reduction = Literal["none", "sum", "mean"]


def _label_shape(scores: Shape) -> Shape:
    return scores[:1] + scores[2:]


def _classes(fill_ctx: FillContext) -> ValueRange:
    count = max(fill_ctx.shape_of(0)[1], 1)
    return ValueRange(0, count - 1, strict=True, usual=(0, count))


def _some_ignored(labels: Array, fill_ctx: FillContext) -> Array:
    """Replace about one label in four by `ignore_index`, and always the second."""
    ignored, (low, high) = fill_ctx.attrs["ignore_index"], fill_ctx.dtype.limits
    if ignored is None or not low <= ignored <= high:
        return labels
    is_ignored = fill_ctx.rng.random(labels.size) < 1 / 4
    is_ignored[:2] = [False, True][: labels.size]
    return np.where(is_ignored.reshape(labels.shape), ignored, labels)


def _scores(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which the sum of the weighted losses fits the dtype."""
    count = math.prod(_label_shape(fill_ctx.shape_of(0)))
    high = min(max(fill_ctx.dtype.max / (8 * count + 8), 1), LOGITS.high)
    return ValueRange(-high, high)


_LABELS = Operand(
    INDICES,
    shape=lambda shapes, attrs: _label_shape(shapes[0] or ()),
    value_range=_classes,
    adjust=_some_ignored,
)
_WEIGHTS = Operand(
    shape=lambda shapes, attrs: (shapes[0] or ())[1:2], value_range=ValueRange(0.125, 2)
)


@op(
    "NegativeLogLikelihoodLoss",
    {12: FLOATS, 13: FLOATS, 22: FLOATS | BF16},
    operands={"target": _LABELS, "weight": _WEIGHTS},
    value_range=_scores,
)
def negative_log_likelihood(
    x: Array,
    target: Array,
    weight: Array | None = None,
    *,
    ignore_index: int | None = None,
    reduction: Reduction = "mean",
    ctx: Context,
) -> Bounded:
    require(x.ndim >= 2, "the input must have rank 2 or more")
    return _loss(Bounded(x, 0.0), target, weight, ignore_index, reduction, ctx)


@op(
    "SoftmaxCrossEntropyLoss",
    {12: FLOATS, 13: FLOATS | BF16},
    operands={"labels": _LABELS, "weights": _WEIGHTS},
    value_range=_scores,
    max_outputs=2,
)
def softmax_cross_entropy(
    scores: Array,
    labels: Array,
    weights: Array | None = None,
    *,
    ignore_index: int | None = None,
    reduction: Reduction = "mean",
    ctx: Context,
) -> tuple[Bounded, Bounded]:
    """Each loss inherits the error of LogSoftmax."""
    require(scores.ndim >= 2, "the scores must have rank 2 or more")
    log_prob = log_softmax(scores, axis=1, ctx=ctx)
    return _loss(log_prob, labels, weights, ignore_index, reduction, ctx), log_prob


def _loss(
    log_prob: Bounded,
    labels: Array,
    weights: Array | None,
    ignore_index: int | None,
    reduction: Reduction,
    ctx: Context,
) -> Bounded:
    """ONNX's function bodies store the log-probabilities and the losses in the data's dtype."""
    shape = log_prob.value.shape
    wanted = _label_shape(shape)
    require(labels.shape == wanted, f"the labels must have shape {list(wanted)}")
    require(weights is None or weights.shape == shape[1:2], "each class must have one weight")
    counts = np.ones(labels.shape, bool) if ignore_index is None else labels != ignore_index
    classes = labels[counts]
    require(np.all((classes >= 0) & (classes < shape[1])), "a label is out of range")
    first, *rest = np.nonzero(counts)

    def at_labels(values: Any) -> Array:
        picked = np.zeros(labels.shape, np.asarray(values).dtype)
        picked[counts] = np.broadcast_to(values, shape)[first, classes, *rest]
        return picked

    factors = np.zeros(labels.shape)
    factors[counts] = 1.0 if weights is None else weights[classes]
    picked = at_labels(log_prob.value)
    losses = -picked * factors
    error = stored(picked, at_labels(log_prob.error), ctx) * np.abs(finite(factors))
    error = error + finite(rounded_once(losses, ctx).error)
    openness = as_openness(log_prob.advisory).moved(shape, at_labels)
    overflows = np.isfinite(picked) & (np.abs(picked) > ctx.dtype.max)
    advisory = through(openness, lambda other: -other * factors) | may_not_be_finite(overflows)
    if reduction == "none":
        return Bounded(losses, error, advisory=advisory)
    inherited = stored(losses, error, ctx).sum()
    if reduction == "sum":
        total = summed(losses, None, False, ctx)
        assert isinstance(total, Bounded)
        y = replace(total, error=total.error + inherited)
    else:
        is_plain = weights is None and ignore_index is None
        y = _mean(losses, inherited, factors, is_plain, ctx)
    is_open = advisory.mask(labels.shape).any() or (np.abs(finite(losses)) > ctx.dtype.max).any()
    return replace(y, advisory=may_be_anything(is_open) | y.advisory)


def _mean(losses: Array, inherited: float, factors: Array, is_plain: bool, ctx: Context) -> Bounded:
    """Return the sum of the losses over that of their weights, whose relative errors add up.

    Unless the mean `is_plain`, the function body stores both sums in the data's dtype. A kernel may
    divide each term, so the losses never add up exactly. The 3 roundings are those of a mean.
    """
    magnitude = np.abs(losses).sum()
    top = sum_of(losses.sum(), magnitude, losses.size, ctx)
    bottom = summed(factors, None, False, ctx)
    assert isinstance(bottom, Bounded)
    top_error, bottom_error = top.error + inherited + 3 * ctx.u * magnitude, bottom.error
    y, advisory = top.value / bottom.value, top.advisory or SETTLED
    if not is_plain:
        top_error = stored(top.value, top_error, ctx)
        bottom_error = stored(bottom.value, bottom_error, ctx)
        advisory |= may_not_be_finite(abs(top.value) + top_error > ctx.dtype.max)
        advisory |= may_be(abs(bottom.value) + bottom_error > ctx.dtype.max, 0.0)
    if not factors.any():
        return Bounded(y, 0.0, advisory=may_be(magnitude == 0, 0.0))  # it is 0 / 0
    least = abs(bottom.value) - bottom_error
    if least <= 0:
        return Bounded(y, 0.0, advisory=may_be_anything(True))  # the weights cancel
    return Bounded(y, finite((top_error + abs(y) * bottom_error) / least), advisory=advisory)
