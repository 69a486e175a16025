"""`Domain`: what an example's values suggest that a float argument must satisfy."""

from dataclasses import dataclass

import numpy as np

from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType

TELLING = 8  # fewer elements can all have one sign, or show a pattern, by chance


@dataclass(frozen=True)
class Domain:
    sign: int = 0  # 1 or -1 if all values must have that sign
    is_fraction: bool = False  # they must not exceed 1 in size
    normalized: str = ""  # each row has a "sum" or a "norm" of 1, or a "logsumexp" of 0
    is_constant: bool = False  # as a parameter is that starts at 0 or 1
    is_structured: bool = False  # such as a mask or a table: no other values are known to be valid

    def holding(self, values: Array) -> Array:
        """Return values like these that lie in the domain."""
        if self.normalized == "logsumexp":
            values = values - values.max(-1, keepdims=True)
            return np.asarray(values - np.log(np.exp(values).sum(-1, keepdims=True)))
        if self.sign:
            values = self.sign * np.abs(values)
        if self.normalized:
            order = 1 if self.normalized == "sum" else 2
            values = np.where(values.any(-1, keepdims=True), values, 1.0)
            return np.asarray(values / np.linalg.norm(values, order, -1, keepdims=True))
        return values / max(np.abs(values).max(), 1) if self.is_fraction else values


def domain_of(array: Array, may_change_sign: bool) -> Domain:
    """`may_change_sign` is for an argument that is likely positive only because `rand` made it."""
    values, dtype = dtypes.widen(array), dtypes.dtype_of(array)
    if not values.size or not np.isfinite(values).all() or values.min() <= dtype.limits[0] / 2:
        return Domain(is_structured=True)
    if values.min() == values.max():
        is_start = values.flat[0] in (0, 1)
        return Domain(1 if not is_start and values.flat[0] > 0 else 0, is_constant=True)
    if values.size >= TELLING and _is_structured(values, dtype):
        return Domain(is_structured=True)
    sign = 1 if values.min() >= 0 else -1 if values.max() <= 0 else 0
    if values.ndim and values.shape[-1] > 1:
        with np.errstate(all="ignore"):
            totals = {
                "sum": values.sum(-1) * (sign == 1),
                "logsumexp": np.exp(values).sum(-1),
                "norm": np.square(values).sum(-1),
            }
        for name, total in totals.items():
            if np.abs(total - 1).max() < max(16 * dtype.unit, 1e-4):
                return Domain(sign * (name == "sum"), normalized=name)
    if sign == 1 and may_change_sign:
        return Domain()
    return Domain(sign, sign == 1 and values.size >= TELLING and values.max() <= 1)


def _is_structured(values: Array, dtype: DType) -> bool:
    """Return whether the values have a pattern that random ones would not."""
    if np.isin(values, (0, 1, -1)).all() or (np.abs(np.frexp(values)[0]) == 0.5).all():
        return dtype.bits > 8
    last, half = values.shape[-1], values.shape[-1] // 2
    # A rotary table repeats its first half, or each of its elements.
    if last % 2 == 0 and np.array_equal(values[..., :half], values[..., half:]):
        return True
    if last % 2 == 0 and np.array_equal(values[..., ::2], values[..., 1::2]):
        return True
    if values.ndim > 1 and values.shape[-2] == last > 2:
        is_triangular = not (np.triu(values, 1).any() and np.tril(values, -1).any())
        return is_triangular or np.array_equal(values, values.swapaxes(-1, -2))
    return False
