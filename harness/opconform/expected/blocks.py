"""Runs an elementwise step on a block at a time, so that its temporaries stay small."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from opconform.compare.elements import flat_part
from opconform.expected.interval import Interval
from opconform.expected.tracked import Tracked
from opconform_reference.core.dtypes import Array, Shape

BLOCK = 2**15  # elements

Operands = Sequence[Tracked | None]


def is_worth_blocks(operands: Operands) -> bool:
    """Return whether an elementwise step is large enough to run in blocks.

    Operands that don't broadcast are left whole, so that the reference says what is wrong.
    """
    try:
        shape = _shape_of(operands)
    except ValueError:
        return False
    return math.prod(shape) > 2 * BLOCK and not any(x.right.choices for x in operands if x)


def in_blocks(carry: Callable[[Operands], Tracked], operands: Operands) -> Tracked:
    """Return what `carry` makes of the operands, which broadcast to its result."""
    shape = _shape_of(operands)
    size = math.prod(shape)
    whole: list[Array] = []
    open_parts, is_unsettled, estimate = [], False, ""
    for start in range(0, size, BLOCK):
        part = slice(start, start + BLOCK)
        block = carry(
            [x.moved(functools.partial(_cut, shape, part)) if x else None for x in operands]
        )
        right = block.right
        pieces = [block.value, right.low, right.high, np.asarray(right.specials)]
        whole = whole or [np.empty(size, piece.dtype) for piece in pieces]
        for array, piece in zip(whole, pieces, strict=True):
            array[part] = piece
        if block.plausible:
            open_parts.append((part, block.plausible))
        is_unsettled, estimate = is_unsettled or block.is_unsettled, estimate or block.estimate
    value, low, high, specials = whole
    plausible = Interval(low.copy(), high.copy(), specials.copy()) if open_parts else None
    for part, interval in open_parts:
        assert plausible
        plausible.low[part], plausible.high[part] = interval.low, interval.high
        plausible.specials[part] = interval.specials
    right = Interval(low, high, specials).simplified()
    flat = replace(block, value=value, right=right, plausible=plausible, own=None)
    full_size = all(x.value.size in (1, size) for x in operands if x)
    return replace(
        flat.moved(lambda each: each.reshape(shape)),
        is_independent=block.is_independent and full_size,
        is_unsettled=is_unsettled,
        estimate=estimate,
    )


def _shape_of(operands: Operands) -> Shape:
    return np.broadcast_shapes(*(x.value.shape for x in operands if x))


def _cut(shape: Shape, part: slice, array: Array) -> Array:
    return array.reshape(1) if array.size == 1 else flat_part(np.broadcast_to(array, shape), part)
