"""Where each layout puts an array's elements in memory."""

import functools
from typing import NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array, Shape

_SLICED_OFF = 64  # bytes after each row, which leaves the rows as aligned as they were


class Placement(NamedTuple):
    """All in bytes."""

    strides: tuple[int, ...]
    first: int  # where the first element lies, from the lowest
    span: int  # from the lowest element to the end of the highest
    skew: int  # how far the lowest lies from an aligned address


@functools.lru_cache(maxsize=1024)
def placement(shape: Shape, itemsize: int, layout: str) -> Placement:
    if layout == "channels_last" and len(shape) > 2:
        inner = placement((shape[0], *shape[2:], shape[1]), itemsize, "contiguous")
        outermost, *middle, channel = inner.strides
        return inner._replace(strides=(outermost, channel, *middle))
    gap = itemsize if layout == "strided" else 0
    strides, stride = [], itemsize + gap
    for size in shape if layout == "transposed" else shape[::-1]:
        strides.append(stride)
        # With a gap after each row too, no stride follows from another.
        stride = stride * size + gap if size > 1 else stride
        if layout == "sliced" and len(strides) == 1:
            stride += _SLICED_OFF
    if layout != "transposed":
        strides.reverse()
    if layout == "broadcast":
        strides[:1] = [0] * bool(shape)
    last = sum(stride * (size - 1) for stride, size in zip(strides, shape, strict=True))
    last, span = (last, last + itemsize) if all(shape) else (0, 0)
    if layout == "reversed":
        return Placement(tuple(-stride for stride in strides), last, span, 0)
    # Not by a byte: C and GPUs may take for granted that an element is aligned to its own size.
    return Placement(tuple(strides), 0, span, itemsize if layout == "unaligned" else 0)


def bytes_of(array: Array) -> Array:
    """Return an array's bytes in row-major order, as a view if they already lie that way."""
    return array.ravel().view(np.uint8)
