"""An input whose last row lies more than 2^31 elements from its first, in little real memory."""

import math
from collections.abc import Collection

import numpy as np

from opconform.buffers.guarded import Guarded
from opconform_reference.core.dtypes import Array, dtype_of

FAR = 2**31  # elements


class FarInput(Guarded):
    """It has no canaries, since the system gives memory only to the pages that are touched.

    As much room lies before it, so an offset that overflows 32 bits reads zeros and does not crash.
    """

    is_overrun = False

    def __init__(self, name: str, values: Array) -> None:
        self.name, self.shape, self.dtype, self.layout = name, values.shape, dtype_of(values), "far"
        self.itemsize, self._values = values.itemsize, np.asarray(values, order="C")
        row, rows = math.prod(self.shape[1:]), self.shape[0] if self.shape else 1
        step = max(FAR // max(rows - 1, 1) // 64 * 64 + 64, row)
        self.strides = (step * self.itemsize, *self._values.strides[1:])[: values.ndim]
        self.offset = FAR * self.itemsize
        self.memory = np.zeros((FAR + step * (rows - 1) + row) * self.itemsize, np.uint8)
        self.array[...] = values

    def faults(self, may_change: Collection[str] = ()) -> list[str]:
        is_same = self.name in may_change or self.array.tobytes() == self._values.tobytes()
        return [] if is_same else [f"changed {self.name} (at least 1 element)"]
