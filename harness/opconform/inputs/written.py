"""Makes arrays of the values that a case wrote, in its file or in a .npy file beside it."""

import functools
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from opconform.model.mistakes import Location
from opconform.model.sample import Data
from opconform.wording import show
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType


def array_of(data: Data, dtype: DType) -> Array:
    """Return the values in a dtype, read-only. Raises a `Mistake` if one doesn't fit it."""
    flat = _convert_file(data.file, data.location, dtype) if data.file else _convert(data, dtype)
    shaped = flat.reshape(()) if flat.size == 1 else flat.reshape(data.shape)
    return np.broadcast_to(shaped, data.shape)


def fits(number: int | float, dtype: DType) -> bool:
    """Return whether a dtype can hold a number, after rounding it if the dtype is a float type."""
    low, high = dtype.limits
    if dtype.is_float:
        return low <= number <= high or bool(_holds(np.array(float(number)), dtype))
    return math.isfinite(number) and number == int(number) and low <= number <= high


def does_not_fit(spelling: str, dtype: DType) -> str:
    """Return the message for a value that a dtype can't hold."""
    low, high = map(show, dtype.limits)
    kind = "" if dtype.is_float else "whole numbers "
    return f"{spelling} does not fit {dtype} ({kind}from {low} to {high})"


@functools.lru_cache(maxsize=256)
def _convert(data: Data, dtype: DType) -> Array:
    if dtype == "string":
        return np.array(data.numbers, object)
    for index, number in enumerate(data.numbers):
        if not fits(number, dtype):
            at = data.location
            if data.places:
                at = replace(at, line=data.places[index][0], column=data.places[index][1])
            raise at.mistake(does_not_fit(show(number), dtype))
    if not dtype.is_float:
        return dtypes.cast(np.array(list(map(int, data.numbers)), dtype.holder), dtype)
    array = dtypes.cast(np.array(data.numbers, np.float64), dtype)
    for index, number in enumerate(data.numbers):
        # By way of float64, a long integer would be rounded twice.
        if type(number) is int and 2**53 < abs(number) < 2**63:
            array[index] = dtypes.cast(np.array(number), dtype)
    return array


def open_npy(path: Path, at: Location) -> Array:
    """Map a .npy file, which reads only its header."""
    try:
        return np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError, EOFError, SyntaxError, OverflowError) as error:
        raise at.mistake(f"{path.name} is not a .npy file of numbers: {error}") from None


def _convert_file(path: Path, at: Location, dtype: DType) -> Array:
    stored = np.array(open_npy(path, at)).ravel()
    if dtype == "string" and stored.dtype.kind == "U":
        return stored.astype(object)
    # NumPy saves the types of ml_dtypes as raw bytes.
    raw = stored.dtype.kind == "V" and not stored.dtype.names
    if raw and dtype in dtypes.NARROW and stored.itemsize == dtype.itemsize:
        if dtype in dtypes.SUB_BYTE and (stored.view(np.uint8) >> dtype.bits).any():
            raise at.mistake(f"{path.name} holds bytes that are no {dtype}: is it packed?")
        return stored.view(dtype.numpy)
    if stored.dtype.name not in dtypes.ALL or dtype == "string":
        raise at.mistake(f"{path.name} holds {stored.dtype}, which can't be read as {dtype}")
    is_held = _holds(stored, dtype)
    if not is_held.all():
        value = stored[np.argmin(is_held)]
        raise at.mistake(does_not_fit(f"{value} in {path.name}", dtype))
    return dtypes.cast(stored, dtype)


def _holds(values: Array, dtype: DType) -> Array:
    if dtype.is_float:
        rounded = dtypes.round_to(values, dtype)
        is_held = np.isfinite(rounded) & (rounded >= dtype.limits[0])
        is_held |= np.isinf(values) & dtype.has_infinity
        return np.asarray(is_held | (np.isnan(values) & dtype.has_nan))
    low, high = dtype.limits
    if values.dtype.kind == "f":
        wide = values.astype(np.float64)
        return np.asarray((wide == np.rint(wide)) & (wide >= low) & (wide < float(high + 1)))
    whole = values.astype(np.uint8) if values.dtype.kind == "b" else values
    return np.asarray((whole >= low) & (whole <= high))
