"""The dtypes, by name, and rounding to them.

ml_dtypes takes a second to import, so the formats are described here and it is imported only when
an array of one of its types is made.
"""

import functools
import importlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Shape = tuple[int, ...]


class Format(NamedTuple):
    """A binary floating-point format."""

    digits: int  # of the significand, with the implicit one
    min_exponent: int  # of the smallest normal number
    max: float

    @property
    def unit(self) -> float:
        """The unit roundoff: the largest relative error of one rounding."""
        return 2.0**-self.digits

    @property
    def min_normal(self) -> float:
        return 2.0**self.min_exponent

    @property
    def min_subnormal(self) -> float:
        return 2.0 ** (self.min_exponent - self.digits + 1)


FORMATS = {
    "float64": Format(53, -1022, 1.7976931348623157e308),
    "float32": Format(24, -126, 3.4028234663852886e38),
    "float16": Format(11, -14, 65504.0),
    "bfloat16": Format(8, -126, 3.3895313892515355e38),
    "float8_e4m3fn": Format(4, -6, 448.0),
    "float8_e5m2": Format(3, -14, 57344.0),
}

# The groups in which ONNX's type constraints come.
FLOATS = frozenset({"float16", "float32", "float64"})
BF16 = frozenset({"bfloat16"})
FP8 = frozenset({"float8_e4m3fn", "float8_e5m2"})
NARROW = BF16 | FP8  # NumPy has them only through ml_dtypes
SIGNED = frozenset({"int8", "int16", "int32", "int64"})
UNSIGNED = frozenset({"uint8", "uint16", "uint32", "uint64"})
INTEGERS = SIGNED | UNSIGNED
BYTES = frozenset({"int8", "uint8"})
WIDE_INTEGERS = frozenset({"int32", "int64", "uint32", "uint64"})
INDICES = frozenset({"int32", "int64"})
BOOL = frozenset({"bool"})
NUMBERS = FLOATS | INTEGERS
CLASSIC = NUMBERS | BOOL
ALL = CLASSIC | NARROW

ALIASES = {
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "bf16": "bfloat16",
    **{f"{short}{bits}": f"float{bits}" for short in ("f", "fp") for bits in (16, 32, 64)},
}

_EXPONENT_BITS = np.int64(0x7FF << 52)
_USUAL = ("float32", "int64", "int32", "uint8", "bool")


def canonical_name(spelling: str) -> str | None:
    """The dtype that a user's spelling means, or None."""
    name = spelling.lower()
    return name if name in ALL else ALIASES.get(name)


def usual(allowed: Iterable[str]) -> str:
    """The dtype to use when a case names none."""
    names = sorted(allowed)
    return next((name for name in _USUAL if name in names), names[0])


@functools.cache
def numpy_dtype(name: str) -> np.dtype[Any]:
    if name in NARROW:
        scalar_type: type[np.generic] = getattr(importlib.import_module("ml_dtypes"), name)
        return np.dtype(scalar_type)
    return np.dtype(name)


@functools.cache
def name_of(dtype: np.dtype[Any]) -> str:
    """`dtype.name`, which NumPy works out anew at every use."""
    return dtype.name


def size_of(name: str) -> int:
    """Bytes per element."""
    return 1 if name in FP8 else 2 if name in BF16 else numpy_dtype(name).itemsize


@functools.cache
def limits(name: str) -> tuple[Any, Any]:
    """The least and the greatest finite value, as Python floats or exact integers."""
    if name in FORMATS:
        return -FORMATS[name].max, FORMATS[name].max
    if name == "bool":
        return 0, 1
    return int(np.iinfo(name).min), int(np.iinfo(name).max)


def widen(values: Array) -> Array:
    """Floats as float64; integers and booleans as they are."""
    return values.astype(np.float64) if name_of(values.dtype) in FORMATS else values


def ulp(values: Array, name: str) -> Array:
    """The gap from each magnitude to the next larger one of the format."""
    digits, min_exponent, _ = FORMATS[name]
    # With its sign and its fraction's bits cleared, a float64 is the power of two below it.
    binade = (np.asarray(values, np.float64).view(np.int64) & _EXPONENT_BITS).view(np.float64)
    gaps: Array = np.minimum(np.maximum(binade, 2.0**min_exponent), 2.0**1023) * 2.0 ** (1 - digits)
    return gaps


def round_to(values: Array, name: str) -> Array:
    """The nearest values of a float format, as float64: ties to even, overflow to infinity."""
    with np.errstate(all="ignore"):
        if name in FLOATS:
            return values.astype(name, copy=False).astype(np.float64, copy=False)
        # ml_dtypes converts by way of float32, which rounds twice.
        wide = values if values.dtype == np.float64 else _widen_for_rounding(values)
        gap = ulp(wide, name)
        rounded = np.rint(wide / gap) * gap
        return np.where(np.abs(rounded) > FORMATS[name].max, np.copysign(np.inf, wide), rounded)


def cast(values: Array, name: str) -> Array:
    """An array of the dtype. Floats are rounded once; values must fit an integer dtype."""
    with np.errstate(all="ignore"):
        if name in NARROW:
            values = round_to(values, name)
        return np.asarray(values).astype(numpy_dtype(name), copy=False)


def _widen_for_rounding(values: Array) -> Array:
    """As float64, with a sticky bit where an integer is too long, so that no tie is invented."""
    if values.dtype.kind not in "iu" or values.itemsize < 8:
        return values.astype(np.float64)
    magnitude = np.abs(values).astype(np.uint64)
    low_bits = magnitude & np.uint64(0x7FF)
    sticky = (magnitude - low_bits) | np.where(low_bits, np.uint64(0x800), np.uint64(0))
    wide = np.where(magnitude < 2**53, magnitude, sticky).astype(np.float64)
    return np.where(values < 0, -wide, wide)
