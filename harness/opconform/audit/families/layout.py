"""Bugs of the ops that move data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.families.dispatch import loses_leftovers
from opconform.audit.fault import data, fault, given, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen

Change = Callable[[Any, Array], Any]
SCATTERS = ("ScatterElements", "ScatterND")
_SHAPE_KEEPING = ("Pad", "Slice", "Transpose", "Gather", "Resize")
ALONG_AN_AXIS = ("Gather", "GatherElements", "ScatterElements")


def _misread(bug: str, name: str, change: Change, *ops: str) -> None:
    """A kernel that takes an attr, when it is given, for `change(attr, first input)`."""

    def kernel(call: Call) -> Any:
        value = call.attrs[name]
        changed = value if value is None else change(value, given(call))
        return None if changed == value else right_result(call, **{name: changed})

    fault(bug, *ops)(kernel)


def _misindexed(bug: str, change: Callable[[Array], Array], *ops: str) -> None:
    def kernel(call: Call) -> Any:
        return right_result(call, call.inputs[0], change(given(call, 1)), *call.inputs[2:])

    fault(bug, *ops)(kernel)


def _int32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def _in_order(axes: tuple[int, ...], x: Array) -> tuple[int, ...]:
    return tuple(sorted(axes, key=lambda axis: axis % x.ndim))


_misread(
    "applies the inverse permutation",
    "perm",
    lambda perm, x: tuple(map(perm.index, range(x.ndim))),
    "Transpose",
)
_misread("sorts the axes, but not what goes with them", "axes", _in_order, "Slice", "Pad")
_misread("reads the ends as 32 bits", "ends", lambda ends, x: tuple(map(_int32, ends)), "Slice")
_misread("reads pads as a pair for each axis", "pads", lambda p, x: p[::2] + p[1::2], "Pad")
_misread("ignores negative pads", "pads", lambda pads, x: tuple(max(p, 0) for p in pads), "Pad")
_misread("reads k as 32 bits", "k", lambda k, x: _int32(k), "Trilu")
_misread("counts k downwards", "k", lambda k, x: -k, "Trilu")
_misread("is one diagonal off", "k", lambda k, x: k + 1, "Trilu")
_misread("reads the repeats from the last axis", "repeats", lambda r, x: r[::-1], "Tile")
_misread("uses CRD for DCR", "mode", lambda mode, x: "CRD", "DepthToSpace")
_misread("flips only the first axis named", "axes", lambda axes, x: axes[:1], "Reverse")
_misread("flips every axis for an empty list", "axes", lambda axes, x: axes or None, "Reverse")
_misread(
    "flips an axis back when it is named again",
    "axes",
    lambda axes, x: tuple(a for a in axes if [b % x.ndim for b in axes].count(a % x.ndim) % 2),
    "Reverse",
)
_misread(
    "counts a negative axis from one past the rank",
    "axis",
    lambda axis, x: axis + x.ndim + 1 if axis < 0 else axis,
    "Flatten",
)
_misread(
    "counts a negative axis from the input's rank",
    "axis",
    lambda axis, x: axis - 1 if -x.ndim <= axis < 0 else axis,
    "OneHot",
)
_misread(
    "passes constant_value through a float32",
    "constant_value",
    lambda value, x: type(value)(np.float32(value)),
    "Pad",
)

_INDEXED = (*ALONG_AN_AXIS, "GatherND", "ScatterND")
_misindexed("clamps negative indices to 0", lambda i: np.maximum(i, 0), *_INDEXED)
_misindexed("keeps indices in 8 bits", lambda i: i.astype(np.int8).astype(i.dtype), *_INDEXED)

_COPIES = ("Transpose", "Concat", "Slice", "Pad", "Tile", "Expand", "DepthToSpace", "SpaceToDepth")
loses_leftovers(*_COPIES, *_INDEXED, "OneHot")


@fault("applies the inverse permutation past four axes", "Transpose")
def inverse_in_the_general_loop(call: Call) -> Any:
    x, perm = given(call), call.attrs["perm"]
    return x.transpose(np.argsort(perm)) if perm and x.ndim > 4 else None


@fault("splits evenly when the first part has the even length", "Split")
def even_by_the_first_part(call: Call) -> Any:
    split = call.attrs["split"]
    return right_result(call, split=split[:1] * len(split)) if split else None


@fault("only relabels the shape, and moves nothing", "Transpose", "DepthToSpace", "SpaceToDepth")
def relabelled(call: Call) -> Any:
    return given(call).reshape(right_result(call)[0].shape)


@fault("swaps only the last two axes by default", "Transpose")
def last_two_swapped(call: Call) -> Any:
    x = given(call)
    return x.swapaxes(-1, -2) if call.attrs["perm"] is None and x.ndim > 2 else None


@fault("reads the elements in column-major order", "Reshape", "Flatten")
def column_major(call: Call) -> Any:
    return given(call).reshape(right_result(call)[0].shape, order="F")


@fault("takes a 0 in the shape for a 1", "Reshape")
def zero_as_one(call: Call) -> Any:
    shape = call.attrs["shape"]
    return right_result(call, shape=tuple(size or 1 for size in shape)) if -1 in shape else None


@fault("leaves a vector where a scalar is due", "Reshape", "Squeeze", "Gather", "GatherND")
def no_scalars(call: Call) -> Any:
    return np.atleast_1d(right_result(call)[0])


@fault("inserts the axes one by one, in the order given", "Unsqueeze")
def inserted_in_turn(call: Call) -> Any:
    shape = list(given(call).shape)
    for axis in call.attrs["axes"]:
        shape.insert(axis + len(shape) + 1 if axis < 0 else axis, 1)
    return given(call).reshape(shape)


@fault("orders the channels as pixel_unshuffle does", "SpaceToDepth")
def channel_first(call: Call) -> Any:
    (y,) = right_result(call)
    n, _, h, w = y.shape
    blocks = y.reshape(n, call.attrs["blocksize"] ** 2, given(call).shape[1], h, w)
    return blocks.swapaxes(1, 2).reshape(y.shape)


@fault("joins whole buffers, whatever the axis", "Concat")
def buffers_joined(call: Call) -> Any:
    return np.concatenate([np.ravel(x) for x in call.inputs if x is not None]).reshape(
        right_result(call)[0].shape
    )


@fault("stops at the first empty input", "Concat")
def stops_at_empty(call: Call) -> Any:
    inputs = [np.asarray(x) for x in call.inputs]
    first = next((i for i, x in enumerate(inputs) if not x.size), len(inputs))
    return right_result(call, *inputs[:first], *map(np.zeros_like, inputs[first:]))


@fault("spreads an uneven remainder over the parts", "Split")
def remainder_spread(call: Call) -> Any:
    count = call.attrs["num_outputs"]
    return tuple(np.array_split(given(call), count, call.attrs["axis"])) if count else None


@fault("starts each part at its number times its own length", "Split")
def offsets_by_length(call: Call) -> Any:
    x, axis = given(call), call.attrs["axis"]
    lengths = [part.shape[axis] for part in right_result(call)]
    return tuple(x.take(np.arange(n) + i * n, axis, mode="clip") for i, n in enumerate(lengths))


@fault("drops a last part that is shorter", "SplitToSequence")
def short_part_dropped(call: Call) -> Any:
    split, size = call.attrs["split"], given(call).shape[call.attrs["axis"]]
    return right_result(call)[0][: size // split] if isinstance(split, int) else None


@fault("obeys keepdims although a split is given", "SplitToSequence")
def keepdims_obeyed(call: Call) -> Any:
    return right_result(call, split=None) if call.attrs["split"] == 1 else None


def _slices(call: Call, taken: Callable[[range], range]) -> Array:
    """By Python's rules, and then as `taken` says."""
    x, starts = given(call), call.attrs["starts"]
    axes, steps = call.attrs["axes"] or range(x.ndim), call.attrs["steps"] or (1,) * x.ndim
    for axis, start, end, step in zip(axes, starts, call.attrs["ends"], steps, strict=False):
        x = x.take(np.array(taken(range(x.shape[axis])[start:end:step]), np.int64), axis)
    return np.asarray(x)


