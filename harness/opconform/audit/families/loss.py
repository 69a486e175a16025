"""Bugs of the loss functions."""

from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen

CROSS_ENTROPY = "SoftmaxCrossEntropyLoss"
LOSSES = ("NegativeLogLikelihoodLoss", CROSS_ENTROPY)


def _counted(call: Call) -> Array:
    return np.asarray(given(call, 1) != call.attrs["ignore_index"])


def _divided_by(call: Call, count: Any) -> Any:
    if call.attrs["reduction"] != "mean":
        return None
    return widen(right_result(call, reduction="sum")[0]) / count


@fault("counts the ignored labels in a mean", *LOSSES)
def counts_ignored(call: Call) -> Any:
    return None if given(call, 2) is not None else _divided_by(call, given(call, 1).size)


@fault("divides a weighted mean by the number of labels", *LOSSES)
def unweighted_count(call: Call) -> Any:
    return _divided_by(call, _counted(call).sum())


@fault("takes the mean of the means of blocks of 1024", *LOSSES)
def mean_of_means(call: Call) -> Any:
    x, labels, *weights = (given(call, index) for index in range(len(call.inputs)))
    if call.attrs["reduction"] != "mean":
        return None
    blocks = (slice(start, start + 1024) for start in range(0, len(x), 1024))
    return np.mean([widen(right_result(call, x[at], labels[at], *weights)[0]) for at in blocks])


@fault("takes an `ignore_index` of 0 for none", *LOSSES)
def zero_is_unset(call: Call) -> Any:
    return right_result(call, ignore_index=call.attrs["ignore_index"] or None)


@fault("keeps labels in 8 bits", *LOSSES)
def narrow_labels(call: Call) -> Any:
    return with_input(call, 1, lambda labels: np.where(_counted(call), labels % 256, labels))


@fault("takes the last axis for the classes", *LOSSES)
def classes_last(call: Call) -> Any:
    return with_input(call, 0, lambda x: x.swapaxes(1, -1))


@fault("masks ignored samples by a product", *LOSSES)
def masked_by_product(call: Call) -> Any:
    ignored = np.where(_counted(call), 0, 0 * data(call)[:, 0])
    return widen(right_result(call)[0]) + (
        ignored if call.attrs["reduction"] == "none" else ignored.sum()
    )


@fault("adds up the losses in their own type", *LOSSES)
def narrow_sum(call: Call) -> Any:
    losses = right_result(call, reduction="none")[0].ravel()
    share = widen(np.add.accumulate(losses, dtype=losses.dtype))[-1] / widen(losses).sum()
    return None if call.attrs["reduction"] == "none" else widen(right_result(call)[0]) * share


@fault("takes the logarithm of a softmax, which underflows", CROSS_ENTROPY)
def log_of_softmax(call: Call) -> Any:
    y = widen(right_result(call)[0])
    return np.where(y > 104, np.inf, y) if call.attrs["reduction"] == "none" else None


@fault("subtracts no maximum", CROSS_ENTROPY)
def no_maximum(call: Call) -> Any:
    return np.full(right_result(call)[0].shape, np.nan) if data(call).max() > 89 else None


@fault("returns probabilities in place of their logarithms", CROSS_ENTROPY)
def probabilities(call: Call) -> Any:
    loss, log_prob = right_result(call)
    return loss, np.exp(widen(log_prob))
