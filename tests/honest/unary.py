"""Right kernels for the unary ops, built the ways that vector libraries build them."""

import math

import ml_dtypes
import numpy as np

import opconform
from opconform_targets.numpy_target.unary import FUNCTIONS
from opconform_targets.numpy_target.widening import in_float32

NARROW = ["float16", "bfloat16", "float32"]
FLOATS = [*NARROW, "float64"]
LN2 = math.log(2)


def target_of(name, dtypes, kernels):
    target = opconform.Target(name)
    for op, kernel in kernels.items():
        target.kernel(op, dtypes=dtypes)(in_float32(kernel))
    return target


def horner(x, coefficients):
    """A polynomial in x's own precision, from the constant term up."""
    total = np.zeros_like(x)
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total


# Polynomials after a range reduction, with float32's digits.


def exp_polynomial(x):
    x = np.clip(x, -110, 110)
    twos = np.rint(x / LN2)
    rest = x - twos * 0.693359375 - twos * (LN2 - 0.693359375)
    series = horner(rest, [1 / math.factorial(k) for k in range(8)])
    return np.ldexp(series, np.nan_to_num(twos).astype(np.int32))


def log_polynomial(x):
    fraction, twos = np.frexp(x)
    ratio = (fraction - 1) / (fraction + 1)
    series = 2 * ratio * horner(ratio * ratio, [1 / k for k in range(1, 17, 2)])
    y = series + twos.astype(x.dtype) * LN2
    return np.select([x == 0, x < 0, x == np.inf], [-np.inf, np.nan, x], y)


def sine_polynomial(x, quarter_turns):
    # A reduction that is exact at any magnitude, and leaves a float32 within an eighth of a turn.
    wide = x.astype(np.float64)
    angle = np.arctan2(np.sin(wide), np.cos(wide))
    quadrant = np.rint(angle / (math.pi / 2))
    rest = (angle - quadrant * (math.pi / 2)).astype(x.dtype)
    sine = rest * horner(rest * rest, [(-1) ** k / math.factorial(2 * k + 1) for k in range(5)])
    cosine = horner(rest * rest, [(-1) ** k / math.factorial(2 * k) for k in range(6)])
    quadrant = (quadrant + quarter_turns) % 4
    return np.select([quadrant == k for k in range(3)], [sine, cosine, -sine], -cosine)


def atan_polynomial(x):
    large = np.abs(x) > 1
    rest = np.where(large, 1 / np.abs(x), np.abs(x))
    rest = rest / (1 + np.sqrt(1 + rest * rest))  # the tangent of half the angle
    angle = 2 * rest * horner(rest * rest, [(-1) ** k / (2 * k + 1) for k in range(9)])
    return np.copysign(np.where(large, math.pi / 2 - angle, angle), x)


def tanh_fraction(x):
    """Lambert's continued fraction, of an x clamped to where the result is 1."""
    x = np.clip(x, -9, 9)
    denominator = np.full_like(x, 41)
    for odd in range(39, 0, -2):
        denominator = odd + x * x / denominator
    return x / denominator


def erf_rational(x):
    """Abramowitz and Stegun's 7.1.26, which is good to 1.5e-7."""
    t = 1 / (1 + 0.3275911 * np.abs(x))
    series = horner(t, [0, 0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429])
    return np.copysign(1 - series * exp_polynomial(-x * x), x)


def estimate(y):
    """The 14 bits that an approximating instruction gives."""
    fraction, twos = np.frexp(y)
    return np.ldexp(np.trunc(fraction * 2**14) / 2**14, twos)


def reciprocal_newton(x):
    y = estimate(1 / x)
    return np.where(np.isinf(y) | (y == 0), y, y * (2 - x * y))


def sqrt_newton(x):
    inverse = estimate(1 / np.sqrt(x))
    y = x * inverse
    return np.where((x == 0) | (x == np.inf), x, y * (1.5 - 0.5 * y * inverse))


# Identities that build one function from others, in any precision.


def exp_base_two(x):
    return np.exp2(x * math.log2(math.e))


def half_exp(x):
    root = np.exp(x / 2)
    return root / 2 * root


def log_of_sum(x, root):
    """log(x + root), where root nears x as x grows."""
    return np.where(x > 1e9, np.log(x) + LN2, np.log(x + root))


