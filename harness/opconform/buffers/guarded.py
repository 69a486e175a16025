"""Arrays between canaries, which tell what a kernel did to memory that is not its own."""

import functools
from collections.abc import Collection

import numpy as np

from opconform.buffers.layouts import placement
from opconform.buffers.memory import Edge, allocate, allocate_at_edge
from opconform.wording import count, show
from opconform_reference.core.dtypes import Array, DType, Shape, dtype_of

# Bytes. Around an input: NaN or a great integer, so that using one spoils the result. Around an
# output: something else, so that a copy shows, and no NaN, so that adding to it shows.
FLOAT_CANARY, INTEGER_CANARY, _OUTPUT_CANARY = 0xFF, 0x7F, 0xA5
# What an output holds at first: a NaN that no arithmetic makes, else a repeated byte.
_NANS = {
    "float64": 0x7FF8_ABAB_ABAB_ABAB,
    "float32": 0x7FCB_ABAB,
    "float16": 0x7EAB,
    "bfloat16": 0x7FEB,
    "float8_e4m3fn": 0xFF,
    "float8_e5m2": 0xFE,
    "float8_e4m3fnuz": 0x80,
    "float8_e5m2fnuz": 0x80,
    "float8_e8m0fnu": 0xFF,
}
_POISON, _OTHER_POISON = 0xAB, 0x3C
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
_SMALL = 1 << 16  # bytes that are quicker to copy than to compare with NumPy


class Guarded:
    """`array` lies in `memory`, whose other bytes are canaries."""

    def __init__(
        self, name: str, shape: Shape, dtype: DType, layout: str, canary: int, edge: Edge | None
    ) -> None:
        self.name, self.shape, self.dtype, self.layout = name, shape, dtype, layout
        self.itemsize, self._canary = dtype.itemsize, canary
        self.strides, first, span, skew = placement(shape, self.itemsize, layout)
        if edge:
            self.memory, self._start = allocate_at_edge(span, self.itemsize, canary, edge)
        else:
            self.memory, self._start = allocate(span, skew, canary)
        self._end, self.offset = self._start + span, self._start + first

    @property
    def array(self) -> Array:
        """The tensor, as a new view each time, since a kernel may reshape the one that it gets."""
        dtype = self.dtype.numpy
        return np.ndarray(self.shape, dtype, self.memory.data, self.offset, self.strides)

    def bits(self, memory: Array | None = None) -> Array:
        """Return the elements as unsigned integers, from this block of memory or a like one."""
        data = (self.memory if memory is None else memory).data
        return np.ndarray(self.shape, _UNSIGNED[self.itemsize], data, self.offset, self.strides)

    @property
    def is_overrun(self) -> bool:
        """Whether writes may have gone beyond the canaries."""
        return bool((np.r_[self.memory[:8], self.memory[-8:]] != self._canary).any())

    def stray_writes(self) -> list[str]:
        """Describe the writes outside the tensor.

        They are counted in whole elements, since one byte of a stray value may equal the canary.
        """
        zones = self.memory[: self._start].tobytes() + self.memory[self._end :].tobytes()
        if self.layout not in ("strided", "sliced") and zones == bytes((self._canary,)) * len(
            zones
        ):
            return []
        stray = self.memory != self._canary
        self.bits(stray)[...] = 0
        places = (np.flatnonzero(stray) - self._start) // self.itemsize
        places = np.unique(places) * self.itemsize
        span = self._end - self._start
        sides = (
            ("past the end of", places[places >= span] - span),
            ("before the start of", -self.itemsize - places[places < 0]),
            ("between the elements of", 0 * places[(places >= 0) & (places < span)]),
        )
        return [
            f"wrote {count(away.size * self.itemsize, 'byte')} {side} {self.name}"
            + (f", {count(int(away.min()), 'byte')} away" if away.min() else "")
            for side, away in sides
            if away.size
        ]


class GuardedInput(Guarded):
    def __init__(self, name: str, values: Array, layout: str, edge: Edge | None = None) -> None:
        dtype = dtype_of(values)
        canary = FLOAT_CANARY if dtype.is_float else INTEGER_CANARY
        canary = _NANS.get(dtype, canary) if dtype.endswith("fnuz") else canary
        super().__init__(name, values.shape, dtype, layout, canary, edge)
        self.array[...] = self._values = values.astype(dtype.numpy, copy=False)
        self._copy = self.memory.tobytes() if self.memory.size <= _SMALL else None

    def faults(self, may_change: Collection[str] = ()) -> list[str]:
        """Describe the stray writes, and the changed elements unless it is among `may_change`."""
        if self.name in may_change:
            return self.stray_writes()
        if self._copy is not None and self.memory.tobytes() == self._copy:
            return []
        changed = self.bits() != self._values.view(_UNSIGNED[self.itemsize])
        number = int(np.count_nonzero(changed))
        faults = self.stray_writes()
        if number:
            faults.append(f"changed {self.name} ({count(number, 'element')}, {first_of(changed)})")
        return faults


class GuardedOutput(Guarded):
    """Always contiguous. `again` gives it other poison, which is no NaN."""

    def __init__(
        self, index: int, shape: Shape, dtype: DType, edge: Edge | None = None, again: bool = False
    ) -> None:
        super().__init__(f"output {index}", shape, dtype, "contiguous", _OUTPUT_CANARY, edge)
        self.poison = _poison(dtype, again)
        self._bits = self.bits()
        self._bits.fill(self.poison)

    def faults(self) -> list[str]:
        return self.stray_writes()

    def poisoned(self) -> Array:
        """Return which elements hold the poison."""
        return np.asarray(self._bits == self.poison)


def never_written(first: GuardedOutput, second: GuardedOutput) -> list[str]:
    """Describe the elements of an output that two calls with different poison both left alone."""
    suspect = first.poisoned()
    skipped = suspect & second.poisoned()
    if number := int(np.count_nonzero(skipped)):
        elements = f"{count(number, 'element')} {'was' if number == 1 else 'were'}"
        return [f"{elements} never written in {first.name} ({first_of(skipped)})"]
    # Arithmetic hands a NaN on. An integer may be the poison by chance, and differ the next time.
    handed_on = suspect & (second.bits() != first.poison)
    if first.dtype.has_nan and handed_on.any():
        return [f"the kernel read {first.name} before writing it ({first_of(handed_on)})"]
    return []


def first_of(mask: Array) -> str:
    index = [int(each) for each in np.unravel_index(mask.argmax(), mask.shape)]
    return f"{'the first ' if np.count_nonzero(mask) > 1 else ''}at {show(index)}"


@functools.cache
def _poison(dtype: DType, again: bool) -> np.unsignedinteger:
    size = dtype.itemsize
    repeated = int.from_bytes(bytes([_OTHER_POISON if again else _POISON]) * size)
    poison: np.unsignedinteger = _UNSIGNED[size].type(
        repeated if again else _NANS.get(dtype, repeated)
    )
    return poison
