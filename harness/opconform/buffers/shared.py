"""Inputs that are views of one block of memory, with the strides that they had in an example."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from opconform.buffers.guarded import FLOAT_CANARY, INTEGER_CANARY, Guarded, first_of
from opconform.buffers.memory import allocate
from opconform.model.sample import View
from opconform.wording import count
from opconform_reference.core.dtypes import Array, dtype_of

Member = tuple[str, Array, View]  # its name in messages, its values and its place


class _View(Guarded):
    def __init__(self, member: Member, memory: Array, start: int) -> None:
        self.name, values, view = member
        self.shape, self.dtype, self.layout = values.shape, dtype_of(values), "view"
        self.itemsize, self.strides = self.dtype.itemsize, view.strides
        self.memory, self.offset = memory, start + view.offset
        self.array[...] = values

    def bytes_in(self, mask: Array) -> Array:
        """Return the part of a mask over the block that covers this view, a row for an element."""
        shape, strides = (*self.shape, self.itemsize), (*self.strides, 1)
        return np.ndarray(shape, bool, mask.data, self.offset, strides)


class SharedBlock:
    """The bytes that belong to no view are canaries."""

    def __init__(self, members: Mapping[int, Member]) -> None:
        span = max(view.end(x.shape, x.itemsize) for _, x, view in members.values())
        has_floats = any(dtype_of(x).is_float for _, x, _ in members.values())
        canary = FLOAT_CANARY if has_floats else INTEGER_CANARY
        self._memory, start = allocate(span + -span % 8, 0, canary)
        self.members = {n: _View(member, self._memory, start) for n, member in members.items()}
        self._before = self._memory.copy()

    @property
    def is_overrun(self) -> bool:
        changed = self._memory != self._before
        return bool(changed[:8].any() or changed[-8:].any())

    def faults(self, may_change: Collection[str] = ()) -> list[str]:
        changed, views, faults = self._memory != self._before, self.members.values(), []
        for view in sorted(views, key=lambda each: each.name not in may_change):
            elements = np.asarray(view.bytes_in(changed).any(-1))
            if view.name not in may_change and (number := int(np.count_nonzero(elements))):
                where = f"{count(number, 'element')}, {first_of(elements)}"
                faults.append(f"changed {view.name} ({where})")
            view.bytes_in(changed)[...] = False
        if changed.any():
            names = " and ".join(view.name for view in views)
            faults.insert(0, f"wrote to memory beside or between the elements of {names}")
        return faults


def shared_blocks(inputs: Sequence[tuple[str, Array | None, View | None]]) -> Iterator[SharedBlock]:
    """Yield a block for each group of inputs that have views of the same one."""
    groups: dict[int, dict[int, Member]] = {}
    for position, (name, values, view) in enumerate(inputs):
        if view and values is not None:
            groups.setdefault(view.block, {})[position] = name, values, view
    return map(SharedBlock, groups.values())
