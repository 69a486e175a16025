"""Reverse: flips a tensor along axes."""

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import ALL, Array
from opconform_reference.core.op import OURS
from opconform_reference.core.validity import wrap_axis
from opconform_reference.ops.layout import op


@op("Reverse", {1: ALL}, domain=OURS)
def reverse(x: Array, *, axes: Ints | None = None, innermost_first: bool = False) -> Array:
    named = {wrap_axis(axis, x.ndim) for axis in (range(x.ndim) if axes is None else axes)}
    for axis in named:
        position = x.ndim - 1 - axis if innermost_first else axis
        x = np.take(x, np.arange(x.shape[position] - 1, -1, -1), position)
    return x
