"""Reads `fill` and `layout`."""

import functools
import math

from opconform.casefile.read.values import read_scalar
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.inputs.patterns import PLACES, RELATED, shape_problem
from opconform.model.sample import Fill
from opconform_reference.core.dtypes import E8M0, DType, Shape


def read_layout(node: Node) -> str:
    return node.choice(words("layout_name"), "layout")


@functools.lru_cache(maxsize=1024)
def read_fill(node: Node, dtype: DType | None = None) -> Fill:
    """Read a fill. If a dtype is given, check that the fill's numbers fit it."""
    if dtype == "string" and node.spelling != "uniform" and "constant" not in (node.keys or ()):
        raise node.mistake("the fills of a string are `uniform` and {constant: TEXT}")
    if not isinstance(node.value, dict):
        if node.spelling == "constant":
            raise node.mistake("`constant` needs its value: write {constant: 0}")
        if node.spelling in (*RELATED, "quantized"):
            raise node.mistake(f"`{node.spelling}` needs a size: write {{{node.spelling}: 16}}")
        name = node.choice(words("fill_name"), "fill")
        if name == "exhaustive" and dtype and dtype.itemsize > 2:
            raise node.mistake(f"`exhaustive` is for dtypes of up to 16 bits, not {dtype}")
        return Fill(name)
    if len(node.value) != 1:
        raise node.mistake("a fill is one name, with its arguments: {uniform: [0, 1]}")
    [(key, argument)] = node.entries()
    name = key.choice(words("fill_with_arguments"), "fill with arguments")
    if name == "spike":
        return Fill(name, (argument.choice(PLACES, "place"),))
    if name == "constant":
        return Fill(name, (read_scalar(argument, dtype),) if dtype else ())
    if name == "quantized":
        if dtype and (dtype.bits > 8 or dtype in ("bool", *E8M0)):
            raise key.mistake(f"`quantized` gives codes of up to 8 bits, not {dtype}")
        return Fill(name, (min(argument.integer(1), 2**62),))
    if name in RELATED:
        return Fill(name, (_read_size(key, argument, dtype),))
    what = "[low, high]" if name == "uniform" else "[mean, standard deviation]"
    if len(argument.items(what)) != 2:
        raise argument.mistake(f"expected two numbers: {what}")
    first, second = (each.number() for each in argument.value)
    if not (math.isfinite(first) and math.isfinite(second)):
        raise argument.mistake(f"{what} must be finite")
    if name == "normal" and second < 0:
        raise argument.mistake("a standard deviation can't be negative")
    if name == "uniform" and first >= second:
        raise argument.mistake("low must be below high, which is left out")
    if dtype:
        _check_range(argument, first, second if name == "uniform" else None, dtype)
    return Fill(name, (first, second))


def check_fill_shape(node: Node, fill: Fill, shape: Shape) -> None:
    """Raise a `Mistake` if the fill that was read from `node` has no values of this shape."""
    if fill.name in RELATED and (problem := shape_problem(fill.name, fill.arguments[0], shape)):
        raise node.mistake(problem)


def _read_size(key: Node, argument: Node, dtype: DType | None) -> int:
    name, size = key.spelling, argument.integer(0)
    if dtype and (dtype.is_float or dtype == "bool"):
        raise key.mistake(f"`{name}` gives integers, not {dtype}: set a `dtype` such as int32")
    greatest = size if name == "offsets" else size - 1
    if dtype and greatest > dtype.limits[1]:
        raise argument.mistake(f"the fill's values reach {greatest}, which does not fit {dtype}")
    if size >= 2**63:
        raise argument.mistake(f"the size for `{name}` must be below 2^63")
    return size


def _check_range(at: Node, low: float, end: float | None, dtype: DType) -> None:
    least, greatest = dtype.limits
    high = low if end is None else end if dtype.is_float else math.ceil(end) - 1
    if not dtype.is_float and end is not None and math.ceil(low) > high:
        raise at.mistake(f"there is no {dtype} in this range")
    # A range that only reaches past the dtype is cut to it, so that one serves several dtypes.
    if low > greatest or high < least:
        raise at.mistake(f"the fill's values do not fit {dtype}")
