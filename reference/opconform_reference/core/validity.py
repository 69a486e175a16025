"""How a reference refuses invalid input."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.dtypes import Array, Shape


class InvalidInput(ValueError):
    """The inputs or attrs are not valid for the op. Any other exception is a reference's bug.

    Examples:
        >>> import opconform
        >>> @opconform.reference("Trace")
        ... def trace(x):
        ...     if x.ndim != 2:
        ...         raise opconform.InvalidInput("the input must be a matrix")
        ...     return x.trace()
    """


def require(condition: object, message: str) -> None:
    if not condition:
        raise InvalidInput(message)


def wrap_axis(axis: int, rank: int) -> int:
    """An axis counted from the front."""
    if not -rank <= axis < rank:
        raise InvalidInput(f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def wrap_axes(axes: Sequence[int], rank: int) -> tuple[int, ...]:
    """Distinct axes counted from the front, in the order given."""
    wrapped = tuple(wrap_axis(axis, rank) for axis in axes)
    require(len(set(wrapped)) == len(wrapped), f"axes {list(axes)} name an axis twice")
    return wrapped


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
    """ONNX's unidirectional broadcasting."""
    fits = broadcast_shape(array.shape, shape) == shape
    require(fits, f"shape {list(array.shape)} does not broadcast to {list(shape)}")
    return np.broadcast_to(array, shape)
