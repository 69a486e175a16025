"""The comparator alone, for ordinary tests."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.compare.outputs import Mismatch, Want, Wanted, compare, is_plain
from opconform.compare.plain import NotOfDtype, read_plain
from opconform.compare.tolerance import Tolerance, written_tolerance
from opconform.tensors.libraries import to_numpy
from opconform_reference import dtypes
from opconform_reference.dtypes import Array, name_of
from opconform_reference.outputs import Expected


def assert_close(
    actual: Any,
    expected: Any,
    atol: float = 0.0,
    rtol: float = 0.0,
    *,
    ulp: int | None = None,
    mismatch: float = 0.0,
) -> None:
    """Raise `AssertionError` unless two tensors, sequences or maps agree.

    An element agrees when `abs(actual - expected) <= atol + rtol * abs(expected)`, or when it is
    at most `ulp` values of its dtype away. The fraction `mismatch` of them may lie outside.
    Structure, dtype and shape must be the same; NaN matches only NaN, and an infinity only itself.
    Plain numbers and lists are read in the other side's dtype.
    """
    __tracebackhide__ = True
    tolerance = written_tolerance(atol, rtol, ulp, mismatch)
    actual = to_numpy(actual)
    try:
        wanted = _wanted(to_numpy(expected), actual, tolerance)
        compare([actual], [wanted], headroom=False, named=False)
    except Mismatch as found:
        raise AssertionError(str(found)) from None


def _wanted(expected: Any, actual: Any, tolerance: Tolerance) -> Wanted:
    """`actual` tells what plain lists and numbers stand for."""
    if isinstance(expected, Mapping):
        others = actual if isinstance(actual, Mapping) else {}
        return {key: _wanted(item, others.get(key), tolerance) for key, item in expected.items()}
    if isinstance(expected, list | tuple) and _is_sequence(expected, actual):
        items = dict(enumerate(actual)) if isinstance(actual, list | tuple) else {}
        return [_wanted(item, items.get(index), tolerance) for index, item in enumerate(expected)]
    if isinstance(expected, np.ndarray | np.generic):
        array = np.asarray(expected)
    elif is_plain(expected):
        array = _read_like(expected, actual)
    else:
        raise TypeError(f"expected must hold tensors, sequences and maps, not {type(expected)}")
    if name_of(array.dtype) not in dtypes.ALL:
        raise TypeError(f"can't compare values of dtype {array.dtype}")
    return Want(Expected(array, name_of(array.dtype)), tolerance)


def _is_sequence(expected: Any, actual: Any) -> bool:
    if not is_plain(expected) or (isinstance(actual, list | tuple) and not is_plain(actual)):
        return True
    return any(isinstance(row, list | tuple) for row in np.array(expected, object).flat)


def _read_like(plain: Any, actual: Any) -> Array:
    if isinstance(actual, np.ndarray | np.generic) and name_of(actual.dtype) in dtypes.ALL:
        candidates = [name_of(actual.dtype)]
    else:
        both = [np.array(each, object).flat for each in (plain, actual) if is_plain(each)]
        floats = any(isinstance(x, float | np.floating) for each in both for x in each)
        candidates = ["float64"] if floats else ["int64", "uint64"]
    for dtype in candidates:
        try:
            return read_plain(plain, dtype)
        except NotOfDtype as error:
            problem = f"expected {error}"
    raise Mismatch("dtype", problem)
