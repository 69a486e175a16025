"""What a reference returns for each output."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from opconform_reference.core.dtypes import Array, DType, Shape, cast, dtype_of, widen
from opconform_reference.core.openness import Openness
from opconform_reference.core.tolerance import AUTO, Tolerance

_UNSET: Any = None


@dataclass(frozen=True)
class Bounded:
    """A true value, and how far from it a right kernel may be before it rounds its result.

    Attributes:
        value: The true result.
        error: The largest absolute error that is allowed. It broadcasts to `value`.
        dtype: The output's dtype. For a float `value`, the default is the data operand's.
        advisory: A mask of the elements that the op's specification leaves open. A difference
            there is reported, and fails only a strict run.

    Examples:
        >>> import opconform
        >>> @opconform.reference("Square")
        ... def square(x):
        ...     return opconform.Bounded(x * x, error=2**-24 * x * x)
    """

    value: Any
    error: Any
    dtype: Any = None
    advisory: Any = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Expected:
    """One tensor as it should be. With neither `error` nor `between`, it is exact.

    With both, `between` is the limit on each side, and `error` the larger of the two.
    """

    value: Array  # float64 for a float dtype, else of the dtype itself
    dtype: DType = _UNSET  # a reference may leave it to be filled in, as for `Bounded`
    error: Array | None = None
    between: tuple[Array, Array] | None = None  # the least and greatest right values
    advisory: Openness | None = None
    estimate: str = ""  # why the limit is an estimate, if it is one
    # For indices that depend on inexact values: given a kernel's, returns which are right too.
    accepts: Callable[[Array], Array] | None = None
    needs_limit: bool = False  # a user's reference returned it as a plain array
    tolerance: Tolerance = AUTO  # the case's; under `auto`, `error` and `between` are the limit
    asserted_shape: Shape | None = None  # what the case says that the shape is

    @staticmethod
    def exactly(array: Array) -> "Expected":
        """Return the expectation that only this array meets."""
        return Expected(widen(array), dtype_of(array))

    def rounded(self) -> Array:
        """What a perfect kernel returns."""
        return cast(self.value, self.dtype) if self.dtype.is_float else np.asarray(self.value)


# A tensor, a sequence or a map.
Output: TypeAlias = Expected | list["Output"] | dict[int | str, "Output"]


def map_tensors(function: Callable[..., Any], output: Any, *alike: Any) -> Any:
    """Apply a function to each tensor of an output, and of others with the same structure."""
    if isinstance(output, list):
        return [map_tensors(function, *items) for items in zip(output, *alike, strict=True)]
    if isinstance(output, dict):
        return {
            key: map_tensors(function, item, *(other[key] for other in alike))
            for key, item in output.items()
        }
    return function(output, *alike)


def with_tolerance(outputs: Sequence[Output], tolerance: Tolerance) -> list[Output]:
    """Return the outputs, to be compared under a case's tolerance."""
    if tolerance == AUTO:
        return list(outputs)
    changed: list[Output] = map_tensors(
        lambda x: replace(x, tolerance=tolerance.for_dtype(x.dtype)), list(outputs)
    )
    return changed


def tensors_of(output: Output) -> Iterator[Expected]:
    if isinstance(output, Expected):
        yield output
    else:
        for item in output.values() if isinstance(output, dict) else output:
            yield from tensors_of(item)
