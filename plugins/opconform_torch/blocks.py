"""Applies a rule to a large call one block at a time.

A rule makes dozens of temporary tensors. Small ones stay in the processor's cache, and need no
fresh pages from the system. The limits are the same as those of one application to the whole.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import torch

from opconform_torch.operation import Operation
from opconform_torch.rules import Kind
from opconform_torch.tracked import Tracked, empty_float64

BLOCK = 2**17  # elements
_FIELDS = ("value", "error", "deviation", "shift")


def in_blocks(
    apply: Callable[[Operation], list[Tracked]], call: Operation, kind: Kind
) -> list[Tracked] | None:
    """Return what `apply(call)` would, or None if the call is not one to split."""
    if not (kind.splits and _is_plain(call)):
        return None
    shape, axes, lost = _free_axes(call, kind)
    size = max(math.prod(shape), *(x.value.numel() for x in call.operands))
    if size < 2 * BLOCK or not axes:
        return None
    blocks = size // BLOCK
    axis = next((n for n in axes if shape[n] >= blocks), max(axes, key=shape.__getitem__))
    length, step = shape[axis], max(shape[axis] // blocks, 1)
    whole, along = None, axis - sum(n < axis for n in lost)
    for start in range(0, length, step):
        rows = start, min(step, length - start)
        parts = {x: _part(x, axis - len(shape), rows, kind) for x in call.operands}
        [part] = apply(replace(call.with_operands(parts.__getitem__), is_a_block=True))
        whole = whole or _with_room(part, along, length)
        # One element that may overflow changes how all the others are kept.
        if part.ends or any(
            (getattr(part, x) is None) != (getattr(whole, x) is None) for x in _FIELDS
        ):
            return None
        for name in _own_fields(part):
            getattr(whole, name).narrow(along, *rows).copy_(getattr(part, name))
    assert whole
    return [whole if whole.shift is None or whole.is_varied else replace(whole, shift=None)]


def _is_plain(call: Operation) -> bool:
    """Return whether the rule decides nothing from all the elements, apart from `is_varied`."""
    tensors = [x for x in call.operands if x.value.ndim]
    return (
        call.device.type == "cpu"
        and any(x.value.numel() >= BLOCK // 8 for x in tensors)
        and all(x.value.dtype == torch.float64 and not x.ends for x in call.operands)
        and all(x.held == call.arithmetic.held and x.dtype == call.dtypes[0] for x in tensors)
        and not all(x.is_constant for x in tensors)
    )


def _free_axes(call: Operation, kind: Kind) -> tuple[tuple[int, ...], list[int], list[int]]:
    """Return a shape, the axes of it that can be split, and those that the result lacks."""
    if kind.splits == "batch":
        a, b = (x.value for x in call.operands)
        return (*a.shape[:-1], b.shape[-1]), [0] if a.ndim == 3 else [], []
    shape = torch.broadcast_shapes(*(x.value.shape for x in call.operands))
    if kind.splits == "elements":
        return shape, list(range(len(shape))), []
    dim = call["dim"]
    dims = [n % len(shape) for n in ([dim] if isinstance(dim, int) else dim or range(len(shape)))]
    return shape, [n for n in range(len(shape)) if n not in dims], dims * (call["keepdim"] is False)


def _part(x: Tracked, axis: int, rows: tuple[int, int], kind: Kind) -> Tracked:
    """`axis` counts from the end, as in broadcasting."""
    if x.value.ndim < -axis or x.value.shape[axis] == 1:
        return x
    part = x.moved(lambda tensor: tensor.narrow(axis, *rows))
    if kind.sums:
        vars(part)["is_varied"] = x.is_varied
    return part


def _own_fields(x: Tracked) -> list[str]:
    fields = [name for name in _FIELDS if getattr(x, name) is not None]
    return [name for name in fields if name != "deviation" or x.has_statistics]


def _with_room(part: Tracked, axis: int, length: int) -> Tracked:
    shape = list(part.value.shape)
    shape[axis] = length
    room = {name: empty_float64(shape) for name in _own_fields(part)}
    return replace(part, **{"deviation": room.get("error"), **room})
