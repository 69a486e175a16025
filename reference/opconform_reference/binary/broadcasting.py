"""`op`, for the ops whose result has the shape that their operands broadcast to."""

import functools
import math
from collections.abc import Sequence

from opconform_reference.dtypes import Shape
from opconform_reference.op import Attrs, op
from opconform_reference.validity import broadcast_shape


def stretched_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """The elements of all the operands, once they are stretched."""
    return len(shapes) * math.prod(broadcast_shape(*(shape or () for shape in shapes)))


broadcasting_op = functools.partial(op, growth=stretched_size)
