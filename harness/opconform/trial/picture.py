"""A small picture of where in a tensor the wrong elements lie."""

from typing import Any

import numpy as np

from opconform.compare.elements import flat_part, measure, part_of
from opconform.compare.outputs import Pair
from opconform.compare.tensor import BLOCK
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array

_CELLS, _COLUMNS, _ROWS = 1024, 96, 32
_MARKS = np.frombuffer(b".1234", np.uint8)  # report.schema.json says what each means


def picture_of(pair: Pair) -> dict[str, Any]:
    """Return a picture of a tensor, as rows of its last axis. A cell shows its worst element."""
    actual = pair.actual
    width = actual.shape[-1] if actual.ndim else 1
    height = actual.size // width
    columns = min(width, _COLUMNS)
    rows = min(height, _ROWS, _CELLS // columns)
    cells = np.zeros(rows * columns, np.uint8)
    for start in range(0, actual.size, BLOCK):
        levels = _levels(pair, slice(start, start + BLOCK))
        wrong = np.flatnonzero(levels)
        row, column = np.divmod(start + wrong, width)
        places = row * rows // height * columns + column * columns // width
        np.maximum.at(cells, places, levels[wrong])
    marks = _MARKS[cells].reshape(rows, columns)
    return {"shape": list(actual.shape), "rows": [line.tobytes().decode() for line in marks]}


def _levels(pair: Pair, part: slice) -> Array:
    got, expected = flat_part(pair.actual, part), part_of(pair.expected, part)
    if expected.dtype == "string":
        return np.where(got == expected.value, 0, 3).astype("u1")
    with np.errstate(all="ignore"):
        found = measure(got, expected, pair.expected.tolerance)
        times = found.times_the_limit()
        finite = np.isfinite(dtypes.widen(got)) & np.isfinite(expected.value)
    return np.select([found.right, ~finite, times <= 10, times <= 1000], [0, 4, 1, 2], 3).astype(
        "u1"
    )
