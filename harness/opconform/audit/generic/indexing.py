"""Faults in which elements a kernel reads and writes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import WrongKernel, right_result
from opconform.audit.generic.damage import Bugs, Damage, reading, writing
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.outputs import map_tensors


def _without_tail(width: int, axis: int = -1) -> Damage:
    """Return a damage that drops the tail after the last whole vector.

    A length below the width is left alone, since a kernel that got that wrong would never ship.
    """

    def damage(x: Array) -> Array | None:
        if not -x.ndim <= axis < x.ndim or x.shape[axis] < width:
            return None
        x.swapaxes(axis, 0)[x.shape[axis] // width * width :] = 0
        return x

    return damage


def _without_last_vector(x: Array) -> Array | None:
    if not x.ndim or x.shape[-1] % 8:
        return None
    x[..., -8:] = 0
    return x


def _without_input_tail(width: int) -> WrongKernel:
    def kernel(call: Call) -> Any:
        named = call.attrs.get("axes") or (call.attrs.get("axis"),)
        axis = named[-1] if isinstance(named, tuple) and isinstance(named[-1], int) else -1
        return reading(_without_tail(width, axis), only=call.op.data)(call)

    return kernel


def _flat(damage: Damage) -> Damage:
    def flat_damage(x: Array) -> Array | None:
        wrong = damage(x.reshape(-1))
        return None if wrong is None else wrong.reshape(x.shape)

    return flat_damage


def _without(part: slice, least: int = 2) -> Damage:
    def damage(x: Array) -> Array:
        if x.size >= least:
            x[part] = 0
        return x

    return _flat(damage)


def _last_row_repeated(x: Array) -> Array | None:
    if x.ndim < 2 or x.shape[-2] < 2:
        return None
    x[..., -1, :] = x[..., -2, :]
    return x


def _without_corner(x: Array) -> Array | None:
    if x.ndim < 2 or min(x.shape[-2:]) < 8:
        return None
    x[..., x.shape[-2] // 8 * 8 :, x.shape[-1] // 8 * 8 :] = 0
    return x


def _first_batch(x: Array) -> Array | None:
    return np.broadcast_to(x[:1], x.shape) if x.ndim > 2 else None


def _transposed(x: Array) -> Array | None:
    return x.swapaxes(-1, -2).reshape(x.shape) if x.ndim > 1 else None


def _cycles_instead_of_broadcasting(call: Call) -> Any:
    given = [x for x in call.inputs if x is not None]
    shape = np.broadcast_shapes(*(x.shape for x in given))
    right = call.result()[0]
    if len({x.shape for x in given}) < 2 or shape != right.shape:
        return None

    def stretched(how: Callable[[Array, Shape], Array]) -> tuple[Any, ...]:
        return right_result(call, *(None if x is None else how(x, shape) for x in call.inputs))

    # The shapes of a matrix product may happen to fit, though it does not broadcast them.
    broadcasts = np.array_equal(stretched(np.broadcast_to)[0], right)
    return stretched(np.resize) if broadcasts else None


def _first_output_only(call: Call) -> Any:
    first, *rest = call.result()
    return first, *map_tensors(np.zeros_like, rest)


def _input_unchanged(call: Call) -> Any:
    x, (y, *rest) = call.inputs[call.op.data], call.result()
    are_tensors = isinstance(x, np.ndarray) and isinstance(y, np.ndarray)
    return (
        (x, *rest)
        if x is not None and are_tensors and (x.shape, x.dtype) == (y.shape, y.dtype)
        else None
    )


def _fails_if_empty(call: Call) -> Any:
    return () if any(x is not None and not x.size for x in call.inputs) else None


BUGS: Bugs = {
    "returns zeros": writing(np.zeros_like),
    "returns its input": _input_unchanged,
    "leaves zeros in every output but the first": _first_output_only,
    "skips the first element": writing(_without(slice(1))),
    "skips the last element": writing(_without(slice(-1, None))),
    **{
        f"skips what is left of a row after whole vectors of {width}": writing(_without_tail(width))
        for width in (4, 8, 16, 32, 64)
    },
    **{
        f"ignores its input after whole vectors of {width}": _without_input_tail(width)
        for width in (4, 8, 16, 32, 64)
    },
    "skips the last vector of a row that has no tail": writing(_without_last_vector),
    **{
        f"skips its last, partial block of {size}": writing(_flat(_without_tail(size)))
        for size in (256, 1024)
    },
    "skips the second of its blocks of 64": writing(_without(slice(64, 128), least=129)),
    "stops after 4096 elements": writing(_without(slice(4096, None))),
    "ignores its input after 4096 elements": reading(_without(slice(4096, None))),
    "repeats the row before in the last row": writing(_last_row_repeated),
    **{
        f"skips the rows left after whole tiles of {rows}": writing(_without_tail(rows, -2))
        for rows in (4, 16)
    },
    "skips the corner left after whole tiles of 8 x 8": writing(_without_corner),
    "writes its output transposed": writing(_transposed),
    "writes each element one place late": writing(lambda x: np.roll(x, 1)),
    "gives every batch the result of the first": writing(_first_batch),
    **{
        f"ignores the batch stride of input {index}": reading(_first_batch, only=index)
        for index in range(3)
    },
    "cycles through a smaller operand instead of broadcasting it": _cycles_instead_of_broadcasting,
    "fails on an empty tensor": _fails_if_empty,
}
