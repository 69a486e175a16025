"""Written values and .npy files: their shapes, and their numbers in a dtype that can hold them."""

import functools
import math
from decimal import Decimal
from pathlib import Path
from typing import Any

from opconform.casefile.syntax import limits
from opconform.casefile.syntax.node import Node
from opconform.inputs.written import does_not_fit, fits, open_npy
from opconform.model.sample import Data
from opconform.wording import count, shorten, show, unknown
from opconform_reference.core.dtypes import DType, Shape


def read_shape(node: Node) -> Shape:
    shape = tuple(size.integer(0) for size in node.items("a shape, such as [2, 3]"))
    return _within_limits(shape, node)


def read_data(fields: dict[str, Node], shape: Shape | None, dtype: DType | None) -> Data | None:
    """Return a tensor's `values` or `file`, if it has either. The values must fit a known dtype."""
    at = fields.get("values") or fields.get("file")
    if at is None:
        return None
    if "values" in fields and "file" in fields:
        raise fields["file"].mistake("give `values` or `file`, not both")
    file = _find_file(at) if "file" in fields else None
    own = _within_limits(open_npy(file, at.location).shape if file else _flatten(at)[0], at)
    fills = shape in (None, own) or not own or (len(own) == 1 and own[0] == math.prod(shape or ()))
    if not fills:
        found = count(own[0], "value") if len(own) == 1 else f"values of shape {show(own)}"
        raise at.mistake(f"{found} can't fill the shape {show(shape)}")
    shape = own if shape is None else shape
    return Data(at.location, shape, file=file) if file else _written(at, shape, dtype)


def read_number(node: Node, dtype: DType | None) -> Data:
    """Return a single written number as the data of a scalar."""
    node.number()
    return _written(node, (), dtype)


def read_scalar(node: Node, dtype: DType) -> Any:
    """Read a number that the dtype can hold. It is not yet rounded to the dtype."""
    if dtype == "bool":
        return node.flag()
    if dtype == "string":
        return node.text()
    number = node.value if isinstance(node.value, bool) else node.number()
    if dtype.is_float:
        number = -0.0 if number == 0 and node.spelling.startswith("-") else number
    elif isinstance(number, float) and number.is_integer():
        number = node.integer()
    if not fits(number, dtype):
        raise node.mistake(does_not_fit(shorten(node.spelling), dtype))
    return number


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
    return tuple(shape), level


@functools.lru_cache(maxsize=256)
def _written(node: Node, shape: Shape, dtype: DType | None) -> Data:
    leaves = _flatten(node)[1]
    for leaf in leaves if dtype != "string" else ():
        if not leaf.is_flag_word():
            leaf.number()
    numbers = (read_scalar(leaf, dtype) if dtype else _exact_number(leaf) for leaf in leaves)
    places = () if dtype else tuple((leaf.line, leaf.column) for leaf in leaves)
    return Data(node.location, shape, tuple(numbers), places=places)


def _exact_number(node: Node) -> int | float:
    """Read a number whose dtype is not known yet, so that no digit of an integer is lost."""
    if node.is_flag_word():
        return node.flag()
    number = node.number()
    if number == 0:
        return -0.0 if node.spelling.startswith("-") else 0
    is_long = isinstance(number, float) and 2**53 <= abs(number) <= 2**64
    return int(Decimal(node.spelling)) if is_long else number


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
