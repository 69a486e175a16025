"""What processors give when they convert a float to an integer dtype that it does not fit."""

import numpy as np

from opconform_reference.core.dtypes import Array, DType


def saturated(x: Array, dtype: DType) -> Array:
    """Truncate floats to the nearest integers of the dtype. NaN gives 0, as on Arm and GPUs."""
    low, high = dtype.limits
    whole, end = np.trunc(x), float(high + 1)
    inside = np.where(whole < end, np.maximum(whole, low), 0).astype(dtype)
    return np.where(whole >= end, np.array(high, dtype), inside)


def conversions(x: Array, dtype: DType) -> list[Array]:
    """Return the results of each usual way to convert floats to an integer dtype.

    A processor converts to 32 or 64 bits. What does not fit saturates on Arm and GPUs, and on x86
    becomes the least signed or the greatest unsigned integer. A narrower dtype then gets the low
    bits of that, or saturates again. Without an unsigned conversion, x86 converts x less half the
    range and flips the top bit, which gives 0 for what is too large.
    """
    low, high = dtype.limits
    results = [saturated(x, dtype)]
    for register in (DType.INT32, DType.INT64, DType.UINT32, DType.UINT64):
        least, greatest = register.limits
        if np.dtype(register).itemsize < np.dtype(dtype).itemsize or least == 0 > low:
            continue
        on_arm = saturated(x, register)
        fits = (np.trunc(x) >= least) & (x < float(greatest + 1))
        on_x86 = np.where(fits, on_arm, np.array(least or greatest, register))
        packed = np.clip(on_x86, *np.array([max(low, least), min(high, greatest)], register))
        results += [each.astype(dtype) for each in (on_arm, on_x86, packed)]
    if dtype in ("uint32", "uint64"):
        results.append(np.where(x >= float(high + 1), np.zeros((), dtype), results[0]))
    distinct = {each.tobytes(): each for each in results}
    return list(distinct.values())
