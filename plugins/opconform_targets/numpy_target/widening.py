"""NumPy adds up half types in their own precision; real kernels work in float32."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

_NARROW = ("float16", "bfloat16", "float8_e4m3fn", "float8_e5m2")


def in_float32(kernel: Callable[..., Any]) -> Callable[..., Any]:
    """Widen a kernel's narrow float inputs, and round its float results to the first's dtype."""

    @functools.wraps(kernel)
    def widened(*arguments: Any, **attrs: Any) -> Any:
        narrow = [each.dtype for each in arguments if _is_narrow(each)]
        if not narrow:
            return kernel(*arguments, **attrs)
        wide = [each.astype(np.float32) if _is_narrow(each) else each for each in arguments]
        floats = (each for each in arguments if _is_narrow(each) or _is_float(each))
        return _rounded(kernel(*wide, **attrs), next(floats).dtype)

    return widened


def _is_narrow(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.itemsize <= 2 and value.dtype.name in _NARROW


def _is_float(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind == "f"


def _rounded(result: Any, dtype: np.dtype[Any]) -> Any:
    if isinstance(result, tuple | list):
        return type(result)(_rounded(each, dtype) for each in result)
    return result.astype(dtype) if _is_float(result) else result
