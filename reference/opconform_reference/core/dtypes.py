"""The element types, and rounding to them.

ml_dtypes takes a second to import, so the formats are described here and it is imported only when
an array of one of its types is made.
"""

import functools
import importlib
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Self

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Shape = tuple[int, ...]


class DType(StrEnum):
    """An element type, with the facts about it. It equals its name, so `dtype == "float32"` works.

    A float type is described by the bits of its significand (with the implicit one), the exponent
    of its least normal number, its greatest finite value, and whether it has infinities and NaN.
    An array holds one element in each byte, however few bits the type has.
    """

    FLOAT64 = "float64", 64, 53, -1022, 1.7976931348623157e308
    FLOAT32 = "float32", 32, 24, -126, 3.4028234663852886e38
    FLOAT16 = "float16", 16, 11, -14, 65504.0
    BFLOAT16 = "bfloat16", 16, 8, -126, 3.3895313892515355e38
    FLOAT8_E4M3FN = "float8_e4m3fn", 8, 4, -6, 448.0, False
    FLOAT8_E5M2 = "float8_e5m2", 8, 3, -14, 57344.0
    FLOAT8_E4M3FNUZ = "float8_e4m3fnuz", 8, 4, -7, 240.0, False
    FLOAT8_E5M2FNUZ = "float8_e5m2fnuz", 8, 3, -15, 57344.0, False
    FLOAT8_E8M0FNU = "float8_e8m0fnu", 8, 1, -127, 2.0**127, False
    FLOAT6_E2M3FN = "float6_e2m3fn", 6, 4, 0, 7.5, False, False
    FLOAT6_E3M2FN = "float6_e3m2fn", 6, 3, -2, 28.0, False, False
    FLOAT4_E2M1FN = "float4_e2m1fn", 4, 2, 0, 6.0, False, False
    INT2 = "int2", 2
    INT4 = "int4", 4
    INT8 = "int8", 8
    INT16 = "int16", 16
    INT32 = "int32", 32
    INT64 = "int64", 64
    UINT2 = "uint2", 2
    UINT4 = "uint4", 4
    UINT8 = "uint8", 8
    UINT16 = "uint16", 16
    UINT32 = "uint32", 32
    UINT64 = "uint64", 64
    BOOL = "bool", 1
    STRING = "string", 64  # an array of these holds Python's `str` objects

    def __new__(cls, name: str, *facts: Any) -> Self:
        member = str.__new__(cls, name)
        member._value_ = name
        return member

    def __init__(
        self,
        name: str,
        bits: int = 0,
        digits: int = 0,
        min_exponent: int = 0,
        largest: float = 0.0,
        has_infinity: bool = True,
        has_nan: bool = True,
    ) -> None:
        self.bits, self.digits, self.min_exponent = bits, digits, min_exponent
        self.itemsize = (bits + 7) // 8  # the bytes of one element in an array
        self.is_float = digits > 0
        self.has_infinity, self.has_nan = self.is_float and has_infinity, self.is_float and has_nan
        self.unit = 2.0**-digits  # the unit roundoff: the largest relative error of one rounding
        self.min_normal = 2.0**min_exponent
        self.min_subnormal = 2.0 ** (min_exponent - digits + 1)
        # The least and the greatest finite value, as Python floats or as exact integers.
        least = -(2 ** (bits - 1)) if name.startswith("int") else 0
        lowest = self.min_normal if name.endswith("fnu") else -largest  # no sign, and no zero
        self.limits: tuple[Any, Any] = (lowest, largest) if digits else (least, least + 2**bits - 1)
        self.max = self.limits[1]

    __repr__, __hash__ = str.__repr__, str.__hash__

    @property
    def working(self) -> "DType":
        """The float type that kernels are taken to compute in, for data of this type."""
        return self if self is DType.FLOAT64 else DType.FLOAT32

    @property
    def holder(self) -> "DType":
        """The type that references hold integers of this type in: one that NumPy has itself."""
        if self not in SMALL_INTEGERS:
            return self
        return DType.INT8 if self.limits[0] else DType.UINT8

    @functools.cached_property
    def numpy(self) -> np.dtype[Any]:
        """The dtype of an array that holds this type."""
        if self in NARROW:
            scalar_type: type[np.generic] = getattr(importlib.import_module("ml_dtypes"), self)
            return np.dtype(scalar_type)
        return np.dtype(object if self is DType.STRING else self.value)


def _group(*names: str) -> frozenset[DType]:
    return frozenset(map(DType, names))


