"""Calls a kernel twice at the same addresses, to find results that it caches or reuses."""

import contextlib
import copy
import pickle
from collections.abc import Callable, Sequence
from typing import Any

from opconform.buffers.libraries import to_numpy
from opconform.execute.returned import plain


def after_another_call(
    call: Callable[[], tuple[Any, Any]], tensors: Sequence[Any], floats: Sequence[Any]
) -> tuple[Any, bool]:
    """Return a second call's outputs, and whether what the first returned has survived it.

    `call` gives the outputs, and the objects that the kernel returned. In the first call the
    `floats` among the `tensors` are halved, which keeps their signs and their ranges.
    """
    saved = [x.clone() if hasattr(x, "clone") else copy.copy(x) for x in tensors]
    for tensor in floats:
        # A tensor that can't be written to, such as a broadcast one, keeps its values.
        with contextlib.suppress(RuntimeError, TypeError):
            tensor[...] = tensor / 2
    try:
        _, earlier = call()
    finally:
        for tensor, values in zip(tensors, saved, strict=True):
            with contextlib.suppress(RuntimeError, TypeError):
                tensor[...] = values
    before = _content(earlier)
    outputs, _ = call()
    return outputs, _content(earlier) == before


def _content(returned: Any) -> bytes:
    return pickle.dumps(copy.deepcopy(plain(to_numpy(returned))))
