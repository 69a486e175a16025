"""Bugs of the ops that read or make shapes, pick by value, and reinterpret bits."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array


def _misread(bug: str, name: str, change: Callable[[Any], Any], *ops: str) -> None:
    """Declare a kernel that takes an attr, when it is given, for `change(attr)`."""

    @fault(bug, *ops)
    def kernel(call: Call) -> Any:
        value = call.attrs[name]
        return None if value is None else right_result(call, **{name: change(value)})


def _misreads_input(bug: str, index: int, change: Callable[[Array], Array], *ops: str) -> None:
    fault(bug, *ops)(lambda call: with_input(call, index, change))


def _int32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


_misread("takes an end of 0 for an omitted one", "end", lambda end: end or None, "Shape")
_misread("includes the end", "end", lambda end: end + 1 or None, "Shape")
_misread("reads the end as 32 bits", "end", _int32, "Shape")
_misread("clamps a negative start to 0", "start", lambda start: max(start, 0), "Shape")
_misread("counts k downwards", "k", lambda k: -k, "EyeLike")
_misread("reads k as 32 bits", "k", _int32, "EyeLike")
_misread("sorts the axes, but not the sizes", "axes", lambda x: tuple(sorted(x)), "CenterCropPad")

_misreads_input("finds only positive elements", 0, lambda x: x > 0, "NonZero")
_misreads_input("takes NaN for zero", 0, lambda x: (x > 0) | (x < 0), "NonZero")
_misreads_input("counts a negative zero", 0, lambda x: (x != 0) | np.signbit(x), "NonZero")
_misreads_input("tests only the lowest byte", 0, lambda x: x % 256, "NonZero")
_misreads_input("reverses one step too few", 1, lambda n: np.maximum(n - 1, 0), "ReverseSequence")
_misreads_input("keeps lengths in 16 bits", 1, lambda n: n % 2**16, "ReverseSequence")
_misreads_input("uses one length for all", 1, lambda n: np.full_like(n, n[0]), "ReverseSequence")
_misreads_input("uses one place for all", 2, lambda n: np.full_like(n, n[0]), "TensorScatter")
_misreads_input("keeps places in 32 bits", 2, lambda n: n.astype(np.int32), "TensorScatter")
_misreads_input("drops the sign of a zero", 0, lambda x: np.where(x == 0, 0, x), "BitCast")


@fault("counts bytes", "Size")
def size_in_bytes(call: Call) -> Any:
    return given(call).nbytes


@fault("gives 0 for a scalar", "Size")
def scalar_is_empty(call: Call) -> Any:
    return None if given(call).ndim else 0


@fault("makes a scalar a vector of one", "Shape", "NonZero")
def scalar_as_vector(call: Call) -> Any:
    return right_result(call, np.atleast_1d(given(call)))


@fault("rounds the length down", "Range")
def floored_length(call: Call) -> Any:
    start, limit, delta = (given(call, index).item() for index in range(3))
    return right_result(call)[0][: int((limit - start) // delta)]


@fault("includes the limit", "Range")
def inclusive(call: Call) -> Any:
    [y], limit = right_result(call), given(call, 1)
    return np.append(y, limit) if y[-1] + given(call, 2) == limit else None


@fault("counts the steps of a range that leads away", "Range")
def unsigned_length(call: Call) -> Any:
    start, limit, delta = (given(call, index) for index in range(3))
    return right_result(call, start, start + abs(limit - start) * np.sign(delta), delta)


@fault("subtracts the ends in their own type", "Range")
def wrapped_difference(call: Call) -> Any:
    start, limit, _ = (given(call, index) for index in range(3))
    return right_result(call)[0][:0] if (limit > start) != (limit - start > 0) else None


@fault("adds up the steps in a half type", "Range")
def steps_in_half(call: Call) -> Any:
    [y] = right_result(call)
    y[1:] = given(call, 2)
    return np.add.accumulate(y, dtype=y.dtype) if call.dtype.is_float else None


@fault("walks the input column by column", "NonZero")
def column_major(call: Call) -> Any:
    return right_result(call, given(call).T)[0][::-1]


@fault("keeps indices in 16 bits", "NonZero")
def narrow_indices(call: Call) -> Any:
    return right_result(call)[0] % 2**16


@fault("keeps the slices past the condition's end", "Compress")
def keeps_the_rest(call: Call) -> Any:
    x, condition, axis = given(call), given(call, 1), call.attrs["axis"]
    rest = np.ones((x.size if axis is None else x.shape[axis]) - len(condition), bool)
    return right_result(call, x, np.append(condition, rest))


@fault("works along the first axis if none is given", "Compress", "Unique")
def never_flattens(call: Call) -> Any:
    return right_result(call, axis=call.attrs["axis"] or 0)


@fault("gives the last occurrence of each value", "Unique")
def last_occurrence(call: Call) -> Any:
    y, first, inverse, counts = right_result(call)
    first[inverse] = np.arange(len(inverse))
    return y, first, inverse, counts


@fault("leaves the inverse and the counts in sorted order", "Unique")
def half_reordered(call: Call) -> Any:
    return right_result(call)[:2] + right_result(call, sorted=True)[2:]


@fault("tells the two zeros apart", "Unique")
def two_zeros(call: Call) -> Any:
    tiny = call.dtype.min_normal
    return with_input(call, 0, lambda x: np.where((x == 0) & np.signbit(x), -tiny, x))


@fault("orders slices by their last element first", "Unique")
def last_element_first(call: Call) -> Any:
    x = given(call)
    others = tuple(set(range(x.ndim)) - {call.attrs["axis"] % x.ndim})
    y, *rest = right_result(call, np.flip(x, others))
    return np.flip(y, others), *rest


@fault("lets the diagonal wrap round into later rows", "EyeLike")
def wrapped_diagonal(call: Call) -> Any:
    y = np.zeros(given(call).shape)
    y.flat[call.attrs["k"] :: y.shape[1] + 1] = 1
    return y if call.attrs["k"] >= 0 else None


@fault("zeroes what lies past a sequence's length", "ReverseSequence")
def zeroed_padding(call: Call) -> Any:
    [y] = right_result(call)
    by_batch = y.swapaxes(0, call.attrs["batch_axis"])
    by_batch[np.arange(by_batch.shape[1]) >= given(call, 1)[:, None]] = 0
    return y


@fault("wraps only the start of a write", "TensorScatter")
def clamped_write(call: Call) -> Any:
    room, tokens = (given(call, index).shape[call.attrs["axis"]] for index in (0, 1))
    return with_input(call, 2, lambda places: np.minimum(places % room, room - tokens))


@fault("clears the old tokens by multiplying them by 0", "TensorScatter")
def masked_by_product(call: Call) -> Any:
    cache, update, *places = (given(call, index) for index in range(len(call.inputs)))
    [kept] = right_result(call, np.ones_like(cache), np.zeros_like(update), *places)
    return cache * kept + right_result(call, np.zeros_like(cache), update, *places)[0]


@fault("puts the odd element of a crop or a pad first", "CenterCropPad")
def odd_element_first(call: Call) -> Any:
    return np.flip(right_result(call, np.flip(given(call)))[0])


@fault("converts the values", "BitCast")
def converts(call: Call) -> Any:
    return data(call)


@fault("swaps the bytes of each word", "BitCast", "Pack")
def big_endian(call: Call) -> Any:
    return right_result(call)[0].byteswap()


@fault("puts the first code of a byte in its highest bits", "Pack")
def highest_first(call: Call) -> Any:
    [y] = right_result(call)
    return y << 4 | y >> 4 if call.attrs["bits"] == 4 and y.itemsize == 1 else None


@fault("runs on into the next row instead of starting a new word", "Pack")
def one_stream(call: Call) -> Any:
    [y], [stream] = right_result(call), right_result(call, given(call).ravel(), axis=0)
    return np.resize(stream, y.shape)


@fault("runs on into the next row instead of starting a new word", "Unpack")
def from_one_stream(call: Call) -> Any:
    [y], words = right_result(call), given(call).ravel()
    needed = -(-y.size * call.attrs["bits"] // (8 * words.itemsize))
    return right_result(call, words[:needed], axis=0, count=y.size)[0].reshape(y.shape)


@fault("drops the part of a code that lies in the next word", "Unpack")
def cut_at_words(call: Call) -> Any:
    [y], bits, word = right_result(call), call.attrs["bits"], call.dtype.bits
    room = np.minimum(word - np.arange(call.attrs["count"]) * bits % word, bits)
    return np.moveaxis(np.moveaxis(y, call.attrs["axis"], -1) % 2**room, -1, call.attrs["axis"])
