"""Generates equal and nearly equal operands for comparisons, which random values never are."""

import numpy as np

from opconform_reference.core.dtypes import Array, ulp
from opconform_reference.core.operand import FillContext, Operand


def with_near_ties(values: Array, fill_ctx: FillContext) -> Array:
    """Make a quarter of the values equal to another operand's, and a quarter one step from them."""
    others = [each for each in fill_ctx.inputs if each is not None and each.size]
    is_prescribed = fill_ctx.ranged or fill_ctx.fill in ("exhaustive", "arange")
    if not others or fill_ctx.dtype in ("bool", "string") or is_prescribed:
        return values
    paired = _paired_elements(others[0], values)
    least, greatest = fill_ctx.dtype.limits
    step = ulp(paired, fill_ctx.dtype) if fill_ctx.dtype.is_float else 1
    has_neighbours = (paired != 0) if fill_ctx.dtype.is_float else True  # those of 0 are subnormal
    above = np.where(has_neighbours & (paired < greatest), paired + step, paired)
    below = np.where(has_neighbours & (paired > least), paired - step, paired)
    slot = fill_ctx.rng.permutation(values.size).reshape(values.shape) % 8
    chosen = np.select([slot % 4 == 0, slot == 2, slot == 6], [paired, above, below], values)
    return np.where(np.isfinite(values), chosen, values)


def _paired_elements(other: Array, values: Array) -> Array:
    """Return, for each value, an element of the other operand that broadcasting pairs it with."""
    other = other.reshape((1,) * (values.ndim - other.ndim) + other.shape)
    places: tuple[Array, ...] = np.indices(values.shape, sparse=True)
    leading = other.ndim - values.ndim
    wrapped = (place % size for place, size in zip(places, other.shape[leading:], strict=True))
    return np.asarray(other[(0,) * leading + tuple(wrapped)])


COMPARED = Operand(adjust=with_near_ties)
