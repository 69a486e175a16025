"""Gather, GatherElements and GatherND."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.dtypes import BF16, CLASSIC, INDICES, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import Operand
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.layout import indices as indexing
from opconform_reference.ops.layout import op, sizes
from opconform_reference.ops.layout.versions import SINCE_13

_TABLE = Operand(is_only_read=True)
_PICKS = Operand(
    INDICES, usual="int64", shape=lambda shapes, attrs: (7,), value_range=indexing.along_axis
)


@op(
    "Gather",
    {1: CLASSIC},
    operands={"x": _TABLE, "indices": replace(_PICKS, value_range=indexing.forwards_along_axis)},
    ambiguity=indexing.negative_index,
    max_output_size=sizes.gathered,
)
@op(
    "Gather",
    {11: CLASSIC, **SINCE_13},
    operands={"x": _TABLE, "indices": _PICKS},
    max_output_size=sizes.gathered,
)
def gather(x: Array, indices: Array, *, axis: int = 0) -> Array:
    axis = wrap_axis(axis, x.ndim)
    return x[(slice(None),) * axis + (indexing.from_front(indices, x.shape[axis]), ...)]


@op(
    "GatherElements",
    {11: CLASSIC, **SINCE_13},
    operands={"indices": Operand(INDICES, usual="int64", value_range=indexing.along_axis)},
)
def gather_elements(x: Array, indices: Array, *, axis: int = 0) -> Array:
    return np.asarray(x.ravel()[indexing.element_places(x.shape, indices, axis)])


def _whole_tuples(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    shape, batch_dims = shapes[0] or (), attrs["batch_dims"]
    return (*shape[:batch_dims], 7, max(len(shape) - batch_dims, 1))


@op(
    "GatherND",
    {11: CLASSIC, 12: CLASSIC, **SINCE_13, 29: CLASSIC | BF16},
    operands={
        "indices": Operand(
            indexing.TUPLE_TYPES,
            usual="int64",
            shape=_whole_tuples,
            value_range=indexing.of_longest_axis,
            adjust=indexing.tuples_in_range,
        )
    },
    added={"batch_dims": 12},
    max_output_size=sizes.gathered_slices,
)
def gather_nd(x: Array, indices: Array, *, batch_dims: int = 0) -> Array:
    require(indices.shape[-1:] != (0,), "an index tuple is empty")
    return np.asarray(x.ravel()[indexing.slice_places(x.shape, indices, batch_dims)])
