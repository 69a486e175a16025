"""NormalizeReduction: the simplest shape and axes that describe the same reduction."""

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import OURS
from opconform_reference.core.validity import require, wrap_axes
from opconform_reference.ops.reduction import op


@op("NormalizeReduction", {1: frozenset({DType.INT64})}, domain=OURS, outputs=2)
def normalize_reduction(*, shape: Ints, axes: Ints) -> tuple[Array, Array]:
    require(all(size >= 0 for size in shape), "a dimension is negative")
    reduced = wrap_axes(axes, len(shape))
    new_shape: list[int] = []
    new_axes = []
    for axis, size in enumerate(shape):
        if axis > 0 and (axis in reduced) == (axis - 1 in reduced):
            new_shape[-1] *= size
            continue
        if axis in reduced:
            new_axes.append(len(new_shape))
        new_shape.append(size)
    require(all(size < 2**63 for size in new_shape), "a merged dimension does not fit int64")
    return np.array(new_shape, np.int64), np.array(new_axes, np.int64)
