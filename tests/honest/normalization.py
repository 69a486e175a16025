"""Right softmaxes and normalization layers: two-pass, online, Welford, folded, polynomial."""

import math

import numpy as np

import opconform
from honest.reduction import blocked, pairwise, scaled_norm, sequential, widened

quiet = np.errstate(all="ignore")
LOG2_E = math.log2(math.e)


def greatest(rows):
    return rows.max(-1, keepdims=True, initial=-np.inf)


def polynomial_exp(x):
    """Range reduction and a Taylor polynomial, with results below the normal range flushed."""
    if x.dtype == np.float64:
        return np.exp(x)
    n = np.rint(np.nan_to_num(x).clip(-100, 100) * LOG2_E)
    r = (x - n * 0.693359375) + n * 2.12194440e-4
    series = np.zeros_like(x)
    for power in range(7, -1, -1):
        series = series * r + 1 / math.factorial(power)
    return np.where(x < -87.3, 0, np.ldexp(series, n.astype(np.int32)))


# Each gives the shifted logits, their exponentials and the sum of those.
def three_passes(total, exp=np.exp):
    def parts(rows):
        shifted = rows - greatest(rows)
        weights = exp(shifted)
        return shifted, weights, total(weights)

    return parts


def online(rows):
    top = np.full((*rows.shape[:-1], 1), np.finfo(rows.dtype).min)
    total = np.zeros_like(top)
    for start in range(0, rows.shape[-1], 16):
        block = rows[..., start : start + 16]
        new_top = np.maximum(top, greatest(block))
        total = total * np.exp(top - new_top) + np.exp(block - new_top).sum(-1, keepdims=True)
        top = new_top
    return rows - top, np.exp(rows - top), total


def base_two(rows):
    weights = np.exp2(rows * LOG2_E - greatest(rows) * LOG2_E)
    return rows - greatest(rows), weights, blocked(weights)


def add_softmaxes(target, parts, folded):
    def softmax(rows):
        _, weights, total = parts(rows)
        return weights * (1 / total) if folded else weights / total

    def log_softmax(rows):
        shifted, _, total = parts(rows)
        return rows - (greatest(rows) + np.log(total)) if folded else shifted - np.log(total)

    for op, of_rows in (("Softmax", softmax), ("LogSoftmax", log_softmax)):
        target.kernel(op, since=13)(_along_axis(of_rows))


def _along_axis(of_rows):
    @quiet
    def kernel(x, *, axis):
        return np.moveaxis(of_rows(np.moveaxis(widened(x), axis, -1)), -1, axis).astype(x.dtype)

    return kernel


# Each gives the mean and the variance of rows.
def two_passes(total):
    def moments(rows):
        mean = total(rows) / rows.shape[-1]
        return mean, total(np.square(rows - mean)) / rows.shape[-1]

    return moments


def welford(width):
    """Chan's merging of blocks, which is Welford's method for blocks of one."""

    def moments(rows):
        mean = np.zeros((*rows.shape[:-1], 1), rows.dtype)
        squares = np.zeros_like(mean)
        for seen in range(0, rows.shape[-1], width):
            block = rows[..., seen : seen + width]
            size = block.shape[-1]
            own = block.sum(-1, keepdims=True) / size
            step, share = own - mean, size / (seen + size)
            mean = mean + step * share
            squares += np.square(block - own).sum(-1, keepdims=True) + step * step * (seen * share)
        return mean, squares / rows.shape[-1]

    return moments


