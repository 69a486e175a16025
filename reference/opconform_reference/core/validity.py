"""How a reference refuses invalid input."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform_reference.core.dtypes import Array, Shape


class InvalidInput(ValueError):
    """The exception that a reference raises if the op does not allow its inputs or attrs.

    A case with such input is reported as a mistake in the case, unless the case expects an error.
    Any other exception from a reference counts as a bug in the reference.

    Its one argument is the message, which says what is wrong with the input.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> @opconform.reference("Trace")
        ... def trace(x):
        ...     if x.ndim != 2:
        ...         raise opconform.InvalidInput("the input must be a matrix")
        ...     return np.trace(x)
        >>> try:
        ...     trace(np.ones(3))
        ... except opconform.InvalidInput as error:
        ...     print(error)
        the input must be a matrix
    """


def require(condition: object, message: str) -> None:
    """Raise `InvalidInput` with the message, unless the condition holds."""
    if not condition:
        raise InvalidInput(message)


def wrap_axis(axis: int, rank: int) -> int:
    """Return the axis as a nonnegative number, or raise `InvalidInput` if it is out of range."""
    if not -rank <= axis < rank:
        raise InvalidInput(f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def wrap_axes(axes: Sequence[int], rank: int) -> tuple[int, ...]:
    """Return the axes as nonnegative numbers, in the order given. They must be distinct."""
    wrapped = tuple(wrap_axis(axis, rank) for axis in axes)
    require(len(set(wrapped)) == len(wrapped), f"axes {list(axes)} name an axis twice")
    return wrapped


def negative_axis(inputs: Sequence[Any], attrs: Mapping[str, Any]) -> str | None:
    """This is the `ambiguity` of the versions from before axes could count from the back."""
    if min(attrs.get("axes") or [attrs.get("axis") or 0]) < 0:
        return "before opset 11, ONNX does not say that an axis may be negative"
    return None


def broadcast_shape(*shapes: Shape) -> Shape:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " and ".join(str(list(shape)) for shape in shapes)
        raise InvalidInput(f"shapes {listed} do not broadcast") from None


def broadcast(*arrays: Array) -> tuple[Array, ...]:
    shape = broadcast_shape(*(array.shape for array in arrays))
    return tuple(np.broadcast_to(array, shape) for array in arrays)


def broadcast_to(array: Array, shape: Shape) -> Array:
    """Broadcast the array to exactly this shape. ONNX calls this unidirectional broadcasting."""
    fits = broadcast_shape(array.shape, shape) == shape
    require(fits, f"shape {list(array.shape)} does not broadcast to {list(shape)}")
    return np.broadcast_to(array, shape)
