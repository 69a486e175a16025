"""Bugs of pools and of Resize."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.audit.families.dispatch import loses_leftovers
from opconform.audit.fault import data, fault, given, right_result
from opconform_reference.catalog import bundled_ops
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, DType, widen
from opconform_reference.ops.window.geometry import Windows, pool_windows

POOLS = ("MaxPool", "AveragePool", "LpPool")


def _windows(call: Call, **changed: Any) -> Windows:
    return pool_windows(given(call).shape, {**call.attrs, **changed})


def _pads(pool: Windows) -> tuple[int, ...]:
    return (*(axis.before for axis in pool.axes), *(axis.after for axis in pool.axes))


def _with_pads(call: Call, pads: tuple[int, ...]) -> Any:
    ceil_mode = call.attrs["ceil_mode"] and call.attrs["auto_pad"] == "NOTSET"
    return right_result(call, pads=pads, auto_pad="NOTSET", ceil_mode=ceil_mode)


def _attr_fault(bug: str, ops: tuple[str, ...], name: str, change: Callable[[Any], Any]) -> None:
    """A kernel that misreads one attr, when it is given."""

    def kernel(call: Call) -> Any:
        value = call.attrs[name]
        changed = value if value is None else change(value)
        return None if changed in (None, value) else right_result(call, **{name: changed})

    fault(bug, *ops)(kernel)


def _halves(pads: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return pads[: len(pads) // 2], pads[len(pads) // 2 :]


_attr_fault("reads pads as a pair for each axis", POOLS, "pads", lambda p: p[::2] + p[1::2])
_attr_fault("pads both sides like the first", POOLS, "pads", lambda p: _halves(p)[0] * 2)
_attr_fault(
    "swaps the pads before and after", POOLS, "pads", lambda p: _halves(p)[1] + _halves(p)[0]
)
for _name in ("kernel_shape", "strides", "dilations"):
    _attr_fault(f"reads {_name} from the last axis", POOLS, _name, lambda each: each[::-1])
    _attr_fault(f"uses the first of {_name} for all", POOLS, _name, lambda v: v[:1] * len(v))
_attr_fault("treats SAME_LOWER as SAME_UPPER", POOLS, "auto_pad", {"SAME_LOWER": "SAME_UPPER"}.get)
_attr_fault("treats SAME_UPPER as SAME_LOWER", POOLS, "auto_pad", {"SAME_UPPER": "SAME_LOWER"}.get)


@fault("takes the kernel's size for the default stride", *POOLS)
def stride_of_the_kernel(call: Call) -> Any:
    return None if call.attrs["strides"] else right_result(call, strides=call.attrs["kernel_shape"])


@fault("works out SAME padding without the dilation", *POOLS)
def same_without_dilation(call: Call) -> Any:
    return _with_pads(call, _pads(_windows(call, dilations=None)))


@fault("works out SAME padding without the stride", *POOLS)
def same_without_stride(call: Call) -> Any:
    return _with_pads(call, _pads(_windows(call, strides=None)))


@fault("keeps a window that starts in the padding at the end", "MaxPool", "AveragePool")
def window_in_the_padding(call: Call) -> Any:
    if not call.attrs["ceil_mode"] or call.attrs["auto_pad"] != "NOTSET":
        return None
    pool = _windows(call)
    after = (a.after + (a.span - a.before - a.size - a.after) % a.stride for a in pool.axes)
    return right_result(call, pads=(*_halves(_pads(pool))[0], *after), ceil_mode=False)


@fault("fills the padding with the nearest element", "AveragePool", "LpPool")
def clamped_taps(call: Call) -> Any:
    x, pool = given(call), _windows(call)
    if not x.size:
        return None
    widths = [(0, 0), (0, 0), *((axis.before, axis.after + axis.overhang) for axis in pool.axes)]
    padded = np.pad(x, widths, "edge")
    return right_result(call, padded, pads=None, auto_pad="NOTSET", ceil_mode=False)


@fault("pads with zeros", "MaxPool")
def padded_with_zeros(call: Call) -> Any:
    y = _windows(call).reduced(np.maximum, data(call), 0)
    pool, right = _windows(call), right_result(call)
    return np.where(pool.counts() < math.prod(call.attrs["kernel_shape"]), y, right[0]), *right[1:]


def _starting_at(bug: str, start: Callable[[DType], float]) -> None:
    def kernel(call: Call) -> Any:
        y, *indices = right_result(call)
        return (np.maximum(widen(y), start(call.dtype)), *indices) if call.dtype.is_float else None

    fault(f"starts its maximum at {bug}", "MaxPool", "GlobalMaxPool")(kernel)


_starting_at("zero", lambda dtype: 0.0)
_starting_at("the lowest finite value", lambda dtype: -dtype.max)


def _index_fault(bug: str, change: Callable[[Array, Array, Call], Array]) -> None:
    def kernel(call: Call) -> Any:
        if call.outputs < 2:
            return None
        y, indices = right_result(call)
        return y, change(indices, given(call), call)

    fault(bug, "MaxPool")(kernel)


_index_fault("counts indices within each plane", lambda i, x, _: i % math.prod(x.shape[2:]))
_index_fault("counts indices within each image", lambda i, x, _: i % math.prod(x.shape[1:]))
_index_fault("keeps indices in 16 bits", lambda i, x, _: i % 2**16)
_index_fault(
    "counts the padding in its indices", lambda i, x, call: i + _windows(call).axes[-1].before
)


@fault("counts what hangs over the padding under ceil_mode", "AveragePool")
def overhang_counted(call: Call) -> Any:
    if not call.attrs["count_include_pad"]:
        return None
    total = _windows(call).reduced(np.add, data(call), 0)
    return total / math.prod(call.attrs["kernel_shape"])


@fault("counts the padding at the end, though told not to", "AveragePool")
def end_padding_counted(call: Call) -> Any:
    if call.attrs["count_include_pad"]:
        return None
    pool = _windows(call)
    longer = Windows(tuple(replace(axis, size=axis.size + axis.after) for axis in pool.axes))
    return pool.reduced(np.add, data(call), 0) / longer.counts()


@fault("never counts the padding that auto_pad adds", "AveragePool")
def same_not_counted(call: Call) -> Any:
    automatic = call.attrs["auto_pad"] != "NOTSET"
    return right_result(call, count_include_pad=False) if automatic else None


@fault("divides by the dilated window's extent", "AveragePool")
def divided_by_the_span(call: Call) -> Any:
    share = math.prod(axis.kernel / axis.span for axis in _windows(call).axes)
    return widen(right_result(call)[0]) * share


@fault("divides by the square of the last side", "GlobalAveragePool")
def square_planes(call: Call) -> Any:
    sides = given(call).shape[2:]
    return widen(right_result(call)[0]) * math.prod(side / (sides[-1] or 1) for side in sides)


@fault("takes no magnitudes before an odd power", "LpPool")
def signed_powers(call: Call) -> Any:
    p = call.attrs["p"]
    return np.abs(_windows(call).reduced(np.add, data(call) ** p, 0)) ** (1 / p)


@fault("scales a partial window up to the whole kernel", "LpPool")
def partial_window_scaled(call: Call) -> Any:
    share = _windows(call).counts() / math.prod(call.attrs["kernel_shape"])
    return widen(right_result(call)[0]) / share ** (1 / call.attrs["p"])


@fault("adds an epsilon before the root", "LpPool")
def epsilon_under_the_root(call: Call) -> Any:
    p = call.attrs["p"]
    return (widen(right_result(call)[0]) ** p + 1e-12) ** (1 / p)


MIXED_UP: dict[str, dict[Any, Any]] = {
    "coordinate_transformation_mode": {
        "half_pixel": "asymmetric",
        "asymmetric": "half_pixel",
        "align_corners": "half_pixel",
        "pytorch_half_pixel": "half_pixel",
        "half_pixel_symmetric": "half_pixel",
    },
    "nearest_mode": {
        "round_prefer_floor": "round_prefer_ceil",
        "round_prefer_ceil": "round_prefer_floor",
        "floor": "round_prefer_floor",
        "ceil": "round_prefer_ceil",
    },
    "keep_aspect_ratio_policy": {"not_larger": "not_smaller", "not_smaller": "not_larger"},
    "cubic_coeff_a": {-0.75: -0.5},
}
for _name, _wrong in MIXED_UP.items():
    for _right, _taken in _wrong.items():
        _attr_fault(
            f"treats {_name} {_right} as {_taken}", ("Resize",), _name, {_right: _taken}.get
        )
_attr_fault("reads roi as a pair for each axis", ("Resize",), "roi", lambda r: r[::2] + r[1::2])
_attr_fault("sorts the axes, but not their sizes", ("Resize",), "axes", lambda a: tuple(sorted(a)))


@fault("recomputes the scale from the rounded length", "Resize")
def scale_recomputed(call: Call) -> Any:
    if not call.attrs["scales"]:
        return None
    shape = right_result(call)[0].shape
    sizes = tuple(shape[axis] for axis in call.attrs["axes"] or range(len(shape)))
    return right_result(call, scales=None, sizes=sizes)


@fault("samples the first element for an output of length 1", "Resize")
def first_for_length_one(call: Call) -> Any:
    if call.attrs["coordinate_transformation_mode"] != "half_pixel":
        return None
    return right_result(call, coordinate_transformation_mode="pytorch_half_pixel")


@fault("always leaves out the taps beyond the edge", "Resize")
def always_excludes(call: Call) -> Any:
    return right_result(call, exclude_outside=True)


@fault("always antialiases when it shrinks", "Resize")
def always_antialiases(call: Call) -> Any:
    return right_result(call, antialias=True)


@fault("clips a cubic's overshoot to the input's range", "Resize")
def overshoot_clipped(call: Call) -> Any:
    x = data(call)
    if call.attrs["mode"] != "cubic" or not x.size:
        return None
    return np.clip(widen(right_result(call)[0]), x.min(), x.max())


@fault("repeats each element whenever it doubles an image to the nearest", "Resize")
def doubled_by_repeating(call: Call) -> Any:
    if call.attrs["mode"] != "nearest" or call.attrs["scales"] != (1, 1, 2, 2):
        return None
    return given(call).repeat(2, 2).repeat(2, 3)


@fault("measures from the centres before opset 11 too", "Resize", "Upsample")
def from_the_centre(call: Call) -> Any:
    if "coordinate_transformation_mode" in call.attrs:
        return None
    later = next(op for op in bundled_ops() if op.label == "Resize-11")
    defaults = {name: attr.default for name, attr in later.attrs.items()}
    return tuple(Call(later, call.inputs, {**defaults, **call.attrs}).result())


@fault("ignores the dilations of a 2 x 2 window with strides of 2", *POOLS)
def usual_window_undilated(call: Call) -> Any:
    usual = call.attrs["kernel_shape"] == call.attrs["strides"] == (2, 2)
    return right_result(call, dilations=None) if usual else None


loses_leftovers(*POOLS, "Resize")
