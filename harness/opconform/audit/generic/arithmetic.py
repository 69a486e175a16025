"""Faults in a kernel's number formats, and in its special values."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from opconform.audit.generic.damage import Bugs, Damage, reading, writing
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import ALL_FLOATS, Array, DType, dtype_of
from opconform_reference.core.outputs import Expected, map_tensors

_LONG = ("int64", "uint64")


def _on(names: Collection[str], change: Callable[[Array], Array]) -> Damage:
    """Return a damage that changes the widened values of tensors with these dtypes."""
    return lambda x: np.asarray(change(dtypes.widen(x))) if dtype_of(x) in names else None


def _through(narrow: str, *wide: str) -> Damage:
    return _on(wide, lambda x: dtypes.round_to(x, narrow))


def _tf32(x: Array) -> Array:
    gap = dtypes.ulp(x, "float32") * 2**13
    return np.where(np.isfinite(x), np.rint(x / gap) * gap, x)


def _integers_through(narrow: str, *wide: str) -> Damage:
    def change(x: Array) -> Array:
        rounded = x.astype(narrow)
        if not DType(narrow).is_float:
            return rounded.astype(x.dtype)
        # Saturating, because what an overflowing conversion gives depends on the processor.
        greatest = dtype_of(x).max
        return np.where(rounded >= float(greatest), greatest, rounded.astype(x.dtype))

    return _on(wide, change)


def _truncates(call: Call) -> Any:
    def truncated(right: Expected) -> Array:
        if right.dtype not in ("float16", "bfloat16"):
            return right.rounded()
        gap = dtypes.ulp(right.value, right.dtype)
        return np.where(np.isfinite(right.value), np.trunc(right.value / gap) * gap, right.value)

    return tuple(map_tensors(truncated, call.expected()))


def _clamped(x: Array) -> Array | None:
    name = dtype_of(x)
    return np.clip(dtypes.widen(x), *name.limits) if name.is_float else None


def _scaled(factor: float) -> Damage:
    return _on(ALL_FLOATS, lambda x: x * factor)


def _shifted(offset: float) -> Damage:
    return _on(ALL_FLOATS, lambda x: x + offset)


_NAN_AS_ZERO = _on(ALL_FLOATS, lambda x: np.where(np.isnan(x), 0.0, x))
_FLUSHED = _on(["float16"], lambda x: np.where(np.abs(x) < DType.FLOAT16.min_normal, 0.0, x))

# Each strikes a kernel's inputs, or its result.
_EITHER_SIDE: dict[str, Damage] = {
    "rounds float32 {} to float16": _through("float16", "float32"),
    "rounds float32 {} to bfloat16": _through("bfloat16", "float32"),
    "rounds float32 {} to TF32": _on(["float32"], _tf32),
    "rounds float16 {} to bfloat16": _through("bfloat16", "float16"),
    "rounds float64 {} to float32": _through("float32", "float64"),
    "passes 32-bit integer {} through float32": _integers_through("float32", "int32", "uint32"),
    "passes 64-bit integer {} through float32": _integers_through("float32", *_LONG),
    "passes 64-bit integer {} through float64": _integers_through("float64", *_LONG),
    "passes 64-bit integer {} through int32": _integers_through("int32", *_LONG),
    "turns NaN {} into zero": _NAN_AS_ZERO,
    "clamps infinite {} to the largest finite value": _clamped,
}

BUGS: Bugs = {
    **{bug.format("inputs"): reading(damage) for bug, damage in _EITHER_SIDE.items()},
    **{bug.format("results"): writing(damage) for bug, damage in _EITHER_SIDE.items()},
    "truncates to float16 or bfloat16 instead of rounding": _truncates,
    "flushes subnormal float16 results to zero": writing(_FLUSHED),
    "drops the sign of its results": writing(_on({*ALL_FLOATS, *dtypes.SIGNED}, np.abs)),
    "is 1% too large": writing(_scaled(1.01)),
    "is 0.01% too small": writing(_scaled(0.9999)),
    "is off by 0.001": writing(_shifted(1e-3)),
    "is off by 0.00001": writing(_shifted(-1e-5)),
}
