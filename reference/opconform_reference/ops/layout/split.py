"""Split and SplitToSequence."""

import functools
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, Array
from opconform_reference.core.op import ANY_NUMBER, Attrs
from opconform_reference.core.validity import negative_axis, require, wrap_axis
from opconform_reference.ops.layout import op

PART_COST = 64  # even an empty array takes about as much memory as this many elements


def parts(attrs: Attrs, asked: int | None) -> tuple[Attrs, int]:
    if attrs["split"] is not None:
        return attrs, len(attrs["split"])
    if attrs["num_outputs"] is None:
        attrs = {**attrs, "num_outputs": asked}
    return attrs, attrs["num_outputs"] or 1


_split_op = functools.partial(
    op,
    "Split",
    max_outputs=ANY_NUMBER,
    arity=parts,
    max_output_size=lambda shapes, attrs: PART_COST * (attrs["num_outputs"] or 0),
)


@_split_op({2: CLASSIC}, ambiguity=negative_axis)
@_split_op({11: CLASSIC, 13: CLASSIC | BF16, 18: CLASSIC | BF16})
def split(
    x: Array,
    *,
    axis: int = 0,
    split: Ints | None = None,
    num_outputs: int | None = None,
    ctx: Context,
) -> tuple[Array, ...]:
    size = x.shape[wrap_axis(axis, x.ndim)]
    require((split is None) != (num_outputs is None), "give either `split` or `num_outputs`")
    if split is None:
        count = num_outputs or 0
        require(count > 0, "`num_outputs` must be positive")
        require(ctx.since >= 18 or size % count == 0, "before opset 18 the parts must be equal")
        chunk = -(-size // count)
        split = (chunk,) * (count - 1) + (size - chunk * (count - 1),)
    require(split, "`split` is empty")
    return tuple(_cut(x, split, axis))


def _empty_part(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if isinstance(attrs["split"], tuple) and 0 in attrs["split"]:
        return "ONNX asks for positive lengths in one place, and allows 0 in another"
    return None


@op("SplitToSequence", {11: CLASSIC, 24: CLASSIC | BF16}, ambiguity=_empty_part)
def split_to_sequence(
    x: Array, *, split: int | Ints | None = None, axis: int = 0, keepdims: bool = True
) -> list[Array]:
    size = x.shape[wrap_axis(axis, x.ndim)]
    if split is None and not keepdims:
        return [np.asarray(part) for part in np.moveaxis(x, axis, 0)]
    if isinstance(split, tuple):
        return _cut(x, split, axis)
    chunk = 1 if split is None else split
    require(chunk > 0, "`split` must be positive")
    return _cut(x, tuple(min(chunk, size - start) for start in range(0, size, chunk)), axis)


def _cut(x: Array, lengths: Ints, axis: int) -> list[Array]:
    size = x.shape[axis]
    adds_up = min(lengths, default=0) >= 0 and sum(lengths) == size
    require(adds_up, f"an axis of size {size} cannot be split into the lengths {list(lengths)}")
    return np.split(x, np.cumsum(lengths, dtype=np.int64), axis)[:-1]
