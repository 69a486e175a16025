"""Split."""

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.dtypes import BF16, CLASSIC, Array
from opconform_reference.op import ANY_NUMBER, Attrs, op
from opconform_reference.validity import require, wrap_axis


def parts(attrs: Attrs, asked: int | None) -> tuple[Attrs, int]:
    if attrs["split"] is not None:
        return attrs, len(attrs["split"])
    if attrs["num_outputs"] is None:
        attrs = {**attrs, "num_outputs": asked}
    return attrs, attrs["num_outputs"] or 1


@op(
    "Split",
    {11: CLASSIC, 13: CLASSIC | BF16, 18: CLASSIC | BF16},
    max_outputs=ANY_NUMBER,
    arity=parts,
)
def split(
    x: Array, *, axis: int = 0, split: Ints | None = None, num_outputs: int | None = None
) -> tuple[Array, ...]:
    size = x.shape[wrap_axis(axis, x.ndim)]
    require((split is None) != (num_outputs is None), "give either `split` or `num_outputs`")
    if split is None:
        count = num_outputs or 0
        require(count > 0, "`num_outputs` must be positive")
        chunk = -(-size // count)
        split = (chunk,) * (count - 1) + (size - chunk * (count - 1),)
    require(min(split, default=-1) >= 0 and sum(split) == size, f"{size} is not split as {split}")
    return tuple(np.split(x, np.cumsum(split[:-1], dtype=np.int64), axis))