def asin_by_atan(x):
    return np.arctan2(x, np.sqrt((1 - x) * (1 + x)))


def tanh_by_exp(x):
    return 1 - 2 / (np.exp(2 * x) + 1)


def erf_series(x):
    """The series of positive terms, which does not cancel."""
    x = np.clip(x, -4, 4)
    total = np.ones_like(x)
    for odd in range(121, 1, -2):
        total = 1 + total * (2 * x * x) / odd
    return np.where(
        np.abs(x) > 1.5, erf_rational(x), 2 / math.sqrt(math.pi) * x * np.exp(-x * x) * total
    )


def floor_by_truncation(x):
    return np.trunc(x) - (np.trunc(x) > x)


def round_by_magic_number(x):
    magic = 1 / np.finfo(x.dtype).eps
    return np.where(np.abs(x) < magic, np.copysign(np.abs(x) + magic - magic, x), x)


POLYNOMIAL = {
    "Reciprocal": reciprocal_newton,
    "Sqrt": sqrt_newton,
    "Exp": exp_polynomial,
    "Log": log_polynomial,
    "Sin": lambda x: sine_polynomial(x, 0),
    "Cos": lambda x: sine_polynomial(x, 1),
    "Tan": lambda x: sine_polynomial(x, 0) / sine_polynomial(x, 1),
    "Asin": lambda x: atan_polynomial(x / np.sqrt((1 - x) * (1 + x))),
    "Acos": lambda x: 2 * atan_polynomial(np.sqrt((1 - x) / (1 + x))),
    "Atan": atan_polynomial,
    "Sinh": lambda x: exp_polynomial(x - LN2) - exp_polynomial(-x - LN2),
    "Cosh": lambda x: exp_polynomial(x - LN2) + exp_polynomial(-x - LN2),
    "Tanh": tanh_fraction,
    "Atanh": lambda x: (log_polynomial(1 + x) - log_polynomial(1 - x)) / 2,
    "Erf": erf_rational,
}

IDENTITIES = {
    "Neg": lambda x: 0 - x,
    "Abs": lambda x: np.maximum(x, -x),
    "Sign": lambda x: (x > 0).astype(x.dtype) - (x < 0),
    "Floor": floor_by_truncation,
    "Ceil": lambda x: -floor_by_truncation(-x),
    "Round": round_by_magic_number,
    "Sqrt": lambda x: 1 / (1 / np.sqrt(x)),
    "Exp": exp_base_two,
    "Log": lambda x: np.log2(x) * LN2,
    "Sin": lambda x: 2 * np.sin(x / 2) * np.cos(x / 2),
    "Cos": lambda x: np.cos(x / 2) ** 2 - np.sin(x / 2) ** 2,
    "Tan": lambda x: np.sin(x) * (1 / np.cos(x)),
    "Asin": asin_by_atan,
    "Acos": lambda x: math.pi / 2 - asin_by_atan(x),
    "Atan": lambda x: np.arctan2(x, np.ones_like(x)),
    "Sinh": lambda x: half_exp(x) - half_exp(-x),
    "Cosh": lambda x: half_exp(x) + half_exp(-x),
    "Tanh": tanh_by_exp,
    "Asinh": lambda x: np.copysign(log_of_sum(np.abs(x), np.sqrt(x * x + 1)), x),
    "Acosh": lambda x: log_of_sum(x, np.sqrt(x - 1) * np.sqrt(x + 1)),
    "Atanh": lambda x: np.log((1 + x) / (1 - x)) / 2,
}


def half_target():
    """Kernels that take float32, work in bfloat16, and say so."""
    target = opconform.Target("unary-in-half", compute="bfloat16")

    def in_half(function):
        return lambda x: in_float32(function)(x.astype(ml_dtypes.bfloat16)).astype(np.float32)

    for op in POLYNOMIAL.keys() & FUNCTIONS.keys():
        target.kernel(op, dtypes=["float32"])(in_half(FUNCTIONS[op]))
    return target


TARGETS = [
    half_target(),
    target_of("unary-polynomial", NARROW, POLYNOMIAL),
    target_of("unary-identities", FLOATS, IDENTITIES),
    target_of("unary-series", NARROW, {"Erf": erf_series}),
]
