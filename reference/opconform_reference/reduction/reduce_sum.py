"""ReduceSum."""

from opconform_reference.attr import Ints
from opconform_reference.bounds import summed
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, WIDE_INTEGERS, Array, limits
from opconform_reference.op import op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.reduction.axes import reduced_axes, reduced_count


def summable(drawing: Drawing) -> Domain:
    high = limits(drawing.dtype)[1] // (reduced_count(drawing) + 1)
    return Domain(-high, high)


@op(
    "ReduceSum",
    {11: FLOATS | WIDE_INTEGERS, 13: FLOATS | WIDE_INTEGERS | BF16},
    added={"noop_with_empty_axes": 13},
    domain=summable,
)
def reduce_sum(
    x: Array,
    *,
    axes: Ints | None = None,
    keepdims: bool = True,
    noop_with_empty_axes: bool = False,
    ctx: Context,
) -> Bounded | Expected:
    return summed(x, reduced_axes(x.ndim, axes, noop_with_empty_axes), keepdims, ctx)