@fault("clamps as Python does, also going backwards", "Slice")
def python_slices(call: Call) -> Any:
    return _slices(call, lambda taken: taken)


@fault("rounds the length down where the step does not divide it", "Slice")
def length_rounded_down(call: Call) -> Any:
    return _slices(call, lambda taken: taken[: (taken.stop - taken.start) // taken.step])


@fault("never reaches element 0 going backwards", "Slice")
def stops_before_zero(call: Call) -> Any:
    return _slices(call, lambda taken: range(taken.start, max(taken.stop, 0), taken.step))


@fault("repeats the edge when it reflects", "Pad")
def symmetric(call: Call) -> Any:
    x, pads = given(call), call.attrs["pads"]
    if call.attrs["mode"] != "reflect" or call.attrs["axes"] or min(pads, default=-1) < 0:
        return None
    return np.pad(x, np.reshape(pads, (2, -1)).T, "symmetric")


@fault("copies the input whenever the shape stays the same", *_SHAPE_KEEPING)
def copied_by_shape(call: Call) -> Any:
    return given(call) if right_result(call)[0].shape == given(call).shape else None


@fault("repeats each element, not the whole axis", "Tile")
def elements_repeated(call: Call) -> Any:
    x = given(call)
    for axis, count in enumerate(call.attrs["repeats"]):
        x = x.repeat(count, axis)
    return x


@fault("repeats the whole buffer, whichever axis grows", "Tile", "Expand")
def buffer_repeated(call: Call) -> Any:
    return np.resize(given(call), right_result(call)[0].shape)


@fault("broadcasts a 1 against a 0 to 1", "Expand")
def greater_dimension(call: Call) -> Any:
    return right_result(call, shape=tuple(size or 1 for size in call.attrs["shape"]))


@fault("multiplies by a mask", "Trilu")
def masked(call: Call) -> Any:
    x = given(call)
    return widen(x) * widen(right_result(call, np.ones_like(x))[0])


@fault("runs the diagonal into the bottom right corner", "Trilu")
def aligned_at_the_end(call: Call) -> Any:
    rows, columns = given(call).shape[-2:]
    return right_result(call, k=call.attrs["k"] + columns - rows)


@fault("wraps every negative index by the first axis's size", "GatherND")
def wrapped_by_the_first_axis(call: Call) -> Any:
    x, indices = given(call), given(call, 1)
    sizes = x.shape[call.attrs["batch_dims"] :][: indices.shape[-1]]
    return right_result(call, x, np.where(indices < 0, (indices + sizes[0]) % sizes, indices))


@fault("reads every batch from the first", "GatherND")
def first_batch(call: Call) -> Any:
    x = given(call)
    first = x[(slice(1),) * call.attrs["batch_dims"]]
    return right_result(call, np.broadcast_to(first, x.shape), call.inputs[1])


@fault("starts from zeros, not from the data", *SCATTERS)
def from_zeros(call: Call) -> Any:
    return right_result(call, np.zeros_like(given(call)), *call.inputs[1:])


@fault("adds only the last of an element's updates", *SCATTERS)
def last_update_added(call: Call) -> Any:
    if call.attrs["reduction"] != "add":
        return None
    x = given(call)
    (last,) = right_result(call, np.zeros_like(x), *call.inputs[1:], reduction="none")
    return widen(x) + widen(last)


def _one_hot_fault(bug: str, change: Callable[[Array, int], Array]) -> None:
    def kernel(call: Call) -> Any:
        return right_result(call, change(data(call), call.attrs["depth"]), call.inputs[1])

    fault(bug, "OneHot")(kernel)


_one_hot_fault("takes a negative index for no class", lambda i, n: np.where(i < 0, n, i))
_one_hot_fault("wraps any index into the depth", lambda i, n: i.astype(np.int64) % n)
_one_hot_fault("rounds a float index", lambda i, n: np.rint(i) if i.dtype.kind == "f" else i)
_one_hot_fault("keeps indices in 32 bits", lambda i, n: i.astype(np.int64).astype(np.int32))


@fault("blends the two values by a mask", "OneHot")
def blended(call: Call) -> Any:
    off, on = widen(given(call, 1))
    (hot,) = right_result(call, call.inputs[0], np.array([False, True]))
    return off + (on - off) * hot if isinstance(off, float) else None
