"""A limit for values whose computation is unknown, such as written ones without a reference."""

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType


def rule_of_thumb(values: Array, dtype: DType, ctx: Context) -> Array:
    """Return r * (|y| + a typical |y|), where r is 256 working roundings and 4 of the dtype's.

    The typical magnitude is the median of the distinct ones, so that a mask value counts once.
    """
    working = min(ctx.u, ctx.u_sum) if dtype == "float64" else DType.FLOAT32.unit
    rate = min(256 * working + 4 * max(dtype.unit, ctx.u, ctx.u_sum), 0.25)
    is_finite = np.isfinite(values)
    distinct = np.unique(np.abs(values[is_finite & (values != 0)]))
    typical = distinct[(distinct.size - 1) // 2] if distinct.size else 0.0
    return np.where(is_finite, rate * np.abs(values) + rate * typical + ctx.floor, 0.0)
