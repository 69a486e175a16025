"""The comparator alone, for ordinary tests."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.buffers.libraries import to_numpy
from opconform.compare.outputs import Mismatch, compare, is_plain
from opconform.compare.plain import NotOfDtype, read_plain
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, dtype_of, name_of
from opconform_reference.core.outputs import Expected, Output
from opconform_reference.core.tolerance import Tolerance, written_tolerance


def assert_close(
    actual: Any,
    expected: Any,
    atol: float = 0.0,
    rtol: float = 0.0,
    *,
    ulp: int | None = None,
    mismatch: float = 0.0,
) -> None:
    """Check that two tensors, sequences or maps agree. With no tolerance, they must be equal.

    Structure, dtype and shape must be the same, and nothing broadcasts. NaN matches only NaN, and
    an infinity matches only the same infinity. Plain numbers and lists are read in the dtype of
    the other side, which must be able to hold them.

    Args:
        actual: The result to check: a NumPy array, a tensor of torch, JAX or CuPy, a number, or a
            list or dict of those.
        expected: The right result, in any of the same forms.
        atol: An element agrees if `abs(actual - expected) <= atol + rtol * abs(expected)`.
        rtol: The relative part of that tolerance.
        ulp: In place of `atol` and `rtol`, how many values of its dtype an element may be away.
        mismatch: The fraction of a tensor's elements that may lie outside the tolerance.

    Raises:
        AssertionError: They do not agree. The message says where, and by how much.

    Examples:
        >>> import numpy as np
        >>> import opconform
        >>> opconform.assert_close(np.float32([0.1, 0.2]) * 3, [0.3, 0.6], ulp=1)
        >>> opconform.assert_close([{"cat": 0.9}], [{"cat": 0.9004}], atol=1e-3)
        >>> opconform.assert_close(np.float32([1, 2]), [1, 2.5], atol=0.1)
        Traceback (most recent call last):
        AssertionError: 1 of 2 elements...
    """
    __tracebackhide__ = True
    tolerance = written_tolerance(atol, rtol, ulp, mismatch)
    actual = to_numpy(actual)
    try:
        converted = _as_expected(to_numpy(expected), actual, tolerance)
        compare([actual], [converted], headroom=False, named=False)
    except Mismatch as found:
        raise AssertionError(str(found)) from None


def _as_expected(expected: Any, actual: Any, tolerance: Tolerance) -> Output:
    """`actual` tells what plain lists and numbers stand for."""
    if isinstance(expected, Mapping):
        others = actual if isinstance(actual, Mapping) else {}
        return {
            key: _as_expected(item, others.get(key), tolerance) for key, item in expected.items()
        }
    if isinstance(expected, list | tuple) and _is_sequence(expected, actual):
        items = dict(enumerate(actual)) if isinstance(actual, list | tuple) else {}
        return [
            _as_expected(item, items.get(index), tolerance) for index, item in enumerate(expected)
        ]
    if isinstance(expected, np.ndarray | np.generic):
        array = np.asarray(expected)
        if name_of(array.dtype) not in dtypes.ALL:
            raise TypeError(f"can't compare values of dtype {array.dtype}")
        _refuse_overflow("got", actual, dtype_of(array))
    elif is_plain(expected):
        array = _read_like(expected, actual)
        _refuse_overflow("expected", expected, dtype_of(array))
    else:
        raise TypeError(f"expected must hold tensors, sequences and maps, not {type(expected)}")
    return Expected(array, dtype_of(array), tolerance=tolerance)


def _is_sequence(expected: Any, actual: Any) -> bool:
    if not is_plain(expected) or (isinstance(actual, list | tuple) and not is_plain(actual)):
        return True
    if isinstance(actual, list | tuple):
        # No one dtype holds both: each item is read by itself.
        numbers = _numbers(expected, actual)
        if any(map(_is_float, numbers)) and any(map(_is_long, numbers)):
            return True
    return any(isinstance(row, list | tuple) for row in _numbers(expected))


def _numbers(*sides: Any) -> list[Any]:
    return [x for side in sides if is_plain(side) for x in np.array(side, object).flat]


def _is_float(number: Any) -> bool:
    return isinstance(number, float | np.floating)


def _is_long(number: Any) -> bool:
    """Whether it is a 64-bit integer that float64 would round."""
    exact = int(number) if isinstance(number, int | np.integer) else 0
    return -(2**63) <= exact < 2**64 and float(exact) != exact


def _refuse_overflow(side: str, plain: Any, dtype: DType) -> None:
    """Or a finite number, once read in the dtype, would match an infinity."""
    if not dtype.is_float or isinstance(plain, np.generic):
        return
    largest = dtype.max
    for number in _numbers(plain):
        if isinstance(number, float) and largest < abs(number) < math.inf:
            if np.isinf(dtypes.round_to(np.array(number), dtype)):
                raise Mismatch("value", f"{side} {number}, which is not a value of {dtype}")


def _read_like(plain: Any, actual: Any) -> Array:
    if isinstance(actual, np.ndarray | np.generic) and name_of(actual.dtype) in dtypes.ALL:
        candidates = [dtype_of(actual)]
    else:
        numbers = _numbers(plain, actual)
        floats = any(map(_is_float, numbers)) and not any(map(_is_long, numbers))
        candidates = [DType.FLOAT64] if floats else [DType.INT64, DType.UINT64]
    for dtype in candidates:
        try:
            return read_plain(plain, dtype)
        except NotOfDtype as error:
            problem = f"expected {error}"
    raise Mismatch("dtype", problem)
