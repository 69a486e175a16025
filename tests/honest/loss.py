"""Right losses: fused in float32, and step by step as ONNX's function bodies are."""

import numpy as np

import opconform


def wide(x):
    return x.astype(np.float64 if x.dtype == np.float64 else np.float32)


def in_turn(terms):
    return np.cumsum(np.append(terms.dtype.type(0), terms))[-1]


def shifted(x):
    x = x - x.max(1, keepdims=True)
    return x - np.log(np.exp(x).sum(1, keepdims=True))


def less_the_log_of_the_sum(x):
    top = x.max(1, keepdims=True)
    return x - (top + np.log(np.cumsum(np.exp(x - top), 1)[:, -1:]))


def losses(name, log_softmax, total, stores):
    target = opconform.Target(f"loss-{name}")

    def loss(log_prob, labels, weights, ignore_index, reduction, dtype):
        def store(x):
            return wide(np.asarray(x).astype(dtype)) if stores else x

        counts = labels != ignore_index
        classes = np.where(counts, labels, 0)
        picked = store(np.take_along_axis(log_prob, classes[:, None], 1)[:, 0])
        factors = (counts * (1 if weights is None else wide(weights)[classes])).astype(picked.dtype)
        y = store(np.where(counts, -picked * factors, 0))
        if reduction == "sum":
            y = total(y)
        elif reduction == "mean" and stores and (weights is not None or ignore_index is not None):
            y = store(total(y)) / store(total(factors))
        elif reduction == "mean":
            y = total(y * (1 / total(factors)))
        return np.asarray(y).astype(dtype)

    @target.kernel("NegativeLogLikelihoodLoss")
    def nll(x, labels, weights=None, *, ignore_index, reduction):
        return loss(wide(x), labels, weights, ignore_index, reduction, x.dtype)

    @target.kernel("SoftmaxCrossEntropyLoss")
    def cross_entropy(x, labels, weights=None, *, ignore_index, reduction):
        log_prob = log_softmax(wide(x))
        y = loss(log_prob, labels, weights, ignore_index, reduction, x.dtype)
        return y, log_prob.astype(x.dtype)

    return target


TARGETS = [
    losses("fused", less_the_log_of_the_sum, in_turn, stores=False),
    losses("function-body", shifted, np.sum, stores=True),
    losses("stored-in-turn", shifted, in_turn, stores=True),
]
