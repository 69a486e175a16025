"""Constant and ConstantOfShape."""

import math
from typing import Any

import numpy as np

from opconform_reference.core.attr import Floats, Ints, Tensor, Texts
from opconform_reference.core.dtypes import (
    BF16,
    CLASSIC,
    FLOATS,
    FP8,
    STRING,
    Array,
    DType,
    dtype_of,
    since,
    widen,
)
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.constant import op

MOST_ELEMENTS = 2**27  # the shape is data, so no loader can refuse a huge one

_PLAIN_FORMS = {
    "value_float": DType.FLOAT32,
    "value_floats": DType.FLOAT32,
    "value_int": DType.INT64,
    "value_ints": DType.INT64,
    "value_string": DType.STRING,
    "value_strings": DType.STRING,
}
_VERSIONS = {
    **dict.fromkeys((9, 11, 12), CLASSIC),
    13: CLASSIC | BF16,
    **since(19),
}


def _arrays(attrs: Attrs) -> list[Array]:
    """Return the tensor that each of the given attrs spells."""
    return [
        value.array if isinstance(value, Tensor) else np.array(value, _PLAIN_FORMS[name].numpy)
        for name, value in attrs.items()
        if value is not None
    ]


def _dtype(attrs: Attrs) -> DType:
    return next(map(dtype_of, _arrays(attrs)), DType.FLOAT32)


@op(
    "Constant",
    {1: FLOATS, **{opset: types | STRING for opset, types in _VERSIONS.items()}},
    added={"sparse_value": 11, **dict.fromkeys(_PLAIN_FORMS, 12)},
    dtype_from=_dtype,
)
def constant(
    *,
    value: Tensor | None = None,
    sparse_value: Tensor | None = None,
    value_float: float | None = None,
    value_floats: Floats | None = None,
    value_int: int | None = None,
    value_ints: Ints | None = None,
    value_string: str | None = None,
    value_strings: Texts | None = None,
) -> Expected:
    """`sparse_value` is given dense. Only a model stores it without its zeros."""
    plain: tuple[Any, ...]
    plain = value_float, value_floats, value_int, value_ints, value_string, value_strings
    forms = dict(zip(_PLAIN_FORMS, plain, strict=True))
    arrays = _arrays({"value": value, "sparse_value": sparse_value, **forms})
    require(len(arrays) == 1, "give exactly one of `value`, `sparse_value` and `value_*`")
    return Expected.exactly(arrays[0])


def _sizes(fill_ctx: FillContext) -> ValueRange:
    """Generated sizes multiply to at most 4096."""
    most = int(4096 ** (1 / max(math.prod(fill_ctx.shape), 1)))
    return ValueRange(0, most, strict=True, usual=(1, min(most, 5) + 1))


@op(
    "ConstantOfShape",
    {9: CLASSIC, 20: CLASSIC | BF16 | FP8, **since(21)},
    operands={"shape": Operand(frozenset({DType.INT64}), value_range=_sizes)},
    dtype_from=_dtype,
)
def constant_of_shape(shape: Array, *, value: Tensor | None = None) -> Expected:
    require(shape.ndim == 1 and shape.size <= 32, "the shape must be a list of at most 32 sizes")
    sizes = shape.tolist()
    require(min(sizes, default=0) >= 0, f"the shape {sizes} has a negative size")
    count = math.prod(filter(None, sizes))
    require(count <= MOST_ELEMENTS, f"the shape {sizes} is over {MOST_ELEMENTS:,} elements")
    element = value.array if value else np.zeros(1, np.float32)
    require(element.size == 1, "`value` must have one element")
    return Expected(np.full(sizes, widen(element).reshape(())), dtype_of(element))
