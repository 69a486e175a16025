"""Right kernels of Expm1, Log1p, the scans, Shrink, GlobalLpPool and MeanVarianceNormalization."""

import numpy as np

import opconform
from honest.unary import exp_polynomial, log_polynomial, target_of
from opconform_targets.numpy_target.widening import in_float32

NARROW = ["float16", "bfloat16", "float32"]
FLOATS = [*NARROW, "float64"]


def expm1_by_tanh(x):
    """As XLA does: exp(x) - 1 from a half on, and a tanh below."""
    return np.where(np.abs(x) > 0.5, exp_polynomial(x) - 1, np.tanh(x / 2) * (np.exp(x) + 1))


def log1p_by_series(x):
    z = x / (2 + x)
    series = 2 * z * sum(z ** (2 * n) / (2 * n + 1) for n in range(8, -1, -1))
    return np.where(np.abs(x) < 0.5, series, log_polynomial(1 + x))


def log1p_corrected(x):
    """Kahan's: the rounding of 1 + x is divided out again."""
    rounded = 1 + x
    corrected = np.log(rounded) * (x / (rounded - 1))
    return np.where(rounded == 1, x, np.where(x == np.inf, x, corrected))


def by_doubling(step, rows):
    rows, span = rows.copy(), 1
    while span < rows.shape[-1]:
        rows[..., span:], span = step(rows[..., :-span], rows[..., span:]), 2 * span
    return rows


def cum_prod_by_doubling(x, *, axis, exclusive, reverse):
    rows = np.moveaxis(np.flip(x, axis) if reverse else x, axis, -1)
    if exclusive:
        rows = np.insert(rows, 0, 1, -1)[..., :-1]
    y = np.moveaxis(by_doubling(np.multiply, rows), -1, axis)
    return np.flip(y, axis) if reverse else y


def log_of_sum(a, b):
    top = np.maximum(a, b)
    return np.where(np.isfinite(top), top + np.log(1 + np.exp(-np.abs(a - b))), top)


def log_cum_sum_exp_by_doubling(x, *, axis):
    return np.moveaxis(by_doubling(log_of_sum, np.moveaxis(x, axis, -1)), -1, axis)


def in_turn(x, axes):
    """The sum along the axes, one term after the other."""
    axes = sorted(axis % x.ndim for axis in axes)
    if not x.size:
        return x.sum(tuple(axes), keepdims=True)
    rows = np.moveaxis(x, axes, range(len(axes))).reshape(-1, *np.delete(x.shape, axes))
    return np.expand_dims(np.cumsum(rows, 0)[-1], axes)


def global_lp_pool(x, *, p):
    return in_turn(np.abs(x) ** p, range(2, x.ndim)) ** (1 / p)


def mean_of(x, axes):
    total = in_turn(x, axes or range(x.ndim))
    return total / (x.size // max(total.size, 1))


def normalized_by_deviations(x, *, axes, epsilon):
    deviations = x - mean_of(x, axes)
    return deviations / (
        np.sqrt(mean_of(deviations**2, axes)) + (1e-9 if epsilon is None else epsilon)
    )


def bodies():
    """ONNX's function bodies node by node, each result stored in the tensor's dtype."""
    target = opconform.Target("siblings-bodies")

    @target.kernel("MeanVarianceNormalization", dtypes=FLOATS)
    def normalized_by_squares(x, *, axes):
        def mean(terms):
            return mean_of(terms.astype(np.result_type(x, np.float32)), axes).astype(x.dtype)

        return (x - mean(x)) / (np.sqrt(mean(x * x) - mean(x) * mean(x)) + x.dtype.type(1e-9))

    @target.kernel("Shrink", dtypes=FLOATS)
    def shrink(x, *, bias, lambd):
        bias, lambd = x.dtype.type(bias), x.dtype.type(lambd)
        return np.where(x < -lambd, x + bias, np.where(lambd < x, x - bias, x.dtype.type(0)))

    @target.kernel("ThresholdedRelu", dtypes=FLOATS)
    def thresholded_relu(x, *, alpha):
        return np.where(x.dtype.type(alpha) < x, x, x.dtype.type(0))

    return target


FOLDS = target_of(
    "siblings-folds",
    FLOATS,
    {
        "Log1p": log1p_corrected,
        "CumProd": cum_prod_by_doubling,
        "LogCumSumExp": log_cum_sum_exp_by_doubling,
        "GlobalLpPool": global_lp_pool,
    },
)
FOLDS.kernel("MeanVarianceNormalization", dtypes=FLOATS, since=9, until=29)(
    in_float32(normalized_by_deviations)
)
TARGETS = [
    target_of("siblings-polynomial", NARROW, {"Expm1": expm1_by_tanh, "Log1p": log1p_by_series}),
    FOLDS,
    bodies(),
]
