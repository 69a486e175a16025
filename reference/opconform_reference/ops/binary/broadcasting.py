"""The `op` decorator for ops whose result has the shape that their operands broadcast to."""

import functools
import math
from collections.abc import Sequence

from opconform_reference.core.dtypes import Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.validity import broadcast_shape
from opconform_reference.ops.binary import op


def stretched_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """Return the total number of elements in the operands, once they are broadcast."""
    return len(shapes) * math.prod(broadcast_shape(*(shape or () for shape in shapes)))


broadcasting_op = functools.partial(op, max_output_size=stretched_size)
