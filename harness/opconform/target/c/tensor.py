"""A tensor as a C function needs it: an address, sizes and strides."""

import math
from collections.abc import Sequence
from typing import Any

from numpy.lib.array_utils import normalize_axis_tuple

from opconform.target.kernel import Unsupported
from opconform_reference.core.dtypes import SUB_BYTE, DType, Shape


class CTensor:
    """Has `shape`, `ndim`, `size`, `dtype`, and `strides` in elements. It passes as a pointer."""

    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor
        self.shape: tuple[int, ...] = tuple(tensor.shape)
        self.ndim, self.size = len(self.shape), math.prod(self.shape)
        self.dtype = str(tensor.dtype).removeprefix("torch.")
        if hasattr(tensor, "data_ptr"):
            self._address, self.strides = tensor.data_ptr(), tuple(tensor.stride())
        else:
            self._address = tensor.ctypes.data if hasattr(tensor, "ctypes") else tensor.data.ptr
            self.strides = tuple(stride // tensor.itemsize for stride in tensor.strides)

    def __repr__(self) -> str:
        return f"a {self.dtype} tensor"

    def holding(self, other: "CTensor") -> "CTensor":
        """Broadcast another tensor's values into this one and return it, for a function that works
        in place.
        """
        self._tensor[...] = other._tensor
        return self

    def around(self, axes: int | Sequence[int] | None) -> tuple[int, int, int]:
        """Return the products of the sizes before, along and after an axis, or neighbouring axes.

        None, or no axes, stands for all.
        """
        chosen = sorted(normalize_axis_tuple(() if axes is None else axes, self.ndim))
        start, end = (chosen[0], chosen[-1] + 1) if chosen else (0, self.ndim)
        if chosen and len(chosen) != end - start:
            raise Unsupported("the C function takes neighbouring axes only")
        shape = self.shape
        return math.prod(shape[:start]), math.prod(shape[start:end]), math.prod(shape[end:])


def for_c(tensor: Any, form: tuple[Shape, DType]) -> Any:
    """Return packed bytes as a `CTensor` with the shape and dtype that they stand for.

    Any other tensor stays as it is.
    """
    shape, dtype = form
    if dtype not in SUB_BYTE:
        return tensor
    packed = CTensor(tensor)
    packed.shape, packed.dtype = shape, str(dtype)
    packed.ndim, packed.size = len(shape), math.prod(shape)
    packed.strides = tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
    return packed


def address_of(tensor: CTensor) -> int:
    return int(tensor._address)
