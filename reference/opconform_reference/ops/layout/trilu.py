"""Trilu: the upper or lower triangle of each matrix."""

import numpy as np

from opconform_reference.core.dtypes import BF16, CLASSIC, Array
from opconform_reference.core.validity import require
from opconform_reference.ops.layout import op


@op("Trilu", {14: CLASSIC | BF16})
def trilu(x: Array, *, k: int = 0, upper: bool = True) -> Array:
    require(x.ndim >= 2, "the input must have rank 2 or more")
    diagonal = np.arange(x.shape[-1]) - np.arange(x.shape[-2])[:, None]
    return np.where(diagonal >= k if upper else diagonal <= k, x, x.dtype.type(0))
