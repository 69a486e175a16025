"""Negation of booleans and bits, and tests for special values."""

import numpy as np

from opconform_reference.core.dtypes import BF16, BOOL, FLOATS, FP8, INTEGERS, Array, DType
from opconform_reference.ops.unary import op


@op("Not", {1: BOOL})
def logical_not(x: Array) -> Array:
    return np.asarray(np.logical_not(x))


@op("BitwiseNot", {18: INTEGERS})
def bitwise_not(x: Array) -> Array:
    return ~x


@op("IsNaN", {9: FLOATS, 13: FLOATS | BF16, 20: FLOATS | BF16 | FP8})
def is_nan(x: Array) -> Array:
    return np.asarray(np.isnan(x))


@op("IsInf", {10: FLOATS - {DType.FLOAT16}, 20: FLOATS | BF16 | FP8})
def is_inf(x: Array, *, detect_negative: bool = True, detect_positive: bool = True) -> Array:
    return np.isinf(x) & np.where(x < 0, detect_negative, detect_positive)