def add_layers(target, total, moments, folded):
    """`folded` layers make one multiplier and one addend; the others follow ONNX's bodies."""

    def affine(x, mean, r, scale, bias, stored=lambda step: step):
        scale, bias = widened(scale), widened(bias)
        if folded:
            return (widened(x) * (r * scale) + (bias - mean * (r * scale))).astype(x.dtype)
        return (stored(stored((widened(x) - mean) * r) * scale) + bias).astype(x.dtype)

    def statistics(x, leading, stash_type, epsilon):
        rows = x.astype(stash_type).reshape(*leading, x.size // max(math.prod(leading), 1))
        mean, variance = moments(widened(rows))
        return mean, 1 / np.sqrt(variance + epsilon)

    def rounding_like(x):
        return lambda step: widened(step.astype(x.dtype))

    @target.kernel("LayerNormalization")
    @quiet
    def layer(x, scale, b=None, *, axis, epsilon):
        shape = x.shape[:axis] + (1,) * len(x.shape[axis:])
        mean, r = (each.reshape(shape) for each in statistics(x, x.shape[:axis], "f4", epsilon))
        bias = np.zeros((), x.dtype) if b is None else b
        return affine(x, mean, r, scale, bias, rounding_like(x)), mean, r

    @target.kernel("RMSNormalization")
    @quiet
    def rms(x, scale, *, axis, epsilon, stash_type):
        rows = widened(x.astype(stash_type)).reshape(*x.shape[:axis], math.prod(x.shape[axis:]))
        root = np.sqrt(total(rows * rows) / rows.shape[-1] + epsilon)
        z = (rows * (1 / root) if folded else rounding_like(x)(rows / root)).reshape(x.shape)
        return (z * widened(scale)).astype(scale.dtype)

    def by_groups(x, scale, bias, groups, stash_type, epsilon, stored):
        shape = (x.shape[1], *[1] * (x.ndim - 2))
        mean, r = (
            each.repeat(x.shape[1] // groups, 1).reshape(len(x), *shape)
            for each in statistics(x, (len(x), groups), stash_type, epsilon)
        )
        return affine(x, mean, r, scale.reshape(shape), bias.reshape(shape), stored)

    @target.kernel("GroupNormalization")
    @quiet
    def group(x, scale, bias, *, num_groups, epsilon, stash_type):
        return by_groups(x, scale, bias, num_groups, stash_type, epsilon, rounding_like(x))

    @target.kernel("InstanceNormalization")
    @quiet
    def instance(x, scale, bias, *, epsilon):
        return by_groups(x, scale, bias, x.shape[1], widened(x).dtype, epsilon, widened)

    @target.kernel("BatchNormalization", since=14)
    @quiet
    def batch(x, scale, b, old_mean, old_var, *, epsilon, momentum, training_mode):
        shape = (len(scale), *[1] * (x.ndim - 2))
        olds = mean, variance = widened(old_mean), widened(old_var)
        if training_mode:
            rows = widened(x).swapaxes(0, 1).reshape(len(scale), -1)
            mean, variance = (each[:, 0] for each in moments(rows))
        r = 1 / np.sqrt(variance + epsilon)
        y = affine(x, *(each.reshape(shape) for each in (mean, r, scale, b)))
        pairs = zip(olds, (mean, variance), strict=True)
        running = (old * momentum + new * (1 - momentum) for old, new in pairs)
        return (y, *(each.astype(old_mean.dtype) for each in running)) if training_mode else y

    @target.kernel("LpNormalization")
    @quiet
    def lp(x, *, axis, p):
        rows = np.moveaxis(widened(x), axis, -1)
        length = scaled_norm(rows) if folded else np.sqrt(total(rows * rows))
        norm = total(np.abs(rows)) if p == 1 else length
        y = np.where(norm == 0, 0, rows * (1 / norm) if folded else rows / norm)
        return np.moveaxis(y, -1, axis).astype(x.dtype)

    @target.kernel("LRN")
    @quiet
    def lrn(x, *, size, alpha, beta, bias):
        rows = np.moveaxis(widened(x), 1, -1)
        squares = np.pad(rows * rows, [(0, 0)] * (x.ndim - 1) + [((size - 1) // 2, size // 2)])
        sums = total(np.lib.stride_tricks.sliding_window_view(squares, size, -1).copy())[..., 0]
        if folded and np.isfinite(sums).all():
            for channel in range(1, x.shape[1]):
                entering, leaving = squares[..., channel + size - 1], squares[..., channel - 1]
                sums[..., channel] = sums[..., channel - 1] + entering - leaving
        base = bias + alpha / size * sums
        y = rows * np.exp(-beta * np.log(base)) if folded else rows / base**beta
        return np.moveaxis(y, -1, 1).astype(x.dtype)


def make(name, parts, total, moments, folded):
    target = opconform.Target(f"normalization-{name}")
    add_softmaxes(target, parts, folded)
    add_layers(target, total, moments, folded)
    return target


TARGETS = [
    make("sequential", three_passes(sequential), sequential, two_passes(sequential), False),
    make(
        "polynomial", three_passes(pairwise, polynomial_exp), pairwise, two_passes(pairwise), True
    ),
    make("online", online, sequential, welford(1), False),
    make("blocked", base_two, blocked, welford(16), True),
]
