"""Shape, Size and EyeLike, which read their input's shape and none of its values."""

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, Array, DType, since
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.shape import op

_ANY_TENSOR = {1: CLASSIC, 13: CLASSIC | BF16, **since(19)}
_EYE_TYPES = {9: CLASSIC, 22: CLASSIC | BF16}


@op("Shape", {**_ANY_TENSOR, 15: CLASSIC | BF16}, added={"start": 15, "end": 15})
def shape(data: Array, *, start: int = 0, end: int | None = None) -> Expected:
    return Expected(np.array(data.shape[start:end], np.int64), DType.INT64)


@op("Size", _ANY_TENSOR)
def size(data: Array) -> Expected:
    return Expected(np.array(data.size, np.int64), DType.INT64)


@op("EyeLike", _EYE_TYPES)
def eye_like(x: Array, *, dtype: DType | None = None, k: int = 0, ctx: Context) -> Expected:
    require(x.ndim == 2, f"the input must be a matrix, not of rank {x.ndim}")
    dtype = dtype or ctx.dtype
    require(dtype in _EYE_TYPES[ctx.since], f"this version makes no {dtype}")
    return Expected(np.arange(x.shape[1]) - np.arange(x.shape[0])[:, None] == k, dtype)
