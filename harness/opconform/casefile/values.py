"""Written values and .npy files: their shapes, and their numbers in a dtype that can hold them."""

import functools
import math
from pathlib import Path
from typing import Any

import numpy as np

from opconform.casefile import limits
from opconform.casefile.node import Node
from opconform.casefile.sample import Data
from opconform.wording import count, shorten, show, unknown
from opconform_reference import dtypes
from opconform_reference.dtypes import Array, DType, Shape


def read_shape(node: Node) -> Shape:
    shape = tuple(size.integer(0) for size in node.items("a shape, such as [2, 3]"))
    return _within_limits(shape, node)


def read_data(fields: dict[str, Node], shape: Shape | None) -> Data | None:
    """The `values` or `file` of a tensor, if it has either."""
    at = fields.get("values") or fields.get("file")
    if at is None:
        return None
    if "values" in fields and "file" in fields:
        raise fields["file"].mistake("give `values` or `file`, not both")
    file = _find_file(at) if "file" in fields else None
    own = _within_limits(_open_npy(file, at).shape if file else _flatten(at)[0], at)
    fits = shape in (None, own) or not own or (len(own) == 1 and own[0] == math.prod(shape or ()))
    if not fits:
        found = count(own[0], "value") if len(own) == 1 else f"values of shape {show(own)}"
        raise at.mistake(f"{found} can't fill the shape {show(shape)}")
    return Data(at, own if shape is None else shape, file)


def array_of(data: Data, dtype: DType) -> Array:
    """The values in a dtype, read-only. Raises a `Mistake` if one doesn't fit."""
    flat = _convert_file(data.file, data.at, dtype) if data.file else _convert(data.at, dtype)
    return np.broadcast_to(
        flat.reshape(()) if flat.size == 1 else flat.reshape(data.shape), data.shape
    )


def read_scalar(node: Node, dtype: DType) -> Any:
    """One number that the dtype can hold, not yet rounded to it."""
    if dtype == "bool":
        return node.flag()
    number = node.value if isinstance(node.value, bool) else node.number()
    if dtype.is_float:
        number = -0.0 if number == 0 and node.spelling.startswith("-") else number
        fits = abs(number) <= dtype.max or bool(_holds(np.array(float(number)), dtype))
    else:
        low, high = dtype.limits
        whole = isinstance(number, int) or number.is_integer()
        if whole and isinstance(number, float):
            number = node.integer()
        fits = whole and low <= number <= high
    if not fits:
        raise node.mistake(f"{shorten(node.spelling)} does not fit {dtype}{_range(dtype)}")
    return number


def _range(dtype: DType) -> str:
    low, high = map(show, dtype.limits)
    return f" ({'' if dtype.is_float else 'whole numbers '}from {low} to {high})"


def _within_limits(shape: Shape, at: Node) -> Shape:
    if len(shape) > limits.RANK:
        raise at.mistake(f"rank {len(shape)} is over the limit of {limits.RANK}")
    if math.prod(filter(None, shape)) >= 2**59:
        raise at.mistake(f"the shape {shorten(show(shape))} is past the limit of what NumPy holds")
    return shape


@functools.lru_cache(maxsize=256)
def _flatten(node: Node) -> tuple[Shape, list[Node]]:
    shape = []
    level = [node]
    while level and isinstance(level[0].value, list):
        length = len(level[0].value)
        for row in level:
            if not isinstance(row.value, list) or len(row.value) != length:
                found = len(row.value) if isinstance(row.value, list) else "a single value"
                cause = f"the first row has {count(length, 'value')}, and this one {found}"
                raise row.mistake(f"ragged values: {cause}")
        shape.append(length)
        level = [item for row in level for item in row.value]
    for leaf in level:
        if isinstance(leaf.value, list):
            raise leaf.mistake("ragged values: a list stands among single values")
        if not leaf.is_flag_word():
            leaf.number()
    return tuple(shape), level


@functools.lru_cache(maxsize=256)
def _convert(node: Node, dtype: DType) -> Array:
    numbers = [read_scalar(leaf, dtype) for leaf in _flatten(node)[1]]
    if not dtype.is_float:
        return np.array(numbers, dtype)
    array = dtypes.cast(np.array(numbers, np.float64), dtype)
    for index, number in enumerate(numbers):
        # By way of float64, a long integer would be rounded twice.
        if type(number) is int and 2**53 < abs(number) < 2**63:
            array[index] = dtypes.cast(np.array(number), dtype)
    return array


def _find_file(node: Node) -> Path:
    name = node.text("a file's name")
    path = node.source.path.parent / name.replace("\\", "/")
    try:
        if path.is_file():
            return path
        beside = [each.name for each in path.parent.glob("*.npy")]
    except (OSError, ValueError):
        beside = []
    hint = f"; {unknown('file', path.name, beside)}" if beside else ""
    raise node.mistake(f"there is no file {name!r} relative to the case file{hint}")


def _open_npy(path: Path, at: Node) -> Array:
    """Maps the file, and so reads only its header."""
    try:
        return np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError, EOFError, SyntaxError, OverflowError) as error:
        raise at.mistake(f"{path.name} is not a .npy file of numbers: {error}") from None


def _convert_file(path: Path, at: Node, dtype: DType) -> Array:
    stored = np.array(_open_npy(path, at)).ravel()
    # NumPy saves the types of ml_dtypes as raw bytes.
    raw = stored.dtype.kind == "V" and not stored.dtype.names
    if raw and dtype in dtypes.NARROW and stored.itemsize == dtype.itemsize:
        return stored.view(dtype.numpy)
    if stored.dtype.name not in dtypes.ALL:
        raise at.mistake(f"{path.name} holds {stored.dtype}, which can't be read as {dtype}")
    fits = _holds(stored, dtype)
    if not fits.all():
        value = stored[np.argmin(fits)]
        raise at.mistake(f"{value} in {path.name} does not fit {dtype}{_range(dtype)}")
    return dtypes.cast(stored, dtype)


def _holds(values: Array, dtype: DType) -> Array:
    if dtype.is_float:
        overflows = np.isinf(dtypes.round_to(values, dtype))
        return np.asarray(~overflows | (np.isinf(values) & dtype.has_infinity))
    low, high = dtype.limits
    if values.dtype.kind == "f":
        wide = values.astype(np.float64)
        return np.asarray((wide == np.rint(wide)) & (wide >= low) & (wide < float(high + 1)))
    whole = values.astype(np.uint8) if values.dtype.kind == "b" else values
    return np.asarray((whole >= low) & (whole <= high))
