"""What is known of these ops from shapes alone: their axes, and the sizes of their results."""

import itertools
import math
from collections.abc import Sequence

from opconform_reference.core.dtypes import Shape
from opconform_reference.core.op import Attrs

Shapes = Sequence[Shape | None]


def gaps(shapes: Shapes, attrs: Attrs) -> range:
    """Return the positions before, between and after the first operand's axes."""
    return range(len(shapes[0] or ()) + 1)


def tiled(shapes: Shapes, attrs: Attrs) -> int:
    return math.prod([*(shapes[0] or ()), *attrs["repeats"]])


def expanded(shapes: Shapes, attrs: Attrs) -> int:
    shape, target = (shapes[0] or ())[::-1], attrs["shape"][::-1]
    pairs = itertools.zip_longest(shape, target, fillvalue=1)
    return math.prod(wanted if size == 1 else size for size, wanted in pairs)


def padded(shapes: Shapes, attrs: Attrs) -> int:
    sizes, pads = list(shapes[0] or ()), attrs["pads"]
    for turn, axis in enumerate(attrs.get("axes") or range(len(sizes))):
        sizes[axis] += sum(max(pad, 0) for pad in pads[turn :: len(pads) // 2])
    return math.prod(max(size, 1) for size in sizes)


def gathered(shapes: Shapes, attrs: Attrs) -> int:
    others = list(shapes[0] or ())
    del others[attrs["axis"]]
    return math.prod([*others, *(shapes[1] or ())])


def gathered_slices(shapes: Shapes, attrs: Attrs) -> int:
    *tuples, length = shapes[1] or ()
    return math.prod([*tuples, *(shapes[0] or ())[attrs["batch_dims"] + length :]])


def one_hot(shapes: Shapes, attrs: Attrs) -> int:
    return max(math.prod(shapes[0] or ()), 1) * int(attrs["depth"])
