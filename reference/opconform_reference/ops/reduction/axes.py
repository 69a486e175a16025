"""What the Reduce ops have in common: their attrs, their axes and their dtypes."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, WIDE_INTEGERS, Array, DType, Shape
from opconform_reference.core.op import Ambiguity, Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import negative_axis, wrap_axes
from opconform_reference.ops.reduction import op

Result: TypeAlias = Bounded | Expected
Reduction = Callable[[Array, Ints, bool, Context], Result]  # of x, axes, keepdims and ctx

REDUCIBLE = FLOATS | WIDE_INTEGERS
USUAL_VERSIONS = {11: REDUCIBLE, 13: REDUCIBLE | BF16, 18: REDUCIBLE | BF16}


def reduce_op(
    name: str,
    versions: Mapping[int, frozenset[DType]] = USUAL_VERSIONS,
    *,
    value_range: Callable[[FillContext], ValueRange] | None = None,
    adjust: Callable[[Array, FillContext], Array] | None = None,
    noop_since: int = 18,
    ambiguity: Ambiguity | None = None,
) -> Callable[[Reduction], Reduction]:
    """Declare a Reduce op from a function of x, the axes, `keepdims` and the context.

    The function gets the axes as distinct, nonnegative numbers. There may be none. `versions`
    leaves out the first version, which has the same dtypes in every op.
    """
    added = {"noop_with_empty_axes": noop_since}
    operands = {"x": Operand(value_range=value_range, adjust=adjust)}

    versioned = functools.partial(
        op, name, operands=operands, added=added, max_output_size=_result_size
    )

    def first_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
        return negative_axis(inputs, attrs) or (ambiguity(inputs, attrs) if ambiguity else None)

    def declare(reduction: Reduction) -> Reduction:
        @versioned({1: REDUCIBLE}, ambiguity=first_ambiguity)
        @versioned(versions, ambiguity=ambiguity)
        def reference(
            x: Array,
            *,
            axes: Ints | None = None,
            keepdims: bool = True,
            noop_with_empty_axes: bool = False,
            ctx: Context,
        ) -> Result:
            along = wrap_axes(_named_axes(x.ndim, axes, noop_with_empty_axes), x.ndim)
            return reduction(x, along, keepdims, ctx)

        return reduction

    return declare


def count_along(x: Array, axes: Ints) -> int:
    return math.prod(x.shape[axis] for axis in axes)


def reduces_nothing(inputs: Sequence[Array], attrs: Attrs) -> bool:
    """Return whether some axis that is reduced has no elements."""
    x = inputs[0]
    return not count_along(x, _named_axes(x.ndim, attrs["axes"], attrs["noop_with_empty_axes"]))


def reduced_count(fill_ctx: FillContext) -> int:
    """Return how many elements go into each result. It is at least 1, even for invalid axes."""
    shape, attrs = fill_ctx.shape, fill_ctx.attrs
    if "axis" in attrs:
        axes: Ints = (attrs["axis"],)
    else:
        axes = _named_axes(len(shape), attrs["axes"], attrs["noop_with_empty_axes"])
    return max(math.prod(shape[axis] for axis in axes if -len(shape) <= axis < len(shape)), 1)


def _result_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """Return the size of the result, which exceeds the input's if an empty axis is reduced."""
    shape = shapes[0] or ()
    named = _named_axes(len(shape), attrs["axes"], attrs["noop_with_empty_axes"])
    axes = wrap_axes(named, len(shape))
    return math.prod(size for axis, size in enumerate(shape) if axis not in axes)


def _named_axes(rank: int, axes: Ints | None, noop_with_empty_axes: bool) -> Ints:
    return axes or (() if noop_with_empty_axes else tuple(range(rank)))
