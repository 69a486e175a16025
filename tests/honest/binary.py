"""Right quotients, powers, sums and means, by the formulas that real kernels use."""

import functools

import numpy as np

import opconform
from opconform_targets.numpy_target.widening import in_float32

FLOATS = ["float16", "bfloat16", "float32", "float64"]


def by_reciprocal(a, b):
    return a * (1 / b)


def by_newton(a, b):
    """A 12-bit estimate of the reciprocal, refined as on a GPU; the estimate serves 0 and inf."""
    fraction, exponent = np.frexp(1 / b)
    refined = estimate = np.ldexp(np.rint(fraction * 4096) / 4096, exponent)
    for _ in range(3 if b.dtype == np.float64 else 2):
        refined = refined + refined * (1 - b * refined)
    return a * np.where(np.isfinite(refined), refined, estimate)


def by_logarithm(x, y, log=np.log, exp=np.exp):
    """The sign and the exact cases are handled apart, as in a math library."""
    magnitude = exp(y.astype(x.dtype) * log(np.abs(x)))
    magnitude = np.where((y == 0) | (np.abs(x) == 1), 1, magnitude)
    signed = np.where(np.signbit(x) & (y % 2 == 1), -magnitude, magnitude)
    return np.where((x < 0) & np.isfinite(x) & (y % 1 > 0), np.nan, signed)


def by_binary_logarithm(x, y):
    return by_logarithm(x, y, np.log2, np.exp2)


def by_squaring(x, y):
    """Repeated squaring for whole exponents, from the reciprocal for negative ones."""
    x, y = np.broadcast_arrays(x, y)
    is_small_whole = (y % 1 == 0) & (np.abs(y.astype(np.float64)) < 512)
    count = np.abs(np.where(is_small_whole, y, 0).astype(np.int64))
    square, product = np.where(y < 0, 1 / x, x), np.ones_like(x)
    for bit in range(9):
        product = np.where(count >> bit & 1, product * square, product)
        square = square * square
    return np.where(is_small_whole, product, by_logarithm(x, y))


def forwards(terms):
    return functools.reduce(np.add, terms)


def backwards(terms):
    return forwards(terms[::-1])


def pairwise(terms):
    half = len(terms) // 2
    return pairwise(terms[:half]) + pairwise(terms[half:]) if half else terms[0]


def sum_then_divide(terms):
    return forwards(terms) / len(terms)


def sum_then_multiply(terms):
    return pairwise(terms) * (1 / len(terms))


def sum_of_shares(terms):
    return backwards([term * (1 / len(terms)) for term in terms])


def honest(name, divide, power, add_up, average):
    target = opconform.Target(f"binary-{name}")

    def kernel(op):
        return lambda function: target.kernel(op, dtypes=FLOATS)(in_float32(function))

    kernel("Div")(lambda a, b: divide(a, b))
    kernel("Pow")(lambda x, y: power(x, y))
    kernel("Add")(lambda a, b: add_up((a, b)))
    kernel("Sub")(lambda a, b: add_up((a, -b)))
    kernel("Mul")(lambda a, b: b * a)
    kernel("Sum")(lambda *data: add_up(data))
    kernel("Mean")(lambda *data: average(data))
    return target


TARGETS = [
    honest("plain", np.divide, by_logarithm, forwards, sum_then_divide),
    honest("reciprocal", by_reciprocal, by_binary_logarithm, backwards, sum_of_shares),
    honest("refined", by_newton, by_squaring, pairwise, sum_then_multiply),
]
