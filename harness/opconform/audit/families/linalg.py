"""Bugs of Det."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array


def _eliminates(
    bug: str,
    choose: Callable[[Array], Array] = lambda column: np.abs(column).argmax(1),
    sign: Callable[[Array], Any] = lambda distance: np.where(distance, -1, 1),
    divisor: Callable[[Array], Array] = lambda pivot: np.where(pivot == 0, 1, pivot),
    factor: Callable[[Array], Array] = lambda pivot: pivot,
) -> None:
    """Declare a Gaussian elimination, with one of its right steps replaced."""

    @fault(bug, "Det")
    def kernel(call: Call) -> Any:
        shape = data(call).shape
        x = data(call).astype(call.dtype.working).reshape(-1, *shape[-2:])
        each, y = np.arange(len(x)), np.ones(len(x))
        while x.size:
            row = choose(x[:, :, 0])
            x[each, 0], x[each, row] = x[each, row], x[each, 0]
            y *= sign(row) * factor(x[:, 0, 0])
            x = x[:, 1:, 1:] - x[:, 1:, :1] / divisor(x[:, :1, :1]) * x[:, :1, 1:]
        return y.reshape(shape[:-2])


_eliminates("does not pivot", choose=lambda column: np.zeros(len(column), int))
_eliminates("pivots only to avoid a zero", choose=lambda column: (column != 0).argmax(1))
_eliminates("pivots by value, and not by magnitude", choose=lambda column: column.argmax(1))
_eliminates("ignores the signs of swaps", sign=lambda distance: 1)
_eliminates("changes the sign for each row that a swap spans", sign=lambda rows: (-1) ** rows)
_eliminates("divides by a pivot of zero", divisor=lambda pivot: pivot)
_eliminates("takes a tiny pivot for zero", factor=lambda pivot: pivot * (np.abs(pivot) > 1e-7))
