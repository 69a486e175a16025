"""Pack and Unpack: rows of small codes as streams of bits."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array, DType, Shape, dtype_of
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.shape import op

_WORDS = frozenset({DType.UINT8, DType.UINT32})


class _Code(NamedTuple):
    """`digits` codes below `radix` make one number, whose first code counts least."""

    radix: int
    digits: int

    @property
    def end(self) -> int:
        return int(self.radix**self.digits)

    @property
    def width(self) -> int:
        return (self.end - 1).bit_length()

    @property
    def weights(self) -> Array:
        return np.array([self.radix**place for place in range(self.digits)], np.uint64)

    def groups(self, count: int) -> int:
        return -(-count // self.digits)

    def words(self, count: int, word: DType) -> int:
        return -(-self.groups(count) * self.width // word.bits)


def _code(bits: int | None, radix: int | None, group_size: int | None) -> _Code:
    if bits is not None:
        require(radix is None and group_size is None, "`bits` excludes `radix` and `group_size`")
        require(1 <= bits <= 8, "`bits` must be from 1 to 8")
        return _Code(2**bits, 1)
    require(radix and group_size, "give either `bits`, or both `radix` and `group_size`")
    code = _Code(radix or 0, group_size or 0)
    require(2 <= code.radix <= 256, "`radix` must be from 2 to 256")
    require(
        0 < code.digits < 63 and code.end < 2**63, "radix^group_size must be from 2 to 2^63 - 1"
    )
    return code


def _code_of(attrs: Attrs) -> _Code:
    return _code(attrs["bits"], attrs["radix"], attrs["group_size"])


def _recut(numbers: Array, width: int, new_width: int, count: int) -> Array:
    """Join each row's numbers of `width` bits, and cut `count` of `new_width` bits from that.

    The bits go from the lowest to the highest. Those that are missing at the end are 0.
    """
    *rows, length = numbers.shape
    as_bytes = numbers.astype(_unsigned(width))[..., None].view(np.uint8)
    bits = np.unpackbits(as_bytes, -1, width, "little").reshape(*rows, length * width)
    bits = _with_length(bits, count * new_width).reshape(*rows, count, new_width)
    wider = _unsigned(new_width)
    packed = _with_length(np.packbits(bits, -1, "little"), wider.itemsize)
    return packed.view(wider)[..., 0]


def _unsigned(width: int) -> np.dtype[np.generic]:
    return np.min_scalar_type(2**width - 1).newbyteorder("<")


def _with_length(rows: Array, length: int) -> Array:
    """Return the rows, cut or filled up with zeros."""
    resized = np.zeros((*rows.shape[:-1], length), rows.dtype)
    resized[..., : rows.shape[-1]] = rows[..., :length]
    return resized


def _codes(fill_ctx: FillContext) -> ValueRange:
    radix = _code_of(fill_ctx.attrs).radix
    return ValueRange(0, radix - 1, strict=True, usual=(0, radix))


@op("Pack", {29: frozenset({DType.UINT8})}, value_range=_codes)
def pack(
    x: Array,
    *,
    axis: int = -1,
    bits: int | None = None,
    radix: int | None = None,
    group_size: int | None = None,
    output_type: DType = DType.UINT8,
) -> Array:
    code, axis = _code(bits, radix, group_size), wrap_axis(axis, x.ndim)
    require(output_type in _WORDS, "`output_type` must be uint8 or uint32")
    require(int(x.max(initial=0)) < code.radix, f"a code is not below {code.radix}")
    *rows, count = (codes := np.moveaxis(x, axis, -1)).shape
    groups = code.groups(count)
    digits = _with_length(codes, groups * code.digits).reshape(*rows, groups, code.digits)
    words = code.words(count, output_type)
    return np.moveaxis(_recut(digits @ code.weights, code.width, output_type.bits, words), -1, axis)


def _any_word(fill_ctx: FillContext) -> ValueRange:
    return ValueRange(usual=(0, fill_ctx.dtype.max + 1))


def _with_valid_groups(x: Array, fill_ctx: FillContext) -> Array:
    """Return the words with each group's number below radix^group_size. Spare bits are kept."""
    code, axis, word = _code_of(fill_ctx.attrs), fill_ctx.attrs["axis"], fill_ctx.dtype
    words = np.moveaxis(x, axis, -1)
    numbers = _recut(words, word.bits, code.width, -(-words.shape[-1] * word.bits // code.width))
    valid = numbers % np.uint64(code.end)
    return np.moveaxis(_recut(valid, code.width, word.bits, words.shape[-1]), -1, axis)


def _unpacked_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    shape = list(shapes[0] or ())
    shape[attrs["axis"]] = attrs["count"]
    return math.prod(shape)


@op(
    "Unpack",
    {29: _WORDS},
    operands={"x": Operand(value_range=_any_word, adjust=_with_valid_groups)},
    max_output_size=_unpacked_size,
)
def unpack(
    x: Array,
    *,
    count: int,
    axis: int = -1,
    bits: int | None = None,
    radix: int | None = None,
    group_size: int | None = None,
) -> Array:
    code, axis, word = _code(bits, radix, group_size), wrap_axis(axis, x.ndim), dtype_of(x)
    require(count >= 0, "`count` can't be negative")
    needed, groups = code.words(count, word), code.groups(count)
    require(x.shape[axis] == needed, f"{count} codes take {needed} words, not {x.shape[axis]}")
    numbers = _recut(np.moveaxis(x, axis, -1), word.bits, code.width, groups)
    require(int(numbers.max(initial=0)) < code.end, f"a group's number is not below {code.end}")
    digits = (numbers[..., None] // code.weights % np.uint64(code.radix)).astype(np.uint8)
    codes: Array = digits.reshape(*numbers.shape[:-1], groups * code.digits)[..., :count]
    return np.moveaxis(codes, -1, axis)