# The groups in which ONNX's type constraints come.
FLOATS = _group("float16", "float32", "float64")
BF16 = _group("bfloat16")
FP8 = _group("float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz")
E8M0 = _group("float8_e8m0fnu")
FP4 = _group("float4_e2m1fn")
INT4 = _group("int4", "uint4")
INT2 = _group("int2", "uint2")
FP6 = _group("float6_e2m3fn", "float6_e3m2fn")  # from opset 28, and only in casts and quantizers
SMALL_INTEGERS = INT4 | INT2
SUB_BYTE = SMALL_INTEGERS | FP4 | FP6
NARROW = BF16 | FP8 | E8M0 | SUB_BYTE  # NumPy has them only through ml_dtypes
ALL_FLOATS = FLOATS | (NARROW - SMALL_INTEGERS)
SIGNED = _group("int8", "int16", "int32", "int64")
UNSIGNED = _group("uint8", "uint16", "uint32", "uint64")
INTEGERS = SIGNED | UNSIGNED
BYTES = _group("int8", "uint8")
WIDE_INTEGERS = _group("int32", "int64", "uint32", "uint64")
INDICES = _group("int32", "int64")
BOOL = _group("bool")
NUMBERS = FLOATS | INTEGERS
CLASSIC = NUMBERS | BOOL
ALL = CLASSIC | NARROW
STRING = _group("string")  # it is in no other group, so only what names it takes it
# The types that each of these opsets added. Ops that take any tensor got a new version for them.
ADDED_IN = {19: FP8, 21: INT4, 23: FP4, 24: E8M0, 25: INT2}


def since(first: int) -> dict[int, frozenset[DType]]:
    """Return the versions, from opset `first` on, of an op that takes each new type."""
    return {
        opset: CLASSIC.union(BF16, *(types for added, types in ADDED_IN.items() if added <= opset))
        for opset in ADDED_IN
        if opset >= first
    }


ALIASES = {
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "bf16": "bfloat16",
    **{f"{short}{bits}": f"float{bits}" for short in ("f", "fp") for bits in (16, 32, 64)},
}

_EXPONENT_BITS = np.int64(0x7FF << 52)
_USUAL = ("float32", "int64", "int32", "uint8", "bool")
_BY_NAME: dict[str, DType] = {dtype: dtype for dtype in DType}


def parse_dtype(spelling: str) -> DType | None:
    """Return the dtype that a user's spelling means, such as `FP16` or `half`, or None."""
    name = spelling.lower()
    return _BY_NAME.get(ALIASES.get(name, name))


def usual(allowed: Iterable[str]) -> DType:
    """Return the dtype to use when a case names none."""
    names = sorted(allowed)
    return DType(next((name for name in _USUAL if name in names), names[0]))


@functools.cache
def name_of(dtype: np.dtype[Any]) -> str:
    """Return `dtype.name`, which NumPy works out anew at every use. It may be any dtype."""
    return "string" if dtype.kind == "O" else dtype.name


def dtype_of(array: Array | np.generic) -> DType:
    """Return the element type of an array that is known to have one of ours, or of a container."""
    dtype: Any = array.dtype
    return dtype if type(dtype) is DType else _BY_NAME[name_of(dtype)]


def holds_text(array: Array) -> bool:
    """Return whether an array of any dtype holds text and nothing else."""
    if array.dtype.kind == "O":
        return all(isinstance(each, str) for each in array.flat)
    return array.dtype.kind in "UT"


def widen(values: Array) -> Array:
    """Return floats as float64, integers of under 8 bits as bytes, and anything else unchanged."""
    name = name_of(values.dtype)
    if name in SMALL_INTEGERS:
        return values.astype(_BY_NAME[name].holder)
    return values.astype(np.float64) if name in ALL_FLOATS else values


def ulp(values: Array, name: str) -> Array:
    """Return the gap between each value's magnitude and the next larger number of a format."""
    digits, min_exponent = _BY_NAME[name].digits, _BY_NAME[name].min_exponent
    # With its sign and its fraction's bits cleared, a float64 is the power of two below it.
    binade = (np.asarray(values, np.float64).view(np.int64) & _EXPONENT_BITS).view(np.float64)
    gaps: Array = binade.clip(2.0**min_exponent, 2.0**1023) * 2.0 ** (1 - digits)
    return gaps


def round_to(values: Array, name: str) -> Array:
    """Round to a float format and return float64. Ties go to even, and overflow to infinity."""
    with np.errstate(all="ignore"):
        if name in FLOATS:
            return values.astype(name, copy=False).astype(np.float64, copy=False)
        # ml_dtypes converts by way of float32, which rounds twice.
        wide = values if values.dtype == np.float64 else _widen_for_rounding(values)
        gap = ulp(wide, name)
        rounded = np.rint(wide / gap) * gap
        return np.where(np.abs(rounded) > _BY_NAME[name].max, np.copysign(np.inf, wide), rounded)


def cast(values: Array, name: str) -> Array:
    """Convert to a dtype. Floats are rounded once, and values must fit an integer dtype."""
    with np.errstate(all="ignore"):
        if name in SMALL_INTEGERS:
            values = np.asarray(values).astype(_BY_NAME[name].holder)
        elif name in NARROW:
            values = round_to(values, name)
        return np.asarray(values).astype(_BY_NAME[name].numpy, copy=False)


def _widen_for_rounding(values: Array) -> Array:
    """Convert to float64 in a way that does not change a later rounding to a narrow format.

    An integer with too many digits keeps a sticky bit for those it loses, so it cannot become a
    tie.
    """
    if values.dtype.kind not in "iu" or values.itemsize < 8:
        return values.astype(np.float64)
    magnitude = np.abs(values).astype(np.uint64)
    low_bits = magnitude & np.uint64(0x7FF)
    sticky = (magnitude - low_bits) | np.where(low_bits, np.uint64(0x800), np.uint64(0))
    wide = np.where(magnitude < 2**53, magnitude, sticky).astype(np.float64)
    return np.where(values < 0, -wide, wide)
