"""What a reference returns for each output."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from opconform_reference.core.containers import like
from opconform_reference.core.dtypes import Array, DType, Shape, cast, dtype_of, widen
from opconform_reference.core.openness import Openness
from opconform_reference.core.tolerance import AUTO, Tolerance

_UNSET: Any = None


@dataclass(frozen=True)
class Bounded:
    """An output's true value, and how far from it a correct kernel may be.

    Return it from a reference to state the error bound yourself. Under the tolerance `auto`, an
    element passes if it lies between `value - error` and `value + error`, once both ends are
    rounded to the output's dtype. So `error` need not cover the kernel's last rounding.

    Args:
        value: The true result, as an array.
        error: The absolute error that is allowed. It is a number or an array that broadcasts to
            `value`, and must not be negative.
        dtype: The dtype that the kernel must return. By default, floats have the dtype of the
            op's first input, or float32 if that is not a float. Integers keep their own.
        advisory: A boolean mask of the elements for which the op's specification gives no single
            answer. A difference there is reported as `differs`, which fails only a strict run.

    Examples:
        A float32 sum of n terms errs by at most n roundings of the sum of their magnitudes:

        >>> import numpy as np
        >>> import opconform
        >>> @opconform.reference("RowSum")
        ... def row_sum(x):
        ...     error = x.shape[-1] * 2.0**-24 * np.abs(x).sum(-1)
        ...     return opconform.Bounded(x.sum(-1), error)
        >>> result = row_sum(np.array([[1.0, -3.0]]))
        >>> result.value, result.error / 2.0**-24
        (array([-2.]), array([8.]))
    """

    value: Any
    error: Any
    dtype: Any = None
    advisory: Any = field(default=None, kw_only=True)


class Role(NamedTuple):
    """What an expected tensor is to a function's caller, if it is more than a returned value."""

    name: str = ""  # for messages, such as "gradient of weight"
    argument: int | None = None  # the input that holds it after the call
    gradient_of: int | None = None  # the input that it is the gradient of
    has_upstream: bool = False  # the backward pass starts from it
    may_be_none: bool = False  # a kernel may give None in its place
    may_be_float64: bool = False  # as the reference's own result is, only because NumPy promotes


class Law(NamedTuple):
    """How a random output is judged, alone or together with others of the same op."""

    # It takes those of a kernel's outputs that are there, by `part`, and says what is wrong.
    problem: Callable[[Mapping[int, Array]], str | None]
    part: int = 0


@dataclass(frozen=True)
class Expected:
    """The true value of one output tensor, and the limits that a kernel's output must meet.

    With neither `error` nor `between`, the output must be exact. With both, `between` is the limit
    on each side, and `error` is the distance to the farther one.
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
    role: Role = Role()  # noqa: RUF009
    eager: Array | None = None  # what a reference itself gives in the sample's dtypes
    doubt: str = ""  # why a right kernel may give another result altogether, if it may
    # Set for a random output, which only this judges. `value` is then one draw, and `between` is
    # the range of all draws.
    law: Law | None = None

    @staticmethod
    def exactly(array: Array) -> "Expected":
        """Return the expectation that only this array meets."""
        return Expected(widen(array), dtype_of(array))

    def rounded(self) -> Array:
        """Return the true value in the output's dtype, as a perfect kernel would."""
        return cast(self.value, self.dtype)


# A tensor, a sequence or a map.
Output: TypeAlias = Expected | list["Output"] | dict[int | str, "Output"]


def map_tensors(function: Callable[..., Any], output: Any, *alike: Any) -> Any:
    """Apply a function to each tensor of an output, and of others with the same structure."""
    if isinstance(output, list):
        return like(output, [map_tensors(function, *x) for x in zip(output, *alike, strict=True)])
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
    """Yield each tensor of an output, which may be a tensor, a sequence or a map."""
    if isinstance(output, Expected):
        yield output
    else:
        for item in output.values() if isinstance(output, dict) else output:
            yield from tensors_of(item)
