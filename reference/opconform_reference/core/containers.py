"""The values that hold tensors: sequences and optionals.

Both are lists, so `map_tensors` reaches their tensors, which may be arrays or stand for arrays.
"""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from opconform_reference.core.dtypes import DType, Shape


class Container(list[Any]):
    """It knows its tensors' dtype even when it has none.

    If they are arrays, it measures itself as one flat array of all their elements would.
    """

    def __init__(self, items: Iterable[Any], dtype: DType) -> None:
        super().__init__(items)
        self.dtype = dtype

    def holding(self, items: Iterable[Any]) -> Self:
        """Return a container of the same type with other items."""
        other = copy.copy(self)
        other[:] = items
        return other

    @property
    def size(self) -> int:
        return sum(item.size for item in self)

    @property
    def shape(self) -> Shape:
        return (self.size,)

    @property
    def nbytes(self) -> int:
        return sum(item.nbytes for item in self)

    def tobytes(self) -> bytes:
        return b"".join(str(item.shape).encode() + item.tobytes() for item in self)


class TensorSequence(Container):
    """Tensors of one dtype, and of any shapes."""


class Option(Container):
    """An optional: a list of one tensor or sequence, or an empty one."""

    def __init__(self, items: Iterable[Any], dtype: DType, of_sequence: bool = False) -> None:
        super().__init__(items, dtype)
        self.of_sequence = of_sequence

    @staticmethod
    def of(element: Any, dtype: DType) -> "Option":
        return Option([element], dtype, isinstance(element, TensorSequence))


@dataclass(frozen=True)
class ValueType:
    """The value of an attr that names the type of a tensor or of a sequence."""

    dtype: DType
    is_sequence: bool = False

    def __str__(self) -> str:
        return f"{{sequence: {self.dtype}}}" if self.is_sequence else self.dtype.value


def form_of(value: Any) -> str:
    """Return `tensor`, `sequence`, `optional`, or `map` for anything else that holds values."""
    if isinstance(value, Container):
        return "optional" if isinstance(value, Option) else "sequence"
    return "map" if isinstance(value, list | dict) else "tensor"


def like(value: list[Any], items: Iterable[Any]) -> list[Any]:
    """Return the items in the kind of list that `value` is."""
    return value.holding(items) if isinstance(value, Container) else list(items)


def unwrapped(value: Any) -> Any:
    """Return a value as kernels and runtimes take it: an optional is its element, or None."""
    return next(iter(value), None) if isinstance(value, Option) else value


def leaves(value: Any) -> Iterator[Any]:
    """Yield each tensor of a value, whatever stands for a tensor in it."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None:
        yield value


def is_numeric_tensor(value: Any) -> bool:
    """Return whether an input is a plain array of numbers, which is all that most code takes."""
    return not isinstance(value, list | dict) and value.dtype.kind != "O"
