"""How the cumulative ops run along an axis."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array


class Scan(NamedTuple):
    axis: int
    exclusive: bool = False
    reverse: bool = False

    def running(self, combine: np.ufunc, terms: Array, nothing: float = 0) -> Array:
        """Return, for each element, the terms that it includes combined, or `nothing` for none."""
        return self.of_rows(lambda rows: combine.accumulate(rows, -1, rows.dtype), terms, nothing)

    def of_rows(self, scan: Callable[[Array], Array], terms: Array, nothing: float) -> Array:
        """`scan` is inclusive, and runs forwards along the last axis."""
        step = -1 if self.reverse else 1
        totals = scan(np.moveaxis(terms, self.axis, -1)[..., ::step])
        if self.exclusive:
            totals = np.roll(totals, 1, -1)
            totals[..., :1] = nothing
        return np.moveaxis(totals[..., ::step], -1, self.axis)
