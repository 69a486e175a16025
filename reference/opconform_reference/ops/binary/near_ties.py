"""Operands for the ops that compare: random values alone are never equal, nor nearly so."""

import numpy as np

from opconform_reference.core.dtypes import Array, ulp
from opconform_reference.core.operand import FillContext, Operand


def with_near_ties(values: Array, fill_ctx: FillContext) -> Array:
    """A quarter of the values equal another operand's, and a quarter are their next neighbours."""
    others = [each for each in fill_ctx.inputs if each is not None and each.size]
    is_prescribed = fill_ctx.ranged or fill_ctx.fill in ("exhaustive", "arange")
    if not others or fill_ctx.dtype == "bool" or is_prescribed:
        return values
    met = _facing(others[0], values)
    least, greatest = fill_ctx.dtype.limits
    step = ulp(met, fill_ctx.dtype) if fill_ctx.dtype.is_float else 1
    has_neighbours = (met != 0) if fill_ctx.dtype.is_float else True  # those of 0 are subnormal
    above = np.where(has_neighbours & (met < greatest), met + step, met)
    below = np.where(has_neighbours & (met > least), met - step, met)
    turn = fill_ctx.rng.permutation(values.size).reshape(values.shape) % 8
    chosen = np.select([turn % 4 == 0, turn == 2, turn == 6], [met, above, below], values)
    return np.where(np.isfinite(values), chosen, values)


def _facing(other: Array, values: Array) -> Array:
    """For each of the values, an element of the other operand that broadcasting pairs it with."""
    other = other.reshape((1,) * (values.ndim - other.ndim) + other.shape)
    places: tuple[Array, ...] = np.indices(values.shape, sparse=True)
    leading = other.ndim - values.ndim
    wrapped = (place % size for place, size in zip(places, other.shape[leading:], strict=True))
    return np.asarray(other[(0,) * leading + tuple(wrapped)])


COMPARED = Operand(adjust=with_near_ties)
