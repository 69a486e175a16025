"""The ops on sequences and optionals, with Python's lists and None."""

from typing import Any

import numpy as np
import numpy.typing as npt

import opconform

Array = npt.NDArray[Any]

target = opconform.Target("numpy")


@target.kernel("SequenceEmpty")
def sequence_empty(*, dtype: Any) -> list[Array]:
    return []


@target.kernel("SequenceConstruct", layouts=True)
def sequence_construct(*tensors: Array) -> list[Array]:
    return list(tensors)


@target.kernel("SequenceLength")
def sequence_length(sequence: list[Array]) -> Any:
    return np.int64(len(sequence))


@target.kernel("SequenceAt")
def sequence_at(sequence: list[Array], position: Array) -> Array:
    return sequence[int(position)]


@target.kernel("SequenceInsert")
def sequence_insert(sequence: list[Array], tensor: Array, position: Any = None) -> list[Array]:
    place = len(sequence) if position is None else int(position)
    if abs(place) > len(sequence):  # which `insert` would take for an end
        raise IndexError("the position is out of range")
    longer = list(sequence)
    longer.insert(place, tensor)
    return longer


@target.kernel("SequenceErase")
def sequence_erase(sequence: list[Array], position: Any = -1) -> list[Array]:
    shorter = list(sequence)
    del shorter[int(position)]
    return shorter


@target.kernel("ConcatFromSequence")
def concat_from_sequence(sequence: list[Array], *, axis: int, new_axis: bool) -> Array:
    return np.stack(sequence, axis) if new_axis else np.concatenate(sequence, axis)


@target.kernel("Optional")
def optional(element: Any = None, *, type: Any) -> Any:
    return element


@target.kernel("OptionalHasElement")
def optional_has_element(optional: Any = None) -> bool:
    return optional is not None


@target.kernel("OptionalGetElement")
def optional_get_element(optional: Any) -> Any:
    if optional is None:
        raise ValueError("the optional is empty")
    return optional
