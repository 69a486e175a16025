"""An op's tensor inputs: their types, and the values that are valid for them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform_reference.core.dtypes import Array, DType, Shape

# A set of dtypes, or one for each opset from which it holds.
Versioned = frozenset[DType] | Mapping[int, frozenset[DType]]


@dataclass(frozen=True)
class ValueRange:
    """The values for which an op's result is finite and fits its dtype. Both ends are included.

    The named fills stay inside it, and `extremes` goes to its edges. A range that the case's
    author wrote is obeyed instead, unless this one is `strict`.
    """

    low: float = -math.inf
    high: float = math.inf
    least: float = 0.0  # the smallest magnitude that `extremes` may use, besides zero
    nonzero: bool = False
    strict: bool = False  # anything else is invalid input: indices, scales, shift counts
    usual: tuple[float, float] | None = None  # what plain `uniform` draws from, without the end


@dataclass(frozen=True)
class FillContext:
    """What is known when one operand's values are generated."""

    index: int
    fill: str
    shapes: Sequence[Shape | None]
    dtypes: Sequence[DType | None]
    inputs: Sequence[Array | None]  # earlier and written operands, widened; None for the rest
    attrs: Mapping[str, Any]
    rng: "np.random.Generator"
    ranged: bool = False  # the case's author wrote the range to draw from

    @property
    def shape(self) -> Shape:
        return self.shape_of(self.index)

    @property
    def dtype(self) -> DType:
        return self.dtype_at(self.index)

    def dtype_at(self, index: int) -> DType:
        """Return the dtype of an operand that is given."""
        dtype = self.dtypes[index]
        assert dtype
        return dtype

    def shape_of(self, index: int) -> Shape:
        return self.shapes[index] or ()


@dataclass(frozen=True)
class Operand:
    """One tensor input. By default it has the type of the op's data operand."""

    dtypes: Versioned | None = None  # a type of its own
    like: str | None = None  # or that of an earlier operand, by name
    usual: str | None = None  # when the case names no dtype; default: the data's, if allowed
    since: int = 1
    # The shape when the case gives none, from the earlier operands' shapes and the attrs.
    shape: Callable[[Sequence[Shape | None], Mapping[str, Any]], Shape] | None = None
    value_range: ValueRange | Callable[[FillContext], ValueRange] | None = None
    # This corrects generated values, given as float64 or integers, where a range is not enough to
    # make them valid. It is not applied to the `constant` fill.
    adjust: Callable[[Array, FillContext], Array] | None = None

    # The reference neither computes with its floats nor changes them, so it can read float32 and
    # float16 as they are. A table of embeddings is too large to widen for the sake of a few rows.
    is_only_read: bool = False

    # If it is not simply a tensor: the opset from which it may be a tensor, sequence or optional.
    forms: Mapping[str, int] | None = None

    # These three are read from the reference's signature. An optional operand that comes before a
    # required one can have no default there, so it sets `optional` itself. So does a
    # variadic one of which there need be none.
    name: str = ""
    optional: bool = False
    variadic: bool = False

    @property
    def shares_data_type(self) -> bool:
        return self.dtypes is None and self.like is None

    def forms_at(self, opset: int) -> list[str]:
        forms = self.forms or {"tensor": 1}
        return [form for form, since in forms.items() if since <= opset]

    def dtypes_at(self, opset: int) -> frozenset[DType] | None:
        """Return the operand's own dtypes at an opset, or None if it takes another's dtype."""
        if not isinstance(self.dtypes, Mapping):
            return self.dtypes
        return self.dtypes[max(since for since in self.dtypes if since <= opset)]
