"""Makes what a kernel returned plain, so that it is judged alike in any process."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.wording import shorten
from opconform_reference.core.dtypes import holds_text


@dataclass(frozen=True)
class _Other:
    """Stands for an object that is no output, and that might not pickle."""

    text: str

    def __repr__(self) -> str:
        return self.text


def plain(value: Any) -> Any:
    """Return the value made of plain arrays, numbers, text, lists, tuples and dicts, with no
    subclass.
    """
    if isinstance(value, np.ndarray):
        if not value.dtype.hasobject:
            return np.asarray(value)
        array = np.empty(value.shape, object)
        if holds_text(value):
            array.flat[:] = [str.__str__(each) for each in value.flat]
        return array
    if value is None or isinstance(value, np.number | np.bool_):
        return value
    if isinstance(value, list | tuple):
        items = [plain(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, str):
        return str.__str__(value)
    for kind in (bool, int, float):
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, np.generic) and not value.dtype.hasobject:
        return value
    return _Other(shorten(repr(value)))
